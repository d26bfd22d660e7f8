"""Certain cells, odds and the best guess for a position.

minesat analyze board.txt --mines 99 --explain
minesat analyze board.mine --why 3,5
minesat analyze board.mine --think
minesat analyze board.mine --rollouts 2000 --try 1,30
minesat analyze screenshot.png --picture answer.png
"""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING

from minesat import Agent, Analysis, BadInput, Doubt, Odds, Proof
from minesat.board import Cell, Position, cell_name
from minesat.explanations.drawing import (
    Scene,
    diagrams_of,
    diagrams_of_outcomes,
    diagrams_of_proofs,
    scene_of_layout,
)
from minesat.explanations.words import (
    MINES_BEYOND,
    Role,
    are,
    assumed_by,
    cell_list,
    explain_chance,
    explain_counter_total,
    explain_if_whole,
    explain_outcomes,
    explain_proof,
    hazards_lines,
    layouts_of,
    likely_lines,
    marked,
    next_move,
    plural,
    risk_of,
    risk_of_doubt,
    rivals_lines,
    settled_if_read_rightly,
)
from minesat.formats import BoardFile
from minesat.solver import Advice, Solution, advise
from minesat_tui import values
from minesat_tui.cli import options as shared
from minesat_tui.cli import rollouts
from minesat_tui.cli.picture import picture_saver
from minesat_tui.printing import print_board, print_diagram
from minesat_tui.progress import showing_progress

if TYPE_CHECKING:
    from minesat.runs import CellResult, Thought

RISKS_LISTED = 12


def configure(parser: ArgumentParser) -> None:
    shared.add_position_argument(parser)
    shared.add_density_option(parser)
    parser.add_argument("--explain", action="store_true", help="prove every certain cell")
    parser.add_argument("--why", type=values.cell, metavar="R,C", help="explain one cell")
    parser.add_argument(
        "--clauses", action="store_true", help="give proofs as the solver sees them, by refutation"
    )
    shared.add_output(
        parser, "--picture", help="draw the answer there too: as SVG, or over the screenshot"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    rollouts.add_options(parser)
    shared.add_agent_options(parser, prover="count", plays=False)


def run(options: Namespace) -> None:
    if options.why and not options.json:
        shared.note_unused(options, "beside --why, without --json", "explain")
    rollouts.check_options(options)
    agent, (board, position) = shared.agent_of(options), shared.board_of(options)
    save_picture = None if options.picture is None else picture_saver(options.picture, board)
    if options.clauses and (options.json or not (options.why or options.explain)):
        raise BadInput("--clauses changes the text of --why or --explain: give one, and no --json")
    advice = _advice_on(position, board, agent, options)
    tried = rollouts.played_out(advice.analysis, agent, options) if options.rollouts else []
    thought = (
        None if options.think is None else rollouts.thought_about(advice.analysis, agent, options)
    )
    if thought:
        advice = advice._replace(analysis=replace(advice.analysis, guess=thought.guess))
    if save_picture:
        save_picture(advice.analysis, advice.answer)
    if options.json:
        _print_json(advice, board, tried, thought, options.seed or 0)
        return
    _print_advice(advice, board, options.clauses)
    if tried:
        rollouts.print_table(tried, options.seed or 0)
    if thought:
        rollouts.print_thought(thought, options.seed or 0)
    if said := explain_counter_total(advice.analysis.odds, advice.resting or (), position.size):
        print(f"\n{said}")


def _advice_on(position: Position, board: BoardFile, agent: Agent, options: Namespace) -> Advice:
    with showing_progress("analyzing"):
        return advise(
            position,
            agent,
            why=options.why,
            counted=options.json,
            proved=options.explain and (options.json or not options.why),
            total_from_counter=board.total_from_counter,
            cut_assumed=bool(board.screenshot and position.cut and not options.cut),
        )


def _print_json(
    advice: Advice,
    board: BoardFile,
    tried: "list[CellResult]",
    thought: "Thought | None",
    seed: int,
) -> None:
    from minesat.schemas import (
        advice_json,
        rollouts_json,
        thought_json,
    )  # only now, to start sooner

    record = advice_json(advice, board.total_from_counter)
    if tried:
        record["rollouts"] = rollouts_json(tried, tried[0].games, seed)
    if thought:
        record["rollouts"] = thought_json(thought, seed)
    print(json.dumps(record))


def _print_advice(advice: Advice, board: BoardFile, as_solver: bool) -> None:
    if advice.answer:
        _print_why(advice.answer, as_solver)
        if advice.chance and advice.chance.value:
            print(f"\n{explain_chance(advice.chance)}")
        if isinstance(advice.answer, Doubt) and (assumed := assumed_by(advice.analysis.odds)):
            print(f"\n{assumed}")
        return
    print(next_move(advice.analysis), end="\n\n")
    _print_analysis(advice.analysis, board.screenshot is not None)
    if more := explain_if_whole(advice):
        print(f"\n{more}")
    for findings, diagram in diagrams_of_proofs(advice.proofs or [], as_solver):
        print(f"\n{findings}")
        print_diagram(diagram)
    if advice.proofs is not None and (guess := advice.analysis.guess):
        _print_outcomes(guess.odds, guess.cell)
    if advice.proofs is not None and advice.unexplained:
        print(f"\nThe budget ran out before proofs for {cell_list(advice.unexplained)}: use --why.")


def _print_why(answer: Proof | Doubt, as_solver: bool) -> None:
    if isinstance(answer, Proof):
        print(f"{are(answer.cells, answer.mined)}.")
        for diagram in diagrams_of(answer.position, explain_proof(answer, as_solver, asked=True)):
            print()
            print_diagram(diagram)
        return
    cell, name = answer.cell, cell_name(answer.cell)
    if said := settled_if_read_rightly(answer.odds, cell):
        print(said)
        return
    print(f"{name} is uncertain: its risk is {risk_of_doubt(answer)}.")
    if answer.odds.position.cut:
        print(f"Two layouts show it. {MINES_BEYOND}")
    cases: tuple[tuple[Solution, str, Role], ...] = (
        (answer.with_mine, "a mine (X)", "hit"),
        (answer.without, "no mine (o)", "safe"),
    )
    for layout, title, role in cases:
        print(f"\nThis layout fits, with {title} at {name}:")
        print_board(scene_of_layout(layout, marked(role, [cell])), hidden=".")
    _print_outcomes(answer.odds, cell)


def _print_outcomes(odds: Odds, cell: Cell) -> None:
    summary, *outcomes = explain_outcomes(odds, cell)
    print(f"\n{summary.text}")
    for diagram in diagrams_of_outcomes(odds.position, outcomes):
        print()
        print_diagram(diagram)


def _names(cells: Sequence[Cell]) -> str:
    return " ".join(map(cell_name, cells)) or "none"


def _print_analysis(analysis: Analysis, from_screenshot: bool) -> None:
    position, odds, guess = analysis.position, analysis.odds, analysis.guess
    marks = marked("safe", odds.safe) | marked("mine", odds.mines)
    if from_screenshot:  # the marks would hide its flags
        print("As read:")
        print_board(Scene(position))
        print()
    print_board(Scene(position, marks | marked("guess", [guess.cell] if guess else [])))
    print(f"\nSafe (o): {_names(odds.safe)}\nMines (*): {_names(odds.mines)}")
    for line in likely_lines(odds, position.size):
        print(line)
    for verdict in ("proved", "unproved", "wrong"):
        if cells := [cell for cell, found in analysis.flags().items() if found == verdict]:
            print(f"Flags {verdict}: {_names(cells)}")
    for line in hazards_lines(odds):
        print(line)
    print(f"Count: {layouts_of(odds)}")
    if not odds.exact:
        print("The count is not exact, so more cells may be certain than are listed.")
    if odds.rough:
        print(f"The budget left the risks of {plural(len(odds.rough), 'cell')} rough.")
    if not analysis.confirmed:
        print("No layout was found within the budget, so the position may be impossible.")
    _print_risks(position, analysis)
    if guess:
        print(f"\nBest guess (@): {guess}", *rivals_lines(guess), sep="\n")
        if guess.outcomes:
            summary, *outcomes = (line.text for line in explain_outcomes(guess.odds, guess.cell))
            print(f"\n{summary}", *outcomes, sep="\n  ")


def _print_risks(position: Position, analysis: Analysis) -> None:
    odds, by_risk = analysis.odds, dict[str, list[Cell]]()
    risks, worded = odds.grid, cache(partial(risk_of, odds))
    for row, column in sorted(position.hidden(), key=lambda at: round(risks[at[0]][at[1]], 9)):
        if risks[row][column] not in (0, 1) and (row, column) not in odds.unproved:
            by_risk.setdefault(worded(risks[row][column]), []).append((row, column))
    if (by_risk or odds.unproved) and (assumed := assumed_by(odds)):
        print(f"{assumed[:-1]} (see --density)." if odds.density else assumed)
    if by_risk:
        print("Risks:")
    for risk, cells in list(by_risk.items())[:RISKS_LISTED]:
        print(f"  {risk:>6}  {cell_list(sorted(cells))}")
    if len(by_risk) > RISKS_LISTED:
        print("  and higher ones; --json gives them all")
