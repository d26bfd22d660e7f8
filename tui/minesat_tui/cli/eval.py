"""Measure a win rate over many games, and grade every move.

minesat eval --games 1000 --seed 1 --adjust
minesat eval --agent exec:./my-agent --on-illegal lose --move-timeout 2
minesat eval --level beginner --games 1000 --sweep mines=10..20:5 --out sweep.db
minesat eval --sweep size=9x9,16x16 --sweep density=0.1..0.24:0.02
"""

from argparse import ArgumentParser, Namespace

from minesat_tui import values
from minesat_tui.cli import batch
from minesat_tui.cli import options as shared


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--agent", type=values.name, help=f"measure another: {shared.EXTERNAL_AGENTS}"
    )
    batch.add_run_options(parser, games="default: 1,000; in a sweep, for each value")


def run(options: Namespace) -> None:
    rules = batch.rules_of(options)
    if options.agent:
        shared.refuse_with(options, "--agent", *shared.AGENT_OPTIONS)
        name, player = options.agent, shared.player_named(options.agent, options)
    else:
        player = agent = shared.agent_of(options)
        name = agent.guesser.name
    batch.play_run(options, rules, [(name, player)])
