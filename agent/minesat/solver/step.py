"""Frozen records of reasoning: odds, proofs, guesses, and the steps that carry them."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from minesat.board import DIGITS, Cell, Position, Shape, unpack
from minesat.solver.knowledge import Constraint

Rung = Literal["start", "clue", "sat", "total", "count", "guess"]
RUNGS: tuple[Rung, ...] = ("start", "clue", "sat", "total", "count", "guess")


class Odds:
    """The chance of a mine in each cell, with every layout that fits taken as equally likely.

    Unless `exact`, the risks are estimates. Either way 0 and 1 are only ever given to cells that
    are proved, and with no total each risk is the cell's plain share of the models.
    """

    def __init__(
        self,
        shape: Shape,
        symbols: str,
        total: int | None,
        risks: bytes,
        counter: str,
        log_layouts: float,
        count_exactly: Callable[[Position], int] | None,
    ) -> None:
        self._shape, self._symbols, self._total, self._risks = shape, symbols, total, risks
        self._log_layouts, self._count_exactly = log_layouts, count_exactly
        self.counter = counter  # exact, enumerate, approxmc or estimate
        self.exact = count_exactly is not None

    def risk(self, cell: Cell) -> float:
        """0 for a cell that is already open."""
        return float(memoryview(self._risks).cast("d")[self._shape.index(cell)])

    @cached_property
    def position(self) -> Position:
        """The position that was counted, with what had been proved marked in it."""
        return Position(self._shape.width, self._shape.height, self._symbols, self._total)

    @cached_property
    def safe(self) -> tuple[Cell, ...]:
        return self._hidden_at(0.0)

    @cached_property
    def mines(self) -> tuple[Cell, ...]:
        return self._hidden_at(1.0)

    @cached_property
    def layouts(self) -> int:
        """How many layouts fit. It can run to 19,000 digits, so it is worked out when asked for."""
        if self._count_exactly:
            return self._count_exactly(self.position)
        zeros = max(int(self.log10_layouts) - 3, 0)
        return int(max(round(10 ** (self.log10_layouts - zeros)), 1) * 10**zeros)

    @property
    def log10_layouts(self) -> float:
        return self._log_layouts / math.log(10)

    def _hidden_at(self, wanted: float) -> tuple[Cell, ...]:
        return tuple(
            self._shape.cell(index)
            for index, risk in enumerate(memoryview(self._risks).cast("d"))
            if risk == wanted and self._symbols[index] not in DIGITS
        )


@dataclass(frozen=True)
class Proof:
    """Some clues, with the total where `uses_total`, force `cells` to be all mines or all safe."""

    position: Position  # what the proof may lean on
    cells: tuple[int, ...]
    mined: bool
    constraints: tuple[Constraint, ...]
    uses_total: bool = False
    smallest: bool = True  # otherwise the budget ran out first
    irreducible: bool = True

    @property
    def clues(self) -> list[Cell]:
        return [self.position.cell(constraint.clue) for constraint in self.constraints]

    @property
    def targets(self) -> list[Cell]:
        return [self.position.cell(index) for index in self.cells]


class Rival(NamedTuple):
    """A cell that was weighed for a guess."""

    cell: Cell
    risk: float
    progress: float | None = None  # the chance of surviving and then having a useful safe cell
    score: float | None = None  # the look-ahead's, as a fraction of the chosen cell's
    win: float | None = None  # the exact chance of winning the board, or the closed region
    live: bool = True  # it can show more than one number
    relief: float = 0.0  # the losses to future coin tosses that opening it heads off


Reason = Literal["random", "safest", "toss", "region", "endgame", "lookahead", "replayed"]


class Guess(NamedTuple):
    cell: Cell
    risk: float
    odds: Odds
    reason: Reason
    win: float | None = None  # exact, with perfect play from here on
    rivals: tuple[Rival, ...] = ()  # the chosen cell first; only where evidence was asked for


class Step(NamedTuple):
    """One turn of the ladder. A named tuple, because a batch run makes millions."""

    rung: Rung
    width: int
    to_open: bytes
    to_mark: bytes = b""
    guess: Guess | None = None
    proof: Proof | None = None

    @property
    def open(self) -> list[Cell]:
        return [divmod(index, self.width) for index in unpack(self.to_open)]

    @property
    def mark(self) -> list[Cell]:
        return [divmod(index, self.width) for index in unpack(self.to_mark)]


@dataclass(frozen=True)
class Move:
    """The cells to open next; `certain` if every one is proved safe."""

    open: tuple[Cell, ...]
    certain: bool = False
