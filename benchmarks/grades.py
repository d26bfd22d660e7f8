"""How long a board of each difficulty takes to make, and a click in a fair game to judge."""

import time
from itertools import product
from statistics import median

from common import row, table
from minesat import Agent, Game, generate
from minesat.board import LEVELS
from minesat.game import DIFFICULTIES

SEEDS = range(6000, 6100)


def making() -> None:
    table("Seconds, median and most", *DIFFICULTIES)
    for level, rule in product(LEVELS, ("modern", "classic")):
        figures = []
        for difficulty in DIFFICULTIES:
            times = []
            for seed in SEEDS:
                started = time.process_time()
                generate(level, difficulty=difficulty, seed=seed, rule=rule)
                times.append(time.process_time() - started)
            figures.append(f"{median(times):.3f} and {max(times):.2f}")
        row(f"{level.title()}, {rule}", *figures)


def clicking() -> None:
    """Each game is played by the safest cell, so that it meets forced guesses."""
    table("A fair game", "Guesses", "Slowest click, ms")
    for side, games in ((16, 100), (100, 3)):
        slowest, guesses = 0.0, 0
        for seed in SEEDS[:games]:
            width = max(side, 30)
            game = Game(width=width, height=side, mines=width * side // 5, seed=seed, fair=True)
            while not game.over:
                move = Agent(strategy="safest").decide(game.position)
                started = time.process_time()
                game.open(*move.open)
                slowest = max(slowest, time.process_time() - started)
                guesses += not move.certain
        row(f"{width}x{side}, 20% mines", guesses, 1000 * slowest)


if __name__ == "__main__":
    making()
    clicking()
