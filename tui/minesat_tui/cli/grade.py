"""Mark a file of answers to positions, by the reasoning that each one needs.

minesat positions --count 100 --seed 1 --prompts --out questions.jsonl
minesat grade questions.jsonl answers.jsonl
"""

import json
from argparse import ArgumentParser, Namespace

from minesat import BadInput
from minesat.formats import MAX_GAMES_BYTES
from minesat.schemas.grades import grades_json
from minesat_tui.cli import options as shared
from minesat_tui.progress import showing_progress


def configure(parser: ArgumentParser) -> None:
    shared.add_file(parser, "questions", metavar="QUESTIONS", help="what positions wrote")
    shared.add_file(
        parser,
        "answers",
        metavar="ANSWERS",
        help='a line each: {"open": [[1, 3]]} or {"text": "..."}',
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(options: Namespace) -> None:
    if options.questions == options.answers == "-":
        raise BadInput("only one of the two files can be standard input")
    names = options.questions, options.answers
    sources = [shared.source_named(name, MAX_GAMES_BYTES) for name in names]
    with showing_progress("marking"):
        grades = grades_json(*sources)
    if options.json:
        print(json.dumps(grades))
    else:
        from minesat_tui.reports.grades import grades_tables
        from minesat_tui.reports.terminal import print_tables

        print_tables(grades_tables(grades))
