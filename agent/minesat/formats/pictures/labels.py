"""The numbers or letters of a board's rows and columns, which can pass for lines of clues."""

from collections import defaultdict

from minesat.board import DIGITS, EDGES, FLAG, Cell
from minesat.formats.pictures.extent import Extent
from minesat.formats.pictures.networks import KINDS
from minesat.formats.pictures.sheet import TileSheet

SIGNS = DIGITS[1:] + FLAG
LEAST_COUNTED = 14  # the sum of the digits that count up, since a high clue is the rarer
RARE = "678"  # as clues, but most letters pass for one


def without_labels(sheet: TileSheet, extent: Extent) -> Extent:
    """Labels are in the first or second line that has signs. Any margin beyond them goes too."""
    for edge in EDGES:
        inner, signed = extent, 0
        while signed < 2 and min(map(len, inner)) > 3:
            inner = inner.grown(edge, -1)
            signed += _count(_symbols(sheet, inner.beyond(edge)), SIGNS) > 2
            extent = inner if has_labels(sheet, inner, edge) else extent
    return extent


def has_labels(sheet: TileSheet, extent: Extent, edge: str) -> bool:
    """Whether the line beyond that edge is of numbers that count up, or of letters."""
    line = _symbols(sheet, extent.beyond(edge))
    if _counts_up(line):
        return True
    # In an odd font the clues themselves pass for rare ones, but then they do so inside too.
    inside = _symbols(sheet, extent.along(edge) + extent.grown(edge, -1).along(edge))
    is_full = 2 * _count(line, SIGNS) > len(line)
    return is_full and _count(line, RARE) > 2 + 2 * _count(inside, RARE)


def _counts_up(line: str) -> bool:
    """From near its first sign. Some digits may be misread, as all the numbers past 8 are."""
    runs = defaultdict(list)
    for place, symbol in enumerate(line):
        if symbol in DIGITS:
            runs[place - int(symbol)].append(int(symbol))
    return any(
        len(run) > 2 and sum(run) >= LEAST_COUNTED and _count(line[: zero + run[0]], SIGNS) <= 2
        for zero, run in runs.items()
    )


def _symbols(sheet: TileSheet, cells: list[Cell]) -> str:
    return "".join(KINDS[kind] for kind in sheet.kinds(cells).argmax(axis=1))


def _count(symbols: str, wanted: str) -> int:
    return sum(map(symbols.count, wanted))
