"""Records of reasoning: proofs, guesses, and the steps that carry them."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from minesat.board import Cell, Geometry, Position, pack
from minesat.display import Explained
from minesat.solver.components import Constraint
from minesat.solver.counting.odds import Odds

Rung = Literal["start", "clue", "sat", "total", "count", "guess"]
RUNGS: tuple[Rung, ...] = ("start", "clue", "sat", "total", "count", "guess")


@dataclass(frozen=True, repr=False)
class Proof(Explained):
    """Some clues, with the total where `uses_total`, force `cells` to be all mines or all safe."""

    position: Position  # what the proof may lean on
    indices: tuple[int, ...]
    mined: bool
    constraints: tuple[Constraint, ...]
    uses_total: bool = False
    smallest: bool = True  # otherwise the budget ran out first
    irreducible: bool = True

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


# Guesses and steps are never changed. They are not frozen because a batch run makes millions.
@dataclass(slots=True, unsafe_hash=True, repr=False)
class Guess(Explained):
    cell: Cell
    risk: float
    odds: Odds
    reason: Reason
    win: float | None = None  # exact, with perfect play from here on
    rivals: tuple[Rival, ...] = ()  # the chosen cell first; only where evidence was asked for

    def __repr__(self) -> str:
        win = "" if self.win is None else f", win={self.win:.4g}"
        return f"<Guess cell={self.cell}, risk={self.risk:.4g}, reason={self.reason!r}{win}>"


@dataclass(slots=True, unsafe_hash=True, repr=False)
class Step(Explained):
    """One turn of a player: cells to open, mines to mark, and the reason."""

    rung: Rung
    geometry: Geometry
    to_open: bytes
    to_mark: bytes = b""
    guess: Guess | None = None
    proof: Proof | None = None
    certain: bool = True  # the player says that every cell opened is safe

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

    def __repr__(self) -> str:
        return f"<Step rung={self.rung!r}, open={self.open}, mark={self.mark}>"
