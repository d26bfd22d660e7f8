"""Every board in a picture."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from minesat.board import HIDDEN, MINE
from minesat.formats.pictures.edges import USUAL_TOTALS
from minesat.formats.pictures.extent import Extent, extent_of
from minesat.formats.pictures.finding import fitted, seeds_in, spread
from minesat.formats.pictures.lattice import Lattice
from minesat.formats.pictures.naming import Naming, name_tiles
from minesat.formats.pictures.networks import OBSCURED
from minesat.formats.pictures.regions import regions_of
from minesat.formats.pictures.sheet import TileSheet
from minesat.formats.pictures.signs import CLUES

SEEDS_TRIED = 6
SEED_REACH = 2  # cells. A seed that near a board is made of its rim, and would find it again
TRUE_ENOUGH = 0.02  # of a cell
MOST_ODDNESS = 0.35
RARE = "78" + OBSCURED
MOST_BLOTS = 4  # separate things that may lie over a board
FEWEST_CLUES = 3  # to be believed a board, unless it has a standard size


class Sighting(NamedTuple):
    sheet: TileSheet
    extent: Extent
    naming: Naming

    @property
    def box(self) -> tuple[float, float, float, float]:
        return self.sheet.lattice.box(*self.extent)

    @property
    def place(self) -> tuple[tuple[float, ...], float]:
        """Its box, and the side of a cell."""
        return self.box, self.sheet.lattice.down.pitch

    @property
    def clues(self) -> int:
        symbols, doubtful = self.naming.symbols, self.naming.rivals
        return sum(symbol in CLUES and i not in doubtful for i, symbol in enumerate(symbols))

    @property
    def oddness(self) -> float:
        """The share of its signs that a game would hardly show, as in a calendar or a table."""
        signs = [symbol for symbol in self.naming.symbols if symbol not in HIDDEN + "0"]
        return sum(sign in RARE for sign in signs) / max(len(signs), 1)

    @property
    def area(self) -> float:
        left, top, right, bottom = self.box
        return (right - left) * (bottom - top)

    def accounts_for(self, seed: Lattice) -> bool:
        (left, top, right, bottom), margin = self.box, SEED_REACH * self.sheet.lattice.down.pitch
        across = left - margin <= seed.across.start <= right + margin
        return across and top - margin <= seed.down.start <= bottom + margin


def boards_in(image: Image.Image) -> list[Sighting]:
    """The largest first."""
    boards: list[Sighting] = []
    untried = seeds_in(image)
    for _ in range(SEEDS_TRIED):
        if untried and (board := _board_at(image, untried.pop(0))):
            boards.append(board)
            untried = [seed for seed in untried if not board.accounts_for(seed)]
    return sorted(boards, key=lambda board: -board.area)


def _board_at(image: Image.Image, seed: Lattice) -> Sighting | None:
    sheet = TileSheet(image, spread(image, seed))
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
    board = Sighting(sheet, extent, name_tiles(sheet, extent))
    standard = (len(extent.columns), len(extent.rows)) in USUAL_TOTALS
    lost = board.naming.symbols.count(MINE) > 2
    believed = board.clues >= (1 if standard or lost else FEWEST_CLUES)
    believed |= lost and not board.naming.hazy  # or numbers that are drawn as dots pass for mines
    blots = list(regions_of(extent.geometry, board.naming.symbols, OBSCURED))
    plausible = lost or (board.oddness < MOST_ODDNESS and len(blots) <= MOST_BLOTS)
    return board if believed and plausible else None
