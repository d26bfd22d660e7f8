"""What lies along each edge of a board, and a network's view of whether the board ends there."""

import numpy as np
from PIL import Image

from minesat.formats.pictures.lattice import Axis, Cuttings, Lattice, cut_scaled
from minesat.formats.pictures.networks import Convolution, Floats, convolved, dense

PITCH, INSIDE, DEPTH = 12, 8, 32  # pixels across a strip: to a cell, of the board, and in all
# Pixels along it. A scrollbar's thumb may end anywhere, so the flanks take in some way beyond.
FLANK, LENGTH = 24, 128
FLANK_CELLS = 2, 12  # the least and the most that a flank shows
LAYERS = (
    Convolution((4, 4), (2, 2)),
    Convolution((3, 3), (2, 2)),
    Convolution((3, 3), (2, 2)),
    Convolution((4, 3), (4, 1)),
)
CORNER = 4  # of the network's places along a strip, those that are of a flank or its corner
AROUND = [[0, 1, 2, 3], [1, 0, 2, 3], [2, 3, 0, 1], [3, 2, 0, 1]]  # itself, opposite, and beside


def strips_of(image: Image.Image, box: tuple[float, ...], pitch: float) -> Cuttings:
    """For the top, bottom, left and right, each turned so that the board is above it."""
    left, top, right, bottom = box
    strips, step = [], pitch / PITCH
    for edge, at in enumerate((top, bottom, left, right)):
        upright, outwards = edge > 1, 1 if edge % 2 else -1
        start, stop, end = (top, bottom, image.height) if upright else (left, right, image.width)
        before, after = np.clip([start, end - stop], *np.multiply(FLANK_CELLS, pitch)).tolist()
        across = Axis(at - step * (INSIDE if edge % 2 else DEPTH - INSIDE), step)
        parts = []
        for first, span, pixels in (
            (start - before, before, FLANK),
            (start, stop - start, LENGTH),
            (stop, after, FLANK),
        ):
            way = -1 if upright else 1
            lattice = Lattice(*(across, Axis(first, span / pixels))[::way])
            rows, columns = (range(DEPTH), range(pixels))[::way]
            part = cut_scaled(image, lattice, rows, columns, 1, 0)
            parts.append(part.swapaxes(0, 1) if upright else part)
        strips.append(np.hstack(parts)[::outwards])
    return np.array(strips)


def inputs_of(strips: Cuttings) -> Floats:
    """The colours, what is in the picture, and the changes, on a scale that shows faint ones."""
    inputs = np.zeros((*strips.shape[:3], 8), np.float32)
    inputs[..., :4] = strips
    inputs[..., :3] = (inputs[..., :3] / 128 - 1) * inputs[..., 3:4]
    for channel, way in ((4, inputs), (6, inputs.swapaxes(1, 2))):
        steps = np.diff(way[..., :3], axis=1) * (way[:, 1:, :, 3:4] * way[:, :-1, :, 3:4])
        red, green, blue = np.moveaxis(steps, 3, 0)
        way[:, 1:, :, channel] = np.arcsinh(14 * (red + green + blue)) / 3
        way[:, 1:, :, channel + 1] = np.arcsinh(20 * (abs(red - green) + abs(green - blue))) / 3
    return inputs


def odds_of_ending(strips: Cuttings) -> Floats:
    """For each edge, the log-odds that it is the board's own. A frame goes round, so all count."""
    along = convolved(inputs_of(strips), "edge_classifier", LAYERS)[:, 0]
    parts = along[:, :CORNER], along[:, CORNER:-CORNER], along[:, -CORNER:]
    pooled = np.hstack([*(part.max(axis=1) for part in parts), parts[1].mean(axis=1)])
    each = np.maximum(dense(pooled, "edge_classifier", "features"), 0)
    together = np.hstack([each[AROUND].reshape(4, -1), np.eye(4)])
    return dense(
        np.maximum(dense(together, "edge_classifier", "comparison"), 0), "edge_classifier", "answer"
    )[:, 0]
