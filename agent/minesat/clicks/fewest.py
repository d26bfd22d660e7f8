"""Which numbers to chord, and the clicks that follow from that."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from math import isqrt

from minesat.board import DIGITS, FLAG, MINE, Click, Position, pack, unpack
from minesat.clicks._chords import Chords
from minesat.clicks._sweep import Sweep
from minesat.game import Layout, bbbv_of
from minesat.limits import CLICKS_WORK, checkpoint

QUICK_STATES, STATES_PAST_BUDGET = 16, 100
LARGEST_SWEEP = 100_000  # chords times the board's shorter side; beyond it, bands are swept
BAND, OVERLAP = 13, 3  # rows that are settled at a time, and those after them that are heeded


@dataclass(frozen=True)
class ClickPlan:
    """Clicks that clear a layout. If it is `proved`, no play has fewer."""

    bbbv: int
    moves: tuple[Click, ...]
    proved: bool

    @property
    def clicks(self) -> int:
        return len(self.moves)

    def __repr__(self) -> str:
        return f"<ClickPlan bbbv={self.bbbv}, clicks={self.clicks}, proved={self.proved}>"


class _Simulation:
    """A layout, with the cells that are `done`: open, flagged, or not wanted."""

    def __init__(self, layout: Layout, done: Iterable[int] = ()) -> None:
        self.layout, self.numbers, self.around = layout, layout.numbers, layout.geometry.around
        self.done, self.moves = bytearray(layout.size), list[Click]()
        for index in done:
            self.done[index] = 1
        self._field = layout.field()

    def chords(self, allowed: bytes) -> Chords:
        layout = self.layout
        return Chords(layout.width, layout.height, self.numbers.encode(), bytes(self.done), allowed)

    def play(self, chords: Collection[int], starts: Iterable[int]) -> None:
        """Each chord as soon as its number is open, and a start whenever none is."""
        chosen = set(chords)
        self._chord_on([index for index in chords if self.done[index]], chosen)
        for index in starts:
            if not self.done[index]:
                self.moves.append(Click("open", self.layout.cell(index)))
                self._chord_on(self._opened([index]), chosen)

    def finish(self, chords: Collection[int]) -> tuple[Click, ...]:
        cells = list(enumerate(self.numbers))
        zeros = [index for index, number in cells if number == "0"]
        numbers = [index for index, number in cells if number != MINE]
        self.play(chords, [*zeros, *sorted(chords), *numbers])
        return tuple(self.moves)

    def _chord_on(self, opened: list[int], chosen: set[int]) -> None:
        while opened:
            if (clue := opened.pop()) not in chosen:
                continue
            covered = [index for index in self.around(clue) if not self.done[index]]
            if safe := [index for index in covered if self.numbers[index] != MINE]:
                for mine in sorted(set(covered).difference(safe)):
                    self.done[mine] = 1
                    self.moves.append(Click("flag", self.layout.cell(mine)))
                self.moves.append(Click("chord", self.layout.cell(clue)))
                opened += self._opened(safe)

    def _opened(self, cells: list[int]) -> list[int]:
        shown = [clue >> 4 for clue in unpack(self._field.reveal(pack(cells)))]
        for index in shown:
            self.done[index] = 1
        return shown


def shortest_play(layout: Layout, quick: bool = False) -> ClickPlan:
    rehearsal = _Simulation(layout)
    chords, sweep = rehearsal.chords(b"\1" * layout.size), None
    if len(chords) * min(layout.width, layout.height) <= LARGEST_SWEEP:
        sweep = _swept(chords, quick, CLICKS_WORK)
    chosen = sweep.chosen() if sweep and not sweep.too_wide else _in_bands(layout, quick)
    proved = not quick and sweep is not None and sweep.exact
    return ClickPlan(bbbv_of(layout), rehearsal.finish(chosen), proved)


def shortest_way(layout: Layout, start: Position, wanted: Collection[int]) -> tuple[Click, ...]:
    """From a position, to have the `wanted` cells open. It chords only those, and open numbers.

    It begins by taking any flags off them.
    """
    cells, geometry = start.cells, layout.geometry
    near = {index for cell in wanted for index in (cell, *geometry.around(cell))}
    near |= {index for cell in near for index in geometry.around(cell)}
    flags = {index for index in near if cells[index] in FLAG + MINE}
    in_the_way = sorted(flags.intersection(wanted))
    wrong = {index for index in flags.difference(wanted) if not layout.mined[index]}
    needed = {*wanted, *(index for index in near - flags if layout.mined[index])}
    rehearsal = _Simulation(layout, (index for index in range(layout.size) if index not in needed))
    allowed = bytearray(layout.size)
    for index in near:
        usable = index in wanted or cells[index] in DIGITS
        allowed[index] = usable and wrong.isdisjoint(geometry.around(index))
    way = rehearsal.finish(_swept(rehearsal.chords(bytes(allowed)), quick=False).chosen())
    return *(Click("flag", layout.cell(index)) for index in in_the_way), *way


def _swept(chords: Chords, quick: bool, budget: int = 0) -> Sweep:
    """Every state is kept while the budget lasts, and after that only the most promising."""
    sweep = Sweep(chords, with_care=not quick)
    budget, most = (0, QUICK_STATES) if quick else (budget, STATES_PAST_BUDGET)
    while sweep.advance(max(isqrt(max(budget - sweep.work, 0)), most) if sweep.exact else most):
        checkpoint()
    return sweep


def _in_bands(layout: Layout, quick: bool) -> list[int]:
    """Each band runs the long way, and is planned with those before it already played."""
    rehearsal, chosen = _Simulation(layout), []
    across = layout.width >= layout.height
    depths = bytes(layout.cell(index)[0 if across else 1] for index in range(layout.size))
    for start in range(0, min(layout.width, layout.height), BAND):
        within = bytes(start <= depth < start + BAND + OVERLAP for depth in range(256))
        sweep = _swept(rehearsal.chords(depths.translate(within)), quick)
        settled = [index for index in sweep.chosen() if depths[index] < start + BAND]
        rehearsal.play(settled, settled)
        chosen += settled
    return chosen
