"""Reasoning for people: steps in words and as pictures, hints, and reviews."""

from minesat.explanations.cells import (
    assumed_by,
    describe_knowledge,
    explain_analysis,
    explain_cell,
)
from minesat.explanations.guesses import (
    explain_guess,
    huge_count,
    layouts_of,
    risk_of,
    rivals_lines,
    rivals_table,
)
from minesat.explanations.hints import HINT_DEGREES, hint
from minesat.explanations.history import Deductions, GameHistory, History
from minesat.explanations.proofs import explain_proof
from minesat.explanations.records import picture_of
from minesat.explanations.review import Review, outcome
from minesat.explanations.roles import roles_of
from minesat.explanations.steps import explain_step, headline, rungs_skipped
from minesat.explanations.words import Line, cell_list, sentence

__all__ = [
    "HINT_DEGREES",
    "Deductions",
    "GameHistory",
    "History",
    "Line",
    "Review",
    "assumed_by",
    "cell_list",
    "describe_knowledge",
    "explain_analysis",
    "explain_cell",
    "explain_guess",
    "explain_proof",
    "explain_step",
    "headline",
    "hint",
    "huge_count",
    "layouts_of",
    "outcome",
    "picture_of",
    "risk_of",
    "rivals_lines",
    "rivals_table",
    "roles_of",
    "rungs_skipped",
    "sentence",
]
