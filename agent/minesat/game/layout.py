"""Where the mines are, and the seeded deal."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from minesat.board import Cell, Geometry, OnBoard, Rules, check_size, split_rows
from minesat.errors import BadInput
from minesat.game._field import Field, Random, deal

MAX_SEED = 2**64 - 1
_TO_TEXT = bytes.maketrans(b"\0\1", b".*")


def child_seed(seed: int, number: int) -> int:
    """The seed of a run's game `number`. It has 53 bits, so that any JSON reader keeps it whole."""
    return Random(Random(seed).next() ^ number).next() >> 11


def check_seed(seed: int) -> None:
    if not 0 <= seed <= MAX_SEED:
        raise BadInput(f"the seed {seed} is out of range: use 0 to {MAX_SEED}")


@dataclass(frozen=True)
class Layout(OnBoard):
    """Where the mines are."""

    mined: bytes  # row by row, 1 for a mine
    first: Cell | None = None  # the first click, where the layout came with one

    def __post_init__(self) -> None:
        check_size(self.width, self.height)
        if self.first is not None:
            self.index(self.first)

    @classmethod
    def deal(cls, rules: Rules, seed: int, first: Cell | None = None) -> "Layout":
        """Cells are shuffled before the rule applies, so other first clicks meet a like board."""
        check_seed(seed)
        first = first or rules.first_click
        clear = bytearray(rules.size)
        for index in rules.kept_clear(first):
            clear[index] = 1
        mined = deal(len(clear), rules.mines, seed, bytes(clear))
        return cls(rules.width, rules.height, mined, first)

    @classmethod
    def of_mines(
        cls, shape: Geometry | OnBoard, mines: Iterable[int], first: Cell | None = None
    ) -> "Layout":
        mined = bytearray(shape.size)
        for index in mines:
            mined[index] = 1
        return cls(shape.width, shape.height, bytes(mined), first)

    @classmethod
    def of_rows(cls, rows: Sequence[str], first: Cell | None = None) -> "Layout":
        """From rows of * for a mine and . for a safe cell."""
        width = len(rows[0]) if rows else 0
        check_size(width, len(rows))
        for number, row in enumerate(rows, 1):
            if len(row) != width:
                raise BadInput(f"row {number} has {len(row)} cells, but the first has {width}")
            if unknown := row.strip("*."):
                raise BadInput(f"row {number}: unknown symbol {unknown[0]!r}; use * and .")
        return cls(width, len(rows), bytes(symbol == "*" for symbol in "".join(rows)), first)

    @property
    def mines(self) -> int:
        return self.mined.count(1)

    @property
    def mine_indices(self) -> list[int]:
        return [index for index, mined in enumerate(self.mined) if mined]

    @property
    def rows(self) -> list[str]:
        return split_rows(self.mined.translate(_TO_TEXT).decode(), self.width)

    @property
    def numbers(self) -> str:
        """Row by row, what each cell would show, and * for a mine."""
        return self.field().numbers()

    def field(self) -> Field:
        """With nothing open yet."""
        return Field(self.width, self.height, self.mined)

    def is_mine(self, cell: Cell) -> bool:
        return bool(self.mined[self.index(cell)])
