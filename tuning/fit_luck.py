"""Fit the value function of the luck adjustment, and write arena/luck_weights.py."""

import numpy as np

from common import SOURCE, training_game
from minesat import Agent
from minesat.arena.luck import describe, weighed_grid
from minesat.game import Game, Layout
from minesat.play import play

RUN_SEED = 101
GAMES = 60_000


def collect() -> tuple[np.ndarray, np.ndarray]:
    """The position after each guess that was survived, and how the game went on to end."""
    rows, results = [], []
    for number in range(GAMES):
        rules, seed = training_game(RUN_SEED, number)
        game = Game(Layout.deal(rules, seed))
        guesses = [step.guess for step in play(game, Agent(), rules.first_click) if step.guess]
        result = next((guess.win for guess in guesses if guess.win is not None), game.won)
        solution = game.field.symbols(True)
        for guess in guesses:
            if guess.win is not None:
                break
            index = rules.index(guess.cell)
            for shown, _, *after in weighed_grid(guess.odds.position).outcomes(index) or []:
                if str(shown) == solution[index]:
                    rows.append(describe(*after))
                    results.append(result)
    return np.array(rows), np.array(results, dtype=float)


def logistic_regression(rows: np.ndarray, results: np.ndarray) -> np.ndarray:
    weights, ridge = np.zeros(rows.shape[1]), 0.1
    for _ in range(25):
        chance = 1 / (1 + np.exp(-rows @ weights))
        curvature = (rows.T * chance * (1 - chance)) @ rows + ridge * np.eye(len(weights))
        weights += np.linalg.solve(curvature, rows.T @ (results - chance) - ridge * weights)
    return weights


if __name__ == "__main__":
    values = [f"{weight:.4f}," for weight in logistic_regression(*collect())]
    lines = ["    " + " ".join(values[i : i + 9]) for i in range(0, len(values), 9)]
    (SOURCE / "arena" / "luck_weights.py").write_text(
        '"""Written by tuning/fit_luck.py."""\n\nWEIGHTS = (\n'
        + "\n".join(lines)
        + "\n)  # fmt: skip\n"
    )
