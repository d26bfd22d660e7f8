"""Fit V, the estimated chance of winning, and write strategy/worth.json."""

import argparse
import json
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from minesat import Agent
from minesat.board import Rules
from minesat.game import Game, Setup, child_seed
from minesat.players import play
from minesat.runs.luck_adjustment import less_luck_of_guesses
from minesat.solver._kernel.worth import TERMS, terms_after
from minesat.solver.strategy.worth import FILE, kernel_count

RUN_SEED, BLOCK = 101, 2_000
# The levels, and boards on every side of them. Those with few guesses come oftener.
SIZES = [
    *[(30, 16, 99)] * 4 + [(16, 16, 40)] * 10 + [(9, 9, 10)] * 16,
    *[(8, 8, 10), (8, 8, 14), (10, 10, 21), (12, 12, 16), (18, 14, 40), (16, 16, 56)],
    *[(24, 20, 80), (30, 30, 110), (30, 30, 160), (30, 24, 160), (30, 8, 45), (24, 16, 88)],
]
BOARDS = [Rules(*size, rule) for size in SIZES for rule in ("classic", "modern", "modern")]


def collect(numbers: range) -> np.ndarray:
    """A row for each guess that was survived: the position after it, and how the game went on.

    That result has its luck taken out by the V in use, which can only lessen the noise.
    """
    rows = [np.empty((0, len(TERMS) + 1))]
    for number in numbers:
        game = Game.of(Setup(BOARDS[number % len(BOARDS)], child_seed(RUN_SEED, number)))
        guesses = [step.guess for step in play(game, Agent()) if step.guess]
        for later, guess in enumerate(guesses, 1):
            index = game.layout.index(guess.cell)
            shown = game.layout.numbers[index]
            if guess.win is not None or not shown.isdigit() or not guess.odds.exact:
                break
            if terms := terms_after(kernel_count(guess.odds.position), index, int(shown)):
                result = less_luck_of_guesses(game, guesses[later:], True)
                rows.append(np.append(np.frombuffer(terms), result))
    return np.vstack(rows)


def logistic_regression(rows: np.ndarray, results: np.ndarray) -> np.ndarray:
    weights, ridge = np.zeros(rows.shape[1]), 0.05
    for _ in range(12):
        chance = 1 / (1 + np.exp(-rows @ weights))
        curvature = (rows.T * chance * (1 - chance)) @ rows + ridge * np.eye(len(weights))
        weights += np.linalg.solve(curvature, rows.T @ (results - chance) - ridge * weights)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500_000)
    parser.add_argument("--out", type=Path, default=FILE)
    options = parser.parse_args()
    games = range(options.games)
    with ProcessPoolExecutor() as pool:
        table = np.vstack(list(pool.map(collect, [games[n : n + BLOCK] for n in games[::BLOCK]])))
    weights = logistic_regression(table[:, :-1], table[:, -1])
    by_name = dict(zip(TERMS, weights.round(5).tolist(), strict=True))
    options.out.write_text(json.dumps(by_name, indent=0) + "\n")


if __name__ == "__main__":
    main()
