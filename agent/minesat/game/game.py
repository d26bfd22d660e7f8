"""One game in progress: opening, flagging and chording."""

from collections.abc import Iterable

from minesat.board import DIGITS, FLAG, HIDDEN, Cell, Position, pack
from minesat.game._field import Field
from minesat.game.layout import Layout


class Game:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.field = Field(layout.width, layout.height, layout.mined)
        self.flags: set[Cell] = set()

    @property
    def over(self) -> bool:
        return self.field.over

    @property
    def won(self) -> bool:
        return self.field.safe_left == 0

    @property
    def exploded(self) -> Cell | None:
        return self.layout.cell(self.field.exploded) if self.field.exploded >= 0 else None

    def position(self) -> Position:
        layout = self.layout
        position = Position(layout.width, layout.height, self.field.symbols(), layout.mines)
        flags = {cell: FLAG for cell in self.flags if position[cell] == HIDDEN}
        return position.changed(flags) if flags else position

    def open(self, cells: Iterable[Cell]) -> bytes:
        """Open cells until one is a mine. Returns the new clues, packed for a knowledge base."""
        return self.field.reveal(pack(map(self.layout.index, cells)))

    def toggle_flag(self, cell: Cell) -> None:
        if self.position()[cell] not in DIGITS:
            self.flags ^= {cell}

    def chord(self, cell: Cell) -> bytes:
        return self.open(chord_cells(self.position(), cell))


def chord_cells(position: Position, cell: Cell) -> list[Cell]:
    """What a chord opens: a clue's unflagged neighbours, once it has as many flags as it shows."""
    near = [position.cell(index) for index in position.around(position.index(cell))]
    flags = sum(position[other] not in DIGITS + HIDDEN for other in near)
    if position[cell] != str(flags):
        return []
    return [other for other in near if position[other] == HIDDEN]
