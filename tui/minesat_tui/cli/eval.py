"""Measure a win rate over many games, and grade every move.

minesat eval --games 1000 --seed 1 --adjust
minesat eval --agent exec:./my-agent --on-illegal lose --move-timeout 2
minesat eval --level beginner --games 1000 --sweep mines=10..20:5 --out sweep.db
"""

from argparse import ArgumentParser, Namespace

from minesat.arena import Arm
from minesat_tui import values
from minesat_tui.cli import batch
from minesat_tui.cli import options as shared


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--agent", type=values.name, help=f"measure another: {shared.GUESTS}")
    batch.add_run_options(parser, games="default: 1,000; in a sweep, for each value")


def run(options: Namespace) -> None:
    rules, first = batch.board_of(options)
    if options.agent:
        shared.refuse_with(options, "--agent", *shared.AGENT_OPTIONS)
        arm = Arm(options.agent, shared.player_named(options.agent, options), rules, first)
    else:
        agent = shared.agent_of(options)
        arm = Arm(agent.guesser.name, agent, rules, first)
    batch.play_run(options, "sweep" if options.sweep else "eval", [arm], batch.USUAL_GAMES)
