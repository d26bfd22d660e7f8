"""What a picture of a board shows, whatever draws it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import dist
from typing import NamedTuple

from minesat.board import DIGITS, FLAG, HIDDEN, MINE, SAFE, WALL, Cell, Position
from minesat.explanations.words import (
    MINE_SIGN,
    SAFE_SIGN,
    Marks,
    Role,
    at_a_glance,
    marked,
    marks_of,
)
from minesat.explanations.words.cells import explain_analysis
from minesat.explanations.words.lines import DEAD_SIGN, TAKEN_SIGN, TOSS_SIGN
from minesat.explanations.words.proofs import explain_proof
from minesat.game import Game
from minesat.solver.analysis import Analysis, Doubt
from minesat.solver.counting.odds import UNPROVED, Odds
from minesat.solver.counting.solutions import Solution
from minesat.solver.step import Proof

KNOWN_MINE_SIGN = "●"  # unlike a new one, even without colour
SIGNS: dict[Role, str] = {
    "safe": SAFE_SIGN,
    "mine": MINE_SIGN,
    "known safe": SAFE_SIGN,
    "known mine": KNOWN_MINE_SIGN,
    "if safe": f"{SAFE_SIGN}?",
    "if mine": f"{KNOWN_MINE_SIGN}?",
    "group": "◇",
    "guess": "?",
    "taken": TAKEN_SIGN,
    "dead": DEAD_SIGN,
    "toss": TOSS_SIGN,
    "hit": "X",
    "mistake": "!",
    "wrong": "F!",
    "open": "○",
    "flag": "F+",
}
SMALL = "₀₁₂₃₄₅₆₇₈₉"
GLYPHS = {HIDDEN: "·", "0": " ", FLAG: "F", MINE: KNOWN_MINE_SIGN, SAFE: SAFE_SIGN, WALL: "▒"}


class Face(NamedTuple):
    """What one cell shows."""

    symbol: str  # as the position has it
    role: Role | None = None
    letter: str = ""
    need: int | None = None
    group: int | None = None
    risk: float | None = None  # where risks are shown, and this cell is in doubt
    interior: bool = False  # it touches no clue. All such cells have one risk, which is shown once

    @property
    def settled(self) -> str:
        """The symbol, once what its mark proves or supposes is put in."""
        if self.role in ("safe", "known safe", "if safe"):
            return SAFE
        if self.role in ("mine", "known mine", "if mine", "hit", "taken"):
            return MINE
        if self.role in ("flag", "open") and self.symbol not in DIGITS:
            return FLAG if self.role == "flag" else HIDDEN
        return self.letter if self.role == "shows" else self.symbol

    def label(self, width: int = 5) -> str:
        """In no more than that many characters, but for its risk."""
        glyph = GLYPHS.get(self.symbol, self.symbol)
        if self.role is None:
            return glyph
        if self.role in ("unsure", "shows"):
            return f"{self.settled if self.settled in DIGITS else glyph}?"
        if self.symbol not in DIGITS:
            badge = f"{self.need}{KNOWN_MINE_SIGN}" if self.need is not None else ""
            badge = badge if self.role == "outlined" else ""
            if self.role in ("if safe", "if mine") and self.letter:
                return f"{SIGNS[self.role][0]}{self.letter}"[:width]
            return self.letter or badge or SIGNS.get(self.role, SIGNS["group"])
        side = {"plus": "+", "minus": "-"}.get(self.role, " ") if self.letter else ""
        if self.need is None:
            return f"{self.letter}{self.symbol}{side}"[:width]
        name, need = self.letter + self.symbol, SMALL[self.need]
        forms = f"{name}{need}{side.strip()}", name + need, name[0] + need
        return next(form for form in forms if len(form) <= width)


@dataclass(frozen=True)
class Scene:
    """A position, with what a picture of it points out."""

    position: Position
    marks: Marks = field(default_factory=dict)
    odds: Odds | None = None  # with these, the cells in doubt show their risks

    def face(self, cell: Cell) -> Face:
        position, mark = self.position, self.marks.get(cell)
        index = position.index(cell)
        symbol = position.cells[index]
        risk = self.odds.risk(cell) if self.odds and symbol in HIDDEN + FLAG else 0
        if not 0 < risk < 1 or (mark and self.odds and cell in self.odds.rough):
            return Face(symbol, *mark or ())
        if mark:
            return Face(symbol, *mark, risk)
        touches = symbol == FLAG or any(position.cells[n] in DIGITS for n in position.around(index))
        return Face(symbol, risk=risk, interior=not touches and UNPROVED < risk < 1 - UNPROVED)

    def faces(self, cells: Iterable[Cell]) -> dict[Cell, Face]:
        """Of the interior among them, only the middle cell keeps its risk."""
        faces = {cell: self.face(cell) for cell in cells}
        if interior := [cell for cell, face in faces.items() if face.interior]:
            centre = [sum(cell[axis] for cell in interior) / len(interior) for axis in (0, 1)]
            interior.remove(min(interior, key=lambda cell: dist(cell, centre)))
        return faces | {cell: faces[cell]._replace(risk=None) for cell in interior}

    def percent(self, risk: float) -> int:
        """Never 0 or 100, which would pass for a proof."""
        return min(max(round(100 * (self.odds.rounded(risk) if self.odds else risk)), 1), 99)

    def risk_label(self, risk: float) -> str:
        if self.odds and not self.odds.exact:
            return f"~{self.percent(risk)}"
        return "<1" if risk <= 0.005 else ">99" if risk >= 0.995 else f"{self.percent(risk)}%"


def scene_of_layout(layout: Solution, marks: Marks | None = None) -> Scene:
    position = Position(layout.width, layout.height, layout.cells.replace(".", HIDDEN))
    return Scene(position, marks or {})


def scene_of_game(game: Game) -> Scene:
    """Once it is over, with its mines, its wrong flags and the mine that was hit."""
    if not (game.over and game.layout):
        return Scene(game.position)
    marks = marked("wrong", game.position.find(FLAG))
    marks |= marked("known mine", map(game.layout.cell, game.layout.mine_indices))
    return Scene(game.position, marks | marked("hit", [game.exploded] if game.exploded else []))


def scene_of_answer(analysis: Analysis, answer: Proof | Doubt | None = None) -> Scene:
    """The proof that was asked for, or else all that is known of the position."""
    if isinstance(answer, Proof):
        return Scene(analysis.position, marks_of(at_a_glance(explain_proof(answer))))
    return Scene(analysis.position, marks_of(explain_analysis(analysis)), analysis.odds)
