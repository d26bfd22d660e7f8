"""Tables and plots from stored runs, finished or not.

minesat report run.db
minesat report run.db --html run.html --csv games.csv
minesat report beginner.db expert.db --table latex
"""

import json
from argparse import ArgumentParser, Namespace
from contextlib import nullcontext
from pathlib import Path

from minesat import BadInput
from minesat.explanations.words import joined, plural
from minesat.formats import atomic_write
from minesat.runs import Report, open_store, report_of, summarize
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
    if others and (options.html or options.csv or options.svg):
        raise BadInput("--html, --svg and --csv take one run. To join several, use --table")
    labels = _labels_of(options)
    reports = {name: _report_of(name, options.csv, labels) for name in options.runs}
    if options.svg:
        _write_charts(reports[options.file], Path(options.svg))
    if options.html:
        from minesat_tui.reports.page import page

        with atomic_write(options.html) as file:
            file.write(page(reports[options.file]))
    for written in filter(None, (options.csv, options.html)):
        warn(f"minesat: wrote {written}")
    _print(reports, options)


def _print(reports: dict[str, Report], options: Namespace) -> None:
    if options.json:
        print(*(json.dumps(report.as_json()) for report in reports.values()), sep="\n")
    elif options.table or len(options.runs) > 1:
        print(results_table(reports, options.table or "md"))
        for name, report in reports.items():
            if unplayed := max(arm.outages for arm in report.arms):
                warn(f"minesat: {name}: the table leaves out {plural(unplayed, 'unplayed game')}")
    elif not (options.html or options.csv or options.svg):
        from minesat_tui.reports.terminal import print_report

        print_report(reports[options.file], plots=True)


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


def _report_of(name: str, csv_name: str | None, labels: dict[str, str]) -> Report:
    with open_store(Path(name)) as store, showing_progress("reading"):
        assert store.settings is not None
        settings = store.settings.relabelled(labels)
        with games_csv(csv_name, settings) if csv_name else nullcontext() as write_rows:
            return report_of(summarize(store, write_rows, settings))


def _write_charts(report: Report, folder: Path) -> None:
    from minesat_tui.reports.page import svg_files

    if not (drawn := svg_files(report)):
        raise BadInput("the run has no games yet, so it has no charts")
    folder.mkdir(parents=True, exist_ok=True)
    for name, svg in drawn.items():
        with atomic_write(folder / name) as file:
            file.write(svg)
        warn(f"minesat: wrote {folder / name}")
