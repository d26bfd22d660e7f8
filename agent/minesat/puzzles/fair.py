"""A fair game: a guess that was forced is safe, and one that was needless is a mine.

The idea is from Paweł Marczewski's Kaboom. Where the layout says otherwise, another is drawn from
those that fit all that has been shown.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from minesat.board import FLAG, HIDDEN, MINE, SAFE, Cell, Position
from minesat.errors import OutOfBudget
from minesat.game import Layout, child_seed
from minesat.puzzles.random_layout import drawn_layout
from minesat.solver.components import cells_of
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.ladder import Ladder, Rungs, clues_by_counting, total_by_counting
from minesat.solver.methods import Methods

COUNT_BUDGET = 300_000  # a few milliseconds for a component, since a click is waiting
MOST_REDRAWN = 300  # frontier cells; past that, only those near the click are drawn again
REACHES = (8, 3)  # of "near", in cells
_RUNGS: Rungs = (("count", clues_by_counting), ("count", total_by_counting))


def fair_layout(position: Position, layout: Layout, cells: Sequence[Cell], seed: int) -> Layout:
    """The layout on which those cells are opened. They are judged together, on the position."""
    position = position.swapped(FLAG, HIDDEN)
    knowledge = KnowledgeBase.of(position, COUNT_BUDGET)
    ladder, safe = Ladder(knowledge, Methods(count_budget=COUNT_BUDGET), _RUNGS), set[Cell]()
    while not safe.issuperset(cells) and (step := ladder.climb()):
        safe.update(step.open)
    guessed = [cell for cell in cells if cell not in safe]
    is_fatal = any(map(layout.is_mine, guessed))
    if not guessed or is_fatal == bool(safe):
        return layout
    if safe and knowledge.count() is None:  # with more time, the cell might be proved safe
        return layout
    verdict = {guessed[0]: MINE} if safe else dict.fromkeys(guessed, SAFE)
    seed = child_seed(seed, position.cells.count(HIDDEN) + position.cells.count(MINE))
    return _redrawn(knowledge, verdict, layout, seed)


def _redrawn(
    knowledge: KnowledgeBase, verdict: dict[Cell, str], layout: Layout, seed: int
) -> Layout:
    """The same layout if none bears the verdict out, as for a provable mine."""
    known, (row, column) = knowledge.position(), next(iter(verdict))
    frontier = [*map(known.cell, cells_of(knowledge.constraints()))]
    if any(known[cell] == MINE for cell in verdict):
        return layout
    for reach in [known.size] * (len(frontier) <= MOST_REDRAWN) + [*REACHES]:
        far = (c for c in frontier if max(abs(c[0] - row), abs(c[1] - column)) > reach)
        position = known.changed({c: MINE if layout.is_mine(c) else SAFE for c in far} | verdict)
        with suppress(OutOfBudget):
            if KnowledgeBase.of(position, COUNT_BUDGET).is_possible():
                return replace(drawn_layout(position, seed, COUNT_BUDGET), first=layout.first)
    return layout
