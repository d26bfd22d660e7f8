"""Reasoning for people: steps in words and as pictures, hints, and reviews.

Every command loads what is listed here, so what only games need is left in its own module.
"""

from minesat.explanations.assumptions import explain_assumed_total, resting_on_total
from minesat.explanations.cells import (
    assumed_by,
    describe_knowledge,
    explain_analysis,
    explain_cell,
    explain_chance,
)
from minesat.explanations.diagrams import Diagram, diagrams_of, is_interior
from minesat.explanations.figures import bare_risk, chance_in_words, huge_count, layouts_of, risk_of
from minesat.explanations.guesses import explain_guess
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
from minesat.explanations.records import picture_of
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
    "MINE_SIGN",
    "SAFE_SIGN",
    "Diagram",
    "Line",
    "Mark",
    "Marks",
    "Role",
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
    "huge_count",
    "is_interior",
    "is_trivial",
    "key_line",
    "layouts_of",
    "marked",
    "marks_of",
    "picture_of",
    "resting_on_total",
    "risk_of",
    "rivals_lines",
    "rivals_table",
    "rungs_skipped",
    "sentence",
]
