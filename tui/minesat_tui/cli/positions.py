"""Positions from real games, with answers, odds and proofs, as JSON Lines.

minesat positions --count 100 --needs sat --level beginner --seed 1 > train.jsonl
minesat positions --count 20 --needs guess --seed 2 --out test.jsonl
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from contextlib import nullcontext

from minesat import Agent, prompt
from minesat.formats import atomic_write
from minesat.game import Setup, drawn_seed
from minesat.puzzles import samples_of
from minesat.schemas import sample_json
from minesat.solver import NEEDS, advise
from minesat_tui import values
from minesat_tui.cli import options as shared
from minesat_tui.output import warn
from minesat_tui.progress import showing_progress


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--count", type=values.whole_number(1), default=1, metavar="N", help="default: 1"
    )
    parser.add_argument(
        "--needs", choices=NEEDS, help="the simplest reasoning that finds a safe cell; default: any"
    )
    parser.add_argument(
        "--prompts", action="store_true", help="put each as a question in words too"
    )
    shared.add_output(parser, "--out", help="default: standard output")
    shared.add_board_options(parser, rule="modern")


def run(options: Namespace) -> None:
    rules, seed = shared.rules_of(options), options.seed
    if seed is None:
        seed = drawn_seed()
        warn(f"minesat: seed {seed}")
    samples = samples_of(
        Setup(rules, seed, options.first), lambda _, need: options.needs in (None, need)
    )
    with atomic_write(options.out) if options.out else nullcontext(sys.stdout) as file:
        for number in range(options.count):
            with showing_progress(f"finding position {number + 1} of {options.count}"):
                sample = next(samples)
                advice = advise(sample.position, Agent(), counted=True, proved=True)
            asked = {"prompt": prompt(sample.position)} if options.prompts else {}
            print(json.dumps(sample_json(sample, advice) | asked), file=file, flush=True)
