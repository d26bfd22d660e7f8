"""Telling the grid from its headers, labels and prose. What its cells mean comes later."""

import csv
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import takewhile
from string import ascii_uppercase

from minesat.errors import BadInput
from minesat.formats.typed.lines import BLANK, TextLine, cut, lines_of
from minesat.terms import Phrase, Setting

_SIZE_HEADER = re.compile(
    r"(\d{1,9}) ?x ?(\d{1,9})(?: ?[x/] ?(\d{1,9}))?", re.IGNORECASE | re.ASCII
)
_RULE = re.compile(r"[-=+|:\s─-╿]*")
_ROW_LABEL = re.compile(r"\s*(\d{1,3}|[A-Za-z])(?:\s*[:|)]\s?|\.\s|\s)(?=\s*\S)")


@dataclass
class TypedGrid:
    rows: list[TextLine]
    size: tuple[int, int] | None = None  # as a header gave it
    total: int | None = None
    notes: list[Phrase] = field(default_factory=list)
    empty_lines: frozenset[int] = frozenset()


def _counts_up(labels: list[str]) -> bool:
    """1 2 3, 0 1 2, the same in last digits, counting down as in chess, or A B C."""
    spelled, count = [label.upper().lstrip("0") or "0" for label in labels], len(labels)
    runs = [range(count), range(1, count + 1), range(count, 0, -1)]
    spellings = [[str(n % base) for n in run] for run in runs for base in (1000, 10)]
    return spelled in spellings or spelled == list(ascii_uppercase[:count])


class _Finder:
    def __init__(self, text: str, is_symbol: Callable[[str], bool], header: bool | None) -> None:
        self.is_symbol, self.header = is_symbol, header
        every = lines_of(text)
        self.lines = [line for line in every if line.text.strip(" \t,;|\"'")]
        empty = frozenset(line.number for line in every) - {line.number for line in self.lines}
        self.table = TypedGrid([], empty_lines=empty)

    def find(self) -> TypedGrid:
        self.take_size_header()
        self.drop_labels()
        self.drop_prose()
        self.take_number_header()
        if not self.lines:
            raise BadInput("there is no grid in it")
        self.table.rows = self.lines
        return self.table

    def all_symbols(self, line: TextLine) -> bool:
        return all(map(self.is_symbol, line.cells))

    def mostly_symbols(self, line: TextLine) -> bool:
        characters = "".join(line.cells).replace(BLANK, "")
        return 2 * sum(map(self.is_symbol, characters)) > len(characters)

    def take_size_header(self) -> None:
        for line in self.lines if self.header is not False else []:
            if found := _SIZE_HEADER.fullmatch(line.words):
                others = [other for other in self.lines if other is not line]
                size = int(found[1]), int(found[2])
                # Where x is a hidden cell, 1x2x1 can be a row.
                like_a_row = any(
                    len(o.cells) == len(line.cells) and ("x" in o.cells or not found[3])
                    for o in others
                )
                if self.header or not like_a_row or size == (len(line.cells), len(others)):
                    self.table.size, self.lines = size, others
                    self.table.total = int(found[3]) if found[3] else None
                return
            if self.mostly_symbols(line) and not line.text.lstrip().startswith("#"):
                return

    def drop_labels(self) -> None:
        """No edge of a real board can count 1 2 3 all along, so a run like that is labels."""
        underlined = {line.number - 1 for line in self.lines if self.is_border(line)}
        self.lines = [line for line in self.lines if line.number - 1 not in underlined]
        shapes = {(len(line.cells), len(self.lines)) for line in self.lines}
        if shapes == {self.table.size} and all(map(self.all_symbols, self.lines)):
            return
        grid = [line for line in self.lines if len(line.cells) > 1 and self.mostly_symbols(line)]
        while grid and grid[0].is_numbers and len(grid[0].words) < len(grid[-1].words) - 2:
            del grid[0]  # a header
        ends = [n for n in self.lines if grid and not grid[0].number < n.number < grid[-1].number]
        rulers = [line for line in ends if len(grid) > (line in grid) and self.labels_in(line)]
        columns = len(self.labels_in(rulers[0])) if rulers else None
        relabelled = self.without_row_labels([n for n in grid if n not in rulers], columns)
        rulers = [
            line
            for line in rulers
            if relabelled
            or len(line.cells) > 3
            or (len(line.cells) == 3 and line.number in underlined)
        ]
        if rulers or relabelled:
            self.table.notes.append(("the row or column labels are left out",))
        self.lines = [relabelled.get(n.number, n) for n in self.lines if n not in rulers]

    def is_border(self, line: TextLine) -> bool:
        if not _RULE.fullmatch(line.text) or (self.all_symbols(line) and len(set(line.cells)) > 1):
            return False
        if not self.all_symbols(line):
            return True
        others = [other for other in self.lines if not _RULE.fullmatch(other.text)]
        as_wide = "|" not in line.text and any(len(o.cells) == len(line.cells) for o in others)
        return not (as_wide or any("-" in other.cells for other in others))

    def labels_in(self, line: TextLine) -> list[str]:
        """The line's column labels, if it holds them, perhaps after a word in the corner."""
        labels = [cell for cell in line.cells if cell != BLANK]
        if "|" in line.text and len(line.cells) < len(line.words.split()):
            labels = line.words.split()
        if len(labels) > 3 and not labels[0].isdigit() and not self.is_symbol(labels[0]):
            labels = labels if _counts_up(labels) else labels[1:]
        return labels if len(labels) > 1 and _counts_up(labels) else []

    def without_row_labels(self, grid: list[TextLine], columns: int | None) -> dict[int, TextLine]:
        """A short run could be clues, so it needs column labels, or a mark that sets it off."""
        marks = [mark for line in grid if (mark := _ROW_LABEL.match(line.text))]
        readings = []
        if len(marks) == len(grid) and _counts_up([mark[1] for mark in marks]):
            rests = [mark.string[mark.end() :] for mark in marks]
            readings.append(
                [TextLine(n.number, r, cut(r)) for n, r in zip(grid, rests, strict=True)]
            )
        delimited = all(re.search(r"[|;,]", line.text) for line in grid)
        if delimited and _counts_up([line.cells[0] for line in grid]):
            readings.append([line._replace(cells=line.cells[1:]) for line in grid])
        plainly = len(grid) > 3 or not all(map(self.all_symbols, grid))
        for rows in filter(None, readings):
            if plainly or len(rows[0].cells) == columns:
                return {row.number: row for row in rows}
        return {}

    def width(self) -> int:
        """The commonest width, among the lines least open to doubt."""
        rows = [line for line in self.lines if self.mostly_symbols(line)]
        plain = [n for n in rows if not n.text.lstrip().startswith("#") and not n.is_numbers]
        hashed = [n for n in rows if self.all_symbols(n) and not n.is_numbers and len(n.cells) > 1]
        widths = Counter(len(line.cells) for line in plain or hashed or rows)
        return max(widths, key=widths.__getitem__, default=0)

    def drop_prose(self) -> None:
        """Titles and comments go. A line that might be a mistyped row stays, to be refused."""
        width = self.width()
        rows = [n for n in self.lines if len(n.cells) == width and self.all_symbols(n)]
        hash_is_cell = any("#" in row.cells for row in rows)
        kept, prose = [], []
        for line in self.lines:
            worded = re.search(r"[A-Za-z]{3}", re.sub("[xXhHfFmM]", "?", line.text))
            row_like = not worded and (self.mostly_symbols(line) or len(line.cells) == width)
            if line.text.lstrip().startswith("#"):
                fits = self.all_symbols(line) and (len(line.cells) > 1 or width == 1)
                near = abs(len(line.cells) - width) <= (2 if hash_is_cell else 0)
                if near and (fits or (hash_is_cell and row_like and self.mostly_symbols(line))):
                    kept.append(line)
                elif fits:
                    prose.append(line._replace(cells=[]))
            elif self.all_symbols(line) or line.is_numbers or row_like:
                kept.append(line)
            else:
                self.refuse_row_with_remark(line, width)
                prose.append(line)
        rows = [line for line in kept if not line.is_numbers] or kept
        for line in prose:
            if line.cells and (not rows or rows[0].number < line.number < rows[-1].number):
                kept.append(line)
            else:
                advice = (
                    ("; a total goes in ", Setting("mines")) if "mines" in line.text.lower() else ()
                )
                self.table.notes.append(
                    (f"line {line.number} is not part of the grid: {line.words!r:.40}", *advice)
                )
        self.lines = sorted(kept)

    def refuse_row_with_remark(self, line: TextLine, width: int) -> None:
        start = "".join(takewhile(lambda word: all(map(self.is_symbol, word)), line.words.split()))
        if len(start) >= max(width, 3):
            raise BadInput(
                f"line {line.number} starts like a row but goes on: put # before a remark"
            )

    def take_number_header(self) -> None:
        """ROWS COLUMNS [MINES] on one line or on several, or the total alone."""
        if self.table.size or self.header is False:
            return
        width, leading = self.width(), []
        for line in self.lines[: min(3, len(self.lines) - 1)]:
            if not line.is_numbers:
                break
            leading.append(line)
        could_be_row = [len(line.cells) == width and self.all_symbols(line) for line in leading]
        for count in range(len(leading), 0, -1):
            numbers = [int(word) for line in leading[:count] for word in line.words.split()]
            height = len(self.lines) - count
            agrees = numbers[:2] == [height, width] and len(numbers) <= 3
            if len(numbers) == 1:
                agrees = numbers[0] <= width * height and str(numbers[0]) == leading[0].words
            doubtful = all(could_be_row[:count]) and not self.header
            if agrees and doubtful and len(numbers) > 1:
                raise BadInput(
                    f"line {leading[0].number} may be a header or a row: use ",
                    Setting("header", True),
                    " or ",
                    Setting("header", False),
                )
            sure = not any(could_be_row[:count]) and len(numbers) in (2, 3)
            if (agrees and not doubtful) or sure or (self.header and count == 1):
                self.table.size = (numbers[1], numbers[0]) if len(numbers) > 1 else None
                self.table.total = numbers[-1] if len(numbers) != 2 else None
                self.table.notes += [(f"{numbers[0]} is taken as the total",)] * (len(numbers) == 1)
                self.lines = self.lines[count:]
                return


def find_table(text: str, is_symbol: Callable[[str], bool], header: bool | None) -> TypedGrid:
    try:
        return _Finder(text, is_symbol, header).find()
    except csv.Error as error:
        raise BadInput(f"its quoting cannot be followed: {error}") from None
