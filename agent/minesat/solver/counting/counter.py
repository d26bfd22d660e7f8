"""Choosing a counter, and handing over when the exact one is over budget."""

import math
import time
from array import array
from collections.abc import Sequence
from dataclasses import replace

from minesat.board import HIDDEN, MINE, pack
from minesat.checks import integer, require_choice, require_type
from minesat.errors import BadInput
from minesat.limits import COUNT_BUDGET, LAST_COUNT_BUDGET, LAST_COUNT_CELLS
from minesat.messages import Setting
from minesat.solver.budget import in_request, spend, work_left
from minesat.solver.components import cells_of
from minesat.solver.counting import tally
from minesat.solver.counting.odds import Cost, Odds
from minesat.solver.knowledge import Facts, KnowledgeBase

COUNTERS = ("auto", "exact", "enumerate", "approxmc")
USUAL_SEED = 1


def check_counter(name: str, epsilon: float, delta: float, seed: int) -> None:
    require_choice("counter", name, COUNTERS)
    require_type("epsilon", epsilon, int | float, "a number")
    require_type("delta", delta, int | float, "a number")
    if not 0.01 <= epsilon <= 100:
        raise BadInput(f"epsilon is {epsilon}, but must be from 0.01 to 100")
    if not 0 < delta < 1:
        raise BadInput(f"delta is {delta}, but must be above 0 and below 1")
    if not 0 <= integer("counter_seed", seed) < 2**32:
        raise BadInput(Setting("counter_seed"), f" is {seed}, but must be from 0 to {2**32 - 1}")
    if name == "approxmc":
        from minesat.solver.counting.approxmc import require_installed

        require_installed()


def exact_odds(knowledge: KnowledgeBase) -> Odds | None:
    """None if a component is over budget."""
    if (count := knowledge.count()) is None:
        return None
    geometry, total, budget = knowledge.geometry, knowledge.total, knowledge.count_budget
    return Odds(
        geometry,
        count.symbols,
        total,
        count.risks,
        "exact",
        count.log_layouts,
        budget,
        knowledge.density,
    )


class Counter:
    """Counts one knowledge base, as it stands when asked."""

    def __init__(
        self,
        knowledge: KnowledgeBase,
        name: str,
        epsilon: float,
        delta: float,
        seed: int = USUAL_SEED,
    ) -> None:
        self.knowledge, self.name, self.epsilon, self.delta = knowledge, name, epsilon, delta
        self.seed = int(seed)
        self._uses_kernel = name in ("auto", "exact")
        self._enumerated: Odds | None = None
        self._enumerated_at = -1

    def is_exact(self) -> bool:
        return self.knowledge.count() is not None if self._uses_kernel else self.name == "enumerate"

    def certain(self) -> Facts | None:
        """The undecided cells that are mined in no layout or in all. Estimates prove none."""
        if self._uses_kernel and (count := self.knowledge.count()):
            return count.certain()
        if self.name != "enumerate":
            return None
        risks, symbols = array("d", self._enumerate().packed_risks), self.knowledge.symbols()
        undecided = [index for index, symbol in enumerate(symbols) if symbol == HIDDEN]
        facts = Facts(*(pack(i for i in undecided if risks[i] == risk) for risk in (0, 1)))
        return facts if facts.safe or facts.mines else None

    def odds(self) -> Odds:
        if not self._uses_kernel:
            return self._enumerate() if self.name == "enumerate" else self._by_approxmc()
        return exact_odds(self.knowledge) or self._past_budget()

    def _enumerate(self) -> Odds:
        from minesat.solver.counting.enumeration import tally_by_enumeration

        if self._enumerated is None or self._enumerated_at != self.knowledge.revision:
            started = time.perf_counter()
            tallies = [tally_by_enumeration(part) for part in self.knowledge.components()]
            models = sum(sum(each.models.values()) for each in tallies)
            self._enumerated = self._from_tallies("enumerate", tallies, started, models)
            self._enumerated_at = self.knowledge.revision
        return self._enumerated

    def _by_approxmc(self) -> Odds:
        from minesat.solver.counting.approxmc import tally_by_approxmc

        components, started = self.knowledge.components(), time.perf_counter()
        tallies = tally_by_approxmc(components, self.epsilon, self.delta, self.seed)
        counts = sum(len(each.models) * (1 + len(each.mined)) for each in tallies)
        return self._from_tallies("approxmc", tallies, started, counts)

    def _past_budget(self) -> Odds:
        from minesat.solver.counting.windows import estimate

        knowledge = self.knowledge
        hard = [part for part in knowledge.components() if not knowledge.is_counted(part)]
        hopeful = sum(len(cells_of(part)) for part in hard) <= LAST_COUNT_CELLS
        if hopeful and (odds := self._count_with_what_is_left()):
            return odds
        if self.name == "exact":
            raise tally.over_budget(knowledge, hard[0])
        risks, log_layouts, rough = estimate(knowledge)
        return replace(self._odds("estimate", risks, log_layouts), rough=rough)

    def _count_with_what_is_left(self) -> Odds | None:
        """One question can spare more than a game's guess can, unless the budget was set low."""
        budget = int(min(0.7 * work_left(), LAST_COUNT_BUDGET))
        if not (in_request() and COUNT_BUDGET <= self.knowledge.count_budget < budget):
            return None
        patient = KnowledgeBase.of(self.knowledge.position(), budget)
        patient.share_budget()
        odds = exact_odds(patient)
        spend(patient.work)
        return odds

    def _from_tallies(
        self, counter: str, tallies: list[tally.Tally], started: float, work: int
    ) -> Odds:
        knowledge, exact = self.knowledge, counter == "enumerate"
        interior, left = len(knowledge.interior()), knowledge.mines_left
        if left is None:
            weighed = tally.weigh_at_density(tallies, interior, knowledge.density, exact)
        else:
            weighed = tally.weigh(tallies, interior, left, exact)
        risks = [
            weighed.frontier.get(index, weighed.interior) if symbol == HIDDEN else symbol == MINE
            for index, symbol in enumerate(knowledge.symbols())
        ]
        odds = self._odds(counter, risks, math.log(weighed.layouts))
        finished = time.perf_counter()
        KnowledgeBase.of(odds.position, knowledge.count_budget).count()
        cost = Cost(finished - started, work, time.perf_counter() - finished)
        return replace(odds, _layouts=weighed.layouts, cost=cost)

    def _odds(self, counter: str, risks: Sequence[float], log_layouts: float) -> Odds:
        knowledge = self.knowledge
        return Odds(
            knowledge.geometry,
            knowledge.symbols(),
            knowledge.total,
            array("d", risks).tobytes(),
            counter,
            log_layouts,
            knowledge.count_budget,
            knowledge.density,
        )
