"""Taking the luck out of a game's result.

Let V be any fixed estimate of the chance of winning. The chance of each outcome of a guess is
known exactly, so V(what happened) - E[V] averages zero, and can be subtracted from the result
without moving its mean. The better V is, the more variance goes with it.
"""

import math
from collections.abc import Iterable
from functools import cache
from operator import mul

from minesat.arena.luck_weights import WEIGHTS
from minesat.board import HIDDEN, Position, Rules
from minesat.game import Game
from minesat.solver._kernel import FEATURES, Grid
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.step import Guess

_INFORMATION = FEATURES.index("information")  # tells of the move, not of the position after it


def describe(log_layouts: float, undecided: int, left: int, features: list[float]) -> list[float]:
    """The terms of V, which is logistic in them."""
    density, doubt = left / max(undecided, 1), max(log_layouts, 0.0) / 100
    root, early = math.sqrt(doubt), math.log1p(100 * doubt)
    late = 1 / (1 + 10 * doubt)
    features[_INFORMATION] = 0.0
    return [
        *features,
        *(doubt, root, early, late, math.log1p(undecided), density, density * doubt),
        *(density * density * doubt, density * root, density * early),
        *(late * feature for feature in features),
    ]


def outcomes(grid: Grid, index: int) -> dict[int, tuple[float, float]] | None:
    """For each number that the cell could show: its chance, and V once it is shown."""
    found = grid.outcomes(index)
    if found is None:
        return None
    values = {}
    for number, chance, log_layouts, undecided, left, features in found:
        log_odds = sum(map(mul, WEIGHTS, describe(log_layouts, undecided, left, features)))
        values[number] = chance, 0.5 + 0.5 * math.tanh(log_odds / 2)
    return values


def weighed_grid(position: Position) -> Grid | None:
    grid = KnowledgeBase.of(position).grid
    grid.propagate()
    return grid if grid.weigh() else None


def luck_of(values: dict[int, tuple[float, float]], shown: str, given: float = 1.0) -> float:
    happened = values[int(shown)][1] if shown != "*" else 0.0
    return happened - sum(chance * value for chance, value in values.values()) / given


@cache
def _first_outcomes(rules: Rules, index: int) -> dict[int, tuple[float, float]] | None:
    grid = weighed_grid(Position(rules.width, rules.height, HIDDEN * rules.size, rules.mines))
    return outcomes(grid, index) if grid and rules.rule == "classic" and rules.mines else None


def adjusted_result(
    game: Game, rules: Rules, guesses: Iterable[Guess], trust_search: bool = True
) -> float:
    """A finished game's result, less its luck. The layout must have been dealt uniformly.

    `trust_search` says that the agent has the budget to follow an endgame search to its end.
    """
    assert game.layout.first is not None
    solution, first = game.field.symbols(True), rules.index(game.layout.first)
    luck = 0.0
    if values := _first_outcomes(rules, first):
        luck += luck_of(values, solution[first], given=1 - rules.mines / rules.size)
    for guess in guesses:
        if guess.win is not None and trust_search:
            return guess.win - luck
        index = rules.index(guess.cell)
        grid = weighed_grid(guess.odds.position) if guess.odds.exact and guess.risk < 1 else None
        if grid and (values := outcomes(grid, index)):
            luck += luck_of(values, solution[index])
    return game.won - luck
