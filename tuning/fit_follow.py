"""Fit what following close calls a move further is worth: LookAhead.follow_weights.

    python tuning/fit_follow.py runs/rollouts-1.pickle

Fit the main weights first: this regresses what their score gets wrong.
"""

import sys
from concurrent.futures import ProcessPoolExecutor

import numpy as np

from minesat.solver.strategy.lookahead import DEEP, OPENING_CELLS
from rollouts import looking_at, read_blocks, records_of


def measure(block: bytes) -> np.ndarray:
    """A row a guess, less its position's mean: the two gains, then the score's error."""
    rows = []
    for position, worth, results in records_of(block):
        grid = looking_at(position, DEEP.weights(), DEEP.follow_width)
        worth /= 1 - grid.risk(grid.safest())
        if grid.decided < OPENING_CELLS:
            continue
        verdicts = {i: verdict for i in results if (verdict := grid.score(i, DEEP.follow_moves))}
        floor = max((verdict[0] for verdict in verdicts.values()), default=0) - DEEP.close_call
        close = [[*v[3:], results[i] / worth - v[0]] for i, v in verdicts.items() if v[0] > floor]
        if len(close) > 1:
            rows.append(worth * (close - np.mean(close, axis=0)))
    return np.vstack(rows)


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        table = np.vstack(list(pool.map(measure, read_blocks(sys.argv[1:]))))
    print("follow_weights =", np.linalg.lstsq(table[:, :-1], table[:, -1])[0].round(3).tolist())
