"""Make boards that need no guess, puzzles with one solution, or positions that are hard for SAT.

minesat generate --level expert --seed 1 --count 20 > boards.jsonl
minesat generate --level beginner --difficulty evil
minesat generate --puzzle --size 10x10 --mines 25 --seed 1
minesat generate --family pigeonhole --scale 12 --seed 1
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from contextlib import nullcontext

from minesat import BadInput
from minesat.board import Rules
from minesat.coach import note_seen
from minesat.formats import atomic_write
from minesat.game import DIFFICULTIES, MAX_SEED, drawn_seed
from minesat.puzzles import (
    FAMILIES,
    REASONING,
    graded_layout,
    make_puzzle,
    no_guess_layout,
    of_family,
)
from minesat.schemas import generated_json
from minesat_tui import values
from minesat_tui.cli import options as shared
from minesat_tui.output import warn
from minesat_tui.progress import showing_progress


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--count", type=values.whole_number(1), default=1, metavar="N", help="default: 1"
    )
    parser.add_argument(
        "--difficulty", choices=DIFFICULTIES, help="just the reasoning that it needs"
    )
    parser.add_argument(
        "--hardest", choices=REASONING, help="the hardest reasoning allowed; default: total"
    )
    parser.add_argument(
        "--effort", type=values.whole_number(1), metavar="N", help="search N times as long"
    )
    parser.add_argument(
        "--puzzle", action="store_true", help="static puzzles, with no clue to spare"
    )
    parser.add_argument("--family", choices=FAMILIES, help="hard positions of this kind")
    parser.add_argument("--scale", type=values.whole_number(2), metavar="N", help="how large")
    parser.add_argument("--json", action="store_true", help="puzzles as JSON Lines, like boards")
    shared.add_output(parser, "--out", help="default: standard output")
    shared.add_board_options(parser, rule="modern")


def run(options: Namespace) -> None:
    if options.family or options.scale:
        if not (options.family and options.scale):
            raise BadInput("--family and --scale go together")
        shared.refuse_with(
            options, "--family", "puzzle", "hardest", "difficulty", "effort", *shared.BOARD_OPTIONS
        )
    if options.puzzle:
        shared.refuse_with(options, "--puzzle", "hardest", "difficulty", "effort", "rule", "first")
        options.rule = "classic"  # which keeps no cells clear for a zero
    if options.difficulty:
        shared.refuse_with(options, "--difficulty", "hardest")
    rules, start = shared.rules_of(options), options.seed
    if start is None:
        start = drawn_seed()
        warn(f"minesat: seed {start}")
    with atomic_write(options.out) if options.out else nullcontext(sys.stdout) as file:
        for number in range(options.count):
            seed = (start + number) & MAX_SEED
            with showing_progress(f"making board {number + 1} of {options.count}"):
                text = _made(rules, seed, options)
            print(text, file=file, flush=True)


def _made(rules: Rules, seed: int, options: Namespace) -> str:
    if not (options.puzzle or options.family):
        first = options.first or rules.first_click
        if options.difficulty:
            layout = graded_layout(rules, seed, first, options.difficulty, options.effort or 1)
        else:
            hardest = options.hardest or "total"
            layout = no_guess_layout(rules, seed, first, hardest, options.effort or 1)
        note_seen(layout, seed)
        return json.dumps(generated_json(layout, seed))
    made = (
        of_family(options.family, options.scale, seed)
        if options.family
        else make_puzzle(rules, seed)
    )
    if options.json or options.count > 1:  # grids one after another would read as one
        return json.dumps(generated_json(made, seed))
    return str(made)
