"""Reasoning for people: steps in words and as pictures, hints, and reviews."""

from minesat.explanations.assumptions import explain_assumed_total, resting_on_total
from minesat.explanations.cells import (
    assumed_by,
    describe_knowledge,
    explain_analysis,
    explain_cell,
    explain_chance,
)
from minesat.explanations.course import Course, Point
from minesat.explanations.diagrams import Diagram, diagrams_of, is_interior
from minesat.explanations.figures import bare_risk, chance_in_words, huge_count, layouts_of, risk_of
from minesat.explanations.guesses import explain_guess
from minesat.explanations.hints import HINT_DEGREES, hint
from minesat.explanations.history import Deductions, GameHistory, History
from minesat.explanations.lines import (
    MINE_SIGN,
    SAFE_SIGN,
    Line,
    Mark,
    Marks,
    Role,
    key_line,
    marked,
    marks_of,
)
from minesat.explanations.proofs import explain_proof
from minesat.explanations.recap import Recap, Season, scores_in_words
from minesat.explanations.records import picture_of
from minesat.explanations.review import Review, outcome
from minesat.explanations.rivals import hazards_lines, rivals_lines, rivals_table
from minesat.explanations.steps import (
    explain_step,
    explain_wave,
    headline,
    is_trivial,
    rungs_skipped,
)
from minesat.explanations.words import are, cell_list, sentence

__all__ = [
    "HINT_DEGREES",
    "MINE_SIGN",
    "SAFE_SIGN",
    "Course",
    "Deductions",
    "Diagram",
    "GameHistory",
    "History",
    "Line",
    "Mark",
    "Marks",
    "Point",
    "Recap",
    "Review",
    "Role",
    "Season",
    "are",
    "assumed_by",
    "bare_risk",
    "cell_list",
    "chance_in_words",
    "describe_knowledge",
    "diagrams_of",
    "explain_analysis",
    "explain_assumed_total",
    "explain_cell",
    "explain_chance",
    "explain_guess",
    "explain_proof",
    "explain_step",
    "explain_wave",
    "hazards_lines",
    "headline",
    "hint",
    "huge_count",
    "is_interior",
    "is_trivial",
    "key_line",
    "layouts_of",
    "marked",
    "marks_of",
    "outcome",
    "picture_of",
    "resting_on_total",
    "risk_of",
    "rivals_lines",
    "rivals_table",
    "rungs_skipped",
    "scores_in_words",
    "sentence",
]
