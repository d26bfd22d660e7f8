"""The chance of winning the game by opening a cell, and playing well from then on.

It is exact where the layouts are few enough to search. Before that it is an estimate. Where a guess
is due, V gives the best guess its chance. The others keep the proportions in which the agent ranks
them, since the look-ahead tells close cells apart much better than V does. Where a cell is safe,
the estimate is that of position_chance.py.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from minesat.board import HIDDEN, MINE, SAFE, Cell, Position
from minesat.limits import SEARCH_WORK
from minesat.solver._kernel.endgame import play_out, play_together
from minesat.solver.counting.counter import Counter
from minesat.solver.counting.odds import Odds
from minesat.solver.knowledge import Count, Facts, KnowledgeBase
from minesat.solver.position_chance import (
    Chance,
    estimated_chance,
    has_chance,
    is_calibrated,
)
from minesat.solver.step import Guess, Rival
from minesat.solver.strategy import Strategy
from minesat.solver.strategy.searching import LOOKAHEAD, Searching
from minesat.solver.strategy.worth import expected, kernel_count, valued_outcomes


def with_chances(guess: Guess, strategy: Strategy) -> Guess:
    """For a guess in any position, whoever made it."""
    if not guess.odds.exact or guess.odds.position.mines is None:
        return guess
    chances = Chances(guess.odds.position, strategy, guess)
    own = chances.of(guess.cell)
    rivals = tuple(
        replace(rival, chance=found.value if (found := chances.of(rival.cell)) else None)
        for rival in guess.rivals
    )
    win = own.value if own and own.exact else None
    return replace(guess, win=win, chance=own.value if own else None, rivals=rivals)


def chance_of(position: Position, cell: Cell, strategy: Strategy) -> Chance | None:
    """Precondition: the position is possible."""
    return None if position.mines is None else Chances(position, strategy).of(cell)


def chance_of_own(guess: Guess, count: Count) -> float | None:
    """Of a guess that a strong strategy made."""
    if guess.chance is not None:
        return guess.chance
    outcomes = valued_outcomes(count, guess.odds.position.index(guess.cell))
    return expected(outcomes) if outcomes else None


def is_searchable(odds: Odds) -> bool:
    """Whether the layouts are few enough for the default strategy's exact search."""
    return odds.log10_layouts <= math.log10(LOOKAHEAD.endgame_layouts + 0.5)


class Chances:
    """Of any hidden cells of one position. Precondition: it is possible, and has a total."""

    def __init__(self, position: Position, strategy: Strategy, made: Guess | None = None) -> None:
        self._position = position.swapped(SAFE, HIDDEN)
        self._calibrated = is_calibrated(position)
        self._strategy = strategy if isinstance(strategy, Searching) else LOOKAHEAD
        if made and made.reason != "replayed" and strategy is self._strategy:
            self._best = made

    def of(self, cell: Cell) -> Chance | None:
        """None where it cannot be told: over budget, or on a board unlike those that V fits."""
        if not has_chance(self._position):
            return None
        index, count = self._position.index(cell), self._count
        if count is None:
            return None
        if self._position[cell] == MINE or memoryview(count.risks).cast("d")[index] == 1:
            return Chance(0.0, True)
        if exact := self._searched(count, cell):
            return exact
        value = self._estimated(cell)
        return None if value is None else Chance(value, False)

    def of_together(self, cells: Sequence[Cell], risk: float) -> Chance | None:
        """Of opening them at once, as a chord does. `risk` is that of any being a mine."""
        if risk == 1 or len(cells) == 1:
            return Chance(0.0, True) if risk == 1 else self.of(cells[0])
        count, indices = self._count, list(map(self._position.index, cells))
        if count is None:
            return None
        if self._is_searchable(count) and (won := play_together(count, indices, SEARCH_WORK)):
            return Chance(won, True)
        # They tell at least as much as the most telling of them, and perhaps more.
        risks = memoryview(count.risks).cast("d")
        if_survived = [
            found.value / (1 - risks[index])
            for cell, index in zip(cells, indices, strict=True)
            if (found := self.of(cell))
        ]
        if not if_survived:
            return None
        return Chance(
            max((1 - risk) * max(if_survived), self._if_survived(cells, risk) or 0), False
        )

    def _if_survived(self, cells: Sequence[Cell], risk: float) -> float | None:
        """Once they are known to be safe, the position is one with safe cells to open."""
        chance = estimated_chance(self._position.changed(dict.fromkeys(cells, SAFE)))
        return chance and (1 - risk) * chance.value

    def _is_searchable(self, count: Count) -> bool:
        return count.log_layouts <= math.log(self._strategy.endgame_layouts + 0.5)

    @cached_property
    def _count(self) -> Count | None:
        """With the certain mines taken out, and the safe cells left for a search to open."""
        knowledge = KnowledgeBase.of(self._position)
        if (count := knowledge.count()) and (facts := count.certain()):
            knowledge.learn(Facts(b"", facts.mines))
        return knowledge.count()

    @cached_property
    def _best(self) -> Guess | None:
        """None while a safe cell is to be had."""
        knowledge = KnowledgeBase.of(self._position)
        while (count := knowledge.count()) and (facts := count.certain()):
            if facts.safe:
                return None
            knowledge.learn(facts)
        if count is None or not knowledge.undecided:
            return None
        odds = Counter(knowledge, "exact", 0.8, 0.2).odds()
        return self._strategy.guess(knowledge, odds, True)

    def _searched(self, count: Count, cell: Cell) -> Chance | None:
        best = self._best
        if best and best.win is not None:
            for rival in best.rivals:
                if rival.cell == cell and rival.win is not None:
                    return Chance(rival.win, True)
        elif best or not self._is_searchable(count):
            return None
        played = play_out(count, [self._position.index(cell)], None, SEARCH_WORK, True)
        return Chance(played.openings[0].wins / played.layouts, True) if played else None

    def _estimated(self, cell: Cell) -> float | None:
        best = self._best
        if best and best.reason == "playouts":
            ranked = {rival.cell: rival.chance for rival in best.rivals} | {best.cell: best.chance}
            if cell in ranked:
                return ranked[cell]
        count = kernel_count(self._position) if self._calibrated else None
        if count is None:
            return None
        if best is None:
            risk = memoryview(count.risks).cast("d")[self._position.index(cell)]
            return self._if_survived([cell], risk)
        ceiling = top = chance_of_own(best, count)
        if top is None or ceiling is None or cell == best.cell:
            return top
        for rival in best.rivals[1:]:
            if (share := _share_of(rival, best.rivals[0])) is not None:
                if rival.cell == cell:
                    return min(top * share, ceiling)
                ceiling = min(top * share, ceiling)
        alone = self._by_worth(count, cell)
        return None if alone is None else min(alone, ceiling)

    def _by_worth(self, count: Count, cell: Cell) -> float | None:
        outcomes = valued_outcomes(count, self._position.index(cell))
        return expected(outcomes) if outcomes else None


def _share_of(rival: Rival, best: Rival) -> float | None:
    """Of the best cell's chance. A closed region must be cleared, whatever happens elsewhere."""
    return rival.win / best.win if rival.win is not None and best.win else rival.score
