"""The steps so far. A game can have thousands, so only the lines in sight are made."""

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from minesat.board import cell_name
from minesat_tui.narrate import headline
from minesat_tui.session import View


class StepLog(ScrollView, can_focus=False, inherit_bindings=False):
    class Chosen(Message):
        def __init__(self, index: int) -> None:
            super().__init__()
            self.index = index

    view: View | None = None

    def show(self, view: View) -> None:
        self.view = view
        self.virtual_size = Size(1, len(view.turns))
        self.scroll_end(animate=False, immediate=True, force=True)
        self.refresh()

    def on_resize(self) -> None:
        self.scroll_end(animate=False, immediate=True, force=True)

    def on_click(self, event: events.Click) -> None:
        place = event.get_content_offset(self)
        if place and self.view and place.y + self.scroll_offset.y < len(self.view.turns):
            self.post_message(self.Chosen(place.y + self.scroll_offset.y))

    def render_line(self, y: int) -> Strip:
        index, view, width = y + self.scroll_offset.y, self.view, self.size.width
        if view is None or index >= len(view.turns):
            return Strip.blank(width, self.rich_style)
        action = view.turns[index].action
        who = action.rung or view.verdicts.get(index, "you")
        if width > 28:
            text = f"{index + 1:>4} {who:<6} {headline(action)}"
        else:
            text = f"{index + 1:>3} {who:<5.6} {cell_name((action.open or action.mark)[0])}"
        notable = who not in ("clue", "you", "proved")
        style = Style(
            reverse=index == view.index, bold=notable, dim=not notable and index != view.index
        )
        return Strip([Segment(text, self.rich_style + style)]).crop_extend(
            0, width, self.rich_style + style
        )
