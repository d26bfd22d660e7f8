import random
from itertools import accumulate, combinations
from statistics import fmean, pvariance

import pytest

from minesat import Agent
from minesat.board import Rules
from minesat.game import Game, Layout, Setup
from minesat.players import play
from minesat.runs.luck_adjustment import adjusted_result
from minesat.runs.statistics import TIGHTEST_AT, Mean, Quantiles, anytime_rate, wilson


@pytest.mark.parametrize("strategy", ["random", "safest", "lookahead"])
@pytest.mark.parametrize(
    "rules", [Rules(4, 4, 3), Rules(5, 4, 4), Rules(5, 4, 4, "modern")], ids=repr
)
def test_the_luck_adjustment_is_exactly_unbiased_over_every_layout(rules, strategy):
    free = [index for index in range(rules.size) if index not in rules.kept_clear((0, 0))]
    plain, adjusted = [], []
    for mines in combinations(free, rules.mines):
        game = Game.of(Setup(rules, 0, (0, 0), layout=Layout.of_mines(rules, mines)))
        guesses = [step.guess for step in play(game, Agent(strategy=strategy)) if step.guess]
        plain.append(game.won)
        adjusted.append(adjusted_result(game, guesses))
    assert fmean(adjusted) == pytest.approx(fmean(plain), abs=1e-9)
    assert pvariance(adjusted) < pvariance(map(float, plain))


def test_wilson():
    assert wilson(411, 1000) == pytest.approx((0.3809, 0.4418), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_the_sequential_interval_seldom_errs_however_often_it_is_looked_at():
    chance, errors = random.Random(1), 0
    for _ in range(100):
        mean, erred = Mean(), False
        for _ in range(60):
            for difference in chance.choices((-1, 0, 1), (1, 8, 1), k=100):
                mean.add(difference)
            low, high = mean.anytime_interval()
            erred |= not low < 0 < high
        errors += erred
    assert errors <= 5


def test_quantiles_are_within_a_percent():
    quantiles = Quantiles()
    for value in range(1, 1001):
        quantiles.add(value)
    assert (quantiles.at(0.5), quantiles.at(0.99)) == pytest.approx((500, 990), rel=0.01)


def test_a_rate_keeps_its_interval_wherever_the_run_stops():
    chance, errors = random.Random(2), 0
    for _ in range(100):
        wins = accumulate(chance.random() < 0.1 for _ in range(400))
        ends = [anytime_rate(k, n) for n, k in enumerate(wins, 1) if n % 20 == 0]
        errors += not all(low < 0.1 < high for low, high in ends)
    assert errors <= 5 and anytime_rate(0, 0) == (0, 1)
    assert anytime_rate(0, 100) == pytest.approx((0, 1 - (0.05 / 101) ** 0.01))


@pytest.mark.parametrize(
    ("games", "sized_for"), [(100, 100), (100, TIGHTEST_AT), (200_000, TIGHTEST_AT)]
)
def test_the_sequential_interval_is_under_twice_the_fixed_one(games, sized_for):
    mean = Mean()
    for number in range(games):
        mean.add(number % 3 - 1)
    assert 1 < mean.interval(tightest_at=sized_for)[1] / mean.interval()[1] < 2
