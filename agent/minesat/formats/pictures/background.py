"""A plain background can pass for a board's outer lines, of zeros or of hidden cells."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product

import numpy as np

from minesat.board import COVERED, DIGITS, HIDDEN, MINE, WALL, Cell, Position
from minesat.formats.consistency import fits
from minesat.formats.pictures.edges import UNFRAMED
from minesat.formats.pictures.extent import Extent
from minesat.formats.pictures.networks import KINDS, OBSCURED, OUTSIDE, Floats
from minesat.formats.pictures.sheet import TileSheet

CLUES = DIGITS[1:]
# The tile classifier's chance that a line's tiles are no cells, from which it is left out, and
# from which it is in doubt.
FEATURELESS, DOUBT = 0.1, 0.01


def without_background(
    sheet: TileSheet, extent: Extent, named: Sequence[str], framing: Mapping[str, float]
) -> Extent:
    symbols = dict(zip(extent.cells, named, strict=True))
    clues = [cell for cell, symbol in symbols.items() if symbol in CLUES]
    among_clues = product({row for row, _ in clues}, {column for _, column in clues})
    hidden_look_so = any(symbols[cell] == HIDDEN for cell in among_clues)
    for edge in (edge for edge, odds in framing.items() if odds <= UNFRAMED):
        while min(map(len, extent)) > 3:
            line = extent.along(edge)
            seen = {*map(symbols.get, line)} - {OBSCURED}
            is_of_cells = seen - {"0", HIDDEN} or (seen == {HIDDEN} and hidden_look_so)
            if is_of_cells or np.median(_outside(sheet, line)) < FEATURELESS:
                break
            extent = extent.grown(edge, -1)
    return extent


def safe_as_background(sheet: TileSheet, extent: Extent, sure: Position) -> Iterator[Cell]:
    """The cells that would be proved safe, though the board may as well end before them."""
    cell_of = dict(zip(extent.cells, map(sure.cell, range(sure.size)), strict=True))
    for edge in sure.cut:
        lines, inner = [], extent
        while all(inner) and not any(sure[cell_of[tile]] in CLUES for tile in inner.along(edge)):
            lines.append(inner.along(edge))
            inner = inner.grown(edge, -1)
        if not any(_outside(sheet, line).mean() > DOUBT for line in lines):
            continue
        nearest = [cell_of[tile] for tile in lines[-1] if sure[cell_of[tile]] in COVERED]
        if fits(sure.changed(dict.fromkeys(nearest, WALL))):
            yield from (cell for cell in nearest if not fits(sure.changed({cell: MINE})))


def _outside(sheet: TileSheet, tiles: list[Cell]) -> Floats:
    return sheet.kinds(tiles)[:, KINDS.index(OUTSIDE)]
