"""The knowledge base. A click on a row lights its cells."""

from collections.abc import Sequence
from textwrap import wrap

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.message import Message

from minesat.app import View
from minesat_tui.app.widgets.lines import BOLD, DIM, PLAIN, Lines, Row
from minesat_tui.app.widgets.palette import style_in_words

STYLES = {"heading": Style(bold=True, underline=True), "retired": DIM, "added": BOLD}


class KnowledgePanel(Lines):
    class Picked(Message):
        def __init__(self, number: int) -> None:
            super().__init__()
            self.number = number

    view: View | None = None
    rows: Sequence[tuple[int, str]] = ()  # each with the number of its fact

    def show(self, view: View) -> None:
        old, self.view = self.view, view
        if old is None or old.knowledge is not view.knowledge:
            self.top = 0
            self.on_resize()
        if old is None or old.pointed != view.pointed:
            lit = (
                n for n, row in enumerate(self.rows) if view.is_pointed_at(view.knowledge[row[0]])
            )
            self.scroll_lines(next(lit, 0) - self.top)

    def on_resize(self) -> None:
        width = max(self.size.width - 1, 16)
        self.rows = [
            (number, text)
            for number, fact in enumerate(self.view.knowledge if self.view else ())
            for text in (
                [fact.text]
                if len(fact.text) <= width
                else wrap(fact.text, width, subsequent_indent="    ")
            )
        ]
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        if (row := self.row_under(event)) is not None:
            self.post_message(self.Picked(self.rows[row][0]))

    def count(self) -> int:
        return len(self.rows)

    def row(self, number: int) -> Row:
        assert self.view is not None
        index, text = self.rows[number]
        fact = self.view.knowledge[index]
        style = style_in_words("group") if self.view.is_pointed_at(fact) else PLAIN
        style += BOLD if fact.used else STYLES.get(fact.kind, PLAIN)
        return [
            Segment("▶" if fact.used and not text.startswith("    ") else " ", BOLD),
            Segment(text, style),
        ]
