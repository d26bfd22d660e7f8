"""The board, drawn a line at a time so that only what is in sight costs anything."""

from collections.abc import Mapping
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from minesat import Odds
from minesat.board import DIGITS, FLAG, HIDDEN, WALL, Cell, Geometry, Position
from minesat_tui.widgets import palette


class Zoom(NamedTuple):
    columns: int
    rows: int

    def needs(self, shape: Geometry) -> Size:
        return Size(label_width(shape) + self.columns * shape.width, 1 + self.rows * shape.height)


ZOOMS = (Zoom(5, 2), Zoom(4, 2), Zoom(3, 1), Zoom(2, 1))


def label_width(shape: Geometry) -> int:
    return len(str(shape.height))


class BoardView(ScrollView, can_focus=False, inherit_bindings=False):
    class Clicked(Message):
        def __init__(self, cell: Cell, secondary: bool) -> None:
            super().__init__()
            self.cell, self.secondary = cell, secondary

    def __init__(self) -> None:
        super().__init__()
        self.position = Position(1, 1, HIDDEN)
        self.roles: Mapping[Cell, str] = {}
        self.heat: Odds | None = None
        self.cursor: Cell | None = None
        self.zoom = ZOOMS[-1]

    def fit(self, shape: Geometry, room: Size) -> Size:
        """Take the largest cells that fit. Returns the size that the whole board then needs."""
        self.zoom = next(
            (z for z in ZOOMS if room.region.contains_region(z.needs(shape).region)), ZOOMS[-1]
        )
        self.virtual_size = self.zoom.needs(shape)
        self.refresh()
        return self.virtual_size

    def show(
        self, position: Position, roles: Mapping[Cell, str], heat: Odds | None, cursor: Cell | None
    ) -> None:
        """Redraw only the rows that differ."""
        same_frame = (heat, cursor, position.size) == (self.heat, self.cursor, self.position.size)
        rows = {cell[0] for cell, _ in roles.items() ^ self.roles.items()}
        pairs = enumerate(zip(position.rows, self.position.rows, strict=False))
        rows.update(row for row, (new, old) in pairs if new != old)
        self.position, self.roles, self.heat, self.cursor = position, roles, heat, cursor
        if not same_frame:
            self.refresh()
        for row in rows if same_frame else ():
            self.refresh_lines(1 + row * self.zoom.rows, self.zoom.rows)

    def follow(self, cell: Cell, only_if_hidden: bool = False) -> None:
        """Bring a cell near the middle, by strides, so that a step always looks the same."""
        room, (columns, rows) = self.scrollable_content_region.size, self.zoom
        across = (room.width - label_width(self.position)) // columns
        down = (room.height - 1) // rows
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

    def on_click(self, event: events.Click) -> None:
        x, y = event.x - self._indent - label_width(self.position), event.y - 1
        row = (y + self.scroll_offset.y) // self.zoom.rows
        cell = row, self._first_column + x // self.zoom.columns
        if x >= 0 and y >= 0 and self.position.contains(cell):
            self.post_message(self.Clicked(cell, event.button == 3 or event.ctrl))

    def render_line(self, y: int) -> Strip:
        position, top, plain = self.position, self.scroll_offset.y, self.rich_style
        first = self._first_column
        columns = range(
            first, min(first + self.size.width // self.zoom.columns + 2, position.width)
        )
        row, line = divmod(y - 1 + top, self.zoom.rows)
        label, margin = "", label_width(position)
        if y == 0:
            cells = self._column_labels(columns)
        elif row < position.height:
            dark = self.app.current_theme.dark
            cells = [self._cell(row, column, line, dark) for column in columns]
            label = "" if line else str(row + 1)
        else:
            cells = []
        edge = self._label(
            label.rjust(margin + self._indent), bool(self.cursor and self.cursor[0] == row)
        )
        room = max(self.size.width - margin - self._indent, 0)
        return Strip.join([Strip([edge]), Strip(cells).crop_extend(0, room, plain)])

    def _label(self, text: str, at_cursor: bool) -> Segment:
        return Segment(text, self.rich_style + Style(bold=at_cursor, dim=not at_cursor))

    def _column_labels(self, columns: range) -> list[Segment]:
        """Where the numbers would run together, every other one."""
        width, labels = self.zoom.columns, list[Segment]()
        for column in columns:
            name, at_cursor = str(column + 1), bool(self.cursor and self.cursor[1] == column)
            if len(name) < width:
                text = (name.rjust(2) if width < 4 else name.center(width)).ljust(width)
            else:  # odd numbers, each starting above its own cell and running into the next
                whole = f" {column + 1 - column % 2}".ljust(2 * width)
                cut_off = column == 9 or (column % 2 and column == columns.start)
                text = " " * width if cut_off else whole[column % 2 * width :][:width]
            labels.append(self._label(text, at_cursor))
        return labels

    def _touches_a_clue(self, row: int, column: int) -> bool:
        cells, position = self.position.cells, self.position
        return any(
            cells[index] in DIGITS for index in position.around(row * position.width + column)
        )

    def _cell(self, row: int, column: int, line: int, dark: bool) -> Segment:
        cell, width = (row, column), self.zoom.columns
        symbol = self.position.cells[row * self.position.width + column]
        role, risk = self.roles.get(cell, ""), None
        glyph = symbol if role == "clue" else palette.GLYPHS.get(symbol, symbol)
        if role == "shown":
            symbol, glyph = "*", palette.GLYPHS["*"]
        elif self.heat and symbol in HIDDEN + FLAG:
            risk = self.heat.rounded(self.heat.risk(cell))
        band = None if risk is None else palette.risk_band(risk)
        if role in palette.PICKED_GLYPHS and symbol not in DIGITS:
            glyph = palette.PICKED_GLYPHS[role]
        elif band is not None and symbol == HIDDEN:
            glyph = palette.RISK_GLYPHS[band]
        odd = bool((row + column) % 2)
        if band is not None and not role and not self._touches_a_clue(row, column):
            role = "interior"
        style = palette.cell_style(symbol, role, band, odd, dark)
        if symbol == WALL and cell != self.cursor:
            return Segment(glyph * width, style)
        if line:
            percent = f"{min(max(round(100 * risk), 1), 99)}%" if risk and risk < 1 else ""
            return Segment(percent.center(width), style)
        if width == 2:
            text = ("›" if cell == self.cursor else " ") + glyph
        else:
            text = (f"[{glyph}]" if cell == self.cursor else f" {glyph} ").center(width)
        return Segment(
            text, style + Style(bold=True, underline=True) if cell == self.cursor else style
        )
