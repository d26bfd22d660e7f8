"""What each tile of a board is, and which of them cannot be told for sure.

A sign speaks for itself. A blank tile may be hidden or a zero, and which look is which differs
between games, so it is compared with the tiles whose kind is known.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from minesat.board import DIGITS, FLAG, HIDDEN, MINE, Geometry
from minesat.formats.pictures.extent import Extent
from minesat.formats.pictures.lattice import SIDE, cut_tiles
from minesat.formats.pictures.networks import (
    ALIKE,
    KINDS,
    OBSCURED,
    OUTSIDE,
    UNLIKE,
    Floats,
    log_odds,
)
from minesat.formats.pictures.regions import BLANK, CLUES, NEEDED, by_clues, judged_regions
from minesat.formats.pictures.sheet import TileSheet
from minesat.formats.pictures.twins import Twins

BLANKS = HIDDEN + "0" + OUTSIDE  # a plain tile may pass for the desktop too
SIGNS = BLANK + CLUES + FLAG + MINE + OBSCURED
SURE = 0.9  # the least chance at which a sign is taken as read
UNLIKELY = 0.02  # and the chance under which another is not thought of
CLEAR = 2.0  # the least log-odds at which a blank is
TWIN = 0.6  # the log of how much nearer a twin is than any tile of another kind
SAME_RIM, SAME_SIGN = 1.2, 1.7  # how far off a twin may be, against what is usual for its kind
EXAMPLES = 8  # tiles of each kind that a blank is compared with


class Naming(NamedTuple):
    """Cells are numbered row by row."""

    symbols: list[str]  # as a Position has them, or OBSCURED
    rivals: dict[int, str]  # what else each doubtful one may be; nothing, where that is not known
    maybe_open: list[int]  # the obscured ones that do not look covered round what lies over them


def name_tiles(sheet: TileSheet, extent: Extent) -> Naming:
    board, kinds = Geometry(len(extent.columns), len(extent.rows)), sheet.kinds(extent.cells)
    tiles = cut_tiles(sheet.image, sheet.lattice, *extent).reshape(-1, SIDE, SIDE, 4)
    rims = Twins.by_rim(tiles)
    covering = _covering(sheet, extent, board, kinds, rims)
    chances = _chances_of_signs(kinds, covering)
    signs, faint = _signs_of(chances, Twins.by_sign(tiles))
    naming = Naming(signs.copy(), {}, [])
    clues = [index for index, sign in enumerate(signs) if sign in CLUES and index not in faint]
    looks_open = rims.among(clues, SAME_RIM)
    for region, odds in judged_regions(board, _without(signs, faint), covering):
        belied = odds > 0 and looks_open[region].mean() > 0.5
        for index in region:
            stands_out = np.sign(odds) * covering[index] < -2 * CLEAR
            naming.symbols[index] = HIDDEN if (odds > 0) != stands_out else "0"
            if abs(odds) < CLEAR or stands_out or belied:
                naming.rivals[index] = ""
    for index in faint:
        likely = "".join(SIGNS[n] for n in np.flatnonzero(chances[index] > UNLIKELY))
        blank = HIDDEN if covering[index] > -CLEAR else "0"
        others = likely.replace(signs[index], "").replace(BLANK, blank).replace(OBSCURED, HIDDEN)
        others = others.replace(MINE, HIDDEN).replace(naming.symbols[index], "")
        if any(signs[near] == OBSCURED for near in board.around(index)):
            naming.symbols[index] = OBSCURED
            naming.rivals.pop(index, None)
        elif others and signs[index] != OBSCURED:
            naming.rivals.setdefault(index, others)
    for index in (index for index, symbol in enumerate(naming.symbols) if symbol == OBSCURED):
        if covering[index] < CLEAR:
            naming.maybe_open.append(index)
    return naming


def _signs_of(chances: Floats, twins: Twins) -> tuple[list[str], set[int]]:
    """The likeliest; and the faint tiles, which are not sure, nor the twin of one that is."""
    best, sure = chances.argmax(axis=1), chances.max(axis=1) > SURE
    settled, faint = best.copy(), ~sure
    for sign in np.unique(best[sure]):
        alike, others = (
            np.flatnonzero(sure & kind).tolist() for kind in (best == sign, best != sign)
        )
        nearest = twins.leaning(alike, others) > TWIN
        overruled = twins.among(alike, SAME_SIGN) & (chances[:, sign] > UNLIKELY)
        twinned = faint & nearest & ((best == sign) | overruled)
        settled[twinned], faint[twinned] = sign, False
    # What is hardly more like one sign than another has something over it.
    blotted = (chances.max(axis=1) < 0.5) & (chances[:, SIGNS.index(OBSCURED)] > UNLIKELY)
    settled[faint & blotted] = SIGNS.index(OBSCURED)
    return [SIGNS[sign] for sign in settled], set(np.flatnonzero(faint).tolist())


def _without(signs: Sequence[str], faint: Collection[int]) -> list[str]:
    """A sign that may be misread must not decide a whole region."""
    return [OBSCURED if i in faint and sign != BLANK else sign for i, sign in enumerate(signs)]


def _covering(
    sheet: TileSheet, extent: Extent, board: Geometry, kinds: Floats, rims: Twins
) -> Floats:
    """For every tile, the log-odds that it is covered, by its looks."""

    def likeness(covered: Sequence[int], opened: Sequence[int]) -> Floats:
        return (_likeness(sheet, extent, covered) - _likeness(sheet, extent, opened)) / 2

    chances = _chances_of_signs(kinds, np.zeros(len(kinds)))
    faint = set(np.flatnonzero(chances.max(axis=1) <= SURE).tolist())
    signs = _without([SIGNS[best] for best in chances.argmax(axis=1)], faint)
    hidden, zero = (kinds[:, KINDS.index(kind)] + 0.01 for kind in (HIDDEN, "0"))
    flags, clues = ([i for i, s in enumerate(signs) if s in kind] for kind in (FLAG, CLUES))
    by_network = log_odds(hidden / (hidden + zero)) / 2 + likeness(flags, clues)
    unweighed = by_network / 2
    needed = [i for r, odds in by_clues(board, signs, unweighed) if odds > NEEDED / 2 for i in r]
    first = unweighed + 2 * rims.leaning(flags + needed, clues)
    # The regions that are clear by now are better examples than any sign, since they are blank too.
    judged = list(judged_regions(board, signs, first))
    covered, opened = (
        [index for region, odds in judged if way * odds > CLEAR for index in region]
        for way in (1, -1)
    )
    by_pixels = rims.leaning(flags + covered, clues + opened)
    return (by_network + likeness(covered, opened)) / 2 + 4 * by_pixels


def _chances_of_signs(kinds: Floats, covering: Floats) -> Floats:
    """A flag lies on a covered tile and a digit on an open one, which tells apart poor ones."""
    ways = np.array([(kind in HIDDEN + FLAG) - (kind in DIGITS) for kind in KINDS])
    weighed = kinds * np.exp(covering[:, None] * ways / 4)
    parts = np.array(
        [[kind in BLANKS if s == BLANK else kind == s for s in SIGNS] for kind in KINDS]
    )
    chances: Floats = weighed @ parts / weighed.sum(axis=1, keepdims=True)
    return chances


def _likeness(sheet: TileSheet, extent: Extent, examples: Sequence[int]) -> Floats:
    """For every tile, the log-odds that it is open or covered as the examples are."""
    cells, some = extent.cells, examples[:: len(examples) // EXAMPLES + 1]
    total = np.zeros(len(cells))
    for example in some:
        relations = sheet.relations([cells[example]] * len(cells), cells) + 0.002
        odds = log_odds(relations[:, ALIKE] / (relations[:, ALIKE] + relations[:, UNLIKE]))
        odds[example] = 0  # or a mistake would vouch for itself
        total += odds / len(some)
    return total
