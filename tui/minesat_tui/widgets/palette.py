"""Glyphs and colours. Every meaning has a glyph or an attribute of its own, as well as a colour."""

from functools import cache

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

RISK_BANDS = (0.05, 0.12, 0.25, 0.45, 1.0)  # each band's upper end
RISK_GLYPHS = "▁▂▄▆█"
RISK_COLOURS = ("#2fb36b", "#8cc63f", "#e0b52b", "#ee8434", "#e5484d")
GREEN, RED, AMBER, BLUE, VIOLET = "#2fb36b", "#e5484d", "#e0b52b", "#6aa6ff", "#e29bff"

LEGEND = (
    "·  hidden     ✱  a proved mine     ✓  proved safe     F  a flag     ▒  a wall",
    "Reversed: this step's clues, the cells it settles (✓ ✱), cells it speaks of "
    "together (◇), the guess (?), a mine that was hit (X) and a wrong flag (✗).",
    "Before a guess, ▁ ▂ ▄ ▆ █ show rising risk.",
)
GLYPHS = {"?": "·", "0": " ", "F": "F", "*": "✱", "s": "✓", "/": "▒"}
_NUMBERS = {
    True: ("#6aa6ff", "#5ccf86", "#ff7b72", "#c79bff", "#f0a35e", "#4fd1c5", "#e6e6e6", "#a0a0a0"),
    False: ("#1d4ed8", "#15803d", "#c81e1e", "#6b21a8", "#9a3412", "#0f766e", "#111111", "#555555"),
}
_GROUND = {True: ("#16181d", "#343a46", "#3b4250"), False: ("#fbfaf7", "#c9ced8", "#d3d8e0")}
_PICKED_OUT = {
    "clue": BLUE,
    "safe": GREEN,
    "mine": RED,
    "group": AMBER,
    "guess": VIOLET,
    "hit": RED,
    "wrong": AMBER,
}
PICKED_GLYPHS = {"safe": "✓", "mine": "✱", "group": "◇", "guess": "?", "hit": "X", "wrong": "✗"}


def risk_band(risk: float) -> int:
    return next(band for band, top in enumerate(RISK_BANDS) if risk <= top + 1e-9)


@cache
def cell_style(symbol: str, role: str, band: int | None, odd: bool, dark: bool) -> Style:
    if role in _PICKED_OUT:  # reversed, which shows without colour too
        return Style(color=_PICKED_OUT[role], bgcolor="#101014", reverse=True, bold=True)
    opened, *hidden = _GROUND[dark]
    if symbol.isdigit():
        return Style(color=_NUMBERS[dark][int(symbol) - 1], bgcolor=opened, bold=True)
    if symbol == "/":
        return Style(color="#7d8594", bgcolor=opened)
    if band is not None:
        ground, ink = Color.parse(hidden[odd]), Color.parse(RISK_COLOURS[band])
        tint, ink = ground.blend(ink, 0.22), ink.darken(0 if dark else 0.25)
        if role == "interior":  # all alike, and often most of the board: keep them quiet
            tint, ink = ground, ground.blend(ink, 0.45)
        return Style(color=ink.hex6, bgcolor=tint.hex6)
    inks = {"*": _NUMBERS[dark][2], "F": _NUMBERS[dark][4], "s": _NUMBERS[dark][1]}
    return Style(color=inks.get(symbol, "#7d8594"), bgcolor=hidden[odd], bold=symbol != "?")


class AsciiOnly(LineFilter):
    """Applied to all that is drawn, Textual's own borders and scroll bars included."""

    SPELLING = str.maketrans("▒·✱✓◇▁▂▄▆█›▶✗∨¬→←↑↓─━│▏▎▊…⏎≤", "/.*o+abcde>>x|-><^v--||||.E<")

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [s if s.text.isascii() else s._replace(text=self._spell(s.text)) for s in segments]

    def _spell(self, text: str) -> str:
        spelled = text.translate(self.SPELLING)
        return "".join(
            c if c.isascii() else ("+" if "┌" <= c <= "╿" else " ") * cell_len(c) for c in spelled
        )
