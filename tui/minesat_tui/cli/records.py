"""Steps, proofs and guesses as JSON. Cells count from 1."""

from typing import Any

from minesat.board import cell_json
from minesat.solver.step import Guess, Proof, Step, Sum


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
