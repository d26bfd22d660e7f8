"""Finding likely boards in a screenshot: places where its edges repeat, across and down."""

from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from minesat.formats.pictures.lattice import Axis, Lattice
from minesat.formats.pictures.networks import Floats

BLOCK, WINDOW = 24, 96  # windows are a block apart, in pixels
PERIODS = range(10, 23)  # longer ones are found in the picture at half its size, and so on
PLACES_A_PERIOD = 4


def repeats_in(image: Image.Image) -> Iterator[Lattice]:
    """Each is a guess at the pitch, with its cell 0 in the middle of what repeats."""
    scores = _likeness_when_shifted(image)
    for period in PERIODS:
        before, at, after = scores[period - 1 : period + 2]
        peaks = np.where((at >= before) & (at > after), at - scores[: period + 1].min(axis=0), 0)
        for _ in range(PLACES_A_PERIOD):
            row, column = place = np.unravel_index(peaks.argmax(), peaks.shape)
            if peaks[place] <= 0:
                break
            bend = 2 * at[place] - before[place] - after[place]
            pitch = period + float((after[place] - before[place]) / bend / 2)
            middles = (
                min(int(block) * BLOCK + WINDOW / 2, (int(block) * BLOCK + length) / 2)
                for block, length in zip(place, image.size[::-1], strict=True)
            )
            yield Lattice(*(Axis(middle, pitch) for middle in middles))
            peaks[max(row - 3, 0) : row + 4, max(column - 3, 0) : column + 4] = 0


def _likeness_when_shifted(image: Image.Image) -> Floats:
    """For each shift and window, the autocorrelation of its edges, across and down together."""
    shape = [max(length + -length % BLOCK, WINDOW) for length in image.size[::-1]]
    across, down = np.zeros(shape, np.uint8), np.zeros(shape, np.uint8)
    # A root, so that faint rules are not drowned by the digits.
    strength = (np.sqrt(np.arange(256)) * 15).astype(np.uint8)
    for band in image.split():
        pixels = np.asarray(band)
        for edges, values in ((across, pixels), (down.T, pixels.T)):
            one, other = values[:, 1:], values[:, :-1]
            part = edges[: one.shape[0], : one.shape[1]]
            np.maximum(part, np.maximum(one, other) - np.minimum(one, other), out=part)
    return _along_rows(strength[across]) + _along_rows(strength[down].T).transpose(0, 2, 1)


def _along_rows(edges: np.ndarray) -> Floats:
    strips = edges.reshape(-1, BLOCK, edges.shape[1]).sum(axis=1, dtype=np.float32)
    strips = sliding_window_view(strips, WINDOW // BLOCK, axis=0).mean(axis=2) / BLOCK
    windows = sliding_window_view(strips, WINDOW, axis=1)[:, ::BLOCK]
    windows = windows - windows.mean(axis=2, keepdims=True)
    products = np.stack(
        [
            np.einsum("...i,...i", windows[..., shift:], windows[..., : WINDOW - shift])
            / (WINDOW - shift)
            for shift in range(PERIODS.stop + 1)
        ]
    )
    likeness: Floats = products / (products[0] + 4)  # a blank window is like nothing
    return likeness
