"""What each tile of a board is, and which of them cannot be told for sure."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from minesat.board import DIGITS, FLAG, HIDDEN, MINE, Geometry
from minesat.formats.pictures.extent import Extent
from minesat.formats.pictures.lattice import SIDE, cut_tiles
from minesat.formats.pictures.matching import MIDDLE, Evidence, evidence_of, matched
from minesat.formats.pictures.networks import KINDS, OBSCURED, OUTSIDE, Floats
from minesat.formats.pictures.sheet import TileSheet

SURE = 0.97
# For some kinds: the least chance at which a tile is taken as read; a higher one; and the most
# tiles that may miss the first before the second is used. No proof rests on a flag or a mine.
BARS = (DIGITS, SURE, 0.998, 0), (HIDDEN, SURE, 0.998, 1), (FLAG + MINE, 0.9, 0.99, 0)
UNLIKELY = 0.0007  # the chance under which another kind is not thought of
PLAIN, NAMERS_SAY = 0.995, 0.7  # its chance for a number, and the weight that it then gets
ASTRAY = 0.3  # the mean chance of being no whole cell, at which a line is left out
CLEAR = 2.0  # the least log-odds at which a tile is taken to be covered, whatever is on it
STANDS_OUT = 3.0  # the log-odds at which a blank is not overruled by those round it
ODD = 4.0  # times as far from its nearest fellow as a hidden tile usually is


class TileLabels(NamedTuple):
    """Cells are numbered row by row."""

    symbols: list[str]  # as a Position has them, or OBSCURED
    rivals: dict[int, str]  # what else each doubtful one may be
    maybe_open: list[int]  # the obscured ones that do not look covered round what lies over them
    marked: list[int]  # hidden ones with something on them, such as the pointer


def cells_with(symbols: Sequence[str], wanted: str) -> list[int]:
    return [index for index, symbol in enumerate(symbols) if symbol in wanted]


def regions_of(board: Geometry, tiles: Iterable[int]) -> list[list[int]]:
    """Those that touch are in one."""
    left, regions = set(tiles), []
    while left:
        regions.append(region := [left.pop()])
        for index in region:
            touching = left.intersection(board.around(index))
            left -= touching
            region += touching
    return regions


def name_tiles(sheet: TileSheet, extent: Extent) -> tuple[Extent, TileLabels]:
    """The extent loses any outer line that, in the light of the rest, is not of whole cells."""
    while True:
        tiles = cut_tiles(sheet.image, sheet.lattice, *extent).reshape(-1, SIDE, SIDE, 4)
        evidence = evidence_of(tiles, sheet.looks(extent.cells))
        chances, covered = matched(evidence, extent.geometry)
        outside = chances[:, KINDS.index(OUTSIDE)].reshape(len(extent.rows), -1)
        rows, columns = (
            cells[int(means[0] > ASTRAY) : len(cells) - int(means[-1] > ASTRAY)]
            for cells, means in zip(extent, (outside.mean(1), outside.mean(0)), strict=True)
        )
        if (rows, columns) == extent or not (rows and columns):
            return extent, naming_of(extent.geometry, evidence, chances, covered)
        extent = Extent(rows, columns)


def naming_of(board: Geometry, evidence: Evidence, chances: Floats, covered: Floats) -> TileLabels:
    # The matcher may doubt a number that the tile classifier sees plainly, but not replace it.
    alone = np.exp(evidence.alone[:, : len(KINDS)])
    plain = alone[:, cells_with(KINDS, DIGITS[1:])].max(axis=1) > PLAIN
    chances[plain] += (alone[plain] - chances[plain]) * NAMERS_SAY
    # Within the board, a tile that passes for the desktop is hidden or has something over it.
    instead = np.where(
        chances.argmax(axis=1) == KINDS.index(HIDDEN), *cells_with(KINDS, HIDDEN + OBSCURED)
    )
    chances[np.arange(board.size), instead] += chances[:, KINDS.index(OUTSIDE)]
    chances[:, KINDS.index(OUTSIDE)] = 0
    _pool_blanks(chances, board)
    symbols, rivals = [KINDS[best] for best in chances.argmax(axis=1)], {}
    for index in _doubtful(symbols, chances.max(axis=1)):
        likely = {KINDS[kind] for kind in np.flatnonzero(chances[index] > UNLIKELY)}
        others = {HIDDEN if kind in OBSCURED + MINE else kind for kind in likely}
        if symbols[index] in HIDDEN + FLAG and others <= {HIDDEN, FLAG}:
            symbols[index] = OBSCURED
        else:
            rivals[index] = "".join(sorted(others - {symbols[index]}))
    maybe_open = [index for index in cells_with(symbols, OBSCURED) if covered[index] < CLEAR]
    return TileLabels(symbols, rivals, maybe_open, _odd_ones(evidence, cells_with(symbols, HIDDEN)))


def _doubtful(symbols: list[str], chances: Floats) -> list[int]:
    """Doubts are often a sign that another such tile has been misread, so they raise the bar."""
    doubtful = []
    for kinds, bar, raised, most_doubts in BARS:
        tiles = cells_with(symbols, kinds)
        hazy = (chances[tiles] < bar).sum() > most_doubts
        doubtful += [index for index in tiles if chances[index] < (raised if hazy else bar)]
    return doubtful


def _pool_blanks(chances: Floats, board: Geometry) -> None:
    """Blanks that touch are all hidden or all zeros, since a zero opens its neighbours."""
    hidden, zero = chances[:, KINDS.index(HIDDEN)], chances[:, KINDS.index("0")]
    blank, odds = hidden + zero, np.log((hidden + 1e-5) / (zero + 1e-5))
    for region in regions_of(board, np.flatnonzero(blank > SURE).tolist()):
        together = odds[region].mean()
        # One that plainly says otherwise is in doubt, since not every game keeps to the rule.
        stands_out = odds[region] * np.sign(together) < -STANDS_OUT
        share = 1 / (1 + np.exp(-together * min(len(region), 2) ** 0.5))
        hidden[region] = blank[region] * np.where(stands_out, 0.6, share)
        zero[region] = blank[region] - hidden[region]


def _odd_ones(evidence: Evidence, fellows: list[int]) -> list[int]:
    """However sure the networks are, a tile unlike all its fellows has something on it."""
    examples = np.isin(evidence.examples, fellows)
    if examples.sum() < 3:
        return []
    nearest = evidence.apart[MIDDLE][fellows][:, examples].min(axis=1)
    return [fellows[odd] for odd in np.flatnonzero(nearest > np.median(nearest) + np.log(ODD))]
