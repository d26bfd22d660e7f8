"""Analyses, steps, proofs and guesses as JSON. Cells count from 1."""

from typing import Any

from minesat.board import COVERED, Cell, cell_json
from minesat.explanations import assumed_by
from minesat.solver.analysis import Analysis
from minesat.solver.hazards import hazards_of
from minesat.solver.step import Guess, Proof, Step, Sum


def analysis_json(analysis: Analysis) -> dict[str, Any]:
    layouts, rounded = analysis.odds.layouts_in_budget()
    position, odds, hazards = analysis.position, analysis.odds, hazards_of(analysis.odds)
    return {
        "width": position.width,
        "height": position.height,
        "rows": position.rows,
        "total": position.mines,
        "total_assumed": False,
        "rest_on_total": [],
        "cut": position.cut,
        "assumes": assumed_by(odds),
        "safe": [cell_json(cell) for cell in odds.safe],
        "mines": [cell_json(cell) for cell in odds.mines],
        "layouts": str(layouts),
        "rounded": rounded,
        "exact": odds.exact,
        "complete": odds.exact,
        "confirmed": analysis.confirmed,
        "counter": odds.counter,
        "risk": [
            [odds.rounded(risk) if s in COVERED else None for s, risk in zip(*row, strict=True)]
            for row in zip(position.rows, odds.grid, strict=True)
        ],
        "guess": analysis.guess and guess_json(analysis.guess),
        "dead": [cell_json(cell) for cell in hazards.dead],
        "tosses": [[cell_json(cell) for cell in toss] for toss in hazards.tosses],
        "flags": [{"cell": cell_json(c), "is": verdict} for c, verdict in analysis.flags().items()],
    }


def unexplained_by(proofs: list[Proof], analysis: Analysis) -> list[Cell]:
    explained = {proof.cells[0] for proof in proofs}
    return [cell for cell in (*analysis.odds.safe, *analysis.odds.mines) if cell not in explained]


def proofs_json(analysis: Analysis, proofs: list[Proof]) -> dict[str, Any]:
    return {
        "proofs": [proof_json(proof) for proof in proofs],
        "unexplained": [cell_json(cell) for cell in unexplained_by(proofs, analysis)],
    }


def proof_json(proof: Proof) -> dict[str, Any]:
    return {
        "cell": cell_json(proof.cells[0]),
        "is": "mine" if proof.mined else "safe",
        "clues": [cell_json(cell) for cell in proof.clues],
        "total": proof.uses_total,
        "smallest": proof.smallest,
        "sum": proof.sum and _sum_json(proof.sum),
        "why": str(proof),
    }


def _sum_json(added: Sum) -> dict[str, Any]:
    plus, minus = ([cell_json(cell) for cell in side] for side in (added.plus, added.minus))
    return {"plus": plus, "minus": minus, "total": added.total}


def guess_json(guess: Guess) -> dict[str, Any]:
    return {
        "cell": cell_json(guess.cell),
        "risk": guess.odds.rounded(guess.risk),
        "win": guess.win,
        "chance": guess.chance,
        "exact": guess.odds.exact,
        "counter": guess.odds.counter,
        "reason": guess.reason,
        "rivals": [
            {
                "cell": cell_json(rival.cell),
                "risk": guess.odds.rounded(rival.risk),
                "progress": rival.progress,
                "score": rival.score,
                "win": rival.win,
                "chance": rival.chance,
            }
            for rival in guess.rivals
        ],
        "partners": [cell_json(cell) for cell in guess.partners],
        "why": str(guess),
    }


def step_json(step: Step) -> dict[str, Any]:
    record: dict[str, Any] = {
        "rung": step.rung,
        "open": [cell_json(cell) for cell in step.open],
        "mark": [cell_json(cell) for cell in step.mark],
    }
    if step.proof:
        record["proof"] = proof_json(step.proof)
    if step.guess:
        record["guess"] = guess_json(step.guess)
    return record
