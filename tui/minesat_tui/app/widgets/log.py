"""The steps so far."""

from rich.style import Style
from textual import events
from textual.message import Message

from minesat.app import View
from minesat.board import cell_name
from minesat.explanations.words import move_in_words
from minesat_tui.app.widgets.lines import BOLD, DIM, Lines, Row

CURRENT = Style(reverse=True, bold=True)


class StepLog(Lines):
    class Chosen(Message):
        def __init__(self, index: int) -> None:
            super().__init__()
            self.index = index

    view: View | None = None

    def show(self, view: View) -> None:
        self.view = view
        self.on_resize()

    def on_resize(self) -> None:
        self.scroll_lines(self.count())

    def on_click(self, event: events.Click) -> None:
        if (row := self.row_under(event)) is not None:
            self.post_message(self.Chosen(row))

    def count(self) -> int:
        return len(self.view.actions) if self.view else 0

    def row(self, number: int) -> Row:
        assert self.view is not None
        action, who = self.view.actions[number], self.view.made_by(number)
        if self.room.width > 28:
            text = f"{number + 1:>4} {who:<8} {move_in_words(action, most=2)}"
        else:
            text = f"{number + 1:>3} {who:<5} {cell_name(action.cell)}"
        if number >= self.view.index:
            return self.plain(text, CURRENT)
        return self.plain(text, DIM if who in ("clue", "you", "flag", "proved") else BOLD)
