"""How hard a position is: the simplest kind of reasoning that gets anywhere in it."""

from typing import Literal

from minesat.board import Cell, Position
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.ladder import (
    BY_COUNTING,
    Ladder,
    Rungs,
    clues_by_counting,
    clues_by_sat,
    clues_by_tiles,
)
from minesat.solver.methods import Methods

Need = Literal["clue", "sat", "total", "guess"]
NEEDS: tuple[Need, ...] = ("clue", "sat", "total", "guess")
RUNGS_FOR: dict[Need, Rungs] = {
    "clue": (),
    "sat": (("count", clues_by_counting), ("count", clues_by_tiles), ("sat", clues_by_sat)),
    "total": BY_COUNTING,
}
_METHODS = Methods()


def need_in(position: Position, mine: Cell | None = None) -> Need:
    """To find a safe cell, or else to show that `mine` is one. Proved mines help on the way."""
    knowledge = KnowledgeBase.of(position)
    for need, rungs in RUNGS_FOR.items():
        ladder = Ladder(knowledge, _METHODS, rungs)
        while step := ladder.climb():
            if mine in step.mark if mine else step.to_open:
                return need
    return "guess"
