"""Solve a static puzzle, and say how many solutions it has.

minesat solve puzzle.txt
minesat solve puzzle.txt --mines 25 --all --limit 10
"""

import json
from argparse import ArgumentParser, Namespace

from minesat.explanations import huge_count
from minesat.puzzles import Solutions, solve
from minesat.solver.budget import request
from minesat.solver.proofs.clash import Refused
from minesat_tui import values
from minesat_tui.cli import options as shared
from minesat_tui.drawing import print_board
from minesat_tui.progress import showing_progress


def configure(parser: ArgumentParser) -> None:
    shared.add_position_argument(parser)
    parser.add_argument("--all", action="store_true", help="list the solutions")
    parser.add_argument(
        "--limit", type=values.whole_number(1), default=100, metavar="N", help="default: 100"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    shared.add_agent_options(parser, prover="count")


def run(options: Namespace) -> None:
    puzzle, agent = shared.position_of(options), shared.agent_of(options)
    wanted = options.limit if options.all else 2
    try:
        with showing_progress("solving"), request(puzzle.size, agent.count_budget):
            solutions = solve(puzzle, agent, wanted + options.all)
            answer = _as_json(solutions, options) if options.json else _how_many(solutions)
    except Refused:
        none = {"solutions": "0", "solution": None, "exact": True, "rounded": False}
        print(json.dumps(none) if options.json else "no solution")
        raise
    print(answer)
    if options.json:
        return
    for solution in solutions.first[:wanted]:
        print()
        print_board(solution, {}, labelled=False)
    shown = len(solutions.first)
    if not shown:
        print("None was found within the budget, so there may be none.")
    elif options.all and shown > wanted:
        print(f"\nThose are the first {wanted}; --limit shows more.")
    elif options.all and not solutions.listed_all:
        print("\nFinding more is over budget; --count-budget raises it.")


def _as_json(solutions: Solutions, options: Namespace) -> str:
    (count, rounded), listed = solutions.count(), [s.rows for s in solutions.first[: options.limit]]
    record = {
        "solutions": str(count),
        "solution": listed[0] if listed else None,
        "exact": solutions.exact,
        "rounded": rounded,
    }
    return json.dumps(record | ({"all": listed} if options.all else {}))


def _how_many(solutions: Solutions) -> str:
    odds = solutions.odds
    figure = huge_count(odds) or str(solutions.count()[0])
    if not solutions.exact:
        return f"about {figure} solutions (an estimate)"
    return "unique solution" if figure == "1" else f"{figure} solutions"
