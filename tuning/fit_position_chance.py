"""Fit the network that gives the chance of winning between guesses, and write position_chance.json.

Games are kept in a folder as they are played, so a run that is stopped goes on where it was.
"""

import argparse
import json
import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np

from fit_worth import SIZES
from minesat import Agent
from minesat.board import SAFE, Rules
from minesat.game import Game, Setup, child_seed
from minesat.players import play
from minesat.runs.luck_adjustment import adjusted_result, less_luck_of_guesses
from minesat.solver.position_chance import FILE, before_first_click, measures_of

RUN_SEED, BLOCK = 102, 1_000
STEPS_KEPT = 48  # divided by the cells, this is the chance that a step is kept
UNITS, EPOCHS, BATCH = (24, 12, 1), 40, 512
MORE_LEVELS = [(30, 16, 99)] * 6
BOARDS = [Rules(*size, rule) for size in SIZES + MORE_LEVELS for rule in ("classic", "modern")]
MIXED_GAMES = 120_000  # those after them are on Expert, where the errors are largest


def collect(folder: Path, start: int) -> np.ndarray:
    """Rows of a position's measures, and how the game went on with its luck out."""
    file, rows = folder / f"{start}.npy", []
    for number in () if file.exists() else range(start, start + BLOCK):
        boards = BOARDS if number < MIXED_GAMES else BOARDS[-2:]
        rows += rows_of(Setup(boards[number % len(boards)], child_seed(RUN_SEED, number)))
    if rows:
        np.save(file, np.array(rows, np.float32))
    return np.load(file)


def rows_of(setup: Setup) -> list[list[float]]:
    game, guesses, proved = Game.of(setup), [], []
    for step in play(game, Agent(), explain=True):
        if step.proof:
            proved.append((step.proof.position, len(guesses)))
        guesses += [step.guess] if step.guess else []
    onward = [less_luck_of_guesses(game, guesses[n:], True) for n in range(len(guesses) + 1)]
    # Chosen by chance alone: to take a fixed number of each game would favour the short, lost ones.
    share, dice = min(STEPS_KEPT / setup.rules.size, 1), random.Random(setup.seed)
    cases = [(position, onward[made]) for position, made in proved if dice.random() < share]
    cases.append(
        (before_first_click(setup.rules, setup.first_click), adjusted_result(game, guesses))
    )
    for made, guess in enumerate(guesses):  # a chord is judged with its cells taken to be safe
        if guess.cell != game.exploded:
            cases.append((guess.odds.position.changed({guess.cell: SAFE}), onward[made + 1]))
    return [[*found, result] for position, result in cases if (found := measures_of(position))]


def fitted(inputs: np.ndarray, results: np.ndarray) -> list[np.ndarray]:
    """By Adam, on the cross-entropy. A layer's last row is its biases."""
    dice, sizes = np.random.default_rng(RUN_SEED), (inputs.shape[1], *UNITS)
    layers = [dice.normal(0, wide**-0.5, (wide + 1, next_)) for wide, next_ in pairwise(sizes)]
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    steps = EPOCHS * len(inputs) // BATCH
    for step in range(steps):
        chosen = dice.integers(len(inputs), size=BATCH)
        values = [inputs[chosen]]
        for layer in layers:
            values.append(np.tanh(values[-1] @ layer[:-1] + layer[-1]))
        error = ((1 + values[-1]) / 2 - results[chosen, None]) / BATCH
        for n in reversed(range(len(layers))):
            slope = np.vstack([values[n].T @ error, error.sum(0)]) + 1e-6 * layers[n]
            error = error @ layers[n][:-1].T * (1 - values[n] ** 2)
            means[n] += 0.1 * (slope - means[n])
            squares[n] += 0.001 * (slope**2 - squares[n])
            rate = 0.003 * min(step / 1000, 1 - step / steps)
            layers[n] -= rate * means[n] / (np.sqrt(squares[n]) + 1e-8)
    return layers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=180_000)
    options = parser.parse_args()
    options.folder.mkdir(exist_ok=True)
    with ProcessPoolExecutor() as pool:
        blocks = pool.map(partial(collect, options.folder), range(0, options.games, BLOCK))
        table = np.vstack(list(blocks)).astype(float)
    inputs, results = table[:, :-1], table[:, -1]
    centre, spread = inputs.mean(0), inputs.std(0)
    first, *others = fitted((inputs - centre) / spread, results)
    weights = first[:-1] / spread[:, None]  # so that it takes the measures as they come
    first = np.vstack([weights, first[-1] - centre @ weights])
    FILE.write_text(json.dumps([layer.T.round(5).tolist() for layer in (first, *others)]) + "\n")


if __name__ == "__main__":
    main()
