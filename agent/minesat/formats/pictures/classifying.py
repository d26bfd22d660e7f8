"""Each tile's chance of being each thing, in the light of the whole board."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from minesat.board import DIGITS, HIDDEN, Geometry
from minesat.formats.pictures.extent import Extent
from minesat.formats.pictures.lattice import SIDE, cut_tiles
from minesat.formats.pictures.matching import Evidence, evidence_of, matched, shared_with_twins
from minesat.formats.pictures.networks import KINDS, OBSCURED, OUTSIDE, Floats, softmax
from minesat.formats.pictures.sheet import TileSheet

ASTRAY = 0.3  # the mean chance of being no whole cell, at which a line is left out
HAZY = 0.002  # the mean chance that a number is misread, from which a picture is hazy
SHARPNESS, HAZY_SHARPNESS = 1.5, 1.15  # the powers to which the chances are raised
CLEAR = 2.0  # the least log-odds at which a tile is taken to be covered, whatever is on it


class TileLabels(NamedTuple):
    """Cells are numbered row by row."""

    chances: Floats  # of each of KINDS
    looks_covered: list[bool]  # round whatever lies over it

    @property
    def symbols(self) -> list[str]:
        return [KINDS[best] for best in self.chances.argmax(axis=1)]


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
            return extent, _labels(chances, covered, evidence)
        extent = Extent(rows, columns)


def _labels(chances: Floats, covered: Floats, evidence: Evidence) -> TileLabels:
    # Within the board, a tile that passes for the desktop is hidden or has something over it.
    is_hidden = chances.argmax(axis=1) == KINDS.index(HIDDEN)
    instead = np.where(is_hidden, *cells_with(KINDS, HIDDEN + OBSCURED))
    chances[np.arange(len(chances)), instead] += chances[:, KINDS.index(OUTSIDE)]
    chances[:, KINDS.index(OUTSIDE)] = 0
    shared = shared_with_twins(calibrated(chances.astype(float)), evidence)
    return TileLabels(shared, (covered > CLEAR).tolist())


def calibrated(chances: Floats) -> Floats:
    """The networks learn from hard scenes, so in a clean picture they doubt far more than they err.

    A hazy one is changed less, since its errors come together, as when every 3 looks like a 2.
    """
    numbers = np.isin(chances.argmax(axis=1), cells_with(KINDS, DIGITS))
    doubt = (1 - chances[numbers].max(axis=1)).sum()
    sharpness = SHARPNESS if doubt < HAZY * numbers.sum() else HAZY_SHARPNESS
    return softmax(sharpness * np.log(chances + 1e-30))
