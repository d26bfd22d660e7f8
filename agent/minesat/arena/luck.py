"""Taking the luck out of a game's result.

Let V be any fixed estimate of the chance of winning. The chance of each outcome of a guess is
known exactly, so V(what happened) - E[V] averages zero, and can be subtracted from the result
without moving its mean. The better V is, the more variance goes with it.
"""

import json
import math
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from minesat.board import MINE, Position, Rules
from minesat.game import Game
from minesat.solver._kernel.outlook import outcomes
from minesat.solver._kernel.results import Outcome
from minesat.solver.knowledge import Count, KnowledgeBase
from minesat.solver.step import Guess

WEIGHTS_FILE = Path(__file__).with_name("luck_weights.json")  # tuning/fit_luck.py writes it
_OF_THE_MOVE = ("information", "chance", "nothing_new")  # and not of the position after it


class Valued(NamedTuple):
    chance: float
    value: float  # V, once the number is shown


def terms_of(outcome: Outcome) -> dict[str, float]:
    """V is logistic in these."""
    density = outcome.mines_left / max(outcome.undecided, 1)
    size = max(outcome.log_layouts, 0.0) / 100
    root, early, late = math.sqrt(size), math.log1p(100 * size), 1 / (1 + 10 * size)
    features = {name: x for name, x in outcome.features.items() if name not in _OF_THE_MOVE}
    return {
        **features,
        "size": size,
        "root_size": root,
        "early": early,
        "late": late,
        "log_undecided": math.log1p(outcome.undecided),
        "density": density,
        "density*size": density * size,
        "density*density*size": density * density * size,
        "density*root_size": density * root,
        "density*early": density * early,
        **{f"late*{name}": late * x for name, x in features.items()},
    }


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS_FILE.read_text())
    return weights


def valued_outcomes(count: Count, index: int) -> dict[int, Valued]:
    """By the number that the cell shows. Empty if a recount is over budget."""
    weights, values = _weights(), {}
    for outcome in outcomes(count, index) or []:
        log_odds = sum([weights[name] * term for name, term in terms_of(outcome).items()])
        values[outcome.number] = Valued(outcome.chance, 0.5 + 0.5 * math.tanh(log_odds / 2))
    return values


def count_of(position: Position) -> Count | None:
    knowledge = KnowledgeBase.of(position)
    knowledge.learn_from_single_clues()
    return knowledge.count()


def luck_of(values: dict[int, Valued], shown: str, given: float = 1.0) -> float:
    happened = values[int(shown)].value if shown != MINE else 0.0
    return happened - sum(chance * value for chance, value in values.values()) / given


@cache
def _first_outcomes(rules: Rules, index: int) -> dict[int, Valued]:
    count = count_of(Position.blank(rules, rules.mines))
    return (
        valued_outcomes(count, index) if count and rules.rule == "classic" and rules.mines else {}
    )


def adjusted_result(game: Game, guesses: Iterable[Guess], trust_search: bool = True) -> float:
    """A finished game's result, less its luck. The layout must have been dealt uniformly.

    `trust_search` says that the agent has the budget to follow an endgame search to its end.
    """
    assert game.layout and game.layout.first
    rules = game.setup.rules
    solution, first = game.layout.numbers, rules.index(game.layout.first)
    luck = 0.0
    if values := _first_outcomes(rules, first):
        luck += luck_of(values, solution[first], given=1 - rules.mines / rules.size)
    for guess in guesses:
        if guess.win is not None and trust_search:
            return guess.win - luck
        index = rules.index(guess.cell)
        count = count_of(guess.odds.position) if guess.odds.exact and guess.risk < 1 else None
        if count and (values := valued_outcomes(count, index)):
            luck += luck_of(values, solution[index])
    return game.won - luck
