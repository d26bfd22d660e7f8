"""Steps, proofs, guesses and messages as sentences, with the marks that go with them."""

from minesat.errors import NoEffect
from minesat.explanations.words import records  # which answers for each kind of record
from minesat.explanations.words.cells import (
    MINES_BEYOND,
    explain_cell,
    explain_chance,
    explain_counter_total,
    explain_if_whole,
    likely_lines,
    next_move,
    risk_of_doubt,
)
from minesat.explanations.words.clicks import plan_in_words
from minesat.explanations.words.doubts import (
    Assumption,
    assumed_by,
    assumptions_of,
    settled_if_read_rightly,
)
from minesat.explanations.words.figures import huge_count, layouts_of, risk_of, with_margin
from minesat.explanations.words.knowledge import Fact
from minesat.explanations.words.lines import (
    MINE_SIGN,
    SAFE_SIGN,
    TAKEN_SIGN,
    Line,
    Mark,
    Marks,
    Role,
    Span,
    at_a_glance,
    key_line,
    marked,
    marks_of,
    pattern_in,
    wrapped,
)
from minesat.explanations.words.outcomes import explain_outcomes
from minesat.explanations.words.pattern_lessons import LESSONS
from minesat.explanations.words.proofs import explain_proof
from minesat.explanations.words.rivals import MEANINGS, hazards_lines, rivals_lines, rivals_table
from minesat.explanations.words.steps import (
    explain_step,
    move_in_words,
    outcome,
    quoted,
    tally_in_words,
)
from minesat.explanations.words.wording import are, cell_list, plural, sentence
from minesat.messages import Phrase, Setting, csv_safe, for_people, joined, printable, shell_words
