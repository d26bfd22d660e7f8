"""What eval and compare share: the run's options, its progress bar and its CSV."""

import json
import sys
from argparse import Action, ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext, redirect_stdout
from dataclasses import replace
from pathlib import Path

from minesat import BadInput
from minesat.arena import (
    ON_ILLEGAL,
    SWEEP_FORMS,
    Arm,
    Hands,
    Kind,
    LayoutsFile,
    Plan,
    Result,
    Round,
    Summary,
    Unplayed,
    all_cores,
    continued,
    game_name,
    layouts_in,
    open_store,
    run,
    swept,
    tightest_for,
)
from minesat.board import Cell, Rules
from minesat.game import Layout, drawn_seed
from minesat.wire import Json, report_json
from minesat.words import plural
from minesat_tui import values
from minesat_tui.cli import options as shared
from minesat_tui.output import remark
from minesat_tui.progress import progress_bar
from minesat_tui.reports.games import games_csv

USUAL_GAMES = 1_000


class _Sweep(Action):
    def __call__(
        self, parser: ArgumentParser, options: Namespace, what: object, *_: object
    ) -> None:
        if options.sweep:
            parser.error("--sweep is given twice, and a run can sweep only one thing")
        options.sweep = what


def add_run_options(parser: ArgumentParser, games: str) -> None:
    parser.add_argument(
        "--sweep", action=_Sweep, type=values.name, metavar="WHAT", help=f"such as {SWEEP_FORMS}"
    )
    group = parser.add_argument_group("run")
    group.add_argument("--games", type=values.whole_number(1), metavar="N", help=games)
    group.add_argument(
        "--workers", type=values.whole_number(1, 1024), metavar="N", help="default: all cores"
    )
    group.add_argument(
        "--scheduler", type=values.name, metavar="ADDRESS", help="play on this Dask cluster"
    )
    group.add_argument(
        "--adjust", action="store_true", help="also estimate with the luck taken out"
    )
    shared.add_file(group, "--layouts", help="play these boards: JSON Lines, as generate prints")
    shared.add_file(
        group, "--out", dest="store", metavar="RUN", help="store the run here, or resume it"
    )
    group.add_argument("--record", action="store_true", help="with --out, keep every game's moves")
    group.add_argument(
        "--label", action="append", type=values.name, help="a short name for each agent, in order"
    )
    shared.add_output(group, "--csv", help="write a row for each game")
    group.add_argument("--json", action="store_true", help="print one JSON object")
    guests = parser.add_argument_group("agents of your own")
    guests.add_argument(
        "--on-illegal",
        choices=ON_ILLEGAL,
        default="stop",
        help="at an illegal move, a crash or a timeout: stop the run (default), or lose the game",
    )
    shared.add_patience(guests)
    guests.add_argument(
        "--concurrency",
        type=values.whole_number(1, 1024),
        metavar="N",
        help="games under way at once, for an agent that waits; in place of --workers",
    )
    guests.add_argument(
        "--recheck",
        action=BooleanOptionalAction,
        help="on resuming, replay a few stored games to see that it is the same agent (default)",
    )
    shared.add_board_options(parser, rule="classic")
    shared.add_agent_options(parser, prover="count")
    shared.add_reading_options(parser)


def board_of(options: Namespace) -> tuple[Rules | None, Cell | None]:
    if options.layouts:
        shared.refuse_with(options, "--layouts", "level", "size", "mines", "rule", "sweep")
        if options.adjust:
            raise BadInput("--adjust holds only for uniformly dealt boards, so not for --layouts")
        shared.note_unused(options, "on --layouts, which plays the file's boards", "seed", "line")
        return None, options.first
    shared.note_unused(options, "without --layouts", *shared.READING_OPTIONS)
    shared.note_unused(options, f"beside --sweep {options.sweep}", *_set_by(options.sweep or ""))
    if options.size and options.mines is None and (options.sweep or "").startswith("mines"):
        options.mines = 0  # a sweep of the mines may go with --size alone
    rules = shared.rules_of(options)
    return rules, options.first or rules.first_click


def _set_by(sweep: str) -> tuple[str, ...]:
    """The board options that a sweep overrides. Sizes that lack their mines keep the density."""
    what, _, given = sweep.partition("=")
    if what == "level" or (what == "size" and all("/" in size for size in given.split(","))):
        return "level", "size", "mines"
    return (what,) if what in ("mines", "first") else ()


def _layouts_of(options: Namespace) -> tuple[list[Layout], LayoutsFile]:
    reading = shared.reading_of(options, "layout")
    layouts, about, notes = layouts_in(options.layouts, reading, options.first)
    shared.tell(notes)
    if (options.games or 0) > len(layouts):
        raise BadInput(f"--games is {options.games}, but {about.file} has {len(layouts)} boards")
    return layouts, about


def _labelled(arms: list[Arm], labels: list[str] | None) -> list[Arm]:
    if labels and len(labels) != len(arms):
        counts = f"{plural(len(labels), 'label')} for {plural(len(arms), 'agent')}"
        raise BadInput(f"give --label once for each agent, in order: that is {counts}")
    return [replace(a, name=n) for a, n in zip(arms, labels, strict=True)] if labels else arms


def _hands_for(plan: Plan, options: Namespace) -> Hands:
    if not plan.guests:
        shared.note_unused(
            options, "on minesat's own agent", "move_timeout", "retries", "concurrency"
        )
    if options.scheduler:
        shared.note_unused(options, "beside --scheduler", "workers")
    if options.concurrency and plan.guests:
        if (options.workers or 1) > 1:
            remark("minesat: note: --workers has no effect beside --concurrency")
        return Hands(concurrency=options.concurrency)
    return Hands(options.workers or all_cores(), options.scheduler)


def play_run(
    options: Namespace, kind: Kind, arms: list[Arm], usual_games: int, sequential: bool = False
) -> None:
    if not options.store:
        shared.note_unused(options, "without --out", "recheck")
    if options.record and not options.store:
        raise BadInput("--record needs --out, to say where the run is stored")
    if options.concurrency:
        shared.refuse_with(options, "--concurrency", "scheduler")
    arms = _labelled(arms, options.label)
    arms = swept(arms, options.sweep, options.first) if options.sweep else arms
    layouts, about = _layouts_of(options) if options.layouts else (None, None)
    games = options.games or (len(layouts) if layouts else usual_games)
    with ExitStack() as stack:
        store = (
            stack.enter_context(open_store(Path(options.store), True)) if options.store else None
        )
        seed = 0 if layouts else options.seed
        if seed is None:
            seed = store.settings.seed if store and store.settings else drawn_seed()
        sizing = sequential, tightest_for(games, sequential)
        rules = options.on_illegal, options.record
        plan = Plan(kind, tuple(arms), seed, options.adjust, about, *sizing, *rules)
        hands = _hands_for(plan, options)
        summary = Summary(continued(store, plan) if store else plan.settings(), options.store)
        rounds = run(
            plan,
            games,
            summary,
            hands,
            layouts=layouts,
            store=store,
            recheck=options.recheck is not False,
        )
        _follow(rounds, summary, games, options, stack)
    _print(report_json(summary), options.json)


def _follow(
    rounds: Generator[Round, None, None],
    summary: Summary,
    games: int,
    options: Namespace,
    stack: ExitStack,
) -> None:
    """`stack` holds the store, which is closed before an interruption is spoken of."""
    rows = games_csv(options.csv, summary.settings) if options.csv else nullcontext()
    write_rows = stack.enter_context(rows)
    show_progress = stack.enter_context(_progress(summary, games))
    stack.enter_context(redirect_stdout(sys.stderr))  # for an agent that plays in this process
    try:
        for results in stack.enter_context(closing(rounds)):
            show_progress()
            if isinstance(results, Unplayed):
                _tell_outages(results, summary)
                continue
            if options.on_illegal == "lose" and summary.games > summary.resumed:
                _tell_forfeits(results, summary)
            if write_rows:
                write_rows(results)
    except KeyboardInterrupt:
        stack.__exit__(*sys.exc_info())
        again = f"; the same command resumes {options.store}" if options.store else ""
        remark(f"minesat: interrupted after {summary.games:,} games{again}")
        raise


def _print(report: Json, as_json: bool) -> None:
    if as_json:
        print(json.dumps(report))
    else:
        from minesat_tui.reports.terminal import print_report

        print_report(report, plots=False)


def _tell_forfeits(results: list[Result], summary: Summary) -> None:
    """The first few of each agent, as they happen."""
    for result, arm in zip(results, summary.settings.arms, strict=True):
        if result.forfeit and result in summary.arms[result.arm].first_forfeits:
            game = game_name(arm.label, result.game, result.seed)
            remark(f"minesat: counted as a loss: {game}: {result.reason}")


def _tell_outages(unplayed: Unplayed, summary: Summary) -> None:
    for outage in unplayed.outages:
        if outage in summary.arms[outage.arm].first_outages:
            label = summary.settings.arms[outage.arm].label
            remark(f"minesat: left unplayed: {label}, game {outage.game + 1}: {outage.reason}")


@contextmanager
def _progress(summary: Summary, games: int) -> Iterator[Callable[[], None]]:
    def rates() -> str:
        won = " / ".join(f"{arm.wins / max(arm.games, 1):.2%}" for arm in summary.arms[:4])
        return f"won {won}" + (f", {summary.unplayed:,} unplayed" if summary.unplayed else "")

    with progress_bar(games) as show:
        yield lambda: show(summary.games + summary.unplayed, rates)
