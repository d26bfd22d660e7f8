"""Whether any layout fits a board as it was read, and how likely its clues are."""

import math

from minesat.board import Position, surroundings_of
from minesat.errors import ImpossiblePosition
from minesat.solver.knowledge import KnowledgeBase

FIT_BUDGET = 20_000  # for one component; a reading that is over it is taken to fit


def fits(position: Position | None, cut: tuple[str, ...] = (), with_total: bool = False) -> bool:
    if position is None:  # a layout, whose numbers have been checked
        return True
    position = position.with_total(position.mines if with_total else None).cut_at(cut)
    return KnowledgeBase.of(surroundings_of(position), FIT_BUDGET).is_possible() is not False


def log_chance(position: Position) -> float:
    """Of dealing mines that give these clues. It is NaN if counting them is over budget."""
    whole = surroundings_of(position)
    try:
        count = KnowledgeBase.of(whole, FIT_BUDGET).count()
    except ImpossiblePosition:
        return -math.inf
    if count is None:
        return math.nan
    if whole.mines is None:
        return count.log_weight + whole.size * math.log1p(-whole.density)
    return count.log_layouts - math.log(math.comb(whole.size, whole.mines))


def evidence_for(position: Position, against: float) -> float:
    """The log of how much likelier its clues are than `against`, or 0 if that cannot be told."""
    gain = log_chance(position) - against
    return 0.0 if math.isnan(gain) else gain
