"""Measure a win rate over many games.

minesat eval --games 1000 --seed 1 --adjust
minesat eval --level beginner --games 1000 --sweep mines=10..20:5 --out sweep.db
"""

import re
from argparse import ArgumentParser, Namespace
from dataclasses import replace

from minesat.arena import Arm
from minesat.board import cell_name
from minesat.errors import BadInput
from minesat_tui import values
from minesat_tui.cli import batch
from minesat_tui.cli import options as shared

MOST_SWEEP_VALUES = 500


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--agent", type=values.name, metavar="MODULE:CLASS", help="measure an agent of your own"
    )
    parser.add_argument(
        "--sweep",
        type=values.name,
        metavar="WHAT",
        help="mines=LOW..HIGH[:STEP], mines=A,B,C, first=R,C/R,C/..., or first=all",
    )
    batch.add_run_options(parser, games="default: 1,000; in a sweep, for each value")


def run(options: Namespace) -> None:
    if options.sweep and options.mines is None and options.sweep.startswith("mines"):
        options.mines = 0  # a sweep of the mines may go with --size alone
    rules, first = batch.board_of(options)
    if options.agent:
        shared.refuse_with(options, "--agent", *shared.AGENT_OPTIONS)
        arm = Arm(options.agent, shared.player_named(options.agent), rules, first)
    else:
        agent = shared.agent_of(options)
        arm = Arm(agent.guesser.name, agent, rules, first)
    arms = _swept(arm, options.sweep) if options.sweep else [arm]
    batch.play_run(options, "sweep" if options.sweep else "eval", arms, usual_games=1_000)


def _swept(arm: Arm, sweep: str) -> list[Arm]:
    rules = arm.rules
    assert rules is not None
    counts: range | list[int] = []
    cells = []
    if found := re.fullmatch(r"mines=(\d{1,5})\.\.(\d{1,5})(?::([1-9]\d{0,4}))?", sweep):
        counts = range(int(found[1]), int(found[2]) + 1, int(found[3] or 1))
    elif re.fullmatch(r"mines=\d{1,5}(,\d{1,5})*", sweep):
        counts = [int(count) for count in sweep.removeprefix("mines=").split(",")]
    elif re.fullmatch(r"first=\d{1,3},\d{1,3}(/\d{1,3},\d{1,3})*", sweep):
        cells = [values.cell(name) for name in sweep.removeprefix("first=").split("/")]
    elif sweep == "first=all":  # the other three quarters are mirror images
        rows, columns = range((rules.height + 1) // 2), range((rules.width + 1) // 2)
        cells = [(row, column) for row in rows for column in columns]
    if not 0 < len(counts) + len(cells) <= MOST_SWEEP_VALUES:
        raise BadInput(
            f"--sweep {sweep}: give 1 to {MOST_SWEEP_VALUES} values, as in mines=10..20:5, "
            "mines=10,15, first=1,1/4,4 or first=all"
        )
    arms = [replace(arm, label=f"{n} mines", rules=replace(rules, mines=n)) for n in counts]
    arms += [replace(arm, label=f"first {cell_name(cell)}", first=cell) for cell in cells]
    for swept in arms:
        assert swept.rules and swept.first
        swept.rules.kept_clear(swept.first)
    return arms
