"""Where a picture has lines of writing, or of anything like it, round its board."""

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from minesat.formats.pictures.networks import Places

Marks = NDArray[np.bool_]

LARGEST = 1_300  # pixels a side; a larger picture is reduced
CONTRAST = 36  # levels between neighbouring pixels
RULE, POST = 6, 1.9  # cells, across and down. A straight stroke of more is part of a frame
SHORTEST, TALLEST = 5, 4  # of writing, in pixels and in cells
MOST_BLOBS = 600
# Two blobs are of one line if they are this near in height, level and place, in their heights.
HEIGHTS, LEVEL, GAP = 2.1, 0.6, 1.2


def lines_round(image: Image.Image, board: tuple[float, ...], pitch: float) -> Places:
    """The left, top, right and bottom of each. The nearest to the board come first."""
    scale = math.ceil(max(image.size) / LARGEST)
    board_box, pitch = np.divide(board, scale), pitch / scale
    marks = _outlines(image.reduce(scale))
    left, top, right, bottom = np.maximum(board_box + np.array([-2, -2, 2, 2]), 0).astype(int)
    marks[top:bottom, left:right] = False
    marks &= ~(_strokes(marks, RULE * pitch) | _strokes(marks.T, POST * pitch).T)
    marks[1:] |= marks[:-1].copy()  # joins the segments of a digit
    blobs = _blobs(marks)
    heights = blobs[:, 3] - blobs[:, 1]
    blobs = blobs[(heights > SHORTEST) & (heights < TALLEST * pitch)]
    lines = _linked(blobs[gaps_between(blobs, board_box).argsort()[:MOST_BLOBS]])
    inked: Places = (lines + np.array([1, 1, 0, -1])) * scale  # an outline begins a pixel early
    return inked[gaps_between(lines, board_box).argsort()]


def gaps_between(boxes: NDArray[np.number], box: NDArray[np.number]) -> NDArray[np.floating]:
    apart = np.maximum(np.maximum(boxes[:, :2] - box[2:], box[:2] - boxes[:, 2:]), 0)
    gaps: NDArray[np.floating] = np.hypot(*apart.T)
    return gaps


def _outlines(image: Image.Image) -> Marks:
    marks = np.zeros(image.size[::-1], bool)
    for band in image.split():
        pixels = np.asarray(band, np.int16)
        marks[:-1] |= abs(pixels[1:] - pixels[:-1]) > CONTRAST
        marks[:, :-1] |= abs(pixels[:, 1:] - pixels[:, :-1]) > CONTRAST
    return marks


def _runs(marks: Marks) -> tuple[Places, Places]:
    """Where each starts and stops, in the rows laid end to end with a blank before each."""
    padded = np.append(np.pad(marks, ((0, 0), (1, 0))), False)
    changes = np.flatnonzero(padded[1:] != padded[:-1])
    return changes[::2], changes[1::2]


def _strokes(marks: Marks, length: float) -> Marks:
    """The runs along its rows that are longer than that."""
    strokes = np.zeros((len(marks), marks.shape[1] + 1), bool)
    starts, stops = _runs(marks)
    long = stops - starts > length
    for start, stop in zip(starts[long], stops[long], strict=True):
        strokes.ravel()[start:stop] = True
    return strokes[:, :-1]


def _blobs(marks: Marks) -> Places:
    (starts, stops), width = _runs(marks), marks.shape[1] + 1
    # The runs that each one touches in the row below follow one another.
    first = stops.searchsorted(starts + width)
    counts = starts.searchsorted(stops + width, "right") - first
    upper = np.repeat(np.arange(len(starts)), counts)
    lower = np.arange(len(upper)) + np.repeat(first - counts.cumsum() + counts, counts)
    rows, lefts = np.divmod(starts, width)
    return _merged(np.column_stack([lefts, rows, lefts + stops - starts, rows + 1]), upper, lower)


def _linked(blobs: Places) -> Places:
    (left, top, right, bottom), height = blobs.T, blobs[:, 3] - blobs[:, 1]
    taller, shorter = np.maximum.outer(height, height), np.minimum.outer(height, height)
    level = np.minimum.outer(bottom, bottom) - np.maximum.outer(top, top) >= LEVEL * shorter
    near = np.maximum.outer(left, left) - np.minimum.outer(right, right) <= GAP * taller
    return _merged(blobs, *np.nonzero(level & near & (taller <= HEIGHTS * shorter)))


def _merged(boxes: Places, ones: Places, others: Places) -> Places:
    """One box round each set that those pairs connect."""
    roots = np.arange(len(boxes))
    while ((pairs := np.sort([roots[ones], roots[others]], axis=0))[0] != pairs[1]).any():
        np.minimum.at(roots, pairs[1], pairs[0])
        while (roots != roots[roots]).any():
            roots = roots[roots]
    merged = boxes.copy()
    for side, outermost in enumerate((np.minimum, np.minimum, np.maximum, np.maximum)):
        outermost.at(merged[:, side], roots, boxes[:, side])
    return merged[np.unique(roots)]
