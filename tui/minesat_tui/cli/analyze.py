"""Certain cells, odds and the best guess for a position.

minesat analyze board.txt --mines 99 --explain
minesat analyze board.mine --why 3,5
minesat analyze board.mine --rollouts 2000 --try 1,30
minesat analyze screenshot.png --picture answer.png
"""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from minesat.board import Cell, Position, cell_json, cell_name
from minesat.errors import BadInput
from minesat.explanations import (
    Marks,
    are,
    assumed_by,
    cell_list,
    diagrams_of,
    explain_assumed_total,
    explain_chance,
    explain_proof,
    hazards_lines,
    layouts_of,
    resting_on_total,
    risk_of,
    rivals_lines,
)
from minesat.solver.analysis import Analysis, Doubt, analyze
from minesat.solver.budget import request
from minesat.solver.chances import chance_of
from minesat.solver.step import Proof
from minesat_tui import values
from minesat_tui.cli import options as shared
from minesat_tui.cli import rollouts
from minesat_tui.cli.picture import picture_saver
from minesat_tui.cli.records import analysis_json, proof_json, proofs_json, unexplained_by
from minesat_tui.drawing import print_board, print_diagram
from minesat_tui.progress import showing_progress

RISKS_LISTED = 12
ROUGH = "Estimated risks are usually within a few points, but any one can be far off."


def configure(parser: ArgumentParser) -> None:
    shared.add_position_argument(parser)
    parser.add_argument("--explain", action="store_true", help="prove every certain cell")
    parser.add_argument("--why", type=values.cell, metavar="R,C", help="explain one cell")
    parser.add_argument(
        "--clauses", action="store_true", help="give proofs as the solver sees them, by refutation"
    )
    shared.add_file(
        parser, "--picture", help="draw the answer there too: as SVG, or over the screenshot"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    rollouts.add_options(parser)
    shared.add_agent_options(parser, prover="count")


def run(options: Namespace) -> None:
    shared.require_different_files(options, "picture", "file")
    agent, (board, position) = shared.agent_of(options), shared.board_of(options)
    save_picture = None if options.picture is None else picture_saver(options.picture, board)
    if options.clauses and (options.json or not (options.why or options.explain)):
        raise BadInput("--clauses changes the text of --why or --explain: give one, and no --json")
    if options.why:
        position.require_covered(position.index(options.why))
    with showing_progress("analyzing"), request(position.size, agent.count_budget):
        analysis = analyze(position, agent)
        answer = analysis.why(options.why) if options.why else None
        with request(position.size, share=0.5 if options.explain else 1):
            record = analysis_json(analysis) if options.json else {}
        proofs = analysis.proofs() if options.explain and (options.json or not answer) else []
        resting = resting_on_total(analysis, agent) if board.total_assumed else []
        chance = chance_of(position, options.why, agent.guesser) if options.why else None
    tried = rollouts.played_out(analysis, agent, options)
    if save_picture:
        save_picture(analysis, answer)
    if options.json:
        record["total_assumed"] = board.total_assumed
        record["rest_on_total"] = [cell_json(cell) for cell in resting]
        if options.explain:
            record |= proofs_json(analysis, proofs)
        if tried:
            record["rollouts"] = rollouts.as_json(tried, options)
        if answer:
            win = chance.value if chance and chance.exact else None
            record["why"] = _why_json(answer) | {"chance": chance and chance.value, "win": win}
        print(json.dumps(record))
    elif answer:
        _print_why(answer, options.clauses)
        if chance and chance.value:
            print(f"\n{explain_chance(chance)}")
    else:
        _print_analysis(analysis, board.screenshot is not None)
        _print_proofs(proofs, options.clauses)
        if options.explain and (unexplained := unexplained_by(proofs, analysis)):
            print(f"\nThe budget ran out before proofs for {cell_list(unexplained)}: use --why.")
    if tried and not options.json:
        rollouts.print_table(tried, options)
    if board.total_assumed and not options.json:
        print(f"\n{explain_assumed_total(position.mines, resting, position.size)}")


def _why_json(answer: Proof | Doubt) -> dict[str, Any]:
    if isinstance(answer, Proof):
        return proof_json(answer)
    cell, with_mine, without = answer.cell, answer.with_mine.rows, answer.without.rows
    return {"cell": cell_json(cell), "is": "uncertain", "with_mine": with_mine, "without": without}


def _print_why(answer: Proof | Doubt, as_solver: bool) -> None:
    if isinstance(answer, Proof):
        print(f"{are(answer.cells, answer.mined)}.")
        for diagram in diagrams_of(answer.position, explain_proof(answer, as_solver)):
            print()
            print_diagram(diagram)
        return
    cell, name = answer.cell, cell_name(answer.cell)
    print(f"{name} is uncertain: its risk is {risk_of(answer.odds, answer.risk)}.")
    if answer.odds.counter == "estimate":
        print(ROUGH)
    for layout, title, mark in (
        (answer.with_mine, "a mine (X)", "X"),
        (answer.without, "no mine (o)", "o"),
    ):
        print(f"\nThis layout fits, with {title} at {name}:")
        print_board(layout, {cell: mark})


def _names(cells: Sequence[Cell]) -> str:
    return " ".join(map(cell_name, cells)) or "none"


def _print_analysis(analysis: Analysis, from_screenshot: bool) -> None:
    position, odds, guess = analysis.position, analysis.odds, analysis.guess
    marks = dict.fromkeys(odds.safe, "o") | dict.fromkeys(odds.mines, "*")
    if from_screenshot:  # the marks would hide its flags
        print("As read:")
        print_board(position, {})
        print()
    print_board(position, marks | ({guess.cell: "@"} if guess else {}))
    print(f"\nSafe (o): {_names(odds.safe)}\nMines (*): {_names(odds.mines)}")
    for verdict in ("proved", "unproved", "wrong"):
        if cells := [cell for cell, found in analysis.flags().items() if found == verdict]:
            print(f"Flags {verdict}: {_names(cells)}")
    for line in hazards_lines(odds):
        print(line)
    print(f"Count: {layouts_of(odds)}")
    if not odds.exact:
        print("The count is not exact, so more cells may be certain than are listed.")
    if odds.counter == "estimate":
        print(ROUGH)
    if not analysis.confirmed:
        print("No layout was found within the budget, so the position may be impossible.")
    _print_risks(position, analysis)
    if guess:
        print(f"\nBest guess (@): {guess}", *rivals_lines(guess), sep="\n")


def _print_risks(position: Position, analysis: Analysis) -> None:
    odds, by_risk = analysis.odds, dict[str, list[Cell]]()
    risks, worded = odds.grid, cache(partial(risk_of, odds))
    for row, column in sorted(position.hidden(), key=lambda at: round(risks[at[0]][at[1]], 9)):
        if risks[row][column] not in (0, 1):
            by_risk.setdefault(worded(risks[row][column]), []).append((row, column))
    if by_risk and (assumed := assumed_by(odds)):
        print(assumed if position.cut else f"{assumed[:-1]} (see --mines).")
    if by_risk:
        print("Risks:")
    for risk, cells in list(by_risk.items())[:RISKS_LISTED]:
        print(f"  {risk:>6}  {cell_list(sorted(cells))}")
    if len(by_risk) > RISKS_LISTED:
        print("  and higher ones; --json gives them all")


def _print_proofs(proofs: list[Proof], as_solver: bool) -> None:
    """Simplest first, and each cell once: a series leans on what is proved above it."""
    together: dict[Proof, list[int]] = {}
    for proof in proofs:
        together.setdefault(replace(proof, indices=()), []).extend(proof.indices)
    told: set[Cell] = set()
    for shared_by in sorted(together, key=lambda proof: (proof.uses_total, len(proof.constraints))):
        cells = [i for i in together[shared_by] if shared_by.position.cell(i) not in told]
        while cells:
            proof = replace(shared_by, indices=tuple(cells))
            for diagram in diagrams_of(proof.position, explain_proof(proof, as_solver)):
                if findings := _new_findings(diagram.marks, told):
                    print(f"\n{findings}")
                    print_diagram(diagram)
            cells = [index for index in cells[1:] if proof.position.cell(index) not in told]


def _new_findings(marks: Marks, told: set[Cell]) -> str:
    """In words; they then count as told."""
    findings = []
    for role in ("mine", "safe"):
        if cells := [
            cell for cell, mark in marks.items() if mark.role == role and cell not in told
        ]:
            findings.append(f"{are(cells, role == 'mine')}.")
            told.update(cells)
    return " ".join(findings)
