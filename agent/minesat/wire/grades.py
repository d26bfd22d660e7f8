"""Marked answers as JSON."""

from collections import Counter
from statistics import fmean

from minesat.arena.statistics import wilson
from minesat.coach.grading import Marked
from minesat.solver.needs import NEEDS
from minesat.wire.reasoning import Json, cells_json


def marks_json(marks: list[Marked]) -> Json:
    by_need = {need: [mark for mark in marks if mark.needs == need] for need in NEEDS}
    return _tally_json(marks) | {
        "by_needs": {need: _tally_json(some) for need, some in by_need.items() if some},
        "marks": [mark._asdict() | {"cells": cells_json(mark.cells)} for mark in marks],
    }


def _tally_json(marks: list[Marked]) -> Json:
    counts = Counter(mark.standing for mark in marks)
    risks = [mark.excess_risk for mark in marks if mark.excess_risk is not None]
    return {
        "answers": len(marks),
        **{standing: counts[standing] for standing in ("right", "wrong", "illegal", "unreadable")},
        "rate": counts["right"] / len(marks),
        "interval": wilson(counts["right"], len(marks)),
        "excess_risk": fmean(risks) if risks else None,
    }
