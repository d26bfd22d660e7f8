"""A fragment of a board, with the cells just beyond its cut edges.

Only those cells can bear on the fragment's clues. They are taken as hidden and the total as
unknown, so whatever is certain here is certain whatever really lies outside.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from minesat.board.geometry import MAX_SIDE, Cell, Geometry
from minesat.board.position import EDGES, HIDDEN, Position
from minesat.errors import BadInput

T = TypeVar("T")


@dataclass(frozen=True)
class Surroundings(Position):
    """The fragment's cells keep their names, so those above it are in row -1, and so on."""

    margins: tuple[str, ...] = field(default=(), kw_only=True)

    @property
    def geometry(self) -> Geometry:
        return self

    @property
    def inside(self) -> Position:
        rows = ["".join(row) for row in self.within(self.rows)]
        return Position(len(rows[0]), len(rows), "".join(rows), cut=self.margins)

    def within(self, grid: Sequence[Sequence[T]]) -> list[Sequence[T]]:
        """The fragment's part of anything that is laid out as these cells are."""
        top, left = self._corner
        bottom, right = (
            self.height - ("bottom" in self.margins),
            self.width - ("right" in self.margins),
        )
        return [row[left:right] for row in grid[top:bottom]]

    @property
    def _corner(self) -> Cell:
        return int("top" in self.margins), int("left" in self.margins)

    def _shifted(self, cell: Cell, sign: int) -> Cell:
        top, left = self._corner
        return cell[0] + sign * top, cell[1] + sign * left

    def contains(self, cell: Cell) -> bool:
        return super().contains(self._shifted(cell, 1))

    def index(self, cell: Cell) -> int:
        return super().index(self._shifted(cell, 1))

    def cell(self, index: int) -> Cell:
        return self._shifted(super().cell(index), -1)


def surroundings_of(position: Position) -> Position:
    """What the solver is given: the position itself, unless it is a fragment."""
    if not position.cut:
        return position
    top, bottom, left, right = (int(edge in position.cut) for edge in EDGES)
    width, height = position.width + left + right, position.height + top + bottom
    if max(width, height) > MAX_SIDE:
        raise BadInput(
            f"a fragment, with the cells beyond its edges, can be {MAX_SIDE} cells across at most"
        )
    rows = [HIDDEN * left + row + HIDDEN * right for row in position.rows]
    cells = HIDDEN * width * top + "".join(rows) + HIDDEN * width * bottom
    return Surroundings(width, height, cells, margins=position.cut)
