"""Risks past the count budget, from exact counts of windows of the board.

The cells that are over budget are divided into square cores. A core's risks are counted in a window
that has a margin round it, with the clues beyond left out. The margins grow while the budget lasts.
A weight on each mine stands in for the total, and is tuned until the risks add up to it.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from minesat.board import DIGITS, HIDDEN, SAFE, Cell, Position, split_rows
from minesat.limits import WINDOW_BUDGET, checkpoint
from minesat.solver.budget import request, spend, work_left
from minesat.solver.knowledge import KnowledgeBase

CORE = 8  # cells across
MARGINS = (3, 5, 7, 9, 12, 16)
SETTLED = 0.01  # a risk that a wider window moves by less than this is taken to be close
STILL = 0.0005  # and a core whose risks all move by less needs no wider one
MOST_LEADERS = 12  # safest cells that get windows of their own
STEP = 0.2  # between the logs of the two weights at which each window is counted
FLOOR = 1e-6  # keeps a risk off 0 and 1, since an estimate proves nothing
WINDOW_WORK = 1_000  # to set a window up, in the units of the budget
_UNCLUED = str.maketrans(DIGITS, SAFE * len(DIGITS))


class Estimate(NamedTuple):
    risks: list[float]
    log_layouts: float
    rough: frozenset[Cell]  # the cells whose risks had not settled


@dataclass
class _Core:
    """Some rows and columns, with what the widest window so far says of their cells."""

    rows: range
    columns: range
    cells: list[int]  # those that are over budget
    risks: list[list[float]] = field(default_factory=list)  # at each weight, for each of them
    moved: list[float] = field(default_factory=list)  # by the last widening, for each of them


def estimate(knowledge: KnowledgeBase) -> Estimate:
    """Precondition: a component is over budget."""
    symbols, size = knowledge.symbols(), knowledge.geometry.size
    if knowledge.count_budget < WINDOW_BUDGET:  # then the first window is the whole board
        knowledge = KnowledgeBase.of(knowledge.position(), WINDOW_BUDGET)
        if count := knowledge.count():
            risks = _unproved(symbols, memoryview(count.risks).cast("d"))
            return Estimate(risks, count.log_layouts, frozenset())
    with request(size, share=0.6):
        windows = _Windows(knowledge)
        with request(size, share=0.6):
            weight, variance, risks = windows.risks()
        log_layouts = windows.log_layouts(weight, variance)
        rough = windows.rough_cells()
        windows.count_round_leaders(weight, risks, rough)
    cells = frozenset(map(knowledge.geometry.cell, rough))
    return Estimate(_unproved(symbols, risks), log_layouts, cells)


def _unproved(symbols: str, risks: Sequence[float]) -> list[float]:
    return [
        min(max(risk, FLOOR), 1 - FLOOR) if symbol == HIDDEN else risk
        for symbol, risk in zip(symbols, risks, strict=True)
    ]


class _Windows:
    """A weight is given by its log, in which the risks change nearly in a straight line."""

    def __init__(self, knowledge: KnowledgeBase) -> None:
        self._knowledge, self._board = knowledge, knowledge.geometry
        self._symbols = symbols = knowledge.symbols()
        width, height = self._board.width, self._board.height
        over = [i for i, risk in enumerate(knowledge.weigh_at(1.0).risks) if math.isnan(risk)]
        self._clued = split_rows(symbols, width)
        self._unclued = split_rows(symbols.translate(_UNCLUED), width)
        self._cores = {
            (top, left): _Core(
                range(top, min(top + CORE, height)), range(left, min(left + CORE, width)), []
            )
            for top in range(0, height, CORE)
            for left in range(0, width, CORE)
        }
        for index in over:
            row, column = divmod(index, width)
            self._cores[row - row % CORE, column - column % CORE].cells.append(index)

    def risks(self) -> tuple[float, float, list[float]]:
        """The weight that meets the total, the variance of the number of mines, and the risks."""
        knowledge, left = self._knowledge, self._knowledge.mines_left
        if left is None:
            weight = math.log(knowledge.density / (1 - knowledge.density))
            return weight, 0.0, self._risks_at([weight], MARGINS)[0]
        weight = math.log((left + 0.01) / (knowledge.undecided - left + 0.01))
        for _ in range(8):  # narrow windows come near it cheaply
            change, _ = self._to_total(*self._risks_at([weight, weight + STEP], [1]))
            weight += change
            if abs(change) < 2 * STEP:
                break
        lower, upper = self._risks_at([weight - STEP / 2, weight + STEP / 2], MARGINS)
        change, variance = self._to_total(lower, upper)
        risks = [low + (up - low) * change / STEP for low, up in zip(lower, upper, strict=True)]
        return weight - STEP / 2 + change, variance, risks

    def _to_total(self, lower: list[float], upper: list[float]) -> tuple[float, float]:
        """Newton's step from the lower weight. Its slope is the variance of the number of mines."""
        expected = math.fsum(lower)
        variance = max((math.fsum(upper) - expected) / STEP, 1e-9)
        return min(max(((self._knowledge.total or 0) - expected) / variance, -1.5), 1.5), variance

    def _risks_at(self, weights: list[float], margins: Sequence[int]) -> list[list[float]]:
        cores = growing = [core for core in self._cores.values() if core.cells]
        for core in cores:
            core.risks = [[1 / (1 + math.exp(-weight))] * len(core.cells) for weight in weights]
            core.moved = [math.inf] * len(core.cells)
            self._widen(core, 1, weights, WINDOW_BUDGET)
        for margin in (margin for margin in margins if margin > 1):
            growing = [
                core
                for number, core in enumerate(growing)
                if self._widen(core, margin, weights, 2 * work_left() / (len(growing) - number))
                and max(core.moved) > STILL
            ]
        found = [list(self._knowledge.weigh_at(math.exp(weight)).risks) for weight in weights]
        for core in cores:
            for risks, own in zip(found, core.risks, strict=True):
                for index, risk in zip(core.cells, own, strict=True):
                    risks[index] = risk
        return found

    def _widen(self, core: _Core, margin: int, weights: list[float], budget: float) -> bool:
        """False if the budget does not allow it."""
        if budget < WINDOW_WORK:
            return False
        columns = range(core.columns.start - margin, core.columns.stop + margin)
        rows = range(core.rows.start - margin, core.rows.stop + margin)
        window, top, left = self._window(dict.fromkeys(rows, columns), min(budget, WINDOW_BUDGET))
        cells = (divmod(index, self._board.width) for index in core.cells)
        places = [(row - top) * window.geometry.width + column - left for row, column in cells]
        counted = [window.weigh_at(math.exp(weight)).risks for weight in weights]
        risks = [[each[place] for place in places] for each in counted]
        spend(WINDOW_WORK + window.work)
        if any(map(math.isnan, risks[0])):
            return False
        earlier = core.risks[0] if core.risks and margin > MARGINS[0] else [math.inf] * len(places)
        core.moved = [abs(new - old) for new, old in zip(risks[0], earlier, strict=True)]
        core.risks = risks
        return True

    def _window(self, spans: Mapping[int, range], budget: float) -> tuple[KnowledgeBase, int, int]:
        """The clues in those columns of those rows, and the row and column at which it starts."""
        checkpoint()
        board, nothing = self._board, range(0)
        top, bottom = max(min(spans) - 1, 0), min(max(spans) + 2, board.height)
        left = max(min(span.start for span in spans.values()) - 1, 0)
        right = min(max(span.stop for span in spans.values()) + 1, board.width)
        cells = ""
        for row in range(top, bottom):
            span, unclued = spans.get(row, nothing), self._unclued[row]
            start, stop = max(span.start, left), max(span.stop, left)
            cells += unclued[left:start] + self._clued[row][start:stop] + unclued[stop:right]
        position = Position(right - left, bottom - top, cells)
        return KnowledgeBase.of(position, int(budget)), top, left

    def rough_cells(self) -> set[int]:
        moves = (zip(core.cells, core.moved, strict=True) for core in self._cores.values())
        return {index for core in moves for index, moved in core if moved > SETTLED}

    def count_round_leaders(self, weight: float, risks: list[float], rough: set[int]) -> None:
        """The safest cell by an estimate is often one whose estimate is too low."""
        hidden = [index for index, symbol in enumerate(self._symbols) if symbol == HIDDEN]
        unchecked = {index for core in self._cores.values() for index in core.cells}
        for _ in range(MOST_LEADERS):
            if (leader := min(hidden, key=risks.__getitem__)) not in unchecked:
                return
            unchecked.remove(leader)
            row, column = divmod(leader, self._board.width)
            core = _Core(range(row, row + 1), range(column, column + 1), [leader])
            for margin in range(6, 25, 2):
                if not self._widen(core, margin, [weight], work_left() / 3):
                    break
                risks[leader] = core.risks[0][0]
                (rough.add if core.moved[0] > SETTLED else rough.discard)(leader)
                if margin > 8 and core.moved[0] < STILL:
                    break

    def log_layouts(self, weight: float, variance: float) -> float:
        """The weight of the models is the chance of each core's clues, given those before it."""
        left = self._knowledge.mines_left
        per_mine = 1.0 if left is None else math.exp(weight)
        _, log_weight, complete = self._knowledge.weigh_at(per_mine)
        if not complete:
            log_weight = self._knowledge.undecided * math.log1p(per_mine)
            log_weight += sum(self._log_chance(core, per_mine) for core in self._cores.values())
        if left is not None:  # the share of that weight which meets the total, by a normal curve
            log_weight -= left * weight + math.log1p(2 * math.pi * variance) / 2
        return max(log_weight, 0.0)

    def _log_chance(self, core: _Core, per_mine: float) -> float:
        start, margin = core.columns.start - MARGINS[0], MARGINS[0]
        above = range(core.rows.start - margin, core.rows.start)
        earlier = dict.fromkeys(above, range(start, core.columns.stop + margin))
        logs = []
        for stop in (core.columns.stop, core.columns.start):
            spans = earlier | dict.fromkeys(core.rows, range(start, stop))
            window, *_ = self._window(spans, WINDOW_BUDGET)
            free = window.undecided * math.log1p(per_mine)
            logs.append(window.weigh_at(per_mine).log_weight - free)
        return logs[0] - logs[1]
