"""minesat, with variants of the look-ahead as extra strategies, for paired trials.

python tuning/trial.py compare lookahead no-endgame --games 200000 --adjust --seed 7
"""

import json
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from fit_guesses import PRIOR
from minesat.solver._kernel import FEATURES, TRAITS
from minesat.solver.strategy import STRATEGIES, weights
from minesat.solver.strategy.lookahead import LOOKAHEAD, LookAhead
from minesat_tui.cli import main


def reweighted(change: Callable[[str], dict], hidden_layer: bool = True) -> LookAhead:
    table = json.loads(weights.FILE.read_text())
    table |= {name: table[name] | change(name) for name in FEATURES + TRAITS}
    table["output"] = [weight * hidden_layer for weight in table["output"]]
    return replace(LOOKAHEAD, weights=cache(lambda: weights.packed(table)))


# At the top level, so that worker processes get them too.
STRATEGIES.update(
    {
        "unfitted": reweighted(lambda name: {"linear": PRIOR.get(name, 0.0)}, hidden_layer=False),
        "linear": reweighted(lambda name: {}, hidden_layer=False),
        "no-toss-prices": reweighted(lambda name: {"low": 0, "high": 0} if "toss" in name else {}),
        "no-tosses-first": replace(LOOKAHEAD, takes_tosses=False),
        "dead-allowed": replace(LOOKAHEAD, avoids_dead=False),
        "no-follow": replace(LOOKAHEAD, close_call=0),
        "no-endgame": replace(LOOKAHEAD, endgame_layouts=0),
        "no-regions": replace(LOOKAHEAD, region_layouts=0),
        "few-interior": replace(LOOKAHEAD, interior_candidates=2),
    }
)

if __name__ == "__main__":
    sys.exit(main())
