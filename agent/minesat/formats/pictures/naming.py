"""What each tile of a board is, and which of them cannot be told for sure.

A sign speaks for itself. A blank tile may be hidden or a zero, and which look is which differs
from game to game. But a zero opens its neighbours, so blank tiles that touch are all of one
kind, and each such region is judged whole: by its likeness to the tiles whose kind is known, and
by the clues round it.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from minesat.board import DIGITS, FLAG, HIDDEN, MINE, Geometry
from minesat.formats.pictures.extent import Extent
from minesat.formats.pictures.networks import (
    ALIKE,
    KINDS,
    OBSCURED,
    OUTSIDE,
    UNLIKE,
    Floats,
    log_odds,
)
from minesat.formats.pictures.sheet import Sheet

BLANK, CLUES = "_", "12345678"
BLANKS = HIDDEN + "0" + OUTSIDE  # a plain tile may pass for the desktop too
SIGNS = BLANK + CLUES + FLAG + MINE + OBSCURED
SURE = 0.9  # the least chance at which a sign is taken as read
UNLIKELY = 0.02  # and the chance under which another is not thought of
CLEAR = 2.0  # the least log-odds at which a blank is
EXAMPLES = 8  # tiles of each kind that a blank is compared with


class Naming(NamedTuple):
    """Cells are numbered row by row."""

    symbols: list[str]  # as a Position has them, or OBSCURED
    rivals: dict[int, str]  # what else each doubtful one may be; nothing, where that is not known


def name_tiles(sheet: Sheet, extent: Extent) -> Naming:
    board, kinds = Geometry(len(extent.columns), len(extent.rows)), sheet.kinds(extent.cells)
    covering = _covering(sheet, extent, board, kinds)
    chances = _chances_of_signs(kinds, covering)
    signs = [SIGNS[best] for best in chances.argmax(axis=1)]
    naming = Naming(signs.copy(), {})
    for region, odds in _judged_regions(board, signs, covering):
        for index in region:
            stands_out = np.sign(odds) * covering[index] < -2 * CLEAR
            naming.symbols[index] = HIDDEN if (odds > 0) != stands_out else "0"
            if abs(odds) < CLEAR or stands_out:
                naming.rivals[index] = ""
    for index in np.flatnonzero(chances.max(axis=1) < SURE).tolist():
        likely = "".join(SIGNS[n] for n in np.flatnonzero(chances[index] > UNLIKELY))
        blank = HIDDEN if covering[index] > -CLEAR else "0"
        others = likely.replace(signs[index], "").replace(BLANK, blank).replace(OBSCURED, HIDDEN)
        others = others.replace(MINE, HIDDEN).replace(naming.symbols[index], "")
        if others and signs[index] != OBSCURED:
            naming.rivals.setdefault(index, others)
    return naming


def _covering(sheet: Sheet, extent: Extent, board: Geometry, kinds: Floats) -> Floats:
    """For every tile, the log-odds that it is covered, by its looks."""

    def likeness(covered: Sequence[int], opened: Sequence[int]) -> Floats:
        return (_likeness(sheet, extent, covered) - _likeness(sheet, extent, opened)) / 2

    def surely(wanted: str) -> list[int]:
        return [i for i, sign in enumerate(signs) if sign in wanted and chances[i].max() > SURE]

    chances = _chances_of_signs(kinds, np.zeros(len(kinds)))
    signs = [SIGNS[best] for best in chances.argmax(axis=1)]
    hidden, zero = (kinds[:, KINDS.index(kind)] + 0.01 for kind in (HIDDEN, "0"))
    by_signs = log_odds(hidden / (hidden + zero)) / 2 + likeness(surely(FLAG), surely(CLUES))
    # The regions that are clear by now are better examples than any sign, since they are blank too.
    judged = list(_judged_regions(board, signs, by_signs))
    covered, opened = (
        [index for region, odds in judged if way * odds > CLEAR for index in region]
        for way in (1, -1)
    )
    return by_signs + likeness(covered, opened)


def _chances_of_signs(kinds: Floats, covering: Floats) -> Floats:
    """A flag lies on a covered tile and a digit on an open one, which tells apart poor ones."""
    ways = np.array([(kind in HIDDEN + FLAG) - (kind in DIGITS) for kind in KINDS])
    weighed = kinds * np.exp(covering[:, None] * ways / 4)
    parts = np.array(
        [[kind in BLANKS if s == BLANK else kind == s for s in SIGNS] for kind in KINDS]
    )
    chances: Floats = weighed @ parts / weighed.sum(axis=1, keepdims=True)
    return chances


def _judged_regions(
    board: Geometry, signs: Sequence[str], covering: Floats
) -> Iterator[tuple[list[int], float]]:
    for region in _regions(board, signs):
        yield region, _need_of(board, signs, region) + float(covering[region].mean())


def _likeness(sheet: Sheet, extent: Extent, examples: Sequence[int]) -> Floats:
    """For every tile, the log-odds that it is open or covered as the examples are."""
    cells, some = extent.cells, examples[:: len(examples) // EXAMPLES + 1]
    total = np.zeros(len(cells))
    for example in some:
        relations = sheet.relations([cells[example]] * len(cells), cells) + 0.002
        odds = log_odds(relations[:, ALIKE] / (relations[:, ALIKE] + relations[:, UNLIKE]))
        odds[example] = 0  # or a mistake would vouch for itself
        total += odds / len(some)
    return total


def _regions(board: Geometry, signs: Sequence[str]) -> Iterator[list[int]]:
    left = {index for index, sign in enumerate(signs) if sign == BLANK}
    while left:
        region = [left.pop()]
        for index in region:
            touching = left.intersection(board.around(index))
            left -= touching
            region += touching
        yield sorted(region)


def _need_of(board: Geometry, signs: Sequence[str], region: Sequence[int]) -> float:
    """What the signs round a region say for its being covered, as log-odds."""
    inside = set(region)
    beside = {near for index in region for near in board.around(index)} - inside
    for clue in (index for index in beside if signs[index] in CLUES):
        # The board may go on beyond its edges, so count the neighbours that cannot hold a mine.
        taken = sum(near in inside or signs[near] in CLUES for near in board.around(clue))
        if int(signs[clue]) > 8 - taken:
            return 3 * CLEAR
    return CLEAR if any(signs[index] in FLAG + MINE for index in beside) else 0
