"""Every board in a picture."""

from typing import NamedTuple

from PIL import Image

from minesat.formats.pictures.edges import USUAL_TOTALS
from minesat.formats.pictures.extent import Extent, extent_of
from minesat.formats.pictures.finding import fitted, seeds_in, spread
from minesat.formats.pictures.lattice import Lattice
from minesat.formats.pictures.naming import CLUES, Naming, name_tiles
from minesat.formats.pictures.sheet import Sheet

SEEDS_TRIED = 6
FEWEST_CLUES = 3  # to be believed a board, unless it has a standard size


class Sighting(NamedTuple):
    sheet: Sheet
    extent: Extent
    naming: Naming

    @property
    def box(self) -> tuple[float, float, float, float]:
        return self.sheet.lattice.box(*self.extent)

    @property
    def clues(self) -> int:
        symbols, doubtful = self.naming
        return sum(symbol in CLUES and i not in doubtful for i, symbol in enumerate(symbols))

    def holds(self, seed: Lattice) -> bool:
        left, top, right, bottom = self.box
        return left <= seed.across.start <= right and top <= seed.down.start <= bottom


def boards_in(image: Image.Image) -> list[Sighting]:
    """The largest first."""
    boards: list[Sighting] = []
    untried = seeds_in(image)
    for _ in range(SEEDS_TRIED):
        if untried and (board := _board_at(image, untried.pop(0))):
            boards.append(board)
            untried = [seed for seed in untried if not board.holds(seed)]
    return sorted(boards, key=lambda board: (not board.clues, -len(board.naming.symbols)))


def _board_at(image: Image.Image, seed: Lattice) -> Sighting | None:
    lattice = spread(image, seed)
    extent = extent_of(Sheet(image, lattice))
    if extent is None or min(map(len, extent)) < 3:
        return None
    sheet = Sheet(image, fitted(image, lattice, *extent)[0])
    extent = extent_of(sheet)
    if extent is None or min(map(len, extent)) < 3:
        return None
    board = Sighting(sheet, extent, name_tiles(sheet, extent))
    standard = (len(extent.columns), len(extent.rows)) in USUAL_TOTALS
    return board if standard or board.clues >= FEWEST_CLUES else None
