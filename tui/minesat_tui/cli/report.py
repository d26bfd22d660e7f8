"""Tables and plots from a stored run, finished or not.

minesat report run.db
minesat report run.db --html run.html
"""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from minesat.arena import open_store, summarize
from minesat.errors import BadInput
from minesat.formats import replacing
from minesat_tui.cli import options as shared
from minesat_tui.output import remark


def configure(parser: ArgumentParser) -> None:
    shared.add_file(parser, "file", metavar="RUN", help="written by eval --out or compare --out")
    shared.add_file(
        parser, "--html", nargs="?", const="", help="write a page of charts; default: RUN.html"
    )
    parser.add_argument("--json", action="store_true", help="print the object that eval prints")


def run(options: Namespace) -> None:
    with open_store(Path(options.file)) as store:
        report = summarize(store).report()
    if options.html is not None:
        from minesat_tui.reports.page import page

        target = Path(options.html or f"{options.file}.html")
        if target.resolve() == store.path.resolve():
            raise BadInput(f"--html {target} would overwrite the run itself")
        with replacing(target) as file:
            file.write(page(report))
        remark(f"minesat: wrote {target}")
    if options.json:
        print(json.dumps(report))
    elif options.html is None:
        from minesat_tui.reports.terminal import print_report

        print_report(report, plots=True)
