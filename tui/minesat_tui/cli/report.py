"""Tables and plots from stored runs, finished or not.

minesat report run.db
minesat report run.db --html run.html --csv games.csv
minesat report beginner.db expert.db --table latex
minesat report model.db ours.db --paired
"""

import json
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from pathlib import Path

from minesat import BadInput
from minesat.explanations.words import joined, plural
from minesat.formats import atomic_write
from minesat.runs import JoinedRuns, Report, Summary, Unplayed, add_stored, open_store, report_of
from minesat_tui.cli import options as shared
from minesat_tui.output import warn
from minesat_tui.progress import showing_progress
from minesat_tui.reports.games import games_csv
from minesat_tui.reports.results_table import FORMS, results_table


def configure(parser: ArgumentParser) -> None:
    shared.add_file(parser, "runs", nargs="+", metavar="RUN", help="from eval or compare --out")
    shared.add_output(
        parser,
        "--html",
        type=str,
        nargs="?",
        const="",
        help="write a page of charts; default: RUN.html",
    )
    shared.add_file(parser, "--svg", metavar="FOLDER", help="write each chart there, as a file")
    parser.add_argument(
        "--label", action="append", default=[], metavar="AGENT=LABEL", help="a short name for one"
    )
    shared.add_output(parser, "--csv", help="write a row for each game")
    parser.add_argument(
        "--paired", action="store_true", help="join runs on the same boards, and give each gain"
    )
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print the object that eval prints")
    output.add_argument(
        "--table", choices=FORMS, help="print agents by boards; default for several runs: md"
    )


def run(options: Namespace) -> None:
    options.file, *others = options.runs
    if options.html == "":
        options.html = f"{options.file}.html"
        shared.check_outputs(options)
    if others and not options.paired and (options.html or options.csv or options.svg):
        raise BadInput(
            "--html, --svg and --csv take one run. To join several, use --table or --paired"
        )
    labels, groups = (
        _labels_of(options),
        [options.runs] if options.paired else [[name] for name in options.runs],
    )
    reports = {" + ".join(names): _report_of(names, options.csv, labels) for names in groups}
    first = next(iter(reports.values()))
    if options.svg:
        _write_charts(first, Path(options.svg))
    if options.html:
        from minesat_tui.reports.page import page

        with atomic_write(options.html) as file:
            file.write(page(first))
    for written in filter(None, (options.csv, options.html)):
        warn(f"minesat: wrote {written}")
    _print(reports, options)


def _print(reports: dict[str, Report], options: Namespace) -> None:
    if options.json:
        print(*(json.dumps(report.as_json()) for report in reports.values()), sep="\n")
    elif options.table or len(reports) > 1:
        print(results_table(reports, options.table or "md", options.paired))
        for name, report in reports.items():
            for arm in (arm for arm in report.arms if arm.outages):
                unplayed = plural(arm.outages, "unplayed game")
                warn(f"minesat: {name}: the table leaves out {unplayed} of {arm.label}")
    elif not (options.html or options.csv or options.svg):
        from minesat_tui.reports.terminal import print_report

        print_report(next(iter(reports.values())), in_full=not options.paired)


def _labels_of(options: Namespace) -> dict[str, str]:
    labels, names = {}, set[str]()
    for name in options.runs if options.label else ():
        with open_store(Path(name)) as store:
            assert store.settings is not None
            names.update(arm.name for arm in store.settings.arms)
    for given in options.label:  # an agent's name may have = in it too
        fitting = [name for name in names if given.startswith(f"{name}=") and given != f"{name}="]
        if not fitting:
            raise BadInput(
                f"--label {given} must be AGENT=LABEL, for {joined(sorted(names), 'or')}"
            )
        name = max(fitting, key=len)
        labels[name] = given.removeprefix(f"{name}=")
    return labels


def _report_of(names: list[str], csv_name: str | None, labels: dict[str, str]) -> Report:
    """Several runs are paired."""
    with ExitStack() as stack:
        store, *others = (stack.enter_context(open_store(Path(name))) for name in names)
        assert store.settings is not None
        if others:
            runs = JoinedRuns([store, *others], labels)
            rounds = runs.added_to(summary := Summary(runs.settings))
            if runs.are_uneven:
                warn(f"minesat: note: only the first {plural(runs.games, 'game')} are in every run")
        else:
            summary = Summary(store.settings.relabelled(labels), names[0])
            rounds = add_stored(summary, store)
        write_rows = stack.enter_context(games_csv(csv_name, summary)) if csv_name else None
        with showing_progress("reading"):
            for results in rounds:
                if write_rows and not isinstance(results, Unplayed):
                    write_rows(results)
    reached, asked = summary.games + summary.unplayed, summary.settings.games_asked
    if asked and reached < asked and not summary.settled:
        warn(f"minesat: note: {names[0]} is unfinished, with {reached:,} of {asked:,} games")
    summary.resumed = summary.games
    return report_of(summary)


def _write_charts(report: Report, folder: Path) -> None:
    from minesat_tui.reports.page import svg_files

    if not (drawn := svg_files(report)):
        raise BadInput("the run has no games yet, so it has no charts")
    folder.mkdir(parents=True, exist_ok=True)
    for name, svg in drawn.items():
        with atomic_write(folder / name) as file:
            file.write(svg)
        warn(f"minesat: wrote {folder / name}")
