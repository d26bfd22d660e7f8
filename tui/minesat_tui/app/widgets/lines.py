"""A panel of plain lines. Changing them never makes Textual lay the screen out again."""

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.strip import Strip
from textual.widget import Widget

Row = list[Segment]
PLAIN, BOLD, DIM = Style(), Style(bold=True), Style(dim=True)


class Lines(Widget):
    """Subclasses give `count` and `row`, so only the lines in sight are ever made."""

    top = 0
    ground: Style | None = None  # working it out for every line is slow

    def count(self) -> int:
        raise NotImplementedError

    def row(self, number: int) -> Row:
        raise NotImplementedError

    def scroll_lines(self, by: int) -> None:
        self.top = max(min(self.top + by, self.count() - self.size.height), 0)
        self.refresh()

    def row_under(self, event: events.MouseEvent) -> int | None:
        place = event.get_content_offset(self)
        return self.top + place.y if place and self.top + place.y < self.count() else None

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.scroll_lines(2)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.scroll_lines(-2)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self.ground = None

    def render_line(self, y: int) -> Strip:
        ground = self.ground = self.ground or self.rich_style
        row = self.row(self.top + y) if self.top + y < self.count() else []
        strip = Strip(Segment(text, ground + style) for text, style, _ in row)
        return strip.adjust_cell_length(self.size.width, ground)

    def plain(self, text: str, style: Style) -> Row:
        width = self.size.width
        return [
            Segment(text.ljust(width) if len(text) <= width else f"{text[: width - 1]}…", style)
        ]
