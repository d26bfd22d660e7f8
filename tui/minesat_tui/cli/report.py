"""Tables and plots from a stored run, finished or not.

minesat report run.db
minesat report run.db --html run.html
"""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from minesat.arena import open_store, summarize
from minesat.formats import replacing
from minesat_tui.cli import options as shared
from minesat_tui.output import remark
from minesat_tui.progress import showing_progress


def configure(parser: ArgumentParser) -> None:
    shared.add_file(parser, "file", metavar="RUN", help="written by eval --out or compare --out")
    shared.add_file(
        parser,
        "--html",
        type=lambda name: name or True,
        nargs="?",
        const=True,
        help="write a page of charts; default: RUN.html",
    )
    parser.add_argument("--json", action="store_true", help="print the object that eval prints")


def run(options: Namespace) -> None:
    if options.html is True:
        options.html = f"{options.file}.html"
    shared.require_different_files(options, "html", "file")
    with open_store(Path(options.file)) as store, showing_progress("reading"):
        report = summarize(store).report()
    if options.html is not None:
        from minesat_tui.reports.page import page

        with replacing(options.html) as file:
            file.write(page(report))
        remark(f"minesat: wrote {options.html}")
    if options.json:
        print(json.dumps(report))
    elif options.html is None:
        from minesat_tui.reports.terminal import print_report

        print_report(report, plots=True)
