"""Which cell to guess. Every strategy is a pure function of the position."""

from collections.abc import Callable

from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.step import Guess, Odds
from minesat.solver.strategy.lookahead import DEEP, LOOKAHEAD
from minesat.solver.strategy.simple import at_random, safest

# The last argument asks for evidence, which never changes the choice.
Strategy = Callable[[KnowledgeBase, Odds, bool], Guess]

STRATEGIES: dict[str, Strategy] = {
    "random": at_random,
    "safest": safest,
    "lookahead": LOOKAHEAD,
    "deep": DEEP,
}

# A digest of the guesses made in some fixed games (tests/strategy/test_signature.py). Any change
# in play changes it, and stored runs and cluster workers are matched by it.
SIGNATURE = "0bdef34e"
