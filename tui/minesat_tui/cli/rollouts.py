"""analyze --rollouts and --think: the leading guesses, and any that are named, played out."""

from argparse import ArgumentParser, Namespace
from functools import partial
from typing import TYPE_CHECKING

from minesat import Agent, Analysis, BadInput
from minesat.board import Cell, cell_name
from minesat.explanations.words import Setting, joined, with_margin
from minesat.game import MAX_SEED
from minesat_tui import values
from minesat_tui.output import warn
from minesat_tui.progress import progress_bar

if TYPE_CHECKING:
    from minesat.runs import CellResult, Thought

FEWEST = 30  # as the arena has it, which is too slow to import for every command
UNTIL_CLEAR = 0
INTERVALS = "Intervals are 95%, each by itself, with the luck taken out."


def add_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("playing the guesses out")
    number = values.whole_number
    either = group.add_mutually_exclusive_group()
    either.add_argument(
        "--think",
        type=number(FEWEST),
        nargs="?",
        const=UNTIL_CLEAR,
        metavar="N",
        help="for a better guess: N games in all, or until the leader is clear or 20 s are up",
    )
    either.add_argument("--rollouts", type=number(FEWEST), metavar="N", help="on N layouts each")
    group.add_argument(
        "--try",
        dest="named",
        type=values.cell,
        action="append",
        metavar="R,C",
        help="this cell too",
    )
    group.add_argument("--seed", type=number(0, MAX_SEED), metavar="N", help="default: 0")
    group.add_argument("--workers", type=number(1), metavar="N", help="default: all cores")


def check_options(options: Namespace) -> None:
    given = options.named or options.seed is not None or options.workers
    if given and options.rollouts is None and options.think is None:
        raise BadInput("--try, --seed and --workers go with --rollouts or --think")


def played_out(analysis: Analysis, agent: Agent, options: Namespace) -> "list[CellResult]":
    from minesat.runs import all_cores, cells_to_try, roll_out  # slow to import

    cells = cells_to_try(analysis, options.named or [], Setting("rollouts"))
    seed, workers = options.seed or 0, options.workers or all_cores()
    with progress_bar(options.rollouts) as show:
        for tried in roll_out(analysis.odds, cells, agent, options.rollouts, seed, workers):
            show(tried[0].games, lambda: "layouts")
    return tried


def thought_about(analysis: Analysis, agent: Agent, options: Namespace) -> "Thought | None":
    from minesat.runs import all_cores, thoughts  # slow to import

    if analysis.guess is None:
        warn("minesat: note: no guess is due, so --think has nothing to do")
        return None
    games, workers = options.think or None, options.workers or all_cores()
    asked = [options.why] if options.why and analysis.odds.risk(options.why) < 1 else []
    thinking = thoughts(
        analysis,
        agent,
        [*(options.named or []), *asked],
        games=games,
        seed=options.seed or 0,
        workers=workers,
    )
    with progress_bar(games) as show:
        for thought in thinking:
            show(thought.games, partial("games; {} leads".format, cell_name(thought.guess.cell)))
    return thought


def print_thought(thought: "Thought", seed: int) -> None:
    print(f"\nThought for {thought.games:,} games, from seed {seed}:")
    order = [rival.cell for rival in thought.guess.rivals]
    tried = sorted(
        thought.tried, key=lambda one: order.index(one.cell) if one.cell in order else 99
    )
    _print_rows(tried, thought.tried[0].cell)
    print(f"{thought.verdict}\n{INTERVALS}")


def print_table(tried: "list[CellResult]", seed: int) -> None:
    first = cell_name(tried[0].cell)
    print(f"\nPlayed out on {tried[0].games:,} layouts, from seed {seed}:")
    _print_rows(tried, tried[0].cell)
    if better := [one for one in tried[1:] if one.lead.low > 0]:
        verdict = f"{cell_name(max(better, key=lambda one: one.lead.value).cell)} beats {first}."
    elif close := [cell_name(one.cell) for one in tried[1:] if one.lead.high >= 0]:
        verdict = f"These layouts do not tell {first} apart from {joined(close, between=' ')}."
    else:
        verdict = f"{first} is the best of these."
    print(f"{verdict} {INTERVALS}")


def _print_rows(tried: "list[CellResult]", first: Cell) -> None:
    print(f"{'cell':>9}{'games':>9}{'wins, %':>14}{f'against {cell_name(first)}':>18}")
    for cell, chance, lead, games in tried:
        against = with_margin(lead, "+") if cell != first else ""
        print(f"{cell_name(cell):>9}{games:>9,}{with_margin(chance):>14}{against:>18}".rstrip())
