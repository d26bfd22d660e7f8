"""Records of reasoning: proofs, guesses, and the steps that carry them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple, get_args

from minesat.board import Cell, Click, Geometry, Position, Rules, pack
from minesat.display import Headlined
from minesat.solver.components import TOTAL, Constraint, total_of
from minesat.solver.counting.odds import Odds
from minesat.solver.logic.work import Question
from minesat.solver.outcomes import Outcome, outcomes_of
from minesat.solver.position_chance import before_first_click, estimated_chance, position_chance

# The method that settled a step. A "checked" step came with no reason, and was found to be safe.
# A "click" step, of the efficient style, opens cells that earlier steps have proved.
Rung = Literal["start", "clue", "sat", "total", "count", "guess", "checked", "click"]
RUNGS: tuple[Rung, ...] = get_args(Rung)


@dataclass(frozen=True, repr=False)
class Sum:
    """Clues added and subtracted, whose needs leave no slack. The total counts as a clue.

    A cell's weight is the number of added clues that touch it, less the number of subtracted ones.
    The needs come to the sum of the positive weights, so those cells are mines, and the cells of
    negative weight are safe.
    """

    added: tuple[Constraint, ...]
    subtracted: tuple[Constraint, ...]
    geometry: Geometry | None = field(default=None, compare=False)  # in the one that a Proof gives

    @property
    def plus(self) -> tuple[Cell, ...]:
        """The cells of the clues that are added."""
        return self._cells_of(self.added)

    @property
    def minus(self) -> tuple[Cell, ...]:
        return self._cells_of(self.subtracted)

    @property
    def total(self) -> int:
        """The sign of the total, or 0."""
        return sum(c.clue == TOTAL for c in self.added) - sum(
            c.clue == TOTAL for c in self.subtracted
        )

    def __repr__(self) -> str:
        if self.geometry is None:
            return f"<Sum added={self.added}, subtracted={self.subtracted}>"
        return f"<Sum plus={self.plus}, minus={self.minus}, total={self.total}>"

    def _cells_of(self, side: tuple[Constraint, ...]) -> tuple[Cell, ...]:
        assert self.geometry is not None
        return tuple(self.geometry.cell(each.clue) for each in side if each.clue != TOTAL)

    @property
    def clues(self) -> tuple[Constraint, ...]:
        return self.added + self.subtracted

    @cached_property
    def weights(self) -> dict[int, int]:
        """Of the cells that it settles, in reading order."""
        weights = Counter(cell for clue in self.added for cell in clue.cells)
        weights.subtract(cell for clue in self.subtracted for cell in clue.cells)
        return {cell: weight for cell, weight in sorted(weights.items()) if weight}

    def settled(self, mined: bool) -> tuple[int, ...]:
        return tuple(cell for cell, weight in self.weights.items() if (weight > 0) == mined)


@dataclass(frozen=True, repr=False)
class Proof(Headlined):
    """Some clues, with the total where `uses_total`, force `cells` to be all mines or all safe."""

    position: Position  # what the proof may lean on
    indices: tuple[int, ...]
    mined: bool
    constraints: tuple[Constraint, ...]
    uses_total: bool = False
    smallest: bool = True  # otherwise the budget ran out first
    irreducible: bool = True
    balance: Sum | None = None  # of all its clues, where one settles the cells
    question: Question | None = field(default=None, compare=False)  # by which SAT found it

    @cached_property
    def premises(self) -> tuple[Constraint, ...]:
        """The clues, and last the total if it is used."""
        return (*self.constraints, total_of(self.position)) if self.uses_total else self.constraints

    def settled(self, mined: bool) -> tuple[int, ...]:
        """All the mines, or all the safe cells, that the argument settles along with its own."""
        if self.balance:
            return self.balance.settled(mined)
        return self.indices if mined == self.mined else ()

    @property
    def sum(self) -> Sum | None:
        if self.balance is None:
            return None
        return replace(self.balance, geometry=self.position.geometry)

    @property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(map(self.position.cell, self.indices))

    @property
    def clues(self) -> tuple[Cell, ...]:
        return tuple(self.position.cell(constraint.clue) for constraint in self.constraints)

    def __repr__(self) -> str:
        return (
            f"<Proof cells={self.cells}, mined={self.mined}, clues={self.clues}, "
            f"uses_total={self.uses_total}>"
        )


MeritName = Literal["next guess", "safe cells", "opening", "mines", "tosses"]


class Merit(NamedTuple):
    """One thing that a cell has going for it."""

    worth: float  # its part of the score
    figure: float  # a plain measure of it, of which more is better
    cells: tuple[Cell, ...] = ()  # that the figure is about


class Measured(NamedTuple):
    """A measured figure, with its 95% interval."""

    value: float
    low: float
    high: float

    def __neg__(self) -> "Measured":
        return Measured(-self.value, -self.high, -self.low)


@dataclass(frozen=True)
class Rival:
    """A cell that was weighed for a guess."""

    cell: Cell
    risk: float
    progress: float | None = None  # the chance of surviving and then having a useful safe cell
    score: float | None = None  # the look-ahead's, as a fraction of the chosen cell's
    win: float | None = None  # the exact chance of winning the board, or the closed region
    live: bool = True  # it can show more than one number
    merits: Mapping[MeritName, Merit] = field(default_factory=dict, compare=False)
    chance: float | None = None  # of winning the game, as for a Guess
    games: int = 0  # that were played out from it, after thinking longer
    behind: Measured | None = None  # and by how much the chosen cell then wins more often


Reason = Literal[
    "random",
    "safest",
    "toss",
    "region",
    "endgame",
    "playouts",
    "lookahead",
    "replayed",
    "thought",
    "assumed",
]
# The guess was weighed against its rivals. With any other reason, they are only the safest cells.
WEIGHED: tuple[Reason, ...] = ("lookahead", "playouts", "endgame", "region", "thought")


# Guesses and steps are never changed. They are not frozen because a batch run makes millions.
@dataclass(slots=True, unsafe_hash=True, repr=False)
class Guess(Headlined):
    """A cell to open at some risk, and why that one."""

    cell: Cell
    risk: float
    odds: Odds
    reason: Reason
    win: float | None = None  # exact, with perfect play from here on
    rivals: tuple[Rival, ...] = ()  # the chosen cell first; only where evidence was asked for
    partners: tuple[Cell, ...] = ()  # the other cells of a coin toss
    chance: float | None = None  # of winning the game by it: `win`, or an estimate where it has one

    @classmethod
    def at(
        cls,
        odds: Odds,
        index: int,
        reason: Reason,
        win: float | None = None,
        chance: float | None = None,
    ) -> "Guess":
        return cls(odds.cell_at(index), odds.risk_at(index), odds, reason, win, (), (), chance)

    @property
    def stated_risk(self) -> float | None:
        """As it may be shown. None if it is an estimate that could not be counted closely."""
        return None if self.cell in self.odds.rough else self.odds.rounded(self.risk)

    @property
    def outcomes(self) -> tuple[Outcome, ...] | None:
        return outcomes_of(self.odds, self.cell)

    def __repr__(self) -> str:
        win = "" if self.win is None else f", win={self.win:.4g}"
        return f"<Guess cell={self.cell}, risk={self.risk:.4g}, reason={self.reason!r}{win}>"


@dataclass(slots=True, unsafe_hash=True, repr=False)
class Step(Headlined):
    """One turn of a player: cells to open, mines to mark, and the reason."""

    rung: Rung
    geometry: Geometry
    to_open: bytes
    to_mark: bytes = b""
    guess: Guess | None = None
    proof: Proof | None = None
    certain: bool = True  # the player says that every cell opened is safe
    rules: Rules | None = None  # of the game, in its first step
    by_total: bool = False  # of a step with no proof: the clues alone gave nothing

    @classmethod
    def guessing(cls, guess: Guess, geometry: Geometry, certain: bool = False) -> "Step":
        row, column = guess.cell
        return cls(
            "guess", geometry, pack([row * geometry.width + column]), b"", guess, None, certain
        )

    @property
    def open(self) -> tuple[Cell, ...]:
        return self.geometry.cells_in(self.to_open)

    @property
    def mark(self) -> tuple[Cell, ...]:
        return self.geometry.cells_in(self.to_mark)

    @property
    def chance(self) -> float | None:
        """Of winning, just before this step; None where that cannot be told."""
        if self.guess:
            return self.guess.chance
        if self.rules:
            chance = estimated_chance(before_first_click(self.rules, self.open[0]))
            return chance and chance.value
        return _chance_in(self.proof.position) if self.proof else None

    @property
    def clicks(self) -> tuple[Click, ...]:
        """What a person would do with the mouse to make it."""
        return tuple(Click("open", cell) for cell in self.open)

    def __repr__(self) -> str:
        return f"<Step rung={self.rung!r}, open={self.open}, mark={self.mark}>"


def _chance_in(position: Position) -> float | None:
    chance = position_chance(position)
    return chance and chance.value


@dataclass(slots=True, unsafe_hash=True, repr=False)
class NotedStep(Step):
    """Of an outside agent, with what it said."""

    note: str = ""


class Saving(NamedTuple):
    """What a click is expected to bring."""

    position: Position
    worth: float  # the clicks that its cells would otherwise take
    opening: float  # the chance that one of them is a zero


@dataclass(slots=True, unsafe_hash=True, repr=False)
class EfficientStep(Step):
    """Of the efficient style, in which a step either proves cells or clicks."""

    to_clear: bytes = b""  # proved safe, and left shut
    to_flag: bytes = b""  # for the chord
    chord: Cell | None = None
    saving: Saving | None = None  # only where evidence was asked for

    @property
    def chance(self) -> float | None:
        return (
            _chance_in(self.saving.position) if self.saving else super(EfficientStep, self).chance
        )

    @property
    def clicks(self) -> tuple[Click, ...]:
        if self.chord is None:
            return tuple(Click("open", cell) for cell in self.open)
        flags = [Click("flag", cell) for cell in self.geometry.cells_in(self.to_flag)]
        return *flags, Click("chord", self.chord)
