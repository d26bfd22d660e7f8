"""The solver's own view, for students: clauses, an assumption, propagation and a conflict."""

from collections.abc import Iterable
from math import comb

from minesat.board import Position, cell_name
from minesat.explanations.words.chains import Suppositions, as_supposed, therefore
from minesat.explanations.words.lines import Line, marked
from minesat.explanations.words.naming import clue_name
from minesat.explanations.words.wording import count_of, plural, sentence
from minesat.messages import joined
from minesat.solver.components import TOTAL, Constraint
from minesat.solver.logic.cnf import Cnf
from minesat.solver.logic.encodings import Encoding, encode
from minesat.solver.proofs.trace import Event, trace_of
from minesat.solver.step import Proof

MOST_CLAUSES_LISTED = 8
MOST_LITERALS_LISTED = 8
MOST_CLUES_TRACED = 120


def _literal(position: Position, cell: int, mined: bool) -> str:
    return f"{'' if mined else '¬'}[{cell_name(position.cell(cell))}]"


def _clause(literals: Iterable[str]) -> str:
    return f"({' ∨ '.join(literals)})"


def equation(position: Position, clue: Constraint) -> str:
    return " + ".join(_literal(position, cell, True) for cell in clue.cells) + f" = {clue.need}"


def clauses_of(position: Position, clue: Constraint, encoding: Encoding) -> list[str]:
    cnf = Cnf()
    encode(cnf, encoding, clue.cells, clue.need, clue.need)
    cells = {variable: cell for cell, variable in cnf.variable_of.items()}

    def spelled(literal: int) -> str:
        if abs(literal) in cells:
            return _literal(position, cells[abs(literal)], literal > 0)
        return f"{'' if literal > 0 else '¬'}t{abs(literal)}"

    return [_clause(map(spelled, clause)) for clause in cnf.clauses]


def explain_as_solver(proof: Proof) -> list[Line]:
    """Precondition: the proof has premises."""
    position, story = proof.position, Suppositions()
    lines = [
        Line("Each hidden cell is a variable, true for a mine. This view uses binomial clauses.")
    ]
    if len(proof.premises) > MOST_CLUES_TRACED or not proof.irreducible:
        return [*lines, Line("This refutation has too many clues to follow."), therefore(proof)]
    lines += [_premise(position, clue) for clue in proof.premises]
    events, whole = trace_of(proof)
    lines += [_event(story, position, event) for event in events]
    if not whole:
        text = "Every other choice ends in a conflict too; there are too many to list."
        lines.append(story.line(text, 0, {}, {}))
    last = therefore(proof)
    if proof.balance and len(proof.balance.weights) > len(proof.indices):
        last = last.with_aside("each other cell that these clues settle is refuted likewise")
    return [*lines, last]


def _premise(position: Position, clue: Constraint) -> Line:
    size = len(clue.cells)
    if clue.clue == TOTAL:
        return Line(f"The total says that exactly {clue.need} of the {size} variables are true.")
    count = comb(size, clue.need + 1) + comb(size, size - clue.need + 1)
    if count <= MOST_CLAUSES_LISTED:
        said = " ".join(clauses_of(position, clue, "binomial"))
    else:
        said = f"{equation(position, clue)}, which takes {plural(count, 'clause')}"
    marks = marked("group", map(position.cell, clue.cells))
    marks |= marked("clue", [position.cell(clue.clue)])
    return Line(f"{sentence(clue_name(position, clue))}: {said}.", marks)


def _event(story: Suppositions, position: Position, event: Event) -> Line:
    literals = [_literal(position, cell, event.mined) for cell in event.cells]
    holds, clue = as_supposed(map(position.cell, event.cells), event.mined), event.clue
    if clue is None:
        why = {
            "assume": "Assume",
            "decide": "Nothing propagates, so try",
            "flip": "Go back, and set",
        }
        return story.line(f"{why[event.kind]} {literals[0]}.", event.depth, holds, {})
    others = [_literal(position, cell, event.mined) for cell in event.causes]
    if clue.clue == TOTAL or len(others) > MOST_LITERALS_LISTED:
        kind = count_of(len(others), "safe cell" if event.mined else "mine")
        forces = f"Propagate: with {kind} set, the total forces {joined(literals)}."
        text = forces if literals else f"Conflict: the total does not allow {kind}."
        return story.line(text, event.depth, holds, {})
    source = f"from {clue_name(position, clue)}"
    if literals:
        alike = f", and others like it force {joined(literals[1:])}" if len(literals) > 1 else ""
        clause = _clause([*others, literals[0]])
        text = f"Propagate: {clause}, {source}, forces {literals[0]}{alike}."
    else:
        text = f"Conflict: every literal of {_clause(others)}, {source}, is false."
    return story.line(text, event.depth, holds, marked("clue", [position.cell(clue.clue)]))
