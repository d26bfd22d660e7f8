"""The weights of a guess's score, which tuning/fit_guesses.py and fit_late.py fit.

The score stands in for the chance of winning, up to a factor that all the cells of a position
share. weights.json has a row for each of the kernel's features and traits.
"""

import json
from functools import cache
from pathlib import Path

from minesat.solver._kernel.score import Weights

FILE = Path(__file__).with_suffix(".json")


@cache
def fitted() -> Weights:
    return Weights(json.loads(FILE.read_text()))
