"""Making a sum easier to tell, as a player would: by taking one clue out of another first."""

from collections.abc import Sequence
from itertools import combinations, product
from typing import NamedTuple

from minesat.solver.components import TOTAL, Constraint
from minesat.solver.step import Sum

MOST_TAKEN = 2
MOST_CLUES = 12  # in a sum that is worth the trouble


class Nesting(NamedTuple):
    """All the cells of `inner` touch `outer`, whose other cells must hold the difference."""

    inner: Constraint
    outer: Constraint

    @property
    def rest(self) -> Constraint:
        cells = tuple(cell for cell in self.outer.cells if cell not in self.inner.cells)
        return Constraint(self.outer.clue, self.outer.need - self.inner.need, cells)


def has_total(side: Sequence[Constraint]) -> bool:
    return any(clue.clue == TOTAL for clue in side)


def overlaps(side: Sequence[Constraint]) -> bool:
    cells = [cell for clue in side for cell in clue.cells]
    return len(set(cells)) < len(cells)


def is_tangled(balance: Sum) -> bool:
    """Its words would have to count some mine twice on both sides, or add clues to the total."""
    plus, minus = balance.added, balance.subtracted
    if has_total(balance.clues):
        return len(plus if has_total(plus) else minus) > 1
    return min(len(plus), len(minus)) > 1 and (overlaps(plus) or overlaps(minus))


def untangled(balance: Sum) -> tuple[Sum, Sequence[Nesting]]:
    """The same sum with the fewest clues taken out of others that will untangle it, if any will."""
    if not is_tangled(balance) or len(balance.clues) > MOST_CLUES:
        return balance, ()
    pairs = [
        *product(balance.added, balance.subtracted),
        *product(balance.subtracted, balance.added),
    ]
    nestings = [
        Nesting(inner, outer)
        for inner, outer in pairs
        if TOTAL not in (inner.clue, outer.clue) and set(inner.cells) < set(outer.cells)
    ]
    for count in range(1, MOST_TAKEN + 1):
        for chosen in combinations(nestings, count):
            distinct = len({clue for nesting in chosen for clue in nesting}) == 2 * count
            if distinct and not is_tangled(plainer := _after(balance, chosen)):
                return plainer, chosen
    return balance, ()


def _after(balance: Sum, nestings: Sequence[Nesting]) -> Sum:
    gone, rests = {t.inner for t in nestings}, {t.outer: t.rest for t in nestings}
    plus, minus = (
        tuple(rests.get(clue, clue) for clue in side if clue not in gone)
        for side in (balance.added, balance.subtracted)
    )
    return Sum(plus, minus)
