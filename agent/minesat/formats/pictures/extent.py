"""How far a board reaches on its lattice, found by adding a line of cells at a time."""

from itertools import product
from statistics import fmean
from typing import NamedTuple

import numpy as np

from minesat.board import EDGES, MAX_SIDE, Cell, Geometry
from minesat.formats.pictures.networks import BEYOND, CUT_OFF, KINDS, OBSCURED, OUTSIDE, log_odds
from minesat.formats.pictures.sheet import TileSheet

WHOLE = 0.73  # a cell of which less is shown is cut off
STEPS = dict(zip(EDGES, ((-1, 0), (1, 0), (0, -1), (0, 1)), strict=True))


class Extent(NamedTuple):
    rows: range
    columns: range

    @property
    def cells(self) -> list[Cell]:
        return list(product(self.rows, self.columns))

    @property
    def geometry(self) -> Geometry:
        return Geometry(len(self.columns), len(self.rows))

    def along(self, edge: str) -> list[Cell]:
        rows, columns = (
            cells if not step else cells[:1] if step < 0 else cells[-1:]
            for cells, step in zip(self, STEPS[edge], strict=True)
        )
        return list(product(rows, columns))

    def beyond(self, edge: str) -> list[Cell]:
        return self.grown(edge).along(edge)

    def grown(self, edge: str, lines: int = 1) -> "Extent":
        rows, columns = (
            range(cells.start - lines * (step < 0), cells.stop + lines * (step > 0))
            for cells, step in zip(self, STEPS[edge], strict=True)
        )
        return Extent(rows, columns)

    def lies_in(self, other: "Extent") -> bool:
        return all(a[0] in b and a[-1] in b for a, b in zip(self, other, strict=True))


class ExtentTest:
    """A growing board asks about the same pairs of tiles again and again, so they are kept."""

    def __init__(self, sheet: TileSheet) -> None:
        self._sheet = sheet
        self._in_sight = Extent(*sheet.lattice.cells_within(sheet.image, WHOLE))
        self._odds: dict[tuple[Cell, Cell], float] = {}

    def beyond(self, extent: Extent) -> dict[str, float]:
        """For each edge, the mean log-odds that the tiles beyond are whole cells of the board."""
        lines = {
            edge: list(zip(extent.along(edge), extent.beyond(edge), strict=True))
            for edge in EDGES
            if extent.grown(edge).lies_in(self._in_sight)
        }
        if new := [pair for line in lines.values() for pair in line if pair not in self._odds]:
            relations = self._sheet.relations(*zip(*new, strict=True))
            odds = log_odds(1 - relations[:, BEYOND] - relations[:, CUT_OFF])
            self._odds.update(zip(new, odds.tolist(), strict=True))
        means = {edge: fmean([self._odds[pair] for pair in line]) for edge, line in lines.items()}
        return dict.fromkeys(EDGES, -np.inf) | means


def extent_of(sheet: TileSheet) -> Extent:
    """Of the board near the lattice's cell 0. Where there is none, it is a cell or a few."""
    near = Extent(range(-2, 2), range(-2, 2)).cells
    outside = sheet.kinds(near)[:, [KINDS.index(OUTSIDE), KINDS.index(OBSCURED)]].sum(axis=1)
    row, column = near[outside.argmin()]
    extent = Extent(range(row, row + 1), range(column, column + 1))
    belonging = ExtentTest(sheet)
    # The surest line first, so that the doubtful ones are judged at their full length.
    while max(map(len, extent)) <= MAX_SIDE:
        odds = belonging.beyond(extent)
        if odds[edge := max(odds, key=odds.__getitem__)] <= 0:
            break
        extent = extent.grown(edge)
    return extent
