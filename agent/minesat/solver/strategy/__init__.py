"""Which cell to guess. Every strategy is a pure function of the position."""

from typing import Protocol

from minesat.solver.counting.odds import Odds
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.step import Guess
from minesat.solver.strategy.searching import DEEP, LOOKAHEAD
from minesat.solver.strategy.simple import AtRandom, Safest


class Strategy(Protocol):
    @property
    def name(self) -> str: ...

    def guess(self, knowledge: KnowledgeBase, odds: Odds, explain: bool) -> Guess:
        """Nothing is certain, and `odds` are the position's. `explain` asks for the rivals too,
        and never changes the choice."""


_BUILT_IN: tuple[Strategy, ...] = (AtRandom(), Safest(), LOOKAHEAD, DEEP)
STRATEGIES = {strategy.name: strategy for strategy in _BUILT_IN}

# A digest of the guesses made in some fixed games (tests/strategy/test_signature.py). Any change
# in play changes it, and stored runs and cluster workers are matched by it.
SIGNATURE = "547b3482"
