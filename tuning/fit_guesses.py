"""Fit the look-ahead's weights to rollouts, all at once, and write strategy/weights.json.

    python tuning/fit_guesses.py runs/rollouts-*.pickle

Within one position, the difference between two guesses' results is regressed on the difference
between their inputs. What the position as a whole is worth drops out, which is why this sees
effects too small for a model of the chance of winning to pick up. Run fit_late.py afterwards.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from minesat.solver._kernel.outlook import FEATURES
from minesat.solver.strategy.weights import FILE
from rollouts import NAMES, Batch, measure, read_blocks, table_text

# The fit is drawn towards the classic two-move score, with Hill's price on coin tosses.
PRIOR = {
    "survives": 1.0,
    "stuck_risk": -0.8,
    "stuck_second_risk": -0.2,
    "toss_member": 0.9,
    "toss_blocker": 0.9,
}
PRIOR_SPREAD = 0.003  # of each input's effect on the result
NOISE = 0.016  # the variance of one result about its position's mean
# What still means the same after a second move, and the prices that the first move keeps.
ONWARD = [n for n in NAMES if n.startswith("toss") or n in FEATURES[: FEATURES.index("chance")]]


class Inputs:
    """The range that inputs are held to."""

    def __init__(self, batches: list[Batch]) -> None:
        sample = np.vstack([batch.inputs for batch in batches[:: len(batches) // 8 + 1]]).astype(
            "f"
        )
        self.low, self.high = np.quantile(sample, [1e-4, 1 - 1e-4], axis=0).astype("f")

    def held(self, batch: Batch) -> np.ndarray:
        return np.clip(batch.inputs.astype("f"), self.low, self.high)


def fit_linear(batches: list[Batch], inputs: Inputs) -> tuple[np.ndarray, np.ndarray]:
    """Ridge regression, on all the inputs and on ONWARD alone."""
    gram, moment = 0.0, 0.0
    for batch in batches:
        terms = batch.centred(batch.expected(inputs.held(batch))).astype(float)
        gram, moment = gram + terms.T @ terms, moment + terms.T @ batch.results
    guesses = sum(len(batch.results) for batch in batches)
    prior = np.array([PRIOR.get(name, 0.0) for name in NAMES])
    stiffness = NOISE * np.diag(gram) / guesses / PRIOR_SPREAD**2 + 1e-9
    barred = np.array([0 if name in ONWARD else 1e12 for name in NAMES])
    return tuple(
        np.linalg.solve(gram + np.diag(ridge), moment + ridge * prior)
        for ridge in (stiffness, stiffness + barred)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+")
    parser.add_argument("--out", type=Path, default=FILE)
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        batches = list(pool.map(measure, read_blocks(options.files)))
    print(f"{sum(len(batch.results) for batch in batches):,} guesses")
    inputs = Inputs(batches)
    linear, onward = fit_linear(batches, inputs)
    columns = np.column_stack([inputs.low, inputs.high, linear, onward.round(7), 0 * linear])
    keys = "low", "high", "linear", "onward", "late"
    rows = (dict(zip(keys, row, strict=True)) for row in columns)
    options.out.write_text(table_text(dict(zip(NAMES, rows, strict=True))))


if __name__ == "__main__":
    main()
