"""Analyses, steps, proofs and guesses as JSON."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from minesat.board import COVERED, Cell, cell_json, click_json
from minesat.game import Game
from minesat.solver.advice import Advice
from minesat.solver.analysis import Doubt
from minesat.solver.counting.odds import Odds
from minesat.solver.hazards import hazards_of
from minesat.solver.outcomes import outcomes_of
from minesat.solver.step import Guess, NotedStep, Proof, Step, Sum, ThriftyStep, written_as
from minesat.words.cells import assumed_by

if TYPE_CHECKING:
    from minesat.arena import Thought, Tried

Json = dict[str, Any]


def cells_json(cells: Iterable[Cell]) -> list[list[int]]:
    return [cell_json(cell) for cell in cells]


def advice_json(advice: Advice, total_from_counter: bool = False) -> Json:
    record = _analysis_json(advice)
    assumed = advice.analysis.position.total_assumed
    total_from = "size" if assumed else "counter" if total_from_counter else "given"
    record["total_from"] = None if record["total"] is None else total_from
    record["total_assumed"] = assumed
    record["if_whole"] = advice.if_whole and {
        "safe": cells_json(advice.more_if_whole(False)),
        "mines": cells_json(advice.more_if_whole(True)),
    }
    if advice.proofs is not None:
        record["proofs"] = [proof_json(proof) for proof in advice.proofs]
        record["unexplained"] = cells_json(advice.unexplained)
    if advice.answer:
        chance = advice.chance
        record["why"] = _answer_json(advice.answer) | {
            "chance": chance and chance.value,
            "win": chance.value if chance and chance.exact else None,
        }
    return record


def _answer_json(answer: Proof | Doubt) -> Json:
    if isinstance(answer, Proof):
        return proof_json(answer)
    cell, with_mine, without = answer.cell, answer.with_mine.rows, answer.without.rows
    record = {
        "cell": cell_json(cell),
        "is": "uncertain",
        "with_mine": with_mine,
        "without": without,
    }
    return record | {"outcomes": _outcomes_json(answer.odds, cell)}


def _analysis_json(advice: Advice) -> Json:
    analysis = advice.analysis
    layouts, rounded = advice.layouts or analysis.odds.layouts_in_budget()
    position, odds, hazards = analysis.position, analysis.odds, hazards_of(analysis.odds)
    return {
        "width": position.width,
        "height": position.height,
        "rows": position.rows,
        "total": position.mines,
        "rest_on_total": cells_json(advice.resting or ()),
        "cut": position.cut,
        "density": odds.density,
        "assumes": assumed_by(odds),
        "safe": cells_json(odds.safe),
        "mines": cells_json(odds.mines),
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
        "rough": cells_json(sorted(filter(position.contains, odds.rough))),
        "guess": analysis.guess and guess_json(analysis.guess),
        "dead": cells_json(hazards.dead),
        "tosses": [cells_json(toss) for toss in hazards.tosses],
        "flags": [{"cell": cell_json(c), "is": verdict} for c, verdict in analysis.flags().items()],
    }


def proof_json(proof: Proof) -> Json:
    return {
        "cell": cell_json(proof.cells[0]),
        "is": "mine" if proof.mined else "safe",
        "clues": cells_json(proof.clues),
        "total": proof.uses_total,
        "smallest": proof.smallest,
        "sum": proof.sum and _sum_json(proof.sum),
        "why": str(proof),
    }


def _sum_json(added: Sum) -> Json:
    plus, minus = (cells_json(side) for side in (added.plus, added.minus))
    return {"plus": plus, "minus": minus, "total": added.total}


def guess_json(guess: Guess) -> Json:
    return {
        "cell": cell_json(guess.cell),
        "risk": guess.stated_risk,
        "win": guess.win,
        "chance": guess.chance,
        "exact": guess.odds.exact,
        "counter": guess.odds.counter,
        "reason": guess.reason,
        "rivals": [
            {
                "cell": cell_json(rival.cell),
                "risk": None if rival.cell in guess.odds.rough else guess.odds.rounded(rival.risk),
                "progress": rival.progress,
                "score": rival.score,
                "win": rival.win,
                "chance": rival.chance,
                "outcomes": _outcomes_json(guess.odds, rival.cell),
            }
            for rival in guess.rivals
        ],
        "outcomes": _outcomes_json(guess.odds, guess.cell),
        "partners": cells_json(guess.partners),
        "why": str(guess),
    }


def _outcomes_json(odds: Odds, cell: Cell) -> list[Json] | None:
    outcomes = outcomes_of(odds, cell)
    if outcomes is None:
        return None
    return [
        {"shows": one.shows, "chance": one.chance, "safe": cells_json(one.safe)} for one in outcomes
    ]


def step_json(step: Step, with_clicks: bool = False) -> Json:
    record: Json = {
        "rung": written_as(step.rung),
        "open": cells_json(step.open),
        "mark": cells_json(step.mark),
        "chance": step.chance,
    }
    if with_clicks:
        cleared = step.to_clear if isinstance(step, ThriftyStep) else b""
        record["safe"] = cells_json(step.geometry.cells_in(cleared))
        record["clicks"] = list(map(click_json, step.clicks))
    if isinstance(step, NotedStep):
        record["note"] = step.note
    if step.proof:
        record["proof"] = proof_json(step.proof)
    if step.guess:
        record["guess"] = guess_json(step.guess)
    return record


def ending_json(game: Game) -> Json:
    exploded = {"exploded": cell_json(game.exploded)} if game.exploded else {}
    return {"result": "won" if game.won else "lost", **exploded}


def rollouts_json(tried: "list[Tried]", layouts: int, seed: int) -> Json:
    cells = [
        {
            "cell": cell_json(cell),
            "chance": chance.value,
            "interval": chance[1:],
            "lead": lead.value,
            "lead_interval": lead[1:],
            "games": games,
        }
        for cell, chance, lead, games in tried
    ]
    return {"layouts": layouts, "seed": seed, "cells": cells}


def thought_json(thought: "Thought", seed: int) -> Json:
    record = rollouts_json(thought.tried, thought.layouts, seed)
    return record | {"games": thought.games, "stopped": thought.stopped, "why": thought.verdict}
