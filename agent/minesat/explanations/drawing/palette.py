"""Colours, by meaning. Every meaning also has a sign or a letter of its own."""

from bisect import bisect_left
from functools import cache
from typing import NamedTuple

from minesat.board import DIGITS, FLAG, MINE, SAFE, WALL
from minesat.explanations.drawing.scene import Face
from minesat.explanations.words import Role

RISK_BANDS = (0.05, 0.12, 0.25, 0.45, 1.0)  # each band's upper end
RULING = "#aab1bd"  # between cells, where there is room for a line
NEAR_BLACK, WHITE = "#101014", "#ffffff"


class Paint(NamedTuple):
    ink: str
    ground: str
    bold: bool = True
    italic: bool = False
    underline: bool = False


class Scheme(NamedTuple):
    opened: str
    hidden: tuple[str, str]  # as on a chequerboard
    interior: str
    faint: str
    plain: str
    mine: str
    numbers: tuple[str, ...]
    risk_grounds: tuple[str, ...]


SCHEMES = {  # by whether the theme is dark
    True: Scheme(
        "#16181d",
        ("#343a46", "#3b4250"),
        "#2c313b",
        "#8a93a3",
        "#f2f2f2",
        "#b4bccb",
        ("#6aa6ff", "#5ccf86", "#ff7b72", "#c79bff", "#f0a35e", "#4fd1c5", "#e6e6e6", "#a0a0a0"),
        ("#1c6b42", "#4c6620", "#6f5d16", "#80481a", "#852f33"),
    ),
    False: Scheme(
        "#fbfaf7",
        ("#d3d8e0", "#c9ced8"),
        "#dcdfe6",
        "#646c7a",
        "#111111",
        "#3a404c",
        ("#1d4ed8", "#15803d", "#c81e1e", "#6b21a8", "#9a3412", "#0f766e", "#111111", "#555555"),
        ("#a5e3bb", "#cfe8a0", "#f3e294", "#f8c394", "#f4a3a3"),
    ),
}
# Filled for what is proved or pointed at, and never for what is only supposed.
FILLED: dict[Role, Paint] = {
    "plus": Paint(NEAR_BLACK, "#6aa6ff"),
    "minus": Paint(NEAR_BLACK, "#ffb454", underline=True),
    "clue": Paint(NEAR_BLACK, "#6aa6ff"),
    "outlined": Paint(NEAR_BLACK, "#6aa6ff"),
    "compared": Paint(NEAR_BLACK, "#ffb454", underline=True),
    "group": Paint(NEAR_BLACK, "#e8d36a"),
    "safe": Paint(NEAR_BLACK, "#4cd68a"),
    "mine": Paint(NEAR_BLACK, "#ff9ec4"),
    "shows": Paint(NEAR_BLACK, "#e9a8ff", italic=True),
    "guess": Paint(WHITE, "#7a45b8", underline=True),
    "rival": Paint(NEAR_BLACK, "#d9bfff"),
    "toss": Paint(NEAR_BLACK, "#6fdcdc"),
    "hit": Paint(WHITE, "#d61f26"),
    "mistake": Paint(WHITE, "#d61f26"),
    "wrong": Paint(NEAR_BLACK, "#e8d36a"),
    "open": Paint(NEAR_BLACK, "#4cd68a"),
    "flag": Paint(NEAR_BLACK, "#ffd7a1"),
    "chord": Paint(NEAR_BLACK, "#6fdcdc", underline=True),
    "unsure": Paint(NEAR_BLACK, "#ffb454"),
}
GROUP_COLOURS = ("#6aa6ff", "#c9a0ff", "#4fd1d9", "#e3d352")  # of outlines, by turns
WON, LOST = Paint(WHITE, "#17794a"), Paint(WHITE, "#b3261e")


def blend(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(ours + share * (theirs - ours)) for ours, theirs in pairs).hex()


def paint_of(face: Face, dark: bool = False, odd: bool = False) -> Paint:
    """`odd` is for every other cell of a chequerboard, where no lines part the cells."""
    if face.interior:
        return Paint(SCHEMES[dark].faint, SCHEMES[dark].interior, bold=False)
    if face.role == "outlined":
        colour, scheme = colour_of_group(face.group or 0), SCHEMES[dark]
        pale = Paint(scheme.plain, blend(scheme.hidden[0], colour, 0.35 if dark else 0.5))
        return Paint(NEAR_BLACK, colour) if face.symbol in DIGITS else pale
    return _paint(face.symbol, face.role, band_of(face), odd, dark)


def colour_of_group(group: int) -> str:
    return GROUP_COLOURS[group % len(GROUP_COLOURS)]


def band_of(face: Face) -> int | None:
    return None if face.risk is None else bisect_left(RISK_BANDS, face.risk - 1e-9)


@cache
def _paint(symbol: str, role: Role | None, band: int | None, odd: bool, dark: bool) -> Paint:
    scheme = SCHEMES[dark]
    hidden = scheme.hidden[odd]
    if role in ("plus", "minus") and symbol not in DIGITS:  # a group is a paler form of its clue
        return Paint(scheme.plain, blend(hidden, FILLED[role].ground, 0.35 if dark else 0.55))
    if role in FILLED:
        return FILLED[role]
    if role == "taken":
        return Paint(scheme.plain, blend(hidden, FILLED["mine"].ground, 0.3))
    if role in ("if safe", "if mine"):
        return Paint("#f5d76e" if dark else "#6b4e00", hidden, italic=True)
    if symbol in DIGITS:
        return Paint(scheme.numbers[int(symbol) - 1], scheme.opened)
    if symbol == WALL:
        return Paint(scheme.faint, scheme.opened, bold=False)
    if band is not None:  # chequered too, since neighbours' figures can touch
        ground = scheme.risk_grounds[band]
        return Paint(
            scheme.plain, blend(ground, NEAR_BLACK, 0.3 if dark else 0.12) if odd else ground, odd
        )
    if role == "known mine" or symbol == MINE:  # there are many, and they are old news
        return Paint(scheme.mine, hidden, bold=False)
    if role or symbol in SAFE + FLAG:
        return Paint(scheme.plain, hidden)
    return Paint(scheme.faint, hidden, bold=False)
