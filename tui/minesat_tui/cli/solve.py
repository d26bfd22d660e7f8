"""Solve a static puzzle, and say how many solutions it has.

minesat solve puzzle.txt
minesat solve puzzle.txt --mines 25 --all --limit 10
"""

import json
from argparse import ArgumentParser, Namespace

from minesat.explanations.drawing import scene_of_layout
from minesat.explanations.words import huge_count
from minesat.puzzles import Solutions, solve
from minesat.schemas import NO_SOLUTION, solutions_json
from minesat.solver import Refused, request
from minesat_tui import values
from minesat_tui.cli import options as shared
from minesat_tui.printing import print_board
from minesat_tui.progress import showing_progress


def configure(parser: ArgumentParser) -> None:
    shared.add_position_argument(parser)
    parser.add_argument("--all", action="store_true", help="list the solutions")
    parser.add_argument(
        "--limit", type=values.whole_number(1), metavar="N", help="with --all; default: 100"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    shared.add_agent_options(parser, prover="count", plays=False)


def run(options: Namespace) -> None:
    puzzle, agent = shared.position_of(options), shared.agent_of(options)
    shared.note_unused(options, "on a puzzle, in which nothing is guessed", "strategy")
    if not options.all:
        shared.note_unused(options, "without --all", "limit")
    wanted = (options.limit or 100) if options.all else 2
    try:
        with showing_progress("solving"), request(puzzle.size, agent.count_budget):
            solutions = solve(puzzle, agent, wanted + options.all)
            listed = wanted if options.all else None
            answer = (
                json.dumps(solutions_json(solutions, listed))
                if options.json
                else _how_many(solutions)
            )
    except Refused:
        print(json.dumps(NO_SOLUTION) if options.json else "no solution")
        raise
    print(answer)
    if options.json:
        return
    for solution in solutions.first[:wanted]:
        print()
        print_board(scene_of_layout(solution), hidden=".", labelled=False)
    shown = len(solutions.first)
    if not shown:
        print("None was found within the budget, so there may be none.")
    elif options.all and shown > wanted:
        print(f"\nThose are the first {wanted}; --limit shows more.")
    elif options.all and not solutions.listed_all:
        print("\nFinding more is over budget; --count-budget raises it.")


def _how_many(solutions: Solutions) -> str:
    odds = solutions.odds
    figure = huge_count(odds) or str(solutions.count()[0])
    if not solutions.exact:
        return f"about {figure} solutions (an estimate)"
    return "unique solution" if figure == "1" else f"{figure} solutions"
