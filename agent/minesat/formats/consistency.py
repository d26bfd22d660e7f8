"""Whether any layout fits a board as it was read."""

from minesat.board import Position, surroundings_of
from minesat.solver.knowledge import KnowledgeBase

FIT_BUDGET = 20_000  # for one component; a reading that is over it is taken to fit


def fits(position: Position | None, cut: tuple[str, ...] = (), with_total: bool = False) -> bool:
    if position is None:  # a layout, whose numbers have been checked
        return True
    position = position.with_total(position.mines if with_total else None).cut_at(cut)
    return KnowledgeBase.of(surroundings_of(position), FIT_BUDGET).is_possible() is not False
