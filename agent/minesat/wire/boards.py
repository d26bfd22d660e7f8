"""Puzzles' solutions, and boards and positions made to order, as JSON."""

from typing import TYPE_CHECKING

from minesat.board import Position, click_json
from minesat.formats import layout_json
from minesat.game import Layout
from minesat.solver.advice import Advice
from minesat.wire.reasoning import Json, advice_json

if TYPE_CHECKING:
    from minesat.clicks import ClickPlan
    from minesat.puzzles import Solutions
    from minesat.puzzles.sampling import Sample

NO_SOLUTION: Json = {"solutions": "0", "solution": None, "exact": True, "rounded": False}


def solutions_json(solutions: "Solutions", listed: int | None) -> Json:
    """With so many of them listed, if any number is given."""
    (count, rounded) = solutions.count()
    rows = [each.rows for each in solutions.first[: listed or 1]]
    record = {
        "solutions": str(count),
        "solution": rows[0] if rows else None,
        "exact": solutions.exact,
        "rounded": rounded,
    }
    return record | ({"all": rows} if listed else {})


def generated_json(board: Layout | Position, seed: int) -> Json:
    written: Json = layout_json(board) if isinstance(board, Layout) else {"rows": board.rows}
    if isinstance(board, Position) and board.mines is not None:
        written["total"] = board.mines
    return written | {"seed": seed}


def sample_json(sample: "Sample", advice: Advice) -> Json:
    return advice_json(advice) | {"needs": sample.need, "seed": sample.seed}


def plan_json(plan: "ClickPlan") -> Json:
    moves = list(map(click_json, plan.moves))
    return {"bbbv": plan.bbbv, "clicks": plan.clicks, "proved": plan.proved, "moves": moves}
