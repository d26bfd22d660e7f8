"""At which edges a board may go on out of sight. Where that cannot be told, it is taken to."""

from collections.abc import Mapping
from dataclasses import replace

from PIL import Image

from minesat.board import EDGES, Position
from minesat.formats.board_file import Reading
from minesat.formats.fitting import fits
from minesat.formats.pictures.margins import odds_of_ending, strips_of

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
FRAMED, FIRMLY_FRAMED = 0.5, 3.0  # log-odds

Framing = Mapping[str, float | None]  # log-odds that each edge is the board's own; None if bare


def framing_of(image: Image.Image, box: tuple[float, ...], pitch: float) -> Framing:
    left, top, right, bottom = box
    margins = top, image.height - bottom, left, image.width - right
    odds = odds_of_ending(strips_of(image, box, pitch)).tolist()
    bare = [abs(margin) < max(BARE * pitch, 1.5) for margin in margins]
    return {edge: None if bare[n] else odds[n] for n, edge in enumerate(EDGES)}


def cut_edges(position: Position, framing: Framing, reading: Reading) -> tuple[str, ...]:
    bare = [edge for edge, odds in framing.items() if odds is None]
    seen = {edge: odds for edge, odds in framing.items() if odds is not None}
    if all(odds > FRAMED for odds in seen.values()):
        usual = USUAL_TOTALS.get((position.width, position.height))
        vouched_for = position.size >= LARGE or len(bare) <= 2 or reading.mines == usual
        if not bare or (usual and vouched_for and fits(position)):
            return ()
    # In a view that is cropped or scrolled, what looks like a frame may well be a toolbar.
    cut = tuple(edge for edge in EDGES if seen.get(edge, 0) < FIRMLY_FRAMED)
    wider = [cut, *((*cut, edge) for edge in sorted(seen, key=seen.__getitem__)), EDGES]
    return next((edges for edges in wider if fits(replace(position, cut=edges))), cut)
