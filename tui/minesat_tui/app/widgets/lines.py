"""A panel of plain lines. Changing them never makes Textual lay the screen out again."""

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

Row = list[Segment]
PLAIN, BOLD, DIM = Style(), Style(bold=True), Style(dim=True)


class Lines(Widget):
    """Subclasses give `count` and `row`, so only the lines in sight are ever made."""

    top = 0
    room, ground = Size(), PLAIN  # for `row`
    _title = ""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._drawn: dict[int, Row] = {}

    def count(self) -> int:
        raise NotImplementedError

    def row(self, number: int) -> Row:
        raise NotImplementedError

    def scroll_lines(self, by: int) -> None:
        self.top = max(min(self.top + by, self.count() - self.size.height), 0)
        self.redraw()

    def row_under(self, event: events.MouseEvent) -> int | None:
        place = event.get_content_offset(self)
        return self.top + place.y if place and self.top + place.y < self.count() else None

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.scroll_lines(2)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.scroll_lines(-2)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self.ground = PLAIN

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual is slow to tell a widget's size and style, so they are kept."""
        self.room, self.ground = self.size, self.ground or self.rich_style
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        row = self._drawn[y] = self._row_at(y)
        strip = Strip(Segment(text, self.ground + style) for text, style, _ in row)
        return strip.adjust_cell_length(self.room.width, self.ground)

    def _row_at(self, y: int) -> Row:
        return self.row(self.top + y) if self.top + y < self.count() else []

    def redraw(self, title: str | None = None) -> None:
        """Only the lines that have changed, and the title if it has."""
        if title is not None and title != self._title:
            self._title, self.border_title = title, Text(title)
        width, height = self.room
        changed = [y for y in range(height) if self._drawn.get(y) != self._row_at(y)]
        if changed:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def plain(self, text: str, style: Style, less: int = 0) -> Row:
        """It fills the width, less so many columns."""
        width = self.room.width - less
        return [
            Segment(text.ljust(width) if len(text) <= width else f"{text[: width - 1]}…", style)
        ]
