"""At which edges a board may go on out of sight. Where that cannot be told, it is taken to."""

from collections.abc import Mapping
from dataclasses import replace

from minesat.board import DIGITS, EDGES, Position
from minesat.formats.board_file import Reading
from minesat.formats.consistency import fits
from minesat.formats.pictures.extent import Extent
from minesat.formats.pictures.margins import odds_of_ending, strips_of
from minesat.formats.pictures.networks import BEYOND, log_odds
from minesat.formats.pictures.sheet import TileSheet

# The levels of Windows, old and new, and of Google. Phones show them on their side too.
_LEVELS = {
    (8, 8): 10,
    (9, 9): 10,
    (16, 16): 40,
    (30, 16): 99,
    (10, 8): 10,
    (18, 14): 40,
    (24, 20): 99,
}
USUAL_TOTALS = _LEVELS | {size[::-1]: mines for size, mines in _LEVELS.items()}
LARGE = 480  # cells. Nobody crops a piece of just such a size from a still larger board.
BARE = 0.08  # of a cell: a margin under this shows nothing
# The log-odds at which an edge is the board's own: on a board of a standard size that is large,
# on one that is small, and on any other.
LIKELY_IF_LARGE, LIKELY, SURE = 0.5, 2.0, 2.8
WARY, OPEN_CELL = 1.2, 0.17  # more, if any cell along it is open; and less again for each
TILE_CLASSIFIER_BONUS = (
    1.8  # added to its log-odds, since it is never as sure of a frame as the edge classifier is
)

Framing = Mapping[str, float | None]  # log-odds that each edge is the board's own; None if bare


def framing_of(sheet: TileSheet, extent: Extent) -> Framing:
    """The edge classifier sees all of a margin, but the tile classifier judges a sliver better."""
    image, pitch = sheet.image, sheet.lattice.down.pitch
    left, top, right, bottom = box = sheet.lattice.box(*extent)
    margins = top, image.height - bottom, left, image.width - right
    framing: dict[str, float | None] = dict.fromkeys(EDGES)
    by_edge_classifier = odds_of_ending(strips_of(image, box, pitch)).tolist()
    for edge, margin, odds in zip(EDGES, margins, by_edge_classifier, strict=True):
        if margin >= max(BARE * pitch, 1.5):
            beyond = sheet.relations(extent.along(edge), extent.beyond(edge))[:, BEYOND]
            framing[edge] = min(odds, float(log_odds(beyond).mean()) + TILE_CLASSIFIER_BONUS)
    if extent.geometry.size < LARGE and sum(odds is not None for odds in framing.values()) > 1:
        # A frame goes round, so a gap in it may be a cut. But a bare edge is never sure.
        for edge, odds in zip(EDGES, by_edge_classifier, strict=True):
            if framing[edge] is None and odds < LIKELY:
                framing[edge] = odds
    return framing


def cut_edges(position: Position, framing: Framing, reading: Reading) -> tuple[str, ...]:
    seen = {edge: odds for edge, odds in framing.items() if odds is not None}
    likely = LIKELY_IF_LARGE if position.size >= LARGE else LIKELY
    usual = USUAL_TOTALS.get((position.width, position.height))
    vouched_for = position.size >= LARGE or seen or reading.mines == usual
    if usual and vouched_for and all(odds > likely for odds in seen.values()) and fits(position):
        return ()
    cut = tuple(edge for edge in EDGES if seen.get(edge, 0) < _called_for(position, edge))
    if not cut:  # if no layout fits now, a cell is misread
        return ()
    wider = [cut, *((*cut, edge) for edge in sorted(seen, key=seen.__getitem__)), EDGES]
    return next((edges for edges in wider if fits(replace(position, cut=edges))), cut)


def _called_for(position: Position, edge: str) -> float:
    """Only an open cell at an edge can mislead. But many of them would seldom fit a false edge."""
    along = Extent(range(position.height), range(position.width)).along(edge)
    opened = sum(position[cell] in DIGITS for cell in along)
    return SURE + max(WARY - OPEN_CELL * opened, 0) if opened else SURE
