"""Fit the look-ahead's weights to rollouts, all at once, and write strategy/weights.py.

    python tuning/fit_guesses.py runs/rollouts-*.pickle

Within one position, the difference between two guesses' results is regressed on the difference
between their features. What the position as a whole is worth drops out, which is why this sees
effects too small for a model of the chance of winning to pick up.
"""

import pickle
import sys
import zlib
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

import numpy as np
from common import SOURCE

from minesat._kernel import FEATURES
from minesat.arena.luck import weighed_grid
from minesat.strategy.lookahead import LEAST_TOSS, LOOK_WORK, RARE_OUTCOMES
from minesat.strategy.scoring import TRAITS, Candidate, context

NAMES = FEATURES + TRAITS
# The fit is drawn towards the classic two-move score, with Hill's price on coin tosses.
PRIOR = {
    "survives": 1.0,
    "stuck_risk": -0.8,
    "stuck_second_risk": -0.2,
    "toss_member": 0.9,
    "toss_blocker": 0.9,
}
PRIOR_SPREAD = (0.004, 0.0015, 0.0015)  # of each term's effect on the score: constant, late, danger
NOISE = 0.016  # the variance of one result about its position's mean


def read_blocks(paths: list[str]) -> Iterator[bytes]:
    for path in paths:
        with open(path, "rb") as file:
            try:
                while True:
                    yield pickle.load(file)
            except (EOFError, pickle.UnpicklingError):
                continue


def measure(block: bytes) -> np.ndarray:
    """A row a guess: position number, result, the position's worth, context, features."""
    rows = []
    for number, (position, worth, results) in enumerate(pickle.loads(zlib.decompress(block))):
        grid = weighed_grid(position)
        grid.find_toss(LEAST_TOSS, LOOK_WORK)
        grid.begin_look([0.0] * len(FEATURES), 1, RARE_OUTCOMES)
        least_risk = grid.risk(grid.safest())
        shared = [worth / (1 - least_risk), *context(grid, least_risk)]
        for candidate in map(Candidate._make, grid.candidates(0.11, 1.0)):
            if candidate.place in results and (features := grid.features(candidate.place)):
                traits = [(1 - candidate.risk) * trait for trait in candidate.traits(least_risk)]
                rows.append([number, results[candidate.place], *shared, *features, *traits])
    return np.array(rows, dtype=np.float32)


def centred(block: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Terms and results, each less its mean over the guesses of the same position."""
    block = block.astype(float)
    terms = (block[:, 3:6, None] * block[:, None, 6:]).reshape(len(block), -1) * block[:, 2:3]
    table = np.column_stack([terms, block[:, 1]])
    _, starts, sizes = np.unique(block[:, 0], return_index=True, return_counts=True)
    table -= np.repeat(np.add.reduceat(table, starts) / sizes[:, None], sizes, axis=0)
    return table[:, :-1], table[:, -1]


def fit(blocks: list[np.ndarray]) -> np.ndarray:
    gram, moment = 0.0, 0.0
    for terms, results in map(centred, blocks):
        gram, moment = gram + terms.T @ terms, moment + terms.T @ results
    prior = np.zeros((3, len(NAMES)))
    prior[0] = [PRIOR.get(name, 0.0) for name in NAMES]
    effect = np.sqrt(np.diag(gram) / sum(map(len, blocks))) + 1e-9
    stiffness = np.diag(NOISE * (effect / np.repeat(PRIOR_SPREAD, len(NAMES))) ** 2)
    weights = np.linalg.solve(gram + stiffness, moment + stiffness @ prior.ravel())
    return weights.reshape(3, -1) / weights[0]


def write(weights: np.ndarray) -> None:
    lines = [
        f'    "{name}": ({", ".join(f"{weight:.5f}" for weight in column)}),\n'
        for name, column in zip(NAMES, weights.T, strict=True)
    ]
    (SOURCE / "strategy" / "weights.py").write_text(
        '"""Written by tuning/fit_guesses.py. Each weight: constant, lateness, danger."""\n\n'
        "WEIGHTS: dict[str, tuple[float, ...]] = {\n" + "".join(lines) + "}\n"
    )


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        measured = list(pool.map(measure, read_blocks(sys.argv[1:])))
    print(f"{sum(map(len, measured)):,} guesses")
    write(fit(measured))
