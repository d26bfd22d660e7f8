"""The knowledge base. Pointing at a row lights its cells."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from textwrap import wrap

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.message import Message

from minesat.app import View
from minesat_tui.app.widgets.lines import BOLD, DIM, PLAIN, Lines, Row
from minesat_tui.app.widgets.palette import style_of
from minesat_tui.app.widgets.tiles import LIT

STYLES = {"heading": Style(bold=True, underline=True), "retired": DIM, "added": BOLD}
INDENT = "    "


@lru_cache(2048)  # few rows change from one step to the next
def _wrapped(text: str, width: int) -> list[str]:
    return [text] if len(text) <= width else wrap(text, width, subsequent_indent=INDENT)


class KnowledgePanel(Lines):
    @dataclass
    class Pointed(Message):
        number: int | None

    view: View | None = None
    rows: Sequence[tuple[int, str]] = ()  # each with the number of its fact

    def show(self, view: View) -> None:
        old, self.view = self.view, view
        if old is None or old.knowledge is not view.knowledge:
            self.top = 0
            self.on_resize()
        if old is None or (old.pointed, old.fact) != (view.pointed, view.fact):
            lit = [row for row, (number, _) in enumerate(self.rows) if view.is_lit(number)]
            in_sight = any(0 <= row - self.top < self.size.height for row in lit)
            self.scroll_lines(lit[0] - self.top if lit and not in_sight else 0)

    def on_resize(self) -> None:
        width, facts = max(self.size.width - 1, 16), self.view.knowledge if self.view else ()
        self.rows = [
            (number, text)
            for number, fact in enumerate(facts)
            for text in _wrapped(fact.text, width)
        ]
        if self.view:
            more = f", {self.view.key_for('next_fact')} for more"
            more = more if len(self.rows) > self.size.height else ""
            self.redraw(f"Knowledge base ({self.view.key_for('knowledge')}{more})")

    def on_mouse_move(self, event: events.MouseEvent) -> None:
        row = self.row_under(event)
        self.post_message(self.Pointed(None if row is None else self.rows[row][0]))

    on_click = on_mouse_move  # for a terminal that reports only clicks

    def on_leave(self) -> None:
        self.post_message(self.Pointed(None))

    def count(self) -> int:
        return len(self.rows)

    def row(self, number: int) -> Row:
        assert self.view is not None
        index, text = self.rows[number]
        fact = self.view.knowledge[index]
        style = style_of(LIT) if self.view.is_lit(index) else PLAIN
        style += BOLD if fact.used else STYLES.get(fact.kind, PLAIN)
        mark = "▶" if fact.used and not text.startswith(INDENT) else " "
        return [Segment(mark, BOLD), Segment(text, style)]
