"""The luck adjustment: a control variate that lowers the variance of a win rate.

Let V be any fixed estimate of the chance of winning. The chance of each outcome of a guess is
known exactly, so V(what happened) - E[V] averages zero, and can be subtracted from the result
without moving its mean. The better V is, the more variance goes with it.
"""

from collections.abc import Iterable
from functools import lru_cache

from minesat.board import MINE, Position
from minesat.game import Game
from minesat.solver.step import Guess
from minesat.solver.strategy.searching import RECURRING_SIZE
from minesat.solver.strategy.worth import Outcomes, expected, kernel_count, valued_outcomes


def luck_of(outcomes: Outcomes, shown: str, given: float = 1.0) -> float:
    if not outcomes:
        return 0.0
    return (outcomes[int(shown)][1] if shown != MINE else 0.0) - expected(outcomes) / given


def outcomes_at(position: Position, index: int) -> Outcomes:
    count = kernel_count(position)
    return valued_outcomes(count, index) if count else {}


_remembered_outcomes = lru_cache(maxsize=4096)(outcomes_at)  # openings recur


def adjusted_result(game: Game, guesses: Iterable[Guess], trust_search: bool = True) -> float:
    """A finished game's result, less its luck. The layout must have been dealt uniformly.

    `trust_search` says that the agent has the budget to follow an endgame search to its end.
    """
    assert game.layout and game.layout.first
    rules, luck = game.setup.rules, 0.0
    if rules.rule == "classic" and rules.mines:
        first = rules.index(game.layout.first)
        outcomes = _remembered_outcomes(Position.blank(rules, rules.mines), first)
        luck = luck_of(outcomes, game.layout.numbers[first], given=1 - rules.mines / rules.size)
    return less_luck_of_guesses(game, guesses, trust_search) - luck


def less_luck_of_guesses(game: Game, guesses: Iterable[Guess], trust_search: bool) -> float:
    assert game.layout
    luck = 0.0
    outcomes_of = _remembered_outcomes if game.layout.size <= RECURRING_SIZE else outcomes_at
    for guess in guesses:
        if guess.win is not None and trust_search:
            return guess.win - luck
        if guess.odds.exact and 0 < guess.risk < 1:
            index = game.layout.index(guess.cell)
            luck += luck_of(outcomes_of(guess.odds.position, index), game.layout.numbers[index])
    return game.won - luck
