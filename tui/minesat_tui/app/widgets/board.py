"""The board, drawn a line at a time so that only what is in sight costs anything."""

from dataclasses import dataclass
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from minesat.board import HIDDEN, Cell, Geometry, Position
from minesat.explanations.drawing import SCHEMES, Paint, Scene
from minesat_tui.app.widgets.palette import style_of
from minesat_tui.app.widgets.tiles import Tile, Tiles
from minesat_tui.app.widgets.zoom import SMALLEST, Zoom, label_width


class _Frame(NamedTuple):
    """What all the lines of one drawing share."""

    columns: range  # that are in sight
    header_end: int
    scrolled: int
    margin: int
    room: int
    ground: Style
    labels: tuple[Style, Style]  # away from the cursor, and at it


class BoardView(ScrollView, can_focus=False, inherit_bindings=False):
    @dataclass
    class Clicked(Message):
        cell: Cell
        secondary: bool

    @dataclass
    class Hovered(Message):
        cell: Cell | None

    def __init__(self) -> None:
        super().__init__()
        self.tiles, self.zoom = Tiles(Scene(Position(1, 1, HIDDEN))), SMALLEST
        self._sight: tuple[range, range, bool] | None = None  # what the next two are for
        self._drawn: dict[int, list[Tile]] = {}
        self._figure: dict[Cell, str] = {}

    def fit(self, shape: Geometry, zoom: Zoom) -> None:
        self.zoom, self.virtual_size, self._sight = zoom, zoom.needs(shape), None
        self.refresh()

    @property
    def scene(self) -> Scene:
        return self.tiles.scene

    def show(self, tiles: Tiles) -> None:
        """Redraw only the rows that differ."""
        scene, old, cursors = tiles.scene, self.scene, {tiles.cursor, self.tiles.cursor}
        old_lit, self.tiles = self.tiles.lit, tiles
        if scene.odds or old.odds or tiles.won or scene.position.geometry != old.position.geometry:
            self._sight = None
            self.refresh()
            return
        rows = {cell[0] for cell, _ in scene.marks.items() ^ old.marks.items()}
        rows.update(cell[0] for cell in tiles.lit ^ old_lit)
        pairs = enumerate(zip(scene.position.rows, old.position.rows, strict=True))
        rows.update(row for row, (now, before) in pairs if now != before)
        if len(cursors) > 1:
            rows.update(cursor[0] for cursor in cursors if cursor)
            self.refresh()  # for the labels
        for row in rows:
            self._drawn.pop(row, None)
            self.refresh_lines(self.corner_of((row, 0))[1], self.zoom.rows + self.zoom.shares_rows)

    def corner_of(self, cell: Cell) -> tuple[int, int]:
        """Within the whole board, however it is scrolled."""
        x = self._indent + label_width(self.scene.position.geometry) + cell[1] * self.zoom.columns
        return x, self._header_end + cell[0] * self.zoom.rows

    def follow(self, cell: Cell, only_if_hidden: bool = False) -> None:
        """Bring a cell near the middle, by strides, so that a step always looks the same."""
        room, columns, rows = self.scrollable_content_region.size, *self.zoom[:2]
        across = (room.width - label_width(self.scene.position.geometry)) // columns
        down = (room.height - self._header_end) // rows
        left, top = self._first_column, self.scroll_offset.y // rows
        if only_if_hidden and left < cell[1] < left + across - 1 and top < cell[0] < top + down - 1:
            return

        def start(place: int, seen: int) -> int:
            stride = max(seen // 2, 1)
            return max(place // stride * stride - seen // 4, 0)

        x, y = columns * start(cell[1], across), rows * start(cell[0], down)
        if (min(x, self.max_scroll_x), min(y, self.max_scroll_y)) != self.scroll_offset:
            self.scroll_to(x, y, animate=False, immediate=True)

    @property
    def _first_column(self) -> int:
        return -(-self.scroll_offset.x // self.zoom.columns)

    @property
    def _indent(self) -> int:
        return max(self.size.width - self.virtual_size.width, 0) // 2

    @property
    def _header_end(self) -> int:
        spare = max(self.size.height - self.virtual_size.height, 0)
        return spare // 2 + self.zoom.header_rows(self.scene.position.geometry)

    def on_click(self, event: events.Click) -> None:
        if cell := self._cell_under(event):
            self.post_message(self.Clicked(cell, event.button == 3 or event.ctrl))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.post_message(self.Hovered(self._cell_under(event)))

    def on_leave(self) -> None:
        self.post_message(self.Hovered(None))

    def _cell_under(self, event: events.MouseEvent) -> Cell | None:
        left, top = self.corner_of((0, 0))
        x, y = event.x - left, event.y - top
        row = (y + self.scroll_offset.y) // self.zoom.rows
        cell = row, self._first_column + x // self.zoom.columns
        return cell if x >= 0 and y >= 0 and self.scene.position.contains(cell) else None

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual is slow to tell a widget's size and style, so they are asked for only once."""
        margin = label_width(self.scene.position.geometry) + self._indent
        dim, bold = (self.rich_style + Style(bold=on, dim=not on) for on in (False, True))
        self._frame = _Frame(
            self._look(),
            self._header_end,
            self.scroll_offset.y,
            margin,
            max(self.size.width - margin, 0),
            self.rich_style,
            (dim, bold),
        )
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        position, zoom, cursor = (
            self.scene.position.geometry,
            self.zoom,
            self.tiles.cursor or (-1, -1),
        )
        columns, header_end, scrolled, margin, room, ground, labels = self._frame
        label, cells = "", list[Segment]()
        row, line = divmod(y - header_end + scrolled, zoom.rows)
        if y < header_end:
            if (line := y - header_end + zoom.header_rows(position)) >= 0:
                cells = [
                    Segment(zoom.column_label(position, c, line), labels[c == cursor[1]])
                    for c in columns
                ]
        elif zoom.shares_rows and line == 0 and row <= position.height:
            cells = self._between(row - 1, row, len(columns))
        elif row < position.height and line == zoom.rows // 2:
            cells = [Segment(text, style_of(paint)) for text, paint in self._row(row)]
            label = str(row + 1)
        elif row < position.height:
            cells = [self._blank(tile.paint.ground) for tile in self._row(row)]
        edge = Segment(label.rjust(margin), labels[cursor[0] == row])
        strip = Strip([edge, *cells], margin + len(cells) * zoom.columns)
        return strip.adjust_cell_length(margin + room, ground)

    def _look(self) -> range:
        """The columns in sight. Tiles are kept until what is in sight changes."""
        position, zoom, left = self.scene.position, self.zoom, self._first_column
        top = self.scroll_offset.y // zoom.rows
        columns = range(left, min(left + self.size.width // zoom.columns + 1, position.width))
        rows = range(top, min(top + self.size.height // zoom.rows, position.height))
        if (sight := (rows, columns, self.app.current_theme.dark)) != self._sight:
            self._sight, self._drawn = sight, {}
            self._figure = self.tiles.interior_figure(rows, columns, zoom.columns)
        return columns

    def _row(self, row: int) -> list[Tile]:
        assert self._sight is not None
        if row not in self._drawn:
            _, columns, dark = self._sight
            self._drawn[row] = [self._tile((row, column), dark) for column in columns]
        return self._drawn[row]

    def _tile(self, cell: Cell, dark: bool) -> Tile:
        tile = self.tiles.tile(cell, self.zoom.columns, dark)
        if cell not in self._figure or cell == self.tiles.cursor:
            return tile
        return Tile(self._figure[cell], Paint(SCHEMES[dark].plain, tile.paint.ground))

    def _blank(self, ground: str) -> Segment:
        return Segment(" " * self.zoom.columns, style_of(Paint(ground, ground)))

    def _between(self, upper: int, lower: int, count: int) -> list[Segment]:
        outside = [self.background_colors[1].hex6] * count
        above, below = (
            [tile.paint.ground for tile in self._row(row)]
            if 0 <= row < self.scene.position.height
            else outside
            for row in (upper, lower)
        )
        return [
            self._blank(top)
            if top == bottom
            else Segment("▀" * self.zoom.columns, style_of(Paint(top, bottom, bold=False)))
            for top, bottom in zip(above, below, strict=True)
        ]
