"""Whether each tile is covered or open.

Which look is which differs between games, so a tile is compared with those whose kind is known.
"""

from collections.abc import Sequence

import numpy as np

from minesat.board import FLAG, HIDDEN
from minesat.formats.pictures.extent import Extent
from minesat.formats.pictures.networks import (
    ALIKE,
    KINDS,
    UNLIKE,
    Floats,
    Looks,
    Places,
    log_odds,
    relations_of,
)
from minesat.formats.pictures.regions import judged_regions
from minesat.formats.pictures.sheet import TileSheet
from minesat.formats.pictures.signs import (
    CLUES,
    SIGNS,
    SURE,
    chances_of_signs,
    having,
    without_faint,
)
from minesat.formats.pictures.twins import Twins

CLEAR = 2.0  # the least log-odds at which a blank is taken as read
EXAMPLES = 8  # tiles of each kind that a blank is compared with


def covering_of(sheet: TileSheet, extent: Extent, kinds: Floats, rims: Twins) -> Floats:
    """For every tile, the log-odds that it is covered, by its looks."""

    def likeness(covered: Sequence[int], opened: Sequence[int]) -> Floats:
        return (_likeness(looks, places, covered) - _likeness(looks, places, opened)) / 2

    looks, places = sheet.looks(extent.cells), np.array(extent.cells)
    board, chances = extent.geometry, chances_of_signs(kinds, np.zeros(len(kinds)))
    faint = set(np.flatnonzero(chances.max(axis=1) <= SURE).tolist())
    signs = without_faint([SIGNS[best] for best in chances.argmax(axis=1)], faint)
    hidden, zero = (kinds[:, KINDS.index(kind)] + 0.01 for kind in (HIDDEN, "0"))
    flags, clues = having(signs, FLAG), having(signs, CLUES)
    by_network = log_odds(hidden / (hidden + zero)) / 2 + likeness(flags, clues)
    # The regions that are clear by now are better examples than any sign, since they are blank too.
    judged = list(judged_regions(board, signs, by_network / 2))
    covered, opened = (
        [index for region, odds in judged if way * odds > CLEAR for index in region]
        for way in (1, -1)
    )
    by_pixels = rims.leaning(flags + covered, clues + opened)
    return (by_network + likeness(covered, opened)) / 2 + 4 * by_pixels


def _likeness(looks: Looks, places: Places, examples: Sequence[int]) -> Floats:
    """For every tile, the log-odds that it is open or covered as the examples are."""
    some, total = examples[:: len(examples) // EXAMPLES + 1], np.zeros(len(places))
    for example in some:
        one = Looks(looks.features[example], looks.grounds[example])
        relations = relations_of(one, looks, places - places[example]) + 0.002
        odds = log_odds(relations[:, ALIKE] / (relations[:, ALIKE] + relations[:, UNLIKE]))
        total += odds / len(some)
    return total
