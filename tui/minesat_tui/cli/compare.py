"""Play two or more agents on the same boards, and say which is stronger.

minesat compare --stages --level intermediate
minesat compare safest lookahead --seed 1
minesat compare lookahead safest,count-budget=5000 --level beginner --games 1000 --adjust
minesat compare single-clue exec:./my-agent --level beginner --sweep mines=10..20:5
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from minesat import BadInput
from minesat.players import NamedPlayer, is_external_name
from minesat.runs import MOST_SEQUENTIAL_GAMES, stage_agents
from minesat.solver import STRATEGIES
from minesat_tui.cli import batch
from minesat_tui.cli import options as shared
from minesat_tui.cli.parser import Parser


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "agents",
        nargs="*",
        metavar="AGENT",
        help=f"STRATEGY[,OPTION=VALUE...], {shared.EXTERNAL_AGENTS}; the first is the baseline. "
        "Every strategy proves all that it can, and random only guesses at random",
    )
    parser.add_argument(
        "--stages",
        action="store_true",
        help="in place of agents: single clues, SAT, the total, model counting and the look-ahead, "
        "each against the one before",
    )
    parser.add_argument(
        "--sequential",
        action="store_true",
        help="with --games, stop early once the answer is clear",
    )
    batch.add_run_options(
        parser,
        games=f"default: until it is clear, or {MOST_SEQUENTIAL_GAMES:,}; "
        "1,000 with --sweep or --stages",
    )


def contestant_named(name: str, options: Namespace) -> NamedPlayer:
    if is_external_name(name):
        return shared.player_named(name, options)
    strategy, *changes = name.split(",")
    if strategy not in STRATEGIES:
        raise BadInput(
            f"there is no agent {name!r}: use {', '.join(STRATEGIES)}, {shared.EXTERNAL_AGENTS}"
        )
    parser = Parser(prog="minesat compare", allow_abbrev=False, add_help=False)
    shared.add_agent_options(parser, options.usual_prover)
    words = [f"--strategy={strategy}", *(f"--{change}" for change in changes)]
    return shared.agent_of(parser.parse_args(words, Namespace(**vars(options))))


def run(
    options: Namespace, player_of: Callable[[str, Namespace], NamedPlayer] = contestant_named
) -> None:
    names = options.agents
    if options.stages:
        if names:
            raise BadInput("--stages has its own five agents, so name no other")
        shared.refuse_with(options, "--stages", "strategy")
        batch.play_run(options, batch.rules_of(options), stage_agents(shared.agent_of(options)))
        return
    if len(names) < 2:
        raise BadInput("compare needs two agents or more, as in: minesat compare safest lookahead")
    shared.refuse_with(options, "compare, which names each agent's own", "strategy")
    if all(map(is_external_name, names)):
        shared.note_unused(options, "on agents that are not minesat's own", *shared.AGENT_OPTIONS)
    rules = batch.rules_of(options)
    batch.play_run(options, rules, [(name, player_of(name, options)) for name in names])
