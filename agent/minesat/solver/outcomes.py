"""What opening a cell could bring: each number that it could show, and what that would free."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from minesat.board import DIGITS, HIDDEN, SAFE, Cell, surroundings_of, unpack
from minesat.errors import ImpossiblePosition
from minesat.limits import OUTCOME_WORK
from minesat.solver.counting.odds import Odds
from minesat.solver.knowledge import Count, Facts, KnowledgeBase

RECOUNT_WORK_A_CELL = 20  # loading a position and reading its risks, in the counter's units


class Outcome(NamedTuple):
    shows: int
    chance: float  # of surviving and seeing that number
    safe: tuple[Cell, ...]  # the cells that would then be certainly safe, and are not now
    mines: tuple[Cell, ...]  # and likewise the mines


@lru_cache(maxsize=32)
def outcomes_of(odds: Odds, cell: Cell) -> tuple[Outcome, ...] | None:
    """Their chances and the cell's risk add up to 1. None if they cannot be counted in budget."""
    if not odds.exact:
        return None
    if odds.risk(cell) == 1:
        return ()
    position = surroundings_of(odds.position.likeliest.swapped(SAFE, HIDDEN))
    found, work = [], 0
    for number in range(len(position.around(position.index(cell))) + 1):
        shown = position.changed({cell: DIGITS[number]})
        knowledge = KnowledgeBase.of(shown, OUTCOME_WORK)
        try:
            count = knowledge.count()
        except ImpossiblePosition:
            continue
        work += knowledge.work + RECOUNT_WORK_A_CELL * position.size
        if count is None or work > OUTCOME_WORK:
            return None
        proving: Count | None = count
        if odds.position.in_doubt:
            shown = surroundings_of(odds.position.swapped(SAFE, HIDDEN))
            shown = shown.changed({cell: DIGITS[number]})
            proving = KnowledgeBase.of(shown, OUTCOME_WORK).count()
        facts = (proving and proving.certain()) or Facts(b"", b"")
        settled = (_in_doubt(odds, map(shown.cell, unpack(c))) for c in (facts.safe, facts.mines))
        found.append((count.log_weight, Outcome(number, 0.0, *settled)))
    if not found:  # the likeliest reading makes it a mine
        return ()
    most = max(log for log, _ in found)
    scale = (1 - odds.risk(cell)) / sum(math.exp(log - most) for log, _ in found)
    return tuple(one._replace(chance=scale * math.exp(log - most)) for log, one in found)


def _in_doubt(odds: Odds, cells: Iterable[Cell]) -> tuple[Cell, ...]:
    return tuple(sorted(c for c in cells if odds.position.contains(c) and 0 < odds.risk(c) < 1))
