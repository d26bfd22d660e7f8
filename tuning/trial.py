"""`minesat compare`, with variants of the look-ahead as extra agents, for paired trials.

python tuning/trial.py lookahead no-endgame --games 200000 --adjust --seed 7

`release=COMMIT` is the `lookahead` of that commit.
"""

import json
import sys
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace

from fit_guesses import PRIOR
from minesat import Agent, MinesatError
from minesat.players import NamedPlayer
from minesat.solver._kernel.score import Weights
from minesat.solver.strategy.searching import LOOKAHEAD
from minesat.solver.strategy.weights import FILE
from minesat_tui.cli import compare
from minesat_tui.cli.parser import parse
from released import Released
from rollouts import NAMES


def reweighted(change: Callable[[str], dict], hidden: bool = True) -> dict[str, Weights]:
    table = json.loads(FILE.read_text())
    table["output"] = [hidden * weight for weight in table["output"]]
    return {"weights": Weights(table | {name: table[name] | change(name) for name in NAMES})}


VARIANTS = {
    "unfitted": reweighted(lambda name: {"linear": PRIOR.get(name, 0.0), "late": 0.0}, False),
    "linear": reweighted(lambda name: {}, hidden=False),
    "no-late-weights": reweighted(lambda name: {"late": 0.0}),
    "no-playouts": {"played_layouts": 0},
    "no-toss-prices": reweighted(lambda name: {"low": 0, "high": 0} if "toss" in name else {}),
    "no-tosses-first": {"takes_tosses": False},
    "dead-allowed": {"avoids_dead": False},
    "no-follow": {"close_call": 0},
    "no-endgame": {"endgame_layouts": 0},
    "no-regions": {"region_layouts": 0},
    "few-interior": {"interior_candidates": 2},
}


def player_named(name: str, options: Namespace) -> NamedPlayer:
    if name in VARIANTS:
        return Agent(strategy=replace(LOOKAHEAD, name=name, **VARIANTS[name]))
    if name.startswith("release="):
        return Agent(strategy=Released(name))
    return compare.contestant_named(name, options)


if __name__ == "__main__":
    try:
        compare.run(parse(["compare", *sys.argv[1:]]), player_named)
    except MinesatError as error:
        sys.exit(error.for_people())
