"""Play two or more agents on the same boards, and say which is stronger.

minesat compare safest lookahead --seed 1
minesat compare lookahead safest,count-budget=5000 --level beginner --games 1000 --adjust
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from minesat.arena import Arm
from minesat.errors import BadInput
from minesat.players import Contestant
from minesat_tui.cli import batch
from minesat_tui.cli import options as shared
from minesat_tui.cli.parser import Parser

MOST_SEQUENTIAL_GAMES = 200_000


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "agents",
        nargs="*",
        metavar="AGENT",
        help="STRATEGY[,OPTION=VALUE...] or MODULE:CLASS; the first is the baseline",
    )
    parser.add_argument("--agent", action="append", default=[], metavar="AGENT", help="one more")
    parser.add_argument(
        "--sequential",
        action="store_true",
        help="with --games, stop early once the answer is clear",
    )
    batch.add_run_options(
        parser, games=f"default: until the answer is clear, or {MOST_SEQUENTIAL_GAMES:,}"
    )


def contestant_named(name: str, options: Namespace) -> Contestant:
    strategy, *changes = name.split(",")
    if ":" in strategy:
        return shared.player_named(name)
    parser = Parser(prog="minesat compare", allow_abbrev=False, add_help=False)
    shared.add_agent_options(parser, options.usual_prover)
    words = [f"--strategy={strategy}", *(f"--{change}" for change in changes)]
    return shared.agent_of(parser.parse_args(words, Namespace(**vars(options))))


def run(
    options: Namespace, player_of: Callable[[str, Namespace], Contestant] = contestant_named
) -> None:
    names = options.agents + options.agent
    if len(names) < 2:
        raise BadInput("compare needs two agents or more, as in: minesat compare safest lookahead")
    shared.refuse_with(options, "compare, which names each agent's own", "strategy")
    rules, first = batch.board_of(options)
    arms = [Arm(name, player_of(name, options), rules, first) for name in names]
    sequential = options.sequential or not (options.games or options.layouts)
    batch.play_run(options, "compare", arms, MOST_SEQUENTIAL_GAMES, sequential)
