"""Fit the value function of the luck adjustment, and write arena/luck_weights.json."""

import argparse
import json
from pathlib import Path

import numpy as np

from common import training_game
from minesat import Agent
from minesat.arena.luck import WEIGHTS_FILE, count_of, terms_of
from minesat.game import Game, Setup
from minesat.players import play
from minesat.solver._kernel.outlook import outcomes

RUN_SEED = 101


def collect(games: int) -> tuple[list[dict[str, float]], list[float]]:
    """The position after each guess that was survived, and how the game went on to end."""
    rows, results = [], []
    for number in range(games):
        game = Game.of(Setup(*training_game(RUN_SEED, number)))
        guesses = [step.guess for step in play(game, Agent()) if step.guess]
        result = next((guess.win for guess in guesses if guess.win is not None), game.won)
        numbers = game.layout.numbers
        for guess in guesses:
            if guess.win is not None:
                break
            index = game.layout.index(guess.cell)
            for outcome in outcomes(count_of(guess.odds.position), index) or []:
                if str(outcome.number) == numbers[index]:
                    rows.append(terms_of(outcome))
                    results.append(float(result))
    return rows, results


def logistic_regression(rows: np.ndarray, results: np.ndarray) -> np.ndarray:
    weights, ridge = np.zeros(rows.shape[1]), 0.1
    for _ in range(25):
        chance = 1 / (1 + np.exp(-rows @ weights))
        curvature = (rows.T * chance * (1 - chance)) @ rows + ridge * np.eye(len(weights))
        weights += np.linalg.solve(curvature, rows.T @ (results - chance) - ridge * weights)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=60_000)
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    options = parser.parse_args()
    rows, results = collect(options.games)
    weights = logistic_regression(np.array([list(row.values()) for row in rows]), np.array(results))
    by_name = dict(zip(rows[0], weights.round(4).tolist(), strict=True))
    options.out.write_text(json.dumps(by_name, indent=0) + "\n")


if __name__ == "__main__":
    main()
