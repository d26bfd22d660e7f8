"""At which edges a board goes on out of sight: by its frame, its size, its total and its clues."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import combinations

from minesat.board import EDGES, Position
from minesat.formats.consistency import evidence_for, log_chance
from minesat.formats.pictures.extent import Extent
from minesat.formats.pictures.labels import has_labels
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
BARE = 0.08  # of a cell: a margin under this shows nothing
# These are log-odds, for an edge's being the board's own or for the board's being whole.
TILE_CLASSIFIER_BONUS = 1.8  # since it is never as sure of a frame as the edge classifier is
UNFRAMED = 1.0  # since a picture that ends with a line of cells is more often of a whole board
PLAIN_FRAME = 7.5  # at which nothing else is asked
STANDARD_SIZE, EACH_CELL = 2.5, 1 / 60  # the larger a crop, the less often it has such a size
USUAL_TOTAL = 3.0
DOUBT = 1e-3  # the chance of being cut at which an edge is in doubt
SPARSE = 0.12  # the density of a sparse board, whose clues say least about what lies beyond them


def framing_of(sheet: TileSheet, extent: Extent) -> dict[str, float]:
    """The log-odds that each edge is the board's own, by how it looks.

    The edge classifier sees all of a margin, but the tile classifier judges a sliver better.
    """
    image, pitch = sheet.image, sheet.lattice.down.pitch
    left, top, right, bottom = box = sheet.lattice.box(*extent)
    margins = top, image.height - bottom, left, image.width - right
    framing, bare = {}, {}
    by_edge_classifier = odds_of_ending(strips_of(image, box, pitch)).tolist()
    for edge, margin, odds in zip(EDGES, margins, by_edge_classifier, strict=True):
        if margin >= max(BARE * pitch, 1.5):
            beyond = sheet.relations(extent.along(edge), extent.beyond(edge))[:, BEYOND]
            framing[edge] = min(odds, float(log_odds(beyond).mean()) + TILE_CLASSIFIER_BONUS)
            if has_labels(sheet, extent, edge):  # they look like more cells, but say nothing
                framing[edge] = max(framing[edge], UNFRAMED)
        else:
            bare[edge] = min(odds, UNFRAMED)
    # A frame goes round, so a gap in it may be a cut. With no frame, a bare edge says little.
    return framing | (bare if len(framing) > 1 else dict.fromkeys(bare, UNFRAMED))


def weigh_edges(
    position: Position, framing: Mapping[str, float], has_usual_total: Callable[[], bool]
) -> Position:
    """With the likeliest edges cut, besides those that are already, and the doubtful ones named."""
    open_to_doubt = [e for e in EDGES if e not in position.cut and framing[e] < PLAIN_FRAME]
    sparse = replace(position, density=SPARSE)
    all_cut = log_chance(sparse.cut_at(open_to_doubt))
    scores = {
        cut: evidence_for(sparse.cut_at(cut), all_cut) - sum(framing[edge] for edge in cut)
        for count in range(len(open_to_doubt) + 1)
        for cut in combinations(open_to_doubt, count)
    }
    if open_to_doubt and not position.cut and (position.width, position.height) in USUAL_TOTALS:
        scores[()] += STANDARD_SIZE + EACH_CELL * position.size + USUAL_TOTAL * has_usual_total()
    likeliest = max(scores, key=scores.__getitem__)
    weights = {cut: math.exp(score - scores[likeliest]) for cut, score in scores.items()}
    doubtful = [
        edge
        for edge in open_to_doubt
        if sum(weight for cut, weight in weights.items() if edge in cut)
        > DOUBT * sum(weights.values())
    ]
    return position.cut_at(likeliest).doubting(edges=doubtful)
