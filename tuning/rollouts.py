"""Rollout records as arrays to fit on."""

import pickle
import zlib
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from minesat.solver.strategy.lookahead import LEAST_TOSS, LOOK_WORK, RARE_OUTCOMES

from minesat import Position
from minesat.arena.luck import weighed_grid
from minesat.solver._kernel import FEATURES, HIDDEN_UNITS, TRAITS, Grid

NAMES = FEATURES + TRAITS
NO_WEIGHTS = bytes(8 * (len(NAMES) * (4 + HIDDEN_UNITS) + 2 * HIDDEN_UNITS))


class Batch(NamedTuple):
    """A few thousand positions, each with a few guesses, each with a few outcomes."""

    inputs: np.ndarray  # a row an outcome
    masses: np.ndarray  # its chance, times what surviving in its position is worth
    guess_starts: np.ndarray  # each guess's first outcome
    position_starts: np.ndarray  # each position's first guess
    results: np.ndarray  # of each guess

    def expected(self, values: np.ndarray) -> np.ndarray:
        """From a column or more for each outcome to the same for each guess."""
        return np.add.reduceat((values.T * self.masses).T, self.guess_starts)

    def centred(self, values: np.ndarray) -> np.ndarray:
        """Less the mean over the guesses of the same position."""
        sizes = np.diff(self.position_starts, append=len(values))
        means = (np.add.reduceat(values, self.position_starts).T / sizes.astype("f")).T
        return values - np.repeat(means, sizes, axis=0)


def read_blocks(paths: list[str]) -> Iterator[bytes]:
    for path in paths:
        with open(path, "rb") as file:
            try:
                while True:
                    yield pickle.load(file)
            except (EOFError, pickle.UnpicklingError):
                continue


def records_of(block: bytes) -> list[tuple[Position, float, dict[int, float]]]:
    return pickle.loads(zlib.decompress(block))


def looking_at(position: Position, weights: bytes, width: int = 1) -> Grid:
    grid = weighed_grid(position)
    grid.find_toss(LEAST_TOSS, LOOK_WORK)
    grid.begin_look(weights, width, RARE_OUTCOMES)
    return grid


def measure(block: bytes) -> Batch:
    rows, worths, results, position_starts = [], [], [], []
    for position, worth, by_cell in records_of(block):
        grid = looking_at(position, NO_WEIGHTS)
        inputs = [grid.score_inputs(index) for index in by_cell]
        if all(inputs):
            position_starts.append(len(rows))
            rows += inputs
            results += by_cell.values()
            worths += [worth / (1 - grid.risk(grid.safest()))] * len(inputs)
    table = np.frombuffer(b"".join(rows)).reshape(-1, 1 + len(NAMES))
    outcomes = np.array([len(row) for row in rows]) // table[0].nbytes
    return Batch(
        table[:, 1:].astype(np.float16),  # millions of guesses must fit in memory
        (table[:, 0] * np.repeat(worths, outcomes)).astype("f"),
        np.cumsum(outcomes) - outcomes,
        np.array(position_starts),
        np.array(results, dtype="f"),
    )
