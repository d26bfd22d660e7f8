"""Choosing a counter, and handing over when the exact one is over budget."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from minesat.board import Position
from minesat.errors import BadInput, OutOfBudget
from minesat.limits import APPROXMC_CELLS, COUNT_BUDGET
from minesat.solver.counting import tally
from minesat.solver.knowledge import KnowledgeBase, cells_of
from minesat.solver.logic.prover import SatProver
from minesat.solver.step import Odds

COUNTERS = ("auto", "exact", "enumerate", "approxmc")


@dataclass(frozen=True)
class Counter:
    name: str = "auto"
    epsilon: float = 0.8
    delta: float = 0.2

    def __post_init__(self) -> None:
        if self.name not in COUNTERS:
            raise BadInput(f"there is no counter {self.name!r}: use {', '.join(COUNTERS)}")
        if not 0.01 <= self.epsilon <= 100:
            raise BadInput(f"epsilon is {self.epsilon}, but must be from 0.01 to 100")
        if not 0 < self.delta < 1:
            raise BadInput(f"delta is {self.delta}, but must be above 0 and below 1")
        if self.name == "approxmc":
            from minesat.solver.counting.approxmc import require_installed

            require_installed()

    def count(self, knowledge: KnowledgeBase) -> Odds:
        """The odds, which are also left in the knowledge base for a strategy to choose by."""
        if self.name in ("auto", "exact") and knowledge.grid.weigh():
            exactly = partial(tally.count_layouts, budget=knowledge.count_budget)
            return _snapshot(knowledge, "exact", knowledge.grid.log_layouts, exactly)
        return self._count_otherwise(knowledge)

    def _count_otherwise(self, knowledge: KnowledgeBase) -> Odds:
        from minesat.solver.counting import approxmc, enumeration

        components = knowledge.components()
        if self.name == "enumerate":
            tallies = [enumeration.tally_by_enumeration(part) for part in components]
            return _from_tallies(knowledge, "enumerate", tallies)
        hard, easy = components, []
        if self.name != "approxmc":
            easy = [part for part in components if knowledge.grid.within_budget(part[0].clue)]
            hard = [part for part in components if not knowledge.grid.within_budget(part[0].clue)]
            if self.name == "exact":
                tally.graph_of(knowledge, hard[0])  # raises OutOfBudget
            largest = max(len(cells_of(part)) for part in hard)
            if largest > APPROXMC_CELLS or not approxmc.is_installed():
                return _snapshot(knowledge, "estimate", knowledge.grid.estimate(), None)
        tallies = [tally.tally_graph(tally.graph_of(knowledge, part)) for part in easy]
        tallies += approxmc.tally_by_approxmc(hard, self.epsilon, self.delta)
        return _from_tallies(knowledge, "approxmc", tallies)


def _from_tallies(knowledge: KnowledgeBase, counter: str, tallies: list[tally.Tally]) -> Odds:
    exact, grid = counter == "enumerate", knowledge.grid
    weighed = tally.weigh(tallies, len(knowledge.interior()), grid.mines_left, exact)
    grid.adopt(weighed.frontier, weighed.interior)
    exactly = (lambda _: weighed.layouts) if exact else None
    return _snapshot(knowledge, counter, math.log(weighed.layouts), exactly)


def _snapshot(
    knowledge: KnowledgeBase,
    counter: str,
    log_layouts: float,
    count_exactly: Callable[[Position], int] | None,
) -> Odds:
    grid, total = knowledge.grid, knowledge.total
    return Odds(
        knowledge.shape, grid.symbols(), total, grid.risks(), counter, log_layouts, count_exactly
    )


def confirm_possible(knowledge: KnowledgeBase, counted: Odds) -> bool:
    """Whether some layout is known to fit. Message passing cannot tell, so SAT is asked for one.

    Raises ImpossiblePosition if none does, and OutOfBudget if the estimate itself casts doubt.
    """
    if counted.counter != "estimate":
        return True
    from minesat.solver.counting.layouts import fits_by_sat

    if fits_by_sat(knowledge):
        return True
    position, total = counted.position, knowledge.total
    expected = sum(counted.risk(position.cell(index)) for index in range(position.size))
    if total is not None and abs(expected - total) > 1 + total / 100:
        raise OutOfBudget(
            f"this position is over the count budget, and the estimate finds no way to place "
            f"{total} mines: check the total, or raise --count-budget"
        )
    return False


def odds(position: Position, *, count_budget: int = COUNT_BUDGET) -> Odds:
    """The risk of every cell: exact within the budget, and otherwise a labelled estimate."""
    knowledge = KnowledgeBase.of(position, count_budget)
    knowledge.grid.propagate()
    while not knowledge.grid.weigh():
        prover = SatProver(knowledge)
        facts = prover.by_clues() or prover.by_total()
        if not facts:
            break
        knowledge.learn(*facts)
    counted = _AUTO.count(knowledge)
    confirm_possible(knowledge, counted)
    return counted


_AUTO = Counter()
