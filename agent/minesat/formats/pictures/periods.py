"""Finding likely boards in a screenshot: places where its edges repeat, across and down."""

from collections.abc import Iterator
from functools import reduce

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageChops

from minesat.formats.pictures.lattice import Axis, Lattice
from minesat.formats.pictures.networks import Floats

BLOCK, WINDOW = 24, 96  # windows are a block apart, in pixels
PERIODS = range(10, 23)  # longer ones are found in the picture at half its size, and so on
PLACES_A_PERIOD = 4
STRENGTH = [int(15 * step**0.5) for step in range(256)]  # so that digits do not drown faint rules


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
    width, height = (max(length + -length % BLOCK, WINDOW) for length in image.size)
    across = np.zeros((height // BLOCK, width), np.float32)
    down = np.zeros((height, width // BLOCK), np.float32)
    for top in range(0, image.height, BLOCK):  # a strip at a time stays in the processor's cache
        strip = image.crop((0, top, image.width, min(top + BLOCK + 1, image.height)))
        size = 0, 0, width, BLOCK
        across[top // BLOCK] = np.asarray(_edges(strip, 1, 0).crop(size)).sum(0, np.uint16)
        steps = np.asarray(_edges(strip, 0, 1).crop(size)).reshape(BLOCK, -1, BLOCK)
        down[top : top + BLOCK] = np.einsum("rbc->rb", steps, dtype=np.uint16)
    return _along_rows(across) + _along_rows(down.T).transpose(0, 2, 1)


def _edges(image: Image.Image, right: int, down: int) -> Image.Image:
    """How much each pixel differs from the next, in the colour in which it differs most."""
    steps = ImageChops.difference(image, image.crop((right, down, *image.size)))
    return reduce(ImageChops.lighter, steps.split()).point(STRENGTH)


def _along_rows(strips: Floats) -> Floats:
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
