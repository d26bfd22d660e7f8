"""What the signs on a board mean."""

from collections.abc import Iterable
from typing import NamedTuple

from minesat.board import DIGITS, FLAG, HIDDEN, MINE, WALL
from minesat.explanations.drawing.scene import GLYPHS, Face, Scene
from minesat.explanations.words import Role


class KeyEntry(NamedTuple):
    sign: str
    role: Role | None  # whose colours it has
    meaning: str


# For each role, a face that has it, and what it means on a clue or on a hidden cell.
ROLE_MEANINGS: tuple[tuple[Face, str], ...] = (
    (Face("2", "plus", "A"), "a clue that needs mines"),
    (Face("1", "minus", "B"), "a clue that limits them"),
    (Face("1", "clue", "A"), "a clue that is spoken of"),
    (Face("1", "outlined"), "a clue that says what the cells of its colour hold"),
    (Face("2", "compared"), "a clue that touches those cells too"),
    (Face(HIDDEN, "outlined", need=1), "a group of cells, and the mines that it holds"),
    (Face(HIDDEN, "taken"), "a known mine, taken off the clues beside it"),
    (Face(HIDDEN, "shows", "2"), "the number that the cell might show"),
    (Face(HIDDEN, "plus", "a"), "cells that clues share, lettered by clue"),
    (Face(HIDDEN, "minus", "b"), "cells that clues share, lettered by clue"),
    (Face(HIDDEN, "group"), "cells spoken of together"),
    (Face(HIDDEN, "safe"), "proved safe by this step"),
    (Face(HIDDEN, "mine"), "proved a mine by this step"),
    (Face(HIDDEN, "if safe"), "only supposed safe, for the sake of argument"),
    (Face(HIDDEN, "if mine"), "only supposed a mine"),
    (Face(HIDDEN, "guess", "A"), "the guess"),
    (Face(HIDDEN, "rival", "B"), "a rival to the guess"),
    (Face(HIDDEN, "toss"), "part of a coin toss that no number can settle"),
    (Face(HIDDEN, "dead"), "dead: it can show only one number"),
    (Face(HIDDEN, "hit"), "the mine that was hit"),
    (Face(HIDDEN, "mistake"), "the click that was a mistake"),
    (Face(HIDDEN, "wrong"), "a wrong flag"),
    (Face(HIDDEN, "open"), "opened by a click or a chord"),
    (Face(HIDDEN, "flag"), "a flag that is placed"),
    (Face("1", "chord", "A"), "a number that is chorded"),
    (Face(HIDDEN, "chord", "A"), "a number that is chorded"),
)
RISK = "a risk in percent; one figure stands for all the cells that touch no clue"
NEED = "a clue, and then the mines that it still needs"
PLAIN = {HIDDEN: "hidden", MINE: "a known mine", FLAG: "a flag", WALL: "a wall"}


def whole_key() -> list[KeyEntry]:
    entries = [
        KeyEntry(face.label().strip(), face.role, meaning) for face, meaning in ROLE_MEANINGS
    ]
    figures = [KeyEntry("3₁", "clue", NEED), KeyEntry("12%", None, RISK)]
    return [*_once(entries), *figures, *_plain(PLAIN)]


def key_of(scene: Scene, width: int = 5) -> list[KeyEntry]:
    """Only what is on the board, with the very signs that it has in cells of that width."""
    faces, entries = [scene.face(cell) for cell in scene.marks if scene.position.contains(cell)], []
    for model, meaning in ROLE_MEANINGS:
        kind = model.role, model.symbol in DIGITS
        alike = {
            "%" if face.role == "rival" and not face.letter else face.label(width).strip()
            for face in faces
            if (face.role, face.symbol in DIGITS) == kind
        }
        if alike:
            entries.append(KeyEntry(" ".join(sorted(alike)[:2]), model.role, meaning))
    if reduced := next(
        (face for face in faces if face.need is not None and face.symbol in DIGITS), None
    ):
        entries.append(KeyEntry(reduced.label(width), reduced.role, NEED))
    if scene.odds:
        entries.append(KeyEntry("%", None, RISK))
    return [*entries, *_plain(symbol for symbol in PLAIN if symbol in scene.position.cells)]


def _once(entries: list[KeyEntry]) -> list[KeyEntry]:
    return list({entry.meaning: entry for entry in reversed(entries)}.values())[::-1]


def _plain(symbols: Iterable[str]) -> list[KeyEntry]:
    return [KeyEntry(GLYPHS[symbol], None, PLAIN[symbol]) for symbol in symbols]
