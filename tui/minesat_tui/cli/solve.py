"""Solve a static puzzle, and say how many solutions it has.

minesat solve puzzle.txt
minesat solve puzzle.txt --mines 25 --all --limit 10
"""

import json
from argparse import ArgumentParser, Namespace
from itertools import islice

from minesat.puzzles import solve
from minesat.solver.proofs.clash import Refused
from minesat_tui import values
from minesat_tui.cli import options as shared
from minesat_tui.drawing import print_board


def configure(parser: ArgumentParser) -> None:
    shared.add_position_argument(parser)
    parser.add_argument("--all", action="store_true", help="list the solutions")
    parser.add_argument(
        "--limit", type=values.whole_number(1), default=100, metavar="N", help="default: 100"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    shared.add_agent_options(parser, prover="count")


def run(options: Namespace) -> None:
    try:
        solutions = solve(shared.position_of(options), shared.agent_of(options))
    except Refused:
        none = {"solutions": "0", "solution": None, "exact": True}
        print(json.dumps(none) if options.json else "no solution")
        raise
    shown = islice(solutions, options.limit if options.all else 2)
    if options.json:
        listed = [solution.rows for solution in shown]
        record = {
            "solutions": str(solutions.count),
            "solution": listed[0],
            "exact": solutions.exact,
        }
        print(json.dumps(record | ({"all": listed} if options.all else {})))
        return
    if not solutions.exact:
        print(f"about {solutions.count} solutions (an estimate)")
    else:
        print("unique solution" if solutions.count == 1 else f"{solutions.count} solutions")
    for solution in shown:
        print()
        print_board(solution, {}, labelled=False)
    if options.all and solutions.count > options.limit:
        print(f"\nThose are the first {options.limit}; --limit shows more.")
