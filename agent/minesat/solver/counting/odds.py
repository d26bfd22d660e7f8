"""Odds: each cell's risk, and the number of layouts."""

import math
import struct
from array import array
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from minesat.board import (
    COVERED,
    USUAL_DENSITY,
    Cell,
    Geometry,
    Position,
    Surroundings,
    surroundings_of,
)
from minesat.display import Explained
from minesat.errors import OutOfBudget
from minesat.solver._kernel.count import least_risk, rows_of
from minesat.solver.counting.tally import count_layouts

_DOUBLE = struct.Struct("d")
EXACT_COUNTERS = ("exact", "enumerate")
UNPROVED = 2.0**-40  # keeps a risk off 0 and 1, where only something in doubt would put it there


class Cost(NamedTuple):
    """What a count by enumeration or by ApproxMC took."""

    seconds: float
    work: int  # the models that were listed, or the counts that ApproxMC made
    exact_seconds: float  # that the exact counter takes on the same position


@dataclass(unsafe_hash=True, repr=False)  # never changed; freezing would slow every count
class Odds(Explained):
    """The chance of a mine in each cell, over the layouts that fit.

    With a total they are equally likely, and with none they are weighed by the `density`. Unless
    `exact`, the risks are estimates. Either way 0 and 1 are only ever given to proved cells.
    """

    _geometry: Geometry | Position  # a position, where it has cut edges or is in doubt
    _symbols: str
    _total: int | None
    packed_risks: bytes  # a native double for each cell
    counter: str  # exact, enumerate, approxmc or estimate
    _log_layouts: float
    _budget: int = field(compare=False)  # that the count fitted in
    _density: float = USUAL_DENSITY
    _layouts: int | None = None  # where the counter worked in whole numbers
    rough: frozenset[Cell] = frozenset()  # where an estimate was still moving as its budget ran out
    cost: Cost | None = field(default=None, compare=False)
    _rows: list[list[float]] | None = field(default=None, init=False, compare=False)

    @property
    def density(self) -> float | None:
        """By which the models are weighed, where there is no total."""
        return self._density if self._total is None else None

    @property
    def exact(self) -> bool:
        return self.counter in EXACT_COUNTERS

    def risk(self, cell: Cell) -> float:
        """0 for a cell that is already open."""
        return self.risk_at(self._geometry.index(cell))

    def risk_at(self, index: int) -> float:
        risk: float = _DOUBLE.unpack_from(self.packed_risks, _DOUBLE.size * index)[0]
        return risk

    @property
    def least_risk(self) -> float:
        """Of any cell that could be opened."""
        return least_risk(self.packed_risks, self._symbols)

    @property
    def is_settled(self) -> bool:
        """Every cell is open, safe or a mine."""
        return {*array("d", self.packed_risks)} <= {0.0, 1.0}

    def cell_at(self, index: int) -> Cell:
        return self._geometry.cell(index)

    def rounded(self, risk: float) -> float:
        """One of these risks, with no more digits and no more confidence than its counter has."""
        if self.exact or risk in (0, 1):
            return risk
        return min(max(round(risk, 2), 0.01), 0.99)

    @property
    def grid(self) -> list[list[float]]:
        """Every risk, as grid[row][column]."""
        if self._rows is None:  # cached_property's lock would cost as much as the lists do
            self._rows = rows_of(self.packed_risks, self._geometry.width)
        return self._rows

    @cached_property
    def position(self) -> Position:
        """The position that was counted, with what had been proved marked in it."""
        return Position.on(self._geometry, self._symbols, self._total, self._density)

    @cached_property
    def safe(self) -> tuple[Cell, ...]:
        return self._hidden_at(0.0)

    @cached_property
    def mines(self) -> tuple[Cell, ...]:
        return self._hidden_at(1.0)

    def if_read_rightly(self, mined: bool) -> tuple[Cell, ...]:
        """The mines, or the safe cells, that follow only if what is in doubt is right."""
        if not self.position.in_doubt:
            return ()
        return self._hidden_at(1 - UNPROVED if mined else UNPROVED)

    @cached_property
    def unproved(self) -> frozenset[Cell]:
        """Both kinds of `if_read_rightly`."""
        return frozenset(self.if_read_rightly(False) + self.if_read_rightly(True))

    def is_uncertain(self, cell: Cell) -> bool:
        """Even if all that is in doubt is right."""
        return 0 < self.risk(cell) < 1 and cell not in self.unproved

    def in_doubt(self, position: Position, proved: "Odds") -> "Odds":
        """These odds of its likeliest reading, with nothing certain but what is so in `proved`.

        A doubtful cell is not called safe, since it may be open already, or no cell at all.
        """
        risks, symbols = array("d", self.packed_risks), list(position.cells)
        doubted = {*map(position.index, position.doubtful_cells)}
        for index, risk in enumerate(risks):
            if symbols[index] not in COVERED:
                continue
            if proved.risk_at(index) == 1 or (proved.risk_at(index) == 0 and index not in doubted):
                symbols[index] = proved._symbols[index]
                risks[index] = proved.risk_at(index)
            elif risk in (0, 1):
                risks[index] = abs(risk - UNPROVED)
        known = replace(position, cells="".join(symbols))
        return replace(self, _geometry=known, _symbols=known.cells, packed_risks=risks.tobytes())

    @cached_property
    def layouts(self) -> int:
        """How many layouts fit. It can run to 19,000 digits, so it is worked out when asked for."""
        if self.exact:
            counted = surroundings_of(self.position.likeliest)
            return self._layouts or count_layouts(counted, self._budget)
        return self._layouts_to(digits=4)

    def layouts_in_budget(self) -> tuple[int, bool]:
        """The number, and whether it had to be rounded: to the digits that can be trusted."""
        if not self.exact:
            return self._layouts_to(digits=2 if self.counter == "approxmc" else 1), True
        try:
            return self.layouts, False
        except OutOfBudget:
            return self._layouts_to(digits=9), True

    def _layouts_to(self, digits: int) -> int:
        zeros = max(int(self.log10_layouts) + 1 - digits, 0)
        return int(max(round(10 ** (self.log10_layouts - zeros)), 1) * 10**zeros)

    @property
    def log10_layouts(self) -> float:
        return self._log_layouts / math.log(10)

    def within(self, around: Surroundings) -> "Odds":
        """Those of the fragment, from those of its surroundings."""
        risks = array("d", [risk for row in around.within(self.grid) for risk in row])
        inside = self.position.inside
        # Cells proved outside are lost here, but the clues prove them again in any recount.
        return replace(self, _geometry=inside, _symbols=inside.cells, packed_risks=risks.tobytes())

    def _hidden_at(self, wanted: float) -> tuple[Cell, ...]:
        return tuple(
            self._geometry.cell(index)
            for index, risk in enumerate(memoryview(self.packed_risks).cast("d"))
            if risk == wanted and self._symbols[index] in COVERED
        )

    def __repr__(self) -> str:
        layouts = self.layouts if self.log10_layouts < 15 else f"10**{self.log10_layouts:.1f}"
        return (
            f"<Odds {self._geometry.width}x{self._geometry.height}: "
            f"layouts={layouts}, exact={self.exact}, counter={self.counter!r}, "
            f"{len(self.safe)} safe, {len(self.mines)} mines>"
        )
