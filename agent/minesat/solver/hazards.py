"""Dead cells, which can show only one number, and unavoidable 50/50s."""

import math
from functools import lru_cache
from typing import NamedTuple

from minesat.board import HIDDEN, Cell, surroundings_of
from minesat.limits import HAZARD_WORK
from minesat.solver._kernel.outlook import dead_cells
from minesat.solver._kernel.tosses import unavoidable_tosses
from minesat.solver.counting.odds import Odds
from minesat.solver.knowledge import KnowledgeBase


class Hazards(NamedTuple):
    """Each is proved. Those that the budget did not reach are left out."""

    dead: tuple[Cell, ...] = ()  # uncertain cells that, if safe, can show only one number
    tosses: tuple[tuple[Cell, ...], ...] = ()  # each lies one of two ways that look the same


@lru_cache(maxsize=16)
def hazards_of(odds: Odds) -> Hazards:
    """A fragment has none, since the cells beyond it could tell anything apart."""
    position = odds.position
    if position.cut or position.doubtful_cells or position.doubtful_edges:
        return Hazards()
    if not odds.exact or len(position.hidden()) == len(odds.safe):
        return Hazards()
    knowledge = KnowledgeBase.of(surroundings_of(position), HAZARD_WORK)
    knowledge.learn_from_single_clues()
    count = knowledge.count()
    if count is None:
        return Hazards()
    dead = tuple(map(position.cell, dead_cells(count, HAZARD_WORK)))
    if odds.log10_layouts < 1 and odds.layouts == 2 and not (odds.safe or position.total_assumed):
        in_doubt = tuple(cell for cell in position.find(HIDDEN) if odds.risk(cell) < 1)
        if math.isclose(odds.risk(in_doubt[0]), 0.5):  # a density may favour one of the two
            return Hazards(dead, (in_doubt,))
    tosses = unavoidable_tosses(count, HAZARD_WORK)
    return Hazards(dead, tuple(tuple(map(position.cell, cells)) for cells in tosses))
