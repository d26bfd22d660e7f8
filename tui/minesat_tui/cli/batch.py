"""What eval and compare share: the run's options, its progress bar and its CSV."""

import json
import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, redirect_stdout

from minesat import BadInput, Unavailable
from minesat.board import Rules
from minesat.explanations.words import plural
from minesat.players import NamedPlayer
from minesat.runs import (
    ON_ILLEGAL,
    SWEEP_FORMS,
    ExternalAgent,
    Result,
    Run,
    RunSpec,
    Summary,
    Unplayed,
    all_cores,
    game_name,
    open_run,
    report_of,
    starting_mines,
)
from minesat_tui import values
from minesat_tui.cli import options as shared
from minesat_tui.output import warn
from minesat_tui.progress import progress_bar
from minesat_tui.reports.games import games_csv


def add_run_options(parser: ArgumentParser, games: str) -> None:
    parser.add_argument(
        "--sweep",
        action="append",
        type=values.name,
        metavar="WHAT",
        help=f"such as {SWEEP_FORMS}; two make a grid",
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
    external_agents = parser.add_argument_group("agents of your own")
    external_agents.add_argument(
        "--on-illegal",
        choices=ON_ILLEGAL,
        default="stop",
        help="at an illegal move, a crash or a timeout: stop the run (default), or lose the game",
    )
    shared.add_timeout_options(external_agents)
    external_agents.add_argument(
        "--concurrency",
        type=values.whole_number(1, 1024),
        metavar="N",
        help="games under way at once, for an agent that waits; in place of --workers",
    )
    external_agents.add_argument(
        "--recheck",
        action=BooleanOptionalAction,
        help="on resuming, replay a few stored games to see that it is the same agent (default)",
    )
    shared.add_board_options(parser, rule="classic")
    shared.add_agent_options(parser, prover="count")
    shared.add_reading_options(parser)


def rules_of(options: Namespace) -> Rules | None:
    if options.layouts:
        shared.refuse_with(options, "--layouts", "level", "size", "mines", "rule", "sweep")
        shared.note_unused(options, "on --layouts, which plays the file's boards", "seed", "line")
        return None
    shared.note_unused(options, "without --layouts", *shared.READING_OPTIONS)
    for sweep in options.sweep or ():
        shared.note_unused(options, f"beside --sweep {sweep}", *_set_by(sweep))
    named = bool(options.size), bool(options.level)
    options.mines = starting_mines(options.sweep or (), options.mines, *named)
    return shared.rules_of(options)


def _set_by(sweep: str) -> tuple[str, ...]:
    """The board options that a sweep overrides. Sizes that lack their mines keep the density."""
    what, _, given = sweep.partition("=")
    if what == "level" or (what == "size" and all("/" in size for size in given.split(","))):
        return "level", "size", "mines"
    return {"mines": ("mines",), "density": ("mines",), "first": ("first",)}.get(what, ())


def _note_unused(options: Namespace, players: list[NamedPlayer]) -> None:
    if not any(isinstance(player, ExternalAgent) for player in players):
        shared.note_unused(
            options, "on minesat's own agent", "move_timeout", "retries", "concurrency"
        )
    elif options.concurrency and (options.workers or 1) > 1:
        shared.note_unused(options, "beside --concurrency", "workers")
    if options.scheduler:
        shared.note_unused(options, "beside --scheduler", "workers")


def play_run(
    options: Namespace, rules: Rules | None, agents: list[tuple[str, NamedPlayer]]
) -> None:
    names, players = [name for name, _ in agents], [player for _, player in agents]
    if options.concurrency:
        shared.refuse_with(options, "--concurrency", "scheduler")
    if options.label and len(options.label) != len(agents):
        counts = f"{plural(len(options.label), 'label')} for {plural(len(agents), 'agent')}"
        raise BadInput(f"give --label once for each agent, in order: that is {counts}")
    _note_unused(options, players)
    spec = RunSpec(
        agents=list(zip(options.label or names, players, strict=True)),
        rules=rules,
        first=options.first,
        seed=options.seed,
        games=options.games,
        sweeps=options.sweep or (),
        stages=getattr(options, "stages", False),
        layouts=options.layouts,
        reading=shared.reading_of(options, "layout"),
        adjust=options.adjust,
        sequential=getattr(options, "sequential", False),
        on_illegal=options.on_illegal,
        out=options.store,
        record=options.record,
        recheck=options.recheck,
        workers=options.workers or all_cores(),
        concurrency=options.concurrency,
        scheduler=options.scheduler,
    )
    with ExitStack() as stack:
        run = stack.enter_context(open_run(spec))
        shared.print_notes(run.notes)
        _follow(run, options, stack)
    report = report_of(run.summary)
    if report.resumed:
        stored = f"{report.resumed:,} of these {plural(report.games, 'game')}"
        warn(f"minesat: resumed {options.store}, which held {stored}")
    if options.json:
        print(json.dumps(report.as_json()))
    else:
        from minesat_tui.reports.terminal import print_report  # slow to import

        print_report(report, in_full=False)
    if not report.games:
        raise Unavailable("no game was played")


def _follow(run: Run, options: Namespace, stack: ExitStack) -> None:
    """`stack` holds the store, which is closed before an interruption is spoken of."""
    games, _, summary, rounds = run
    rows = games_csv(options.csv, summary) if options.csv else nullcontext()
    write_rows = stack.enter_context(rows)
    show_progress = stack.enter_context(_progress(summary, games))
    stack.enter_context(redirect_stdout(sys.stderr))  # for an agent that plays in this process
    try:
        for results in rounds:
            show_progress()
            if isinstance(results, Unplayed):
                _tell_outages(results, summary)
                continue
            if options.on_illegal == "lose" and summary.games > summary.resumed:
                _tell_forfeits(results, summary)
            if write_rows:
                write_rows(results)
    except (KeyboardInterrupt, SystemExit):  # Ctrl-C, or SIGTERM
        stack.__exit__(*sys.exc_info())
        again = f"; the same command resumes {options.store}" if options.store else ""
        warn(f"minesat: interrupted after {summary.games:,} games{again}")
        raise


def _tell_forfeits(results: list[Result], summary: Summary) -> None:
    """The first few of each agent, as they happen."""
    for result, arm in zip(results, summary.settings.arms, strict=True):
        if result.forfeit and result in summary.arms[result.arm].first_forfeits:
            game = game_name(arm.label, result.game, result.seed)
            warn(f"minesat: counted as a loss: {game}: {result.reason}")


def _tell_outages(unplayed: Unplayed, summary: Summary) -> None:
    for outage in unplayed.outages:
        if outage in summary.arms[outage.arm].first_outages:
            label = summary.settings.arms[outage.arm].label
            warn(f"minesat: left unplayed: {label}, game {outage.game + 1}: {outage.reason}")


@contextmanager
def _progress(summary: Summary, games: int) -> Iterator[Callable[[], None]]:
    def rates() -> str:
        won = " / ".join(f"{arm.wins / max(arm.games, 1):.2%}" for arm in summary.arms[:4])
        return f"won {won}" + (f", {summary.unplayed:,} unplayed" if summary.unplayed else "")

    with progress_bar(games) as show:
        yield lambda: show(summary.games + summary.unplayed, rates)
