"""What the SAT solver was asked for a step, and what the total added, as rows."""

from collections.abc import Iterator

from minesat.board import MINE, SAFE, cell_name
from minesat.errors import ImpossiblePosition, OutOfBudget
from minesat.explanations.words.knowledge import Fact
from minesat.explanations.words.wording import plural
from minesat.solver.budget import request
from minesat.solver.components import total_of
from minesat.solver.counting.worked_example import possible_totals
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.logic.encodings import encoding_for, name_of
from minesat.solver.methods import Methods
from minesat.solver.step import Proof


def sat_facts(proof: Proof, methods: Methods, with_total: bool) -> Iterator[Fact]:
    """`with_total` says that the solver was given the total."""
    if (question := proof.question) is None:
        return
    cell, by_clauses = proof.position.cell(question.cell), question.clauses is not None
    encoding = f"{name_of(methods.encoding)} encoding" if by_clauses else "sums of integers"
    yield Fact(
        f"SAT{' + total' if with_total else ''}: {methods.solver_name}, {encoding}", "heading"
    )
    if with_total:
        yield from total_facts(proof, question.cell, question.mined)
    supposed, so = ("a mine", "safe") if question.mined else ("safe", "a mine")
    asked = f"Asked: can {cell_name(cell)} be {supposed}? No (UNSAT), so it is {so}."
    yield Fact(asked, used=True, cells=(cell,))
    size = plural(question.variables, "variable")
    if question.clauses is not None:
        size += (
            f", {plural(question.clauses, 'bound' if methods.encoding == 'native' else 'clause')}"
        )
    whose = "all the clues and the total" if with_total else "its component"
    yield Fact(f"That was query {question.number} on the formula of {whose}: {size}.")
    if with_total:
        yield from _as_encoded(proof, question.last_sum, methods, by_clauses)


def total_facts(proof: Proof, index: int, mined: bool) -> Iterator[Fact]:
    """The constraint, and why the clues alone allow what it rules out: that this cell is so."""
    position, total = proof.position, total_of(proof.position)
    cell, cells = position.cell(index), tuple(map(position.cell, total.cells))
    added = f"{plural(total.need, 'mine')} in all {plural(len(cells), 'undecided cell')}"
    yield Fact(f"The total was added: {added}", used=True, cells=cells)
    try:
        with request(position.size):
            totals = possible_totals(position.changed({cell: MINE if mined else SAFE}))
    except (OutOfBudget, ImpossiblePosition):
        return
    fewer = [each + mined for each in totals if each + mined < total.need]
    more = [each + mined for each in totals if each + mined > total.need]
    bounds = [f"at most {max(fewer):,}"] if fewer else []
    bounds += [f"at least {min(more):,}"] if more else []
    if bounds:
        allowed = f"The clues alone let {cell_name(cell)} be {'a mine' if mined else 'safe'}"
        held = f"only if the mines left are {' or '.join(bounds)}, and not {total.need:,}"
        yield Fact(f"{allowed}, but {held}.", cells=(cell,))


def _as_encoded(
    proof: Proof, told: tuple[int, int, int], methods: Methods, by_clauses: bool
) -> Iterator[Fact]:
    (cells, at_least, at_most), undecided = told, len(total_of(proof.position).cells)
    interior = len(KnowledgeBase.of(proof.position).interior())
    changes = [f"one cell stands for all {interior:,} that touch no clue"] if interior > 1 else []
    if cells < undecided - max(interior - 1, 0):
        changes.append("clues that share no cell are taken off the sum")
    if changes:
        mines = plural(at_most, "mine")
        held = mines if at_least == at_most else f"{max(at_least, 0)} to {mines}"
        yield Fact(
            f"{', and '.join(changes).capitalize()}. What is left for the solver is "
            f"{held} in {plural(cells, 'cell')}."
        )
    if by_clauses and (encoding := encoding_for(methods.encoding, cells)) != methods.encoding:
        yield Fact(f"So long a sum is encoded by a {encoding}.")
