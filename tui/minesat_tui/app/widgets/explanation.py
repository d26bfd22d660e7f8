"""An argument in words: whole, or with one line picked out while it is walked."""

from collections.abc import Mapping, Sequence
from textwrap import wrap
from types import MappingProxyType
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.message import Message

from minesat.app import Ending
from minesat.explanations.drawing import LOST, WON, KeyEntry
from minesat.explanations.words import Line, Marks, Span, pattern_in, wrapped
from minesat_tui.app.widgets.lines import BOLD, DIM, PLAIN, Lines, Row
from minesat_tui.app.widgets.palette import style_in_words, style_of

SUPPOSED, BUTTON = Style(italic=True), Style(underline=True)


class ExplanationText(NamedTuple):
    heading: str
    lines: Sequence[Line]
    line: int | None = None  # that is picked out
    on_board: Marks | None = None  # the marks that the board has, whose letters it can use
    ending: Ending | None = None
    key: Sequence[KeyEntry] = ()
    keys: Mapping[str, str | None] = MappingProxyType({})  # of the commands that its title offers
    to_confirm: Sequence[str] = ()


class ExplanationPanel(Lines):
    class Confirmed(Message):
        def __init__(self, text: str) -> None:
            super().__init__()
            self.text = text

    shown = ExplanationText("", [])
    rows: Sequence[Row] = ()

    def show(self, shown: ExplanationText) -> None:
        if shown != self.shown:
            self.shown = shown
            self.on_resize()

    def on_resize(self) -> None:
        heading, lines, picked, *_ = self.shown
        keys = self.shown.keys
        width, height = max(self.size.width, 20), self.size.height
        rows, top = self._banner(width, height), 0
        buttons, leading = _buttons(self.shown.to_confirm, width), max(height // 4, 1)
        rows += buttons[:leading]  # so that some are in sight however little room there is
        for number, line in enumerate(lines):
            rows += self._rows_of(line, number, width)
            top = len(rows) - height if number == picked else top
        rows += buttons[leading:]
        if picked is not None:
            heading += f" (line {picked + 1} of {len(lines)})"
        elif any(line.supposed for line in lines) or sum(bool(x.lettered) for x in lines) > 1:
            heading += f" ({keys.get('next_line')} walks through it)"
        elif len(rows) > height and keys:
            heading += f" ({keys['scroll_down']} for more)"
        if pattern_in(lines) and keys.get("lesson"):
            heading += f" ({keys['lesson']}: lesson)"
        margin = max((len(entry.sign) + 2 for entry in self.shown.key), default=0)
        for sign, role, meaning in self.shown.key:
            first, *rest = wrapped([(meaning, None)], width - margin)
            rows.append(_styled([(sign, role), (" " * (margin - len(sign)), None), *first], DIM))
            rows += [_styled([(" " * margin, None), *row], DIM) for row in rest]
        self.rows, self.top = rows, max(top, 0)
        self.redraw(heading)

    def _banner(self, width: int, height: int) -> list[Row]:
        if self.shown.ending is None:
            return []
        won, seconds, new_best, how, _ = self.shown.ending
        time = "" if seconds is None else f"{seconds:.2f} s{', a new best' if new_best else ''}"
        verdict = "   ".join(filter(None, ["★  W O N  ★" if won else "●  L O S T  ●", how, time]))
        rows = wrap(verdict, width)
        words = ["", *rows, ""] if height >= 9 else rows
        style = style_of(WON if won else LOST)
        return [[Segment(text.center(width), style)] for text in words]

    def _rows_of(self, line: Line, number: int, width: int) -> list[Row]:
        picked = self.shown.line
        spans = line.spans(self.shown.on_board or {})
        pointer, style = ("", PLAIN) if picked is None else ("  ", DIM)
        if number == picked:
            pointer, style = "▶ ", BOLD
        gutter = "┆ " * (line.depth + 1) if line.supposed else ""
        style += SUPPOSED if line.supposed else PLAIN
        rows = wrapped(spans, max(width - len(pointer + gutter), 16)) or [[]]
        starts = [pointer + gutter] + [" " * len(pointer) + gutter] * len(rows)
        return [_styled([(at, None), *row], style) for at, row in zip(starts, rows, strict=False)]

    def on_click(self, event: events.Click) -> None:
        if text := event.style.meta.get("confirms"):
            self.post_message(self.Confirmed(text))

    def count(self) -> int:
        return len(self.rows)

    def row(self, number: int) -> Row:
        return self.rows[number]


def _buttons(texts: Sequence[str], width: int) -> list[Row]:
    rows: list[list[Segment]] = []
    for text in texts:
        button = Segment(f"[Yes, {text}]", BUTTON + Style(meta={"confirms": text}))
        if not rows or Segment.get_line_length([*rows[-1], button]) > width:
            rows.append([])
        rows[-1] += [button, Segment(" ", PLAIN)]
    return [*rows]


def _styled(spans: Sequence[Span], style: Style) -> Row:
    return [Segment(text, style_in_words(role) if role else style) for text, role in spans]
