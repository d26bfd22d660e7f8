"""Marked answers as JSON."""

from collections import Counter
from statistics import fmean
from typing import TypedDict

from minesat.coach.grading import Marked, marked_answers
from minesat.formats import Source
from minesat.runs.statistics import wilson
from minesat.schemas.reasoning import Cells, cells_json
from minesat.solver.difficulty import NEEDS


class TallyJson(TypedDict):
    answers: int
    right: int
    wrong: int
    illegal: int
    unreadable: int
    rate: float
    interval: tuple[float, float]
    excess_risk: float | None


class MarkJson(TypedDict):
    needs: str
    standing: str
    cells: Cells
    excess_risk: float | None
    why: str | None


class GradesJson(TallyJson):
    by_needs: dict[str, TallyJson]
    marks: list[MarkJson]


def grades_json(questions: Source, answers: Source) -> GradesJson:
    marks = marked_answers(questions, answers)
    by_need = {need: [mark for mark in marks if mark.needs == need] for need in NEEDS}
    return {
        **_tally_json(marks),
        "by_needs": {need: _tally_json(some) for need, some in by_need.items() if some},
        "marks": [
            {
                "needs": needs,
                "standing": standing,
                "cells": cells_json(cells),
                "excess_risk": risk,
                "why": why,
            }
            for needs, standing, cells, risk, why in marks
        ],
    }


def _tally_json(marks: list[Marked]) -> TallyJson:
    counts = Counter(mark.standing for mark in marks)
    risks = [mark.excess_risk for mark in marks if mark.excess_risk is not None]
    return {
        "answers": len(marks),
        "right": counts["right"],
        "wrong": counts["wrong"],
        "illegal": counts["illegal"],
        "unreadable": counts["unreadable"],
        "rate": counts["right"] / len(marks),
        "interval": wilson(counts["right"], len(marks)),
        "excess_risk": fmean(risks) if risks else None,
    }
