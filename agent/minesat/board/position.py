"""What is known of each cell at one moment."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from minesat.board.geometry import (
    Cell,
    Geometry,
    OnBoard,
    PaddedGeometry,
    cell_name,
    check_size,
    split_rows,
)
from minesat.checks import integer, require_choice, require_type
from minesat.display import Pictured
from minesat.errors import BadInput
from minesat.messages import Setting

T = TypeVar("T")

DIGITS = "012345678"
HIDDEN = "?"
FLAG = "F"  # a player's claim, which the agent reads as hidden
MINE = "*"
SAFE = "s"  # proved safe but not yet opened; never read from a file
WALL = "/"  # neither a clue nor a possible mine
COVERED = HIDDEN + FLAG + SAFE + MINE  # every cell that could be opened
USUAL_DENSITY = 0.2  # Expert has 0.206, and real boards have 0.12 to 0.21
EDGES = ("top", "bottom", "left", "right")

_HEADER = re.compile(r"([0-9]{1,9})x([0-9]{1,9})x([0-9]{1,9})", re.IGNORECASE)
_NOT_TYPED = re.compile(r"[^0-8?F*/]")
_CELLS = re.compile(r"[0-8?F*s/]*")
_CUT = re.compile(  # however it is typed or quoted: to miss it would call real mines safe
    r"""(?<![^\r\n])[ \t"'#/%]{0,9}cut(?: *[:=]| (?=top|bottom|left|right|all))([^\r\n]*)""", re.I
)
_PAIR = re.compile(r"(\d{1,9}) ?[,;\t] ?(\d{1,9})")  # a spreadsheet may part it
DOUBT_LINE = re.compile(
    r"(?<![^\r\n])[^\w\r\n]{0,9}(the total is assumed\b|in doubt:)([^\r\n]*)", re.I
)


def edge_names(names: str | Iterable[str]) -> list[str]:
    """From names, or one string of them with commas between."""
    require_type("cut", names, str | Iterable, "some edges' names")
    given = names.replace(",", " ").split() if isinstance(names, str) else list(names)
    for name in given:
        require_choice("edge", name, (*EDGES, "all", "none"))
    return given


def edges_named(names: str | Iterable[str]) -> tuple[str, ...]:
    """`all` stands for the four, and `none` for none."""
    given = edge_names(names)
    return tuple(edge for edge in EDGES if edge in given or "all" in given)


@dataclass(frozen=True)
class Position(OnBoard, Pictured):
    """A board as a player sees it. `mines` is the total, flagged ones included, if it is known."""

    cells: str  # row by row: a digit, ? hidden, F a flag, * a known mine, / a wall
    mines: int | None = None
    cut: tuple[str, ...] = field(default=(), kw_only=True)  # the edges that the board goes beyond
    # What is in doubt in a screenshot shapes the risks, and proves nothing.
    total_assumed: bool = field(default=False, kw_only=True)
    doubtful_cells: tuple[Cell, ...] = field(default=(), kw_only=True)
    doubtful_edges: tuple[str, ...] = field(default=(), kw_only=True)  # taken as the board's own
    density: float = field(default=USUAL_DENSITY, kw_only=True)  # of mines, if there is no total

    def __post_init__(self) -> None:
        for name in ("width", "height") if self.mines is None else ("width", "height", "mines"):
            if type(number := getattr(self, name)) is not int:
                object.__setattr__(self, name, integer(name, number))
        require_type("cells", self.cells, str, "a string")
        check_size(self.width, self.height)
        if self.cut != ():
            object.__setattr__(self, "cut", edges_named(self.cut))
        if self.density != USUAL_DENSITY:
            require_type("density", self.density, int | float, "a number")
            if not 1e-9 <= self.density <= 1 - 1e-9:
                above = f" is {self.density:g}, but must be above 0 and below 1"
                raise BadInput(Setting("density"), above)
        if self.total_assumed and self.mines is None:
            object.__setattr__(self, "total_assumed", False)
        if self.cut and self.mines is not None:
            raise BadInput("a fragment has no total, since any number of mines may lie outside it")
        if len(self.cells) != self.size or not _CELLS.fullmatch(self.cells):
            raise BadInput("a position needs one of 0-8 ? F * / for each cell")
        if self.mines is not None and not 0 <= self.mines <= self.size:
            raise BadInput(
                f"{self.mines} mines do not fit a {self.width}x{self.height} board "
                f"of {self.size} cells"
            )

    @classmethod
    def parse(cls, text: str | list[str], mines: int | None = None) -> "Position":
        """Read rows of 0-8 ? F * /, under an optional WxHxM line. `mines` overrides that line."""
        if isinstance(text, list) and all(isinstance(row, str) for row in text):
            text = "\n".join(text)
        require_type("text", text, str, "a string, or a list of rows")
        assert isinstance(text, str)
        cut, text = cls.cut_named_in(text), _CUT.sub("", text)
        grid, given = DOUBT_LINE.sub("", text), mines
        lines = [(n, line.strip()) for n, line in enumerate(grid.splitlines(), 1) if line.strip()]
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
        cells = "".join(row for _, row in rows)
        position = cls(width, len(rows), cells, mines, cut=cut).with_doubts_named_in(text)
        return position if given is None else position.with_total(given)

    def with_doubts_named_in(self, text: str) -> "Position":
        lines = DOUBT_LINE.findall(text.lower())
        named = " ".join(rest for start, rest in lines if start == "in doubt:")
        pairs = _PAIR.findall(named)
        if stray := re.search(r"\d+", _PAIR.sub("", named)):
            raise BadInput(
                f"on the line of what is in doubt, {stray[0]:.20} is not in a ROW,COLUMN"
            )
        doubted = self.doubting(
            [(int(r) - 1, int(c) - 1) for r, c in pairs], re.findall(r"[a-z]+", named)
        )
        return replace(doubted, total_assumed=any("total" in start for start, _ in lines))

    @staticmethod
    def cut_named_in(text: str) -> tuple[str, ...]:
        return edges_named(re.sub(r"\W|\band\b", " ", " ".join(_CUT.findall(text)).lower()))

    @staticmethod
    def is_cut_line(line: str) -> bool:
        return bool(_CUT.match(line))

    @classmethod
    def on(
        cls,
        board: "Geometry | Position",
        cells: str,
        mines: int | None,
        density: float = USUAL_DENSITY,
    ) -> "Position":
        """Of the kind that goes with that geometry, or like that position but for its cells."""
        if isinstance(board, Position):
            return replace(board, cells=cells, mines=mines)
        if isinstance(board, PaddedGeometry):
            return Surroundings(
                board.width, board.height, cells, mines, density=density, margins=board.margins
            )
        return cls(board.width, board.height, cells, mines, density=density)

    @classmethod
    def blank(cls, board: Geometry | OnBoard, mines: int | None) -> "Position":
        return cls(board.width, board.height, HIDDEN * board.size, mines)

    @property
    def rows(self) -> list[str]:
        return split_rows(self.cells, self.width)

    def __getitem__(self, cell: Cell) -> str:
        return self.cells[self.index(cell)]

    def require_covered(self, index: int) -> None:
        if self.cells[index] not in COVERED:
            what = "a wall" if self.cells[index] == WALL else "already open"
            raise BadInput(self.geometry.name_of(index), f" is {what}, so it cannot hold a mine")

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

    def with_total(self, mines: int | None, assumed: bool = False) -> "Position":
        return replace(self, mines=mines, total_assumed=assumed)

    def doubting(self, cells: Iterable[Cell] = (), edges: Iterable[str] = ()) -> "Position":
        """With just these cells and edges in doubt."""
        own = tuple(edge for edge in edges_named([*edges]) if edge not in self.cut)
        cells = tuple(map(self.cell, sorted({*map(self.index, cells)})))
        return replace(self, doubtful_cells=cells, doubtful_edges=own)

    @property
    def in_doubt(self) -> bool:
        return bool(self.total_assumed or self.doubtful_cells or self.doubtful_edges)

    @property
    def likeliest(self) -> "Position":
        """As if all that is in doubt had been confirmed."""
        return self.with_total(self.mines).doubting() if self.in_doubt else self

    @property
    def sure(self) -> "Position":
        """Without what is in doubt. Whatever follows from it holds under every reading."""
        hidden = {cell: HIDDEN for cell in self.doubtful_cells if self[cell] != FLAG}
        known = self.with_total(None if self.total_assumed else self.mines).changed(hidden)
        return known.doubting().cut_at(self.doubtful_edges)

    def at_density(self, density: float | None) -> "Position":
        """As a user gives it, in place of the usual one or of a total that was only assumed."""
        if density is None:
            return self
        if self.mines is not None and not self.total_assumed:
            has = f" is for a board with no total, and this has a total of {self.mines}"
            raise BadInput(Setting("density"), has)
        return replace(self, mines=None, density=density)

    def cut_at(self, edges: Iterable[str]) -> "Position":
        """A fragment's total says nothing of it, so that is dropped."""
        cut = edges_named([*self.cut, *edges_named(edges)])
        own = tuple(edge for edge in self.doubtful_edges if edge not in cut)
        return replace(self, mines=None, cut=cut, doubtful_edges=own) if cut else self

    @property
    def inside(self) -> "Position":
        """The part that is shown: all of it, but for a fragment's surroundings."""
        return self

    def __str__(self) -> str:
        header = [] if self.mines is None else [f"{self.width}x{self.height}x{self.mines}"]
        header += [f"# cut: {','.join(self.cut)}"] if self.cut else []
        header += ["# the total is assumed"] if self.total_assumed else []
        doubts = [*map(cell_name, self.doubtful_cells), *self.doubtful_edges]
        header += [f"# in doubt: {' '.join(doubts)}"] if doubts else []
        return "\n".join(header + self.swapped(SAFE, HIDDEN).rows)


@dataclass(frozen=True)
class Surroundings(Position):
    """A fragment, with the cells just beyond its cut edges. Its own cells keep their names."""

    margins: tuple[str, ...] = field(default=(), kw_only=True)

    @property
    def geometry(self) -> Geometry:
        return PaddedGeometry(self.width, self.height, self.margins)

    @property
    def inside(self) -> Position:
        rows = ["".join(row) for row in self.within(self.rows)]
        return Position(
            len(rows[0]), len(rows), "".join(rows), cut=self.margins, density=self.density
        )

    def within(self, grid: Sequence[Sequence[T]]) -> list[Sequence[T]]:
        """The fragment's part of anything that is laid out as these cells are."""
        top, bottom, left, right = (int(edge in self.margins) for edge in EDGES)
        return [row[left : self.width - right] for row in grid[top : self.height - bottom]]


def require_position(position: object) -> None:
    require_type("position", position, Position, "a Position, from Position.parse() or read()")
