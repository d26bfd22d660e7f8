"""minesat, with variants of the look-ahead as extra strategies, for paired trials.

    python tuning/trial.py compare lookahead no-endgame --games 200000 --adjust --seed 7
"""

import sys
from dataclasses import replace

from fit_guesses import PRIOR

from minesat.strategy import STRATEGIES
from minesat.strategy.lookahead import DEEP, LOOKAHEAD
from minesat.strategy.weights import WEIGHTS
from minesat_tui.cli import main

NOTHING = (0.0, 0.0, 0.0)
UNFITTED = {name: (PRIOR.get(name, 0.0), 0.0, 0.0) for name in WEIGHTS}
NO_PRICES = {name: NOTHING if name.startswith("toss") else w for name, w in WEIGHTS.items()}

# At the top level, so that worker processes get them too.
STRATEGIES.update(
    {
        "unfitted": replace(LOOKAHEAD, weights=UNFITTED),
        "no-toss-prices": replace(LOOKAHEAD, weights=NO_PRICES),
        "no-tosses-first": replace(LOOKAHEAD, takes_tosses=False),
        "no-endgame": replace(LOOKAHEAD, endgame_layouts=0),
        "no-regions": replace(LOOKAHEAD, region_layouts=0),
        "few-interior": replace(LOOKAHEAD, interior_candidates=2),
    }
)

if __name__ == "__main__":
    sys.exit(main())
