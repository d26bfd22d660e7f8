"""The weights of a guess's score, which tuning/fit_guesses.py fits to rollouts.

The score stands in for the chance of winning, up to a factor that all the cells of a position
share. weights.json has a row for each of the kernel's features and traits.
"""

import json
from array import array
from functools import cache
from pathlib import Path
from typing import Any

from minesat.solver._kernel import FEATURES, TRAITS

FILE = Path(__file__).with_suffix(".json")


def packed(table: dict[str, Any]) -> bytes:
    """In the order of the kernel's Weights."""
    rows = [table[name] for name in FEATURES + TRAITS]
    numbers = [row[column] for column in ("low", "high", "linear", "onward") for row in rows]
    numbers += [weight for row in rows for weight in row["hidden"]]
    return array("d", numbers + table["bias"] + table["output"]).tobytes()


@cache
def fitted() -> bytes:
    return packed(json.loads(FILE.read_text()))
