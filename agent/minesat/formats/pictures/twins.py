"""Comparing a board's tiles pixel by pixel. Whatever the skin, a game draws like cells alike."""

from collections.abc import Sequence

import numpy as np

from minesat.formats.pictures.lattice import SIDE, Cuttings
from minesat.formats.pictures.networks import Floats

MOST_EXAMPLES = 200
NOISE = 2.0  # levels of a pixel by which twins may always differ

_OUT = np.abs(np.arange(SIDE) - (SIDE - 1) / 2)
_FROM_MIDDLE = np.maximum(_OUT[:, None], _OUT)
RIM = (_FROM_MIDDLE > 8) & (
    _FROM_MIDDLE < 11
)  # the cell's own, clear of its sign and its neighbours
MIDDLE = _FROM_MIDDLE < 8


class Twins:
    def __init__(self, tiles: Cuttings, part: np.ndarray) -> None:
        self._pixels = tiles[:, part, :3].reshape(len(tiles), -1).astype(np.float32) - 128
        self._squares = (self._pixels**2).mean(axis=1)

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
