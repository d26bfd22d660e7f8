"""Puzzles' solutions, plans of clicks, and boards and positions made to order, as JSON."""

from typing import TYPE_CHECKING, NotRequired, TypedDict

from minesat.board import ClickJson, Position, cell_json, click_json
from minesat.game import Layout
from minesat.puzzles import difficulty_of
from minesat.schemas.reasoning import AnalysisJson, CellJson, advice_json
from minesat.solver.advice import Advice

if TYPE_CHECKING:
    from minesat.clicks import ClickPlan
    from minesat.puzzles import Solutions
    from minesat.puzzles.sampling import Sample


class SolutionsJson(TypedDict):
    solutions: str
    solution: list[str] | None
    exact: bool
    rounded: bool
    all: NotRequired[list[list[str]]]


class BoardJson(TypedDict):
    rows: list[str]
    first: NotRequired[CellJson | None]  # of a layout
    difficulty: NotRequired[str | None]
    total: NotRequired[int]  # of a position
    seed: int


class PlanJson(TypedDict):
    bbbv: int
    clicks: int
    proved: bool
    moves: list[ClickJson]


NO_SOLUTION: SolutionsJson = {"solutions": "0", "solution": None, "exact": True, "rounded": False}


def solutions_json(solutions: "Solutions", listed: int | None) -> SolutionsJson:
    """With so many of them listed, if any number is given."""
    count, rounded = solutions.count()
    rows = [each.rows for each in solutions.first[: listed or 1]]
    record: SolutionsJson = {
        "solutions": str(count),
        "solution": rows[0] if rows else None,
        "exact": solutions.exact,
        "rounded": rounded,
    }
    if listed:
        record["all"] = rows
    return record


def generated_json(board: Layout | Position, seed: int) -> BoardJson:
    if isinstance(board, Layout):
        return {
            "rows": board.rows,
            "first": cell_json(board.first) if board.first else None,
            "difficulty": difficulty_of(board),
            "seed": seed,
        }
    if board.mines is None:
        return {"rows": board.rows, "seed": seed}
    return {"rows": board.rows, "total": board.mines, "seed": seed}


def sample_json(sample: "Sample", advice: Advice) -> AnalysisJson:
    return advice_json(advice) | {"needs": sample.need, "seed": sample.seed}


def plan_json(plan: "ClickPlan") -> PlanJson:
    moves = list(map(click_json, plan.moves))
    return {"bbbv": plan.bbbv, "clicks": plan.clicks, "proved": plan.proved, "moves": moves}
