"""Fit what following close calls a move further is worth: Searching.follow_weights.

    python tuning/fit_follow.py runs/rollouts-1.pickle

Fit the main weights first: this regresses what their score gets wrong.
"""

import sys
from concurrent.futures import ProcessPoolExecutor

import numpy as np

from minesat.solver.strategy.searching import DEEP, OPENING_CELLS
from rollouts import looking_at, read_blocks, records_of


def measure(block: bytes) -> np.ndarray:
    """A row a guess, less its position's mean: the two gains, then the score's error."""
    rows = [np.empty((0, 3))]
    for position, expected, results in records_of(block):
        if position.size - len(position.hidden()) < OPENING_CELLS:
            continue
        look, worth = looking_at(position, expected)
        judged = {i: seen for i in results if (seen := look.judge(i, DEEP.follow_moves))}
        floor = max((seen.score for seen in judged.values()), default=0) - DEEP.close_call
        close = [
            [seen.gain_when_stuck, seen.gain_when_free, results[i] / worth - seen.score]
            for i, seen in judged.items()
            if seen.score > floor
        ]
        if len(close) > 1:
            rows.append(worth * (close - np.mean(close, axis=0)))
    return np.vstack(rows)


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        table = np.vstack(list(pool.map(measure, read_blocks(sys.argv[1:]))))
    print("follow_weights =", np.linalg.lstsq(table[:, :-1], table[:, -1])[0].round(3).tolist())
