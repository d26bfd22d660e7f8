"""Fit the look-ahead's weights to rollouts, all at once, and write strategy/weights.json.

    python tuning/fit_guesses.py runs/rollouts-*.pickle

Within one position, the difference between two guesses' results is regressed on the difference
between their inputs. What the position as a whole is worth drops out, which is why this sees
effects too small for a model of the chance of winning to pick up. The linear part is fitted
first, and the hidden layer to what it gets wrong. Run fit_late.py afterwards.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

from minesat.solver._kernel.outlook import FEATURES
from minesat.solver._kernel.score import HIDDEN_UNITS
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
EPOCHS, RATE, DECAY, OUTPUT_SCALE = 12, 0.008, 0.05, 0.01


class Inputs:
    """The range that inputs are held to, and their usual size."""

    def __init__(self, batches: list[Batch]) -> None:
        sample = np.vstack([batch.inputs for batch in batches[:: len(batches) // 8 + 1]]).astype(
            "f"
        )
        self.low, self.high = np.quantile(sample, [1e-4, 1 - 1e-4], axis=0).astype("f")
        self.mean, self.spread = sample.mean(0, dtype=float), sample.std(0, dtype=float)
        self.spread[self.spread < 1e-6] = 1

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


def fit_hidden(
    batches: list[Batch], inputs: Inputs, linear: np.ndarray, epochs: int = EPOCHS
) -> list[np.ndarray]:
    """AdamW on standardised inputs. Returns hidden, bias and output, for raw ones."""
    chance = np.random.default_rng(1)
    hidden = chance.uniform(-1, 1, (len(NAMES), HIDDEN_UNITS)) / np.sqrt(len(NAMES))
    bias, output = chance.uniform(-0.1, 0.1, HIDDEN_UNITS), np.zeros(HIDDEN_UNITS)
    weights = hidden, bias, output = [part.astype("f") for part in (hidden, bias, output)]
    speeds, powers = ([np.zeros_like(part) for part in weights] for _ in range(2))
    mean, scale = inputs.mean.astype("f"), (1 / inputs.spread).astype("f")
    errors = [
        b.centred(b.results - b.expected(inputs.held(b) @ linear.astype("f"))) for b in batches
    ]
    order = np.concatenate([chance.permutation(len(batches)) for _ in range(epochs)])
    for step, number in enumerate(order, 1):
        batch = batches[number]
        standard = inputs.held(batch)
        standard -= mean
        standard *= scale
        units = np.maximum(standard @ hidden + bias, 0)
        miss = batch.centred(batch.expected(units @ output)) - errors[number] / OUTPUT_SCALE
        pull = np.repeat(miss, np.diff(batch.guess_starts, append=len(units))) * batch.masses
        through = (units > 0) * pull[:, None]
        slopes = (standard.T @ through * output, through.sum(0) * output, pull @ units)
        rate = RATE * min(10 * step / len(order), 0.5 + 0.5 * np.cos(np.pi * step / len(order)))
        for part, slope, speed, power in zip(weights, slopes, speeds, powers, strict=True):
            speed += 0.1 * (slope - speed)
            power += 0.001 * (slope**2 - power)
            part -= rate * (speed / (np.sqrt(power / (1 - 0.999**step)) + 1e-6) + DECAY * part)
    return [hidden * scale[:, None], bias - (mean * scale) @ hidden, output * OUTPUT_SCALE]


def table_of(
    inputs: Inputs, linear: np.ndarray, onward: np.ndarray, layer: list[np.ndarray]
) -> dict[str, Any]:
    hidden, bias, output = layer
    columns = np.column_stack([inputs.low, inputs.high, linear, onward.round(7), 0 * linear])
    keys = "low", "high", "linear", "onward", "late"
    return {
        name: dict(zip(keys, row, strict=True)) | {"hidden": units}
        for name, row, units in zip(NAMES, columns, hidden, strict=True)
    } | {"bias": bias, "output": output}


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
    table = table_of(inputs, linear, onward, fit_hidden(batches, inputs, linear))
    options.out.write_text(table_text(table))


if __name__ == "__main__":
    main()
