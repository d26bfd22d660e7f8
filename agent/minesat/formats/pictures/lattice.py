"""Where the cells lie in a picture, and cutting them out at the size that the networks take."""

import math
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

SIDE = 28  # of all that a network is shown, in pixels
TILE_PITCH = 24  # a tile is one cell, with a rim of its neighbours
PATCH_PITCH = 14  # a patch is two cells each way, and need not line up with them

Cuttings = NDArray[np.uint8]  # ..., SIDE, SIDE, and RGB with a fourth that is 0 beyond the picture


class Axis(NamedTuple):
    start: float  # of cell 0, in pixels
    pitch: float

    def at(self, place: float) -> float:
        return self.start + place * self.pitch

    def place(self, pixel: float) -> float:
        return (pixel - self.start) / self.pitch

    def cells_within(self, length: int, share: float) -> range:
        """Those of which at least that share lies in a picture of this length."""
        first = math.ceil(self.place(0) - (1 - share))
        return range(first, math.floor(self.place(length) + (1 - share)))


class Lattice(NamedTuple):
    down: Axis
    across: Axis

    def box(self, rows: range, columns: range) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        down, across = self
        left, right = across.at(columns.start), across.at(columns.stop)
        return left, down.at(rows.start), right, down.at(rows.stop)

    def cells_within(self, image: Image.Image, share: float) -> tuple[range, range]:
        return self.down.cells_within(image.height, share), self.across.cells_within(
            image.width, share
        )


def cut_tiles(image: Image.Image, lattice: Lattice, rows: range, columns: range) -> Cuttings:
    pixels = cut_scaled(image, lattice, rows, columns, TILE_PITCH, (SIDE - TILE_PITCH) // 2)
    return sliding_window_view(pixels, (SIDE, SIDE, 4))[::TILE_PITCH, ::TILE_PITCH, 0]


def cut_patches(
    image: Image.Image, lattice: Lattice, rows: range, columns: range, step: int
) -> Cuttings:
    """One that starts at every `step`-th cell."""
    pixels, stride = cut_scaled(image, lattice, rows, columns, PATCH_PITCH, 0), step * PATCH_PITCH
    return sliding_window_view(pixels, (SIDE, SIDE, 4))[::stride, ::stride, 0]


def cut_scaled(
    image: Image.Image, lattice: Lattice, rows: range, columns: range, pitch: int, rim: int
) -> Cuttings:
    def span(axis: Axis, cells: range, length: int) -> tuple[slice, float, float]:
        """The part of the result that the picture fills, and the picture's pixels for it."""
        start, scale = axis.at(cells.start - rim / pitch), axis.pitch / pitch
        first = max(math.ceil(-start / scale), 0)
        last = min(math.floor((length - start) / scale), len(cells) * pitch + 2 * rim)
        return slice(first, last), max(start + first * scale, 0), min(start + last * scale, length)

    pixels = np.zeros((len(rows) * pitch + 2 * rim, len(columns) * pitch + 2 * rim, 4), np.uint8)
    down, top, bottom = span(lattice.down, rows, image.height)
    across, left, right = span(lattice.across, columns, image.width)
    size = across.stop - across.start, down.stop - down.start
    if min(size) > 0:
        part = image.resize(size, Image.Resampling.BICUBIC, (left, top, right, bottom), 2.0)
        pixels[down, across, :3], pixels[down, across, 3] = np.asarray(part), 1
    return pixels
