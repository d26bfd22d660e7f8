"""Choosing a counter, and handing over when the exact one is over budget."""

import math
from array import array

from minesat.board import HIDDEN, MINE, pack
from minesat.checks import integer, require_choice, require_type
from minesat.errors import BadInput
from minesat.limits import APPROXMC_CELLS
from minesat.solver.components import cells_of
from minesat.solver.counting import tally
from minesat.solver.counting.odds import Odds
from minesat.solver.knowledge import Facts, KnowledgeBase
from minesat.terms import Setting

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
    return Odds(geometry, count.symbols, total, count.risks, "exact", count.log_layouts, budget)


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
        if self._uses_kernel and (odds := exact_odds(self.knowledge)):
            return odds
        return self._enumerate() if self.name == "enumerate" else self._approximate()

    def _enumerate(self) -> Odds:
        from minesat.solver.counting.enumeration import tally_by_enumeration

        if self._enumerated is None or self._enumerated_at != self.knowledge.revision:
            tallies = [tally_by_enumeration(part) for part in self.knowledge.components()]
            self._enumerated = self._from_tallies("enumerate", tallies)
            self._enumerated_at = self.knowledge.revision
        return self._enumerated

    def _approximate(self) -> Odds:
        from minesat.solver.counting import approxmc

        knowledge = self.knowledge
        hard, graphs = [], []
        for part in knowledge.components():
            if self.name != "approxmc" and (graph := knowledge.graph(part)):
                graphs.append(graph)
            else:
                hard.append(part)
        if self.name == "exact":
            raise tally.over_budget(knowledge, hard[0])
        if self.name == "auto":
            largest = max(len(cells_of(part)) for part in hard)
            if largest > APPROXMC_CELLS or not approxmc.is_installed():
                risks, log_layouts = knowledge.estimate()
                return self._odds("estimate", knowledge.symbols(), risks, log_layouts)
        tallies = [tally.tally_graph(graph) for graph in graphs]
        tallies += approxmc.tally_by_approxmc(hard, self.epsilon, self.delta, self.seed)
        return self._from_tallies("approxmc", tallies)

    def _from_tallies(self, counter: str, tallies: list[tally.Tally]) -> Odds:
        knowledge, symbols = self.knowledge, self.knowledge.symbols()
        exact = counter == "enumerate"
        weighed = tally.weigh(tallies, len(knowledge.interior()), knowledge.mines_left, exact)
        risks = [
            weighed.frontier.get(index, weighed.interior) if symbol == HIDDEN else symbol == MINE
            for index, symbol in enumerate(symbols)
        ]
        packed, layouts = array("d", risks).tobytes(), weighed.layouts
        return self._odds(counter, symbols, packed, math.log(layouts), layouts)

    def _odds(
        self,
        counter: str,
        symbols: str,
        risks: bytes,
        log_layouts: float,
        layouts: int | None = None,
    ) -> Odds:
        knowledge = self.knowledge
        geometry, total, budget = knowledge.geometry, knowledge.total, knowledge.count_budget
        return Odds(geometry, symbols, total, risks, counter, log_layouts, budget, layouts)
