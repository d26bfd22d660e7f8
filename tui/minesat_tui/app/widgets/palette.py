"""The library's colours as a terminal's styles, and its signs in ASCII."""

from functools import cache

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

from minesat.explanations.drawing import FILLED, Paint
from minesat.explanations.words import Role


@cache
def style_of(paint: Paint) -> Style:
    ink, ground, bold, italic, underline = paint
    return Style(color=ink, bgcolor=ground, bold=bold, italic=italic, underline=underline)


def style_in_words(role: Role) -> Style:
    """A letter or sign looks in the words as it does on the board."""
    return style_of(FILLED[role]) if role in FILLED else Style(bold=True)


class AsciiOnly(LineFilter):
    """Applied to all that is drawn, Textual's own borders and scroll bars included."""

    SPELLING = str.maketrans(
        "▒·●◉✓○◇∅½⊖›▶∨¬→←↑↓±─━│┆▏▎▊…⏎★▲▁▂▃▄▅▆▇█₀₁₂₃₄₅₆₇₈²×",
        "/.*MoO+&$=>>|-><^v~--|:|||.E*^__..::##0123456782x",
    )

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [s if s.text.isascii() else s._replace(text=self._spell(s.text)) for s in segments]

    def _spell(self, text: str) -> str:
        spelled = text.translate(self.SPELLING)
        return "".join(
            c if c.isascii() else ("+" if "┌" <= c <= "╿" else " ") * cell_len(c) for c in spelled
        )
