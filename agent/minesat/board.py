"""All that a player may see: the rules of a game, and a position."""

import re
from array import array
from collections.abc import Iterable
from dataclasses import dataclass, replace

from minesat.errors import BadInput

Cell = tuple[int, int]  # row and column, from 0

MAX_SIDE = 255
LEVELS = {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": (30, 16, 99)}
FIRST_CLICK_RULES = ("classic", "modern")

DIGITS = "012345678"
HIDDEN = "?"
FLAG = "F"  # a player's claim, which the agent reads as hidden
MINE = "*"
SAFE = "s"  # proved safe but not yet opened; never read from a file

_HEADER = re.compile(r"([0-9]{1,9})x([0-9]{1,9})x([0-9]{1,9})", re.IGNORECASE)
_NOT_TYPED = re.compile(r"[^0-8?F*]")
_NOT_A_CELL = re.compile(r"[^0-8?F*s]")


def cell_name(cell: Cell) -> str:
    """A cell as people read and type it: row,column from 1."""
    return f"{cell[0] + 1},{cell[1] + 1}"


def cell_json(cell: Cell) -> list[int]:
    return [cell[0] + 1, cell[1] + 1]


def pack(indices: Iterable[int]) -> bytes:
    """A batch of cells, as the engine and the knowledge base trade them."""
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
class Shape:
    """A board's size, and the geometry that follows from it."""

    width: int
    height: int

    @property
    def size(self) -> int:
        return self.width * self.height

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.height and 0 <= cell[1] < self.width

    def index(self, cell: Cell) -> int:
        if not self.contains(cell):
            raise BadInput(
                f"{cell_name(cell)} is off the board, which has rows 1 to {self.height} "
                f"and columns 1 to {self.width}"
            )
        return cell[0] * self.width + cell[1]

    def cell(self, index: int) -> Cell:
        return divmod(index, self.width)

    def around(self, index: int) -> list[int]:
        row, column = divmod(index, self.width)
        return [
            r * self.width + c
            for r in range(max(row - 1, 0), min(row + 2, self.height))
            for c in range(max(column - 1, 0), min(column + 2, self.width))
            if r != row or c != column
        ]


@dataclass(frozen=True)
class Rules(Shape):
    """Under the classic rule the first click is safe; under the modern one it opens a zero."""

    mines: int
    rule: str = "classic"

    def __post_init__(self) -> None:
        check_size(self.width, self.height)
        if self.rule not in FIRST_CLICK_RULES:
            raise BadInput(f"there is no rule called {self.rule!r}: use classic or modern")
        if not 0 <= self.mines < self.size:
            raise BadInput(
                f"{self.mines} mines do not fit a {self.width}x{self.height} board, "
                f"which takes 0 to {self.size - 1}"
            )

    @classmethod
    def level(cls, name: str, rule: str = "classic") -> "Rules":
        return cls(*LEVELS[name], rule)

    @property
    def level_name(self) -> str | None:
        board = (self.width, self.height, self.mines)
        return next((name for name, level in LEVELS.items() if level == board), None)

    @property
    def first_click(self) -> Cell:
        """A corner is likeliest to open up; a promised zero is worth more away from the walls."""
        if self.rule == "classic":
            return (0, 0)
        inset = 2 if self.size <= 81 else 3
        return (min(inset, (self.height - 1) // 2), min(inset, (self.width - 1) // 2))

    def kept_clear(self, first: Cell) -> list[int]:
        """The cells that the first-click rule keeps free of mines."""
        index = self.index(first)
        cells = [index, *self.around(index)] if self.rule == "modern" else [index]
        if self.mines > self.size - len(cells):
            raise BadInput(
                f"{self.mines} mines leave no room for a zero at {cell_name(first)}: "
                f"use at most {self.size - len(cells)}, or the classic rule"
            )
        return cells

    def __str__(self) -> str:
        return f"{self.width}x{self.height}/{self.mines}"


@dataclass(frozen=True)
class Position(Shape):
    """A board as a player sees it. `mines` is the total, flagged ones included, if it is known."""

    cells: str  # row by row: a digit, ? for hidden, F for a flag, * for a known mine
    mines: int | None = None

    def __post_init__(self) -> None:
        check_size(self.width, self.height)
        if len(self.cells) != self.size or _NOT_A_CELL.search(self.cells):
            raise BadInput("a position needs one of 0-8 ? F * for each cell")
        if self.mines is not None and not 0 <= self.mines <= self.size:
            raise BadInput(
                f"{self.mines} mines do not fit a {self.width}x{self.height} board "
                f"of {self.size} cells"
            )

    @classmethod
    def parse(cls, text: str, mines: int | None = None) -> "Position":
        """Read rows of 0-8 ? F *, under an optional WxHxM line. `mines` overrides that line."""
        lines = [(n, line.strip()) for n, line in enumerate(text.splitlines(), 1) if line.strip()]
        header = _HEADER.fullmatch(lines[0][1]) if lines else None
        rows = lines[1:] if header else lines
        if not rows:
            raise BadInput("there is no grid in the text")
        width = len(rows[0][1])
        for number, row in rows:
            if unknown := _NOT_TYPED.search(row):
                raise BadInput(
                    f"line {number}, column {unknown.start() + 1}: unknown symbol {unknown[0]!r}"
                )
            if len(row) != width:
                raise BadInput(f"line {number} has {len(row)} cells, but the first row has {width}")
        if header:
            if (int(header[1]), int(header[2])) != (width, len(rows)):
                raise BadInput(
                    f"the header says {header[1]}x{header[2]}, but the grid is {width}x{len(rows)}"
                )
            mines = int(header[3]) if mines is None else mines
        return cls(width, len(rows), "".join(row for _, row in rows), mines)

    @property
    def rows(self) -> list[str]:
        return split_rows(self.cells, self.width)

    def __getitem__(self, cell: Cell) -> str:
        return self.cells[self.index(cell)]

    def hidden(self) -> list[Cell]:
        """The cells that are neither open nor known to be mines, in reading order."""
        return self.find(HIDDEN + FLAG + SAFE)

    def find(self, symbols: str) -> list[Cell]:
        return [self.cell(index) for index, symbol in enumerate(self.cells) if symbol in symbols]

    def changed(self, symbols: dict[Cell, str]) -> "Position":
        cells = list(self.cells)
        for cell, symbol in symbols.items():
            cells[self.index(cell)] = symbol
        return replace(self, cells="".join(cells))

    def swapped(self, old: str, new: str) -> "Position":
        return replace(self, cells=self.cells.replace(old, new))

    def __str__(self) -> str:
        header = [] if self.mines is None else [f"{self.width}x{self.height}x{self.mines}"]
        return "\n".join(header + self.rows).replace(SAFE, HIDDEN)
