"""V, the estimated chance that the agent wins from a position. tuning/fit_worth.py fits it."""

import json
from functools import cache
from pathlib import Path

from minesat.board import Position
from minesat.solver._kernel.worth import Worth
from minesat.solver.knowledge import Count, KnowledgeBase

FILE = Path(__file__).with_suffix(".json")

Outcomes = dict[int, tuple[float, float]]  # by the number shown: its chance, and V after it


@cache
def _fitted() -> Worth:
    return Worth(json.loads(FILE.read_text()))


def kernel_count(position: Position) -> Count | None:
    knowledge = KnowledgeBase.of(position)
    knowledge.learn_from_single_clues()
    return knowledge.count()


def valued_outcomes(count: Count, index: int) -> Outcomes:
    """Empty if a recount is over budget."""
    return _fitted().outcomes(count, index)


def expected(outcomes: Outcomes) -> float:
    return sum([chance * value for chance, value in outcomes.values()])
