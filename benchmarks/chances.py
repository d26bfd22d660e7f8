"""Whether the chance of winning is true: what it said, against how the games ended.

python benchmarks/chances.py [steps] [levels] [others]

`steps` checks the chance of any step, by the stage of the game. The other two check the guesses'.
"""

import random
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import product

import numpy as np

from common import row, table
from minesat import Agent, Position
from minesat.board import FIRST_CLICK_RULES, LEVELS, Rules
from minesat.game import Game, Setup, child_seed
from minesat.players import play
from minesat.runs.luck_adjustment import adjusted_result, less_luck_of_guesses
from minesat.solver.chances import chance_of_own
from minesat.solver.position_chance import is_calibrated
from minesat.solver.strategy.worth import kernel_count

SEED, STEPS_SEED, BLOCK = 3001, 3002, 2_000
STAGES = 5  # of a game, by the share of the safe cells that is open; the first click is one more
ENOUGH = 2_000  # guesses, for a tenth to count: chance alone then moves it by about a point
OTHERS = [
    *[(10, 8, 10), (14, 14, 30), (20, 12, 50), (24, 20, 99), (20, 20, 45), (25, 25, 125)],
    *[(6, 6, 7), (40, 4, 25), (16, 16, 66), (30, 16, 120), (20, 20, 28), (50, 50, 450)],
]


def tallies(rules: Rules, numbers: range) -> np.ndarray:
    """For each tenth: the estimated guesses in it, their chances, and their wins."""
    sums = np.zeros((10, 3))
    for number in numbers:
        game = Game.of(Setup(rules, child_seed(SEED, number)))
        guesses = [step.guess for step in play(game, Agent()) if step.guess]
        for guess in guesses:
            count = kernel_count(guess.odds.position) if guess.win is None else None
            if count and (chance := chance_of_own(guess, count)) is not None:
                sums[min(int(10 * chance), 9)] += 1, chance, game.won
    return sums


def report(boards: list[Rules], games: int) -> None:
    table("Board", "Games", "Estimates", "Tenths", "Worst tenth, points", "Given")
    blocks = [range(games)[start : start + BLOCK] for start in range(0, games, BLOCK)]
    with ProcessPoolExecutor() as pool:
        for rules in boards:
            sums = sum(pool.map(tallies, [rules] * len(blocks), blocks))
            errors = [100 * (said - won) / cases for cases, said, won in sums if cases >= ENOUGH]
            worst = f"{max(errors, key=abs):+.1f}" if errors else ""
            given = "yes" if is_calibrated(Position.blank(rules, rules.mines)) else "no"
            cases = f"{int(sums[:, 0].sum()):,}"
            row(f"{rules}, {rules.rule}", f"{games:,}", cases, len(errors), worst, given)


def step_tallies(rules: Rules, numbers: range) -> np.ndarray:
    """By stage and tenth: steps, their chances, their wins, and those wins with the luck taken out.

    The steps of one game rise and fall together, so only a few are taken: about one in each stage.
    """
    sums, safe = np.zeros((1 + STAGES, 10, 4)), rules.size - rules.mines
    for number in numbers:
        game = Game.of(Setup(rules, child_seed(STEPS_SEED, number)))
        dice, guesses, taken, left = random.Random(number), [], [], safe
        for step in play(game, Agent(), explain=True):
            if step.rung == "start" or dice.random() < 2 * STAGES / rules.size:
                stage = 0 if step.rung == "start" else 1 + STAGES * (safe - left) // safe
                taken.append((stage, step.chance, len(guesses)))
            guesses += [step.guess] if step.guess else []
            left = game.safe_left
        for stage, chance, made in taken:
            luck_free = (
                less_luck_of_guesses(game, guesses[made:], True)
                if stage
                else adjusted_result(game, guesses)
            )
            sums[stage, min(int(10 * chance), 9)] += 1, chance, game.won, luck_free
    return sums


def report_steps(boards: list[Rules], games: int) -> None:
    table("Board", "Games", "Steps", "Bands", "Worst band, points", "With the luck left in")
    blocks = [range(games)[start : start + BLOCK // 4] for start in range(0, games, BLOCK // 4)]
    with ProcessPoolExecutor() as pool:
        for rules in boards:
            sums = sum(pool.map(step_tallies, [rules] * len(blocks), blocks)).reshape(-1, 4)
            steps, said, *results = sums[sums[:, 0] >= ENOUGH].T
            raw, adjusted = (f"{max(100 * (said - won) / steps, key=abs):+.1f}" for won in results)
            row(
                f"{rules}, {rules.rule}",
                f"{games:,}",
                f"{sums[:, 0].sum():,.0f}",
                len(steps),
                adjusted,
                raw,
            )


if __name__ == "__main__":
    parts = sys.argv[1:] or ["steps", "levels", "others"]
    if "steps" in parts:
        report_steps([Rules.level(*kind) for kind in product(LEVELS, FIRST_CLICK_RULES)], 15_000)
        report_steps([Rules(*size) for size in OTHERS[:6]], 4_000)
    if "levels" in parts:
        report([Rules.level(*kind) for kind in product(LEVELS, FIRST_CLICK_RULES)], 100_000)
    if "others" in parts:
        report([Rules(*size) for size in OTHERS], 10_000)
