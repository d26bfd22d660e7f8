"""A million games over mixed sizes, densities, rules and strategies.

python benchmarks/soak.py [GAMES [FIRST_SEED]]

It stops at a crash or a loss on a certain move, and at the end sets stated risks against losses.
"""

import math
import random
import sys
import time
from concurrent.futures import ProcessPoolExecutor

from common import row, table
from minesat import Agent
from minesat.board import Rules
from minesat.game import Game, Setup
from minesat.players import play

BATCH = 2_000
SHARES = {"safest": 65, "lookahead": 24, "random": 10, "deep": 1}
AGENTS = [Agent(strategy=name) for name, share in SHARES.items() for _ in range(share)]


def random_rules(chance: random.Random) -> Rules:
    longest = chance.choices((8, 16, 30, 80, 255), (350, 400, 240, 9.8, 0.2))[0]
    width, height = chance.randint(1, longest), chance.randint(1, longest)
    density = chance.uniform(0.05, 0.3) if chance.random() < 0.9 else chance.random()
    mines = int(density * width * height)
    modern = mines <= width * height - 9 and chance.random() < 0.5
    return Rules(width, height, mines, "modern" if modern else "classic")


def play_batch(start: int) -> tuple[list[tuple[float, bool]], tuple[float, int]]:
    guesses, slowest = [], (0.0, start)
    for seed in range(start, start + BATCH):
        chance, started = random.Random(seed), time.process_time()
        rules = random_rules(chance)
        game = Game.of(Setup(rules, seed))
        for step in play(game, chance.choice(AGENTS)):
            if step.guess:
                guesses.append((step.guess.risk, game.exploded is not None))
        assert game.won or step.guess, f"seed {seed} lost on a certain move"
        slowest = max(slowest, (time.process_time() - started, seed))
    return guesses, slowest


def main(games: int = 1_000_000, first_seed: int = 0) -> None:
    bands, slowest = [[0, 0, 0.0, 0.0] for _ in range(5)], (0.0, 0)
    with ProcessPoolExecutor() as pool:
        for guesses, slow in pool.map(play_batch, range(first_seed, first_seed + games, BATCH)):
            slowest = max(slowest, slow)
            for risk, lost in guesses:
                band = bands[min(int(10 * risk + 1e-9), 4)]
                band[:] = band[0] + 1, band[1] + lost, band[2] + risk, band[3] + risk * (1 - risk)
    table("Stated risk", "Guesses", "Losses", "Expected", "Standard deviations apart")
    for tenth, (count, lost, expected, variance) in enumerate(bands):
        name = f"{10 * tenth} to {10 * tenth + 10 if tenth < 4 else 100}%"
        row(
            name,
            f"{count:,}",
            f"{lost:,}",
            f"{expected:,.0f}",
            f"{(lost - expected) / math.sqrt(variance):+.1f}",
        )
    print(f"\n{games:,} games; the slowest, seed {slowest[1]}, took {slowest[0]:.1f} s.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
