"""Analyses, steps, proofs and guesses as JSON."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NotRequired, TypedDict

from minesat.board import COVERED, Cell, ClickJson, cell_json, click_json
from minesat.explanations.words import at_a_glance, explain_proof
from minesat.explanations.words.doubts import assumed_by
from minesat.game import Game
from minesat.solver.advice import Advice
from minesat.solver.analysis import Doubt
from minesat.solver.counting.odds import Odds
from minesat.solver.hazards import hazards_of
from minesat.solver.outcomes import outcomes_of
from minesat.solver.step import EfficientStep, Guess, NotedStep, Proof, Step

if TYPE_CHECKING:
    from minesat.runs import CellResult, Thought

CellJson = list[int]
Cells = list[CellJson]


class OutcomeJson(TypedDict):
    shows: int
    chance: float
    safe: Cells


class SumJson(TypedDict):
    plus: Cells
    minus: Cells
    total: int


# These three are spelled as calls, since "is" cannot name a field.
ProofJson = TypedDict(
    "ProofJson",
    {
        "cell": CellJson,
        "is": str,
        "clues": Cells,
        "total": bool,
        "smallest": bool,
        "sum": SumJson | None,
        "headline": str,
        "why": str,
        "chance": NotRequired[float | None],
        "win": NotRequired[float | None],
    },
)
DoubtJson = TypedDict(
    "DoubtJson",
    {
        "cell": CellJson,
        "is": str,
        "with_mine": list[str],
        "without": list[str],
        "outcomes": list[OutcomeJson] | None,
        "chance": NotRequired[float | None],
        "win": NotRequired[float | None],
    },
)
FlagJson = TypedDict("FlagJson", {"cell": CellJson, "is": str})


class RivalJson(TypedDict):
    cell: CellJson
    risk: float | None
    progress: float | None
    score: float | None
    win: float | None
    chance: float | None
    outcomes: list[OutcomeJson] | None


class GuessJson(TypedDict):
    cell: CellJson
    risk: float | None
    win: float | None
    chance: float | None
    exact: bool
    counter: str
    reason: str
    rivals: list[RivalJson]
    outcomes: list[OutcomeJson] | None
    partners: Cells
    headline: str
    why: str


class CellResultJson(TypedDict):
    cell: CellJson
    chance: float
    interval: tuple[float, float]
    lead: float
    lead_interval: tuple[float, float]
    games: int


class RolloutsJson(TypedDict):
    layouts: int
    seed: int
    cells: list[CellResultJson]
    games: NotRequired[int]  # these three come of thinking longer
    stopped: NotRequired[str | None]
    why: NotRequired[str]


class CertainJson(TypedDict):
    safe: Cells
    mines: Cells


class AnalysisJson(TypedDict):
    width: int
    height: int
    rows: list[str]
    total: int | None
    total_from: str | None
    total_assumed: bool
    rest_on_total: Cells
    cut: Sequence[str]
    doubtful_cells: Cells
    doubtful_edges: Sequence[str]
    if_whole: CertainJson | None
    if_read_rightly: CertainJson
    density: float | None
    assumes: str | None
    safe: Cells
    mines: Cells
    layouts: str
    rounded: bool
    exact: bool
    complete: bool
    confirmed: bool
    counter: str
    risk: list[list[float | None]]
    rough: Cells
    guess: GuessJson | None
    dead: Cells
    tosses: list[Cells]
    flags: list[FlagJson]
    proofs: NotRequired[list[ProofJson]]
    unexplained: NotRequired[Cells]
    why: NotRequired[ProofJson | DoubtJson]
    rollouts: NotRequired[RolloutsJson]
    needs: NotRequired[str]  # these three are for a position out of a game
    seed: NotRequired[int]
    prompt: NotRequired[str]


class StepJson(TypedDict):
    rung: str
    open: Cells
    mark: Cells
    chance: float | None
    safe: NotRequired[Cells]
    clicks: NotRequired[list[ClickJson]]
    note: NotRequired[str]
    proof: NotRequired[ProofJson]
    guess: NotRequired[GuessJson]


class EndingJson(TypedDict):
    result: str
    tally: dict[str, int]
    exploded: NotRequired[CellJson]


def cells_json(cells: Iterable[Cell]) -> Cells:
    return [cell_json(cell) for cell in cells]


def advice_json(advice: Advice, total_from_counter: bool = False) -> AnalysisJson:
    analysis = advice.analysis
    layouts, rounded = advice.layouts or analysis.odds.layouts_in_budget()
    position, odds, hazards = analysis.position, analysis.odds, hazards_of(analysis.odds)
    total_from = "counter" if total_from_counter else "size" if position.total_assumed else "given"
    record: AnalysisJson = {
        "width": position.width,
        "height": position.height,
        "rows": position.rows,
        "total": position.mines,
        "total_from": None if position.mines is None else total_from,
        "total_assumed": position.total_assumed,
        "rest_on_total": cells_json(advice.resting or ()),
        "cut": position.cut,
        "doubtful_cells": cells_json(position.doubtful_cells),
        "doubtful_edges": position.doubtful_edges,
        "if_whole": _certain_json(advice.more_if_whole) if advice.if_whole else None,
        "if_read_rightly": _certain_json(odds.if_read_rightly),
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
        "guess": guess_json(analysis.guess) if analysis.guess else None,
        "dead": cells_json(hazards.dead),
        "tosses": [cells_json(toss) for toss in hazards.tosses],
        "flags": [{"cell": cell_json(c), "is": verdict} for c, verdict in analysis.flags().items()],
    }
    if advice.proofs is not None:
        record["proofs"] = [proof_json(proof) for proof in advice.proofs]
        record["unexplained"] = cells_json(advice.unexplained)
    if advice.answer:
        record["why"] = why = _answer_json(advice.answer)
        why["chance"] = advice.chance.value if advice.chance else None
        why["win"] = why["chance"] if advice.chance and advice.chance.exact else None
    return record


def _certain_json(cells: Callable[[bool], Iterable[Cell]]) -> CertainJson:
    return {"safe": cells_json(cells(False)), "mines": cells_json(cells(True))}


def _answer_json(answer: Proof | Doubt) -> ProofJson | DoubtJson:
    if isinstance(answer, Proof):
        return proof_json(answer)
    return {
        "cell": cell_json(answer.cell),
        "is": "uncertain",
        "with_mine": answer.with_mine.rows,
        "without": answer.without.rows,
        "outcomes": _outcomes_json(answer.odds, answer.cell),
    }


def proof_json(proof: Proof) -> ProofJson:
    added, lines = proof.sum, explain_proof(proof)
    return {
        "cell": cell_json(proof.cells[0]),
        "is": "mine" if proof.mined else "safe",
        "clues": cells_json(proof.clues),
        "total": proof.uses_total,
        "smallest": proof.smallest,
        "sum": {
            "plus": cells_json(added.plus),
            "minus": cells_json(added.minus),
            "total": added.total,
        }
        if added
        else None,
        "headline": at_a_glance(lines)[0].text,
        "why": " ".join(line.text for line in lines),
    }


def guess_json(guess: Guess) -> GuessJson:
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
        "headline": guess.headline,
        "why": str(guess),
    }


def _outcomes_json(odds: Odds, cell: Cell) -> list[OutcomeJson] | None:
    outcomes = outcomes_of(odds, cell)
    if outcomes is None:
        return None
    return [
        {"shows": one.shows, "chance": one.chance, "safe": cells_json(one.safe)} for one in outcomes
    ]


def step_json(step: Step, with_clicks: bool = False) -> StepJson:
    record: StepJson = {
        "rung": step.rung,
        "open": cells_json(step.open),
        "mark": cells_json(step.mark),
        "chance": step.chance,
    }
    if with_clicks:
        cleared = step.to_clear if isinstance(step, EfficientStep) else b""
        record["safe"] = cells_json(step.geometry.cells_in(cleared))
        record["clicks"] = list(map(click_json, step.clicks))
    if isinstance(step, NotedStep):
        record["note"] = step.note
    if step.proof:
        record["proof"] = proof_json(step.proof)
    if step.guess:
        record["guess"] = guess_json(step.guess)
    return record


def ending_json(game: Game) -> EndingJson:
    made_by = [move.by for move in game.record.actions]
    tally = {rung: made_by.count(rung) for rung in ("clue", "sat", "total", "count", "guess")}
    record: EndingJson = {"result": "won" if game.won else "lost", "tally": tally}
    if game.exploded:
        record["exploded"] = cell_json(game.exploded)
    return record


def rollouts_json(tried: "list[CellResult]", layouts: int, seed: int) -> RolloutsJson:
    cells: list[CellResultJson] = [
        {
            "cell": cell_json(cell),
            "chance": chance.value,
            "interval": (chance.low, chance.high),
            "lead": lead.value,
            "lead_interval": (lead.low, lead.high),
            "games": games,
        }
        for cell, chance, lead, games in tried
    ]
    return {"layouts": layouts, "seed": seed, "cells": cells}


def thought_json(thought: "Thought", seed: int) -> RolloutsJson:
    record = rollouts_json(thought.tried, thought.layouts, seed)
    return record | {"games": thought.games, "stopped": thought.stopped, "why": thought.verdict}
