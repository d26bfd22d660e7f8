"""What each tile of a board is, and which of them cannot be told for sure."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from minesat.board import FLAG, HIDDEN, MINE, Geometry
from minesat.formats.pictures.covering import CLEAR, covering_of
from minesat.formats.pictures.extent import Extent
from minesat.formats.pictures.lattice import SIDE, cut_tiles
from minesat.formats.pictures.networks import OBSCURED, Floats
from minesat.formats.pictures.regions import judged_regions
from minesat.formats.pictures.sheet import TileSheet
from minesat.formats.pictures.signs import (
    BLANK,
    SIGNS,
    UNLIKELY,
    chances_of_signs,
    having,
    signs_of,
    without_faint,
)
from minesat.formats.pictures.twins import Twins

ODD = 4.0  # times as far from its nearest fellow as a tile usually is
PLAIN = 0.98  # the least chance of a sign that is not hazy


class Naming(NamedTuple):
    """Cells are numbered row by row."""

    symbols: list[str]  # as a Position has them, or OBSCURED
    rivals: dict[int, str]  # what else each doubtful one may be; nothing, where that is not known
    maybe_open: list[int]  # the obscured ones that do not look covered round what lies over them
    marked: list[int]  # hidden ones with something on them, such as the pointer
    hazy: Sequence[int] = ()  # those whose signs are less than plain, even if taken as read


def name_tiles(sheet: TileSheet, extent: Extent) -> Naming:
    board, kinds = extent.geometry, sheet.kinds(extent.cells)
    tiles = cut_tiles(sheet.image, sheet.lattice, *extent).reshape(-1, SIDE, SIDE, 4)
    rims, middles = Twins.by_rim(tiles), Twins.by_sign(tiles)
    covering = covering_of(sheet, extent, kinds, rims)
    chances = chances_of_signs(kinds, covering)
    signs, faint = signs_of(chances, middles)
    naming = Naming(signs.copy(), {}, [], [], np.flatnonzero(chances.max(axis=1) < PLAIN).tolist())
    name_blanks(naming, board, without_faint(signs, faint), covering)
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
    naming.maybe_open.extend(i for i in having(naming.symbols, OBSCURED) if covering[i] < CLEAR)
    # However sure the network is, a tile unlike all its fellows has something on it.
    naming.marked.extend(middles.odd_ones(having(naming.symbols, HIDDEN), ODD))
    return naming


def name_blanks(naming: Naming, board: Geometry, signs: Sequence[str], covering: Floats) -> None:
    # Hidden cells look about as covered as each other, so a region that looks far less so is odd.
    most = max(covering[having(signs, BLANK + FLAG)].tolist(), default=0)
    for region, odds in judged_regions(board, signs, covering):
        belied = np.median(covering[region]) < most / 4
        against = -np.sign(odds) * covering[region]
        for index, stands_out in zip(region, against > CLEAR, strict=True):
            naming.symbols[index] = HIDDEN if (odds > 0) != stands_out else "0"
            if abs(odds) < CLEAR or stands_out or (odds > 0 and belied):
                naming.rivals[index] = ""
