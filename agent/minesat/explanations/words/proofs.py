"""A proof in words: forwards, as a sum or a series of sums, wherever it can be told that way."""

import re
from collections.abc import Sequence

from minesat.board import Cell, Surroundings, cell_name
from minesat.explanations.words.chains import tell_chain
from minesat.explanations.words.clauses import explain_as_solver
from minesat.explanations.words.lines import Line, Mark, headed, marked
from minesat.explanations.words.pattern_lessons import PatternLesson
from minesat.explanations.words.proof_headlines import headline_of_proof
from minesat.explanations.words.sums import settled_by, tell_sum
from minesat.explanations.words.wording import are
from minesat.solver.components import cells_of
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.ladder import Ladder
from minesat.solver.methods import Methods
from minesat.solver.proofs.balance import series_of
from minesat.solver.proofs.one_two_one import is_run
from minesat.solver.step import Proof, Sum

CELL_NAMES = re.compile(r"(?<![\d,-])\d+,\d+(?!,?\d)")
KNOWN = ("known safe", "known mine")


def explain_proof(proof: Proof, as_solver: bool = False, asked: bool = False) -> list[Line]:
    """If its first cell was `asked` about, the words name that cell even beside a diagram."""
    if not proof.premises:
        marks = marked("mine" if proof.mined else "safe", proof.cells)
        return [Line(f"It is already known that {are(proof.cells, proof.mined)}.", marks)]
    series = series_of(proof) if proof.irreducible and not as_solver else None
    if as_solver:
        lines = explain_as_solver(proof)
    else:
        lines = _tell_series(proof, series) if series else tell_chain(proof)
    lines[-1] = _naming_its_cell(lines[-1], proof, asked)
    for caveat in filter(None, [_beyond_the_cut(proof), _maybe_shorter(proof)]):
        lines[-1] = lines[-1].with_aside(caveat)
    if as_solver:
        return lines
    known = {cell: mark for cell, mark in lines[-1].marks.items() if mark.role in KNOWN}
    known |= marked(
        "known mine", (c for c, mark in lines[-1].marks.items() if mark.role == "taken")
    )
    return headed(headline_of_proof(proof, series[-1] if series else None, known), lines)


def _naming_its_cell(line: Line, proof: Proof, asked: bool) -> Line:
    """A long list of cells is cut short, and words beside a diagram have only signs."""
    name = cell_name(proof.cells[0])
    ending = f" So {are(proof.cells[:1], proof.mined)}."
    if name not in CELL_NAMES.findall(line.text):
        line = line._replace(text=line.text + ending)
    if asked and line.lettered and name not in CELL_NAMES.findall(line.lettered):
        line = line._replace(lettered=line.lettered + ending)
    return line


def _tell_series(proof: Proof, series: Sequence[Sum]) -> list[Line]:
    lines, known = [], dict[Cell, Mark]()
    for balance in series:
        lines.append(tell_sum(proof.position, balance, known))
        known |= settled_by(proof.position, balance)
    return lines


def _beyond_the_cut(proof: Proof) -> str | None:
    if not isinstance(proof.position, Surroundings):
        return None
    inside, cells = proof.position.inside, map(proof.position.cell, cells_of(proof.constraints))
    outside = next((cell for cell in cells if not inside.contains(cell)), None)
    return outside and f"cells such as {cell_name(outside)} lie just beyond the cut"


def _maybe_shorter(proof: Proof) -> str | None:
    if proof.smallest or is_run(proof):
        return None
    return "a shorter proof may exist: the search ran out of budget"


def explain_lesson(lesson: PatternLesson) -> list[Line]:
    """The lesson, and then its example's own proof."""
    position = lesson.position
    step = Ladder(KnowledgeBase.of(position), Methods()).climb_with_proof()
    assert step and step.proof
    return [Line(lesson.text), *explain_proof(step.proof)]
