"""A picture as tiles on a lattice. Each is looked at only when it is first asked about."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from minesat.board import Cell
from minesat.formats.pictures import networks
from minesat.formats.pictures.lattice import Lattice, cut_tiles
from minesat.formats.pictures.networks import Floats, NetworkOutput
from minesat.limits import checkpoint

CHUNK = 4  # tiles each way that are cut together


class TileSheet:
    def __init__(self, image: Image.Image, lattice: Lattice) -> None:
        self.image, self.lattice = image, lattice
        self._chunks: dict[Cell, NetworkOutput] = {}

    def looks(self, cells: Sequence[Cell]) -> NetworkOutput:
        checkpoint()
        wanted = {(row // CHUNK, column // CHUNK) for row, column in cells}
        if missing := sorted(wanted - self._chunks.keys()):
            tiles = [
                cut_tiles(
                    self.image, self.lattice, *(range(n * CHUNK, (n + 1) * CHUNK) for n in at)
                )
                for at in missing
            ]
            looks = map(NetworkOutput, *networks.classify_tiles(np.array(tiles)))
            self._chunks.update(zip(missing, looks, strict=True))
        places = [(self._chunks[r // CHUNK, c // CHUNK], (r % CHUNK, c % CHUNK)) for r, c in cells]
        return NetworkOutput(
            np.array([chunk.features[at] for chunk, at in places]),
            np.array([chunk.grounds[at] for chunk, at in places]),
        )

    def kinds(self, cells: Sequence[Cell]) -> Floats:
        return networks.kinds_of(self.looks(cells).features)

    def relations(self, cells: Sequence[Cell], others: Sequence[Cell]) -> Floats:
        offsets = np.array(others) - np.array(cells)
        return networks.relations_of(self.looks(cells), self.looks(others), offsets)
