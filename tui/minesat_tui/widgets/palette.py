"""Glyphs and colours. Every meaning has a glyph or a letter of its own, as well as a colour."""

from functools import cache
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

from minesat.board import DIGITS, FLAG, MINE, SAFE, WALL
from minesat.explanations import MINE_SIGN, SAFE_SIGN, Role

RISK_BANDS = (0.05, 0.12, 0.25, 0.45, 1.0)  # each band's upper end
GLYPHS = {"?": "·", "0": " ", FLAG: "F", MINE: MINE_SIGN, SAFE: SAFE_SIGN, WALL: "▒"}
SIGNS: dict[Role, str] = {
    "safe": SAFE_SIGN,
    "mine": MINE_SIGN,
    "known safe": SAFE_SIGN,
    "known mine": MINE_SIGN,
    "if safe": f"{SAFE_SIGN}?",
    "if mine": f"{MINE_SIGN}?",
    "group": "◇",
    "guess": "?",
    "dead": "×",
    "toss": "½",
    "hit": "X",
    "wrong": "✗",
}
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
        ("#c9ced8", "#d3d8e0"),
        "#dcdfe6",
        "#646c7a",
        "#111111",
        "#3a404c",
        ("#1d4ed8", "#15803d", "#c81e1e", "#6b21a8", "#9a3412", "#0f766e", "#111111", "#555555"),
        ("#a5e3bb", "#cfe8a0", "#f3e294", "#f8c394", "#f4a3a3"),
    ),
}
# Filled for what is proved or pointed at, and never for what is only supposed.
_FILLED: dict[Role, Paint] = {
    "plus": Paint(NEAR_BLACK, "#6aa6ff"),
    "minus": Paint(NEAR_BLACK, "#ffb454", underline=True),
    "clue": Paint(NEAR_BLACK, "#6aa6ff"),
    "group": Paint(NEAR_BLACK, "#e8d36a"),
    "safe": Paint(NEAR_BLACK, "#4cd68a"),
    "mine": Paint(NEAR_BLACK, "#ff9ec4"),
    "guess": Paint(NEAR_BLACK, "#e9a8ff", underline=True),
    "rival": Paint(WHITE, "#7a45b8"),
    "toss": Paint(NEAR_BLACK, "#6fdcdc"),
    "hit": Paint(WHITE, "#d61f26"),
    "wrong": Paint(NEAR_BLACK, "#e8d36a"),
    "unsure": Paint(NEAR_BLACK, "#ffb454"),
}
WON, LOST = Paint(WHITE, "#17794a"), Paint(WHITE, "#b3261e")


def risk_band(risk: float) -> int:
    return next(band for band, top in enumerate(RISK_BANDS) if risk <= top + 1e-9)


@cache
def paint_of(symbol: str, role: Role | None, band: int | None, odd: bool, dark: bool) -> Paint:
    """`band` is that of the cell's risk, where risks are shown."""
    scheme = SCHEMES[dark]
    hidden = scheme.hidden[odd]
    if role in ("plus", "minus") and symbol not in DIGITS:  # a group is a paler form of its clue
        pale = Color.parse(hidden).blend(Color.parse(_FILLED[role].ground), 0.35 if dark else 0.55)
        return Paint(scheme.plain, pale.hex6)
    if role in _FILLED:
        return _FILLED[role]
    if role in ("if safe", "if mine"):
        return Paint("#f5d76e" if dark else "#6b4e00", hidden, italic=True)
    if symbol in DIGITS:
        return Paint(scheme.numbers[int(symbol) - 1], scheme.opened)
    if symbol == WALL:
        return Paint(scheme.faint, scheme.opened, bold=False)
    if band is not None:  # chequered too, since neighbours' figures can touch
        ground = Color.parse(scheme.risk_grounds[band]).darken(0.12 * odd)
        return Paint(scheme.plain, ground.hex6, bold=odd)
    if role == "known mine" or symbol == MINE:  # there are many, and they are old news
        return Paint(scheme.mine, hidden, bold=False)
    if role or symbol in SAFE + FLAG:
        return Paint(scheme.plain, hidden)
    return Paint(scheme.faint, hidden, bold=False)


@cache
def style_of(paint: Paint) -> Style:
    ink, ground, bold, italic, underline = paint
    return Style(color=ink, bgcolor=ground, bold=bold, italic=italic, underline=underline)


def style_in_words(role: Role) -> Style:
    """A letter or sign looks in the words as it does on the board."""
    return style_of(_FILLED[role]) if role in _FILLED else Style(bold=True)


class AsciiOnly(LineFilter):
    """Applied to all that is drawn, Textual's own borders and scroll bars included."""

    SPELLING = str.maketrans(
        "▒·●✓◇×½›▶✗∨¬→←↑↓─━│┆▏▎▊…⏎★▲▁▂▃▄▅▆▇█", "/.*o+x%>>x|-><^v--|:|||.E*^__..::##"
    )

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [s if s.text.isascii() else s._replace(text=self._spell(s.text)) for s in segments]

    def _spell(self, text: str) -> str:
        spelled = text.translate(self.SPELLING)
        return "".join(
            c if c.isascii() else ("+" if "┌" <= c <= "╿" else " ") * cell_len(c) for c in spelled
        )
