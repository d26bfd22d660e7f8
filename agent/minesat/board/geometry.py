"""Where cells are, and which are neighbours.

A cell is a (row, column) pair from 0. Its index is row * width + column, and a batch is many
indices packed as bytes, which is how the engine and the kernel trade them.
"""

import operator
from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from minesat.errors import BadInput, OffBoard, WrongType
from minesat.messages import CellName

Cell = tuple[int, int]

MAX_SIDE = 255


def cell_name(cell: Cell) -> str:
    """A cell as people read and type it: row,column from 1."""
    return CellName(*cell).for_people()


def cell_json(cell: Cell) -> list[int]:
    return [cell[0] + 1, cell[1] + 1]


def pack(indices: Iterable[int]) -> bytes:
    return array("i", indices).tobytes()


def unpack(batch: bytes) -> list[int]:
    return array("i", batch).tolist()


def check_size(width: int, height: int) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise BadInput(
            f"a board of {width}x{height} is out of range: each side must be 1 to {MAX_SIDE}"
        )


def split_rows(cells: str, width: int) -> list[str]:
    return [cells[start : start + width] for start in range(0, len(cells), width)]


@dataclass(frozen=True)
class Geometry:
    """A board's shape, with nothing on it."""

    width: int
    height: int

    @property
    def size(self) -> int:
        return self.width * self.height

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.height and 0 <= cell[1] < self.width

    def index(self, cell: Cell) -> int:
        try:
            row, column = cell
            row, column = operator.index(row), operator.index(column)
        except (TypeError, ValueError):
            raise WrongType(
                f"a cell must be a (row, column) pair of integers, not {cell!r:.40}"
            ) from None
        if not (0 <= row < self.height and 0 <= column < self.width):
            first, last = CellName(0, 0), CellName(self.height - 1, self.width - 1)
            raise OffBoard(
                CellName(row, column), " is off the board, which runs from ", first, " to ", last
            )
        return row * self.width + column

    def cell(self, index: int) -> Cell:
        return divmod(index, self.width)

    def name_of(self, index: int) -> CellName:
        return CellName(*self.cell(index))

    def batch(self, cells: Iterable[Cell]) -> bytes:
        return pack(map(self.index, cells))

    def cells_in(self, batch: bytes) -> tuple[Cell, ...]:
        return tuple(map(self.cell, unpack(batch)))

    def around(self, index: int) -> list[int]:
        row, column = divmod(index, self.width)
        return [
            r * self.width + c
            for r in range(max(row - 1, 0), min(row + 2, self.height))
            for c in range(max(column - 1, 0), min(column + 2, self.width))
            if r != row or c != column
        ]


@dataclass(frozen=True)
class PaddedGeometry(Geometry):
    """Of a fragment with a cell more at some edges. Those above it are in row -1, and so on."""

    margins: tuple[str, ...]

    def _shifted(self, cell: Cell, sign: int) -> Cell:
        return cell[0] + sign * ("top" in self.margins), cell[1] + sign * ("left" in self.margins)

    def contains(self, cell: Cell) -> bool:
        return super().contains(self._shifted(cell, 1))

    def index(self, cell: Cell) -> int:
        return super().index(self._shifted(cell, 1))

    def cell(self, index: int) -> Cell:
        return self._shifted(super().cell(index), -1)


_shared = lru_cache(maxsize=64)(Geometry)


@dataclass(frozen=True, init=False, repr=False, eq=False)  # its heirs make their own
class OnBoard:
    """Whatever has a geometry. It passes questions about cells on to that."""

    width: int
    height: int

    @property
    def geometry(self) -> Geometry:
        return _shared(self.width, self.height)

    @property
    def size(self) -> int:
        return self.width * self.height

    def contains(self, cell: Cell) -> bool:
        return self.geometry.contains(cell)

    def index(self, cell: Cell) -> int:
        return self.geometry.index(cell)

    def cell(self, index: int) -> Cell:
        return self.geometry.cell(index)

    def around(self, index: int) -> list[int]:
        return self.geometry.around(index)

    def batch(self, cells: Iterable[Cell]) -> bytes:
        return self.geometry.batch(cells)

    def cells_in(self, batch: bytes) -> tuple[Cell, ...]:
        return self.geometry.cells_in(batch)
