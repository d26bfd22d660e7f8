"""Whether a step's chance of winning is true: what it said, against how the games ended."""

import random
from concurrent.futures import ProcessPoolExecutor
from itertools import product

import numpy as np

from common import row, table
from minesat import Agent
from minesat.board import FIRST_CLICK_RULES, Rules
from minesat.game import Game, Setup, child_seed
from minesat.players import play
from minesat.runs.luck_adjustment import adjusted_result, less_luck_of_guesses

SEED, BLOCK = 3003, 500
STAGES = 5  # of a game, by the share of the safe cells that is open
FIRST_CLICK, GUESSES = STAGES, STAGES + 1  # which are tallied as two more stages
ENOUGH = 2_000  # steps, for a band to count: luck alone then moves it by about a point
GAMES = {"beginner": 15_000, "intermediate": 20_000, "expert": 40_000}
OTHERS = [(10, 8, 10), (14, 14, 30), (20, 12, 50), (24, 20, 99), (20, 20, 45)]


def tallies(rules: Rules, numbers: range) -> np.ndarray:
    """By stage and tenth: steps, their chances, their wins, and those wins with the luck taken out.

    The steps of one game rise and fall together, so only a few are taken: about two in each stage.
    """
    sums, safe = np.zeros((STAGES + 2, 10, 4)), rules.size - rules.mines
    for number in numbers:
        game = Game.of(Setup(rules, child_seed(SEED, number)))
        dice, guesses, taken, left = random.Random(number), [], [], safe
        for step in play(game, Agent(), explain=True):
            if step.rung == "start" or step.guess:
                taken.append((GUESSES if step.guess else FIRST_CLICK, step.chance, len(guesses)))
            elif dice.random() < 2 * STAGES / rules.size:
                taken.append((STAGES * (safe - left) // safe, step.chance, len(guesses)))
            guesses += [step.guess] if step.guess else []
            left = game.safe_left
        for stage, chance, made in taken:
            luck_free = (
                adjusted_result(game, guesses)
                if stage == FIRST_CLICK
                else less_luck_of_guesses(game, guesses[made:], True)
            )
            sums[stage, min(int(10 * chance), 9)] += 1, chance, game.won, luck_free
    return sums


def report(pool: ProcessPoolExecutor, rules: Rules, games: int) -> None:
    blocks = [range(start, start + BLOCK) for start in range(0, games, BLOCK)]
    sums = sum(pool.map(tallies, [rules] * len(blocks), blocks)).reshape(-1, 4)
    steps, said, won, luck_free = sums[sums[:, 0] >= ENOUGH].T
    raw, adjusted = 100 * (said - won) / steps, 100 * (said - luck_free) / steps
    worst, margin = np.argmax(abs(raw)), 196 * np.sqrt(won * (steps - won) / steps**3)
    figures = f"{max(adjusted, key=abs):+.1f}", f"{raw[worst]:+.1f} ± {margin[worst]:.1f}"
    row(f"{rules}, {rules.rule}", f"{games:,}", len(steps), *figures)


if __name__ == "__main__":
    table("Board", "Games", "Bands", "Worst band, points", "With the luck left in")
    with ProcessPoolExecutor() as workers:
        for level, rule in product(GAMES, FIRST_CLICK_RULES):
            report(workers, Rules.level(level, rule), GAMES[level])
        for size in OTHERS:
            report(workers, Rules(*size), 4_000)
