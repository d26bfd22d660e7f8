"""Every board in a picture."""

from functools import reduce
from typing import NamedTuple

import numpy as np
from PIL import Image

from minesat.board import EDGES, HIDDEN, MINE
from minesat.formats.pictures.background import CLUES, without_background
from minesat.formats.pictures.classifying import TileLabels, cells_with, name_tiles, regions_of
from minesat.formats.pictures.edges import USUAL_TOTALS, framing_of
from minesat.formats.pictures.extent import Extent, extent_of
from minesat.formats.pictures.grid_fitting import fitted, grown_grid, starting_grids
from minesat.formats.pictures.labels import has_labels, without_labels
from minesat.formats.pictures.lattice import Lattice
from minesat.formats.pictures.networks import KINDS, OBSCURED, OUTSIDE
from minesat.formats.pictures.sheet import TileSheet

SEEDS_TRIED = 6
SEED_REACH = 2  # cells. A seed that near a board is made of its rim, and would find it again
TRUE_ENOUGH = 0.02  # of a cell
BLANKS, RARE = HIDDEN + "0" + OUTSIDE, "678" + OBSCURED
MOST_ODDNESS = 0.35  # the share of a board's signs that may be rare ones
CLEAR_CLUE, PLAIN = 0.8, 0.95  # the tile classifier's chances
MOST_BLOTS = 4  # separate things that may lie over a board
FEWEST_CLUES = 3  # to be believed a board, unless it has a standard size


class FoundBoard(NamedTuple):
    sheet: TileSheet
    extent: Extent
    naming: TileLabels
    framing: dict[str, float]  # the log-odds that each edge is the board's own

    @property
    def box(self) -> tuple[float, float, float, float]:
        return self.sheet.lattice.box(*self.extent)

    @property
    def place(self) -> tuple[tuple[float, ...], float]:
        """Its box with any labels, which are no counter; and the side of a cell."""
        labelled = [edge for edge in EDGES if has_labels(self.sheet, self.extent, edge)]
        box = self.sheet.lattice.box(*reduce(Extent.grown, labelled, self.extent))
        return box, self.sheet.lattice.down.pitch

    @property
    def area(self) -> float:
        left, top, right, bottom = self.box
        return (right - left) * (bottom - top)

    def overlaps(self, other: "FoundBoard") -> bool:
        starts, ends = np.maximum(self.box, other.box)[:2], np.minimum(self.box, other.box)[2:]
        return bool((ends - starts > self.sheet.lattice.down.pitch).all())

    def accounts_for(self, seed: Lattice) -> bool:
        (left, top, right, bottom), margin = self.box, SEED_REACH * self.sheet.lattice.down.pitch
        across = left - margin <= seed.across.start <= right + margin
        return across and top - margin <= seed.down.start <= bottom + margin


def boards_in(image: Image.Image) -> list[FoundBoard]:
    """The largest first."""
    boards: list[FoundBoard] = []
    untried = starting_grids(image)
    for _ in range(SEEDS_TRIED):
        if untried and (board := _board_at(image, untried.pop(0))):
            boards.append(board)
            untried = [seed for seed in untried if not board.accounts_for(seed)]
    # Two that overlap are one board, and the one with the better frame has its true extent.
    boards.sort(key=lambda board: -sum(board.framing.values()))
    kept = [one for n, one in enumerate(boards) if not any(map(one.overlaps, boards[:n]))]
    return sorted(kept, key=lambda board: -board.area)


def _board_at(image: Image.Image, seed: Lattice) -> FoundBoard | None:
    sheet = TileSheet(image, grown_grid(image, seed))
    extent = extent_of(sheet)
    if min(map(len, extent)) < 3:
        return None
    refitted, _ = fitted(image, sheet.lattice, *extent)
    moves = np.subtract(refitted.box(*extent), sheet.lattice.box(*extent))
    if np.abs(moves).max() > TRUE_ENOUGH * refitted.down.pitch:
        sheet = TileSheet(image, refitted)
        extent = extent_of(sheet)
        if min(map(len, extent)) < 3:
            return None
    extent = without_labels(sheet, extent)
    if not _is_a_game(sheet, extent):
        return None
    board = _named(sheet, extent)
    inner = without_background(sheet, board.extent, board.naming.symbols, board.framing)
    return board if inner == board.extent else _named(sheet, inner)


def _named(sheet: TileSheet, extent: Extent) -> FoundBoard:
    extent, labels = name_tiles(sheet, extent)
    return FoundBoard(sheet, extent, labels, framing_of(sheet, extent))


def _is_a_game(sheet: TileSheet, extent: Extent) -> bool:
    """Rather than a calendar, a table or a page of print. The matcher would make a game of any."""
    kinds = sheet.kinds(extent.cells)
    blank = kinds[:, cells_with(KINDS, BLANKS)].sum(axis=1)
    best, chances = [KINDS[kind] for kind in kinds.argmax(axis=1)], np.maximum(kinds.max(1), blank)
    signs = [kind for kind in best if kind not in BLANKS]
    clues = (chances[cells_with(best, CLUES)] > CLEAR_CLUE).sum()
    if signs.count(MINE) > 2:  # a lost game, unless these are numbers that are drawn as dots
        return bool(clues or chances.min() > PLAIN)
    standard = (len(extent.columns), len(extent.rows)) in USUAL_TOTALS
    return bool(
        clues >= (1 if standard else FEWEST_CLUES)
        and len(cells_with(signs, RARE)) < MOST_ODDNESS * len(signs)
        and len(regions_of(extent.geometry, cells_with(best, OBSCURED))) <= MOST_BLOTS
    )
