"""Comparing a board's tiles pixel by pixel. Whatever the skin, a game draws like cells alike."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from minesat.formats.pictures.lattice import SIDE, Cuttings
from minesat.formats.pictures.networks import Floats

MOST_EXAMPLES = 200
NOISE = 2.0  # levels of a pixel by which twins may always differ

_OUT = np.abs(np.arange(SIDE) - (SIDE - 1) / 2)
_FROM_MIDDLE = np.maximum(_OUT[:, None], _OUT)


class Twins:
    def __init__(self, pixels: Floats) -> None:
        self._pixels = pixels.reshape(len(pixels), -1)
        self._squares = (self._pixels**2).mean(axis=1)

    @classmethod
    def by_rim(cls, tiles: Cuttings) -> "Twins":
        """The part of each cell that is clear of its sign and of its neighbours."""
        rim = (_FROM_MIDDLE > 8) & (_FROM_MIDDLE < 11)
        return cls(tiles[:, rim, :3].astype(np.float32) - 128)

    @classmethod
    def by_sign(cls, tiles: Cuttings) -> "Twins":
        """The middle of each, less its mean colour, which the light on a board may change."""
        middles = tiles[:, _FROM_MIDDLE < 8].astype(np.float32)
        colours, in_sight = middles[..., :3], middles[..., 3:]
        shown = np.maximum(in_sight.sum(axis=1, keepdims=True), 1)
        return cls((colours - colours.sum(axis=1, keepdims=True) / shown) * in_sight)

    def distances(self, examples: Sequence[int]) -> Floats:
        """From every tile to the nearest example other than itself; infinite if there is none."""
        some = np.array(examples[:: len(examples) // MOST_EXAMPLES + 1], dtype=int)
        products = self._pixels @ self._pixels[some].T / self._pixels.shape[1]
        apart = self._squares[:, None] + self._squares[some] - 2 * products
        apart[some, np.arange(len(some))] = np.inf
        nearest: Floats = np.sqrt(np.maximum(apart.min(axis=1, initial=np.inf), 0)) + NOISE
        return nearest

    def leaning(self, these: Sequence[int], those: Sequence[int]) -> Floats:
        """The log of how much nearer every tile is to these than to those; 0 if that is unknown."""
        near, far = self.distances(these), self.distances(those)
        known = np.isfinite(near + far)
        return np.log(np.where(known, far, 1) / np.where(known, near, 1))

    def among(self, examples: Sequence[int], leeway: float) -> NDArray[np.bool_]:
        """Whether every tile is as near to them as they are to each other, times the leeway."""
        if len(examples) < 3:
            return np.zeros(len(self._pixels), dtype=bool)
        distances = self.distances(examples)
        close: NDArray[np.bool_] = distances <= leeway * np.median(distances[examples])
        return close

    def odd_ones(self, fellows: Sequence[int], leeway: float) -> list[int]:
        close = self.among(fellows, leeway)
        return [index for index in fellows if not close[index]] if close.any() else []
