"""Which part of the board goes beside which lines of an argument."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from minesat.board import Cell, Position
from minesat.explanations.drawing.scene import Scene
from minesat.explanations.words import Line, Marks, Span, marks_of
from minesat.explanations.words.lines import wrapped
from minesat.explanations.words.pattern_lessons import PatternLesson
from minesat.explanations.words.proofs import explain_lesson, explain_proof
from minesat.explanations.words.wording import are
from minesat.solver.step import Proof

WIDEST = 40  # cells; the diagram of a larger argument shows only the part round its first clue


class Diagram(NamedTuple):
    """Rows and columns are the board's, from -1 in a fragment. None stands for some left out."""

    scene: Scene
    rows: Sequence[int | None]
    columns: Sequence[int | None]
    lines: Sequence[Line]

    def words(self, width: int) -> list[list[Span]]:
        """Its lines, wrapped."""
        rows = []
        for line in self.lines:
            spans = line.spans(self.scene.marks)
            indent: list[Span] = [("  " * line.depth, None)] if line.depth else []
            rows += [indent + row for row in wrapped(spans, max(width - 2 * line.depth, 20))]
        return rows


def whole_board(scene: Scene, lines: Sequence[Line] = ()) -> Diagram:
    return Diagram(scene, range(scene.position.height), range(scene.position.width), lines)


def cropped(scene: Scene, lines: Sequence[Line], margin: int = 0) -> Diagram:
    """The marked cells and all that a marked clue touches, with a margin round them."""
    position, marks = scene.position, scene.marks
    clues = [cell for cell in marks if position[cell].isdigit()]
    cells: list[Cell] = [*marks]
    cells += [position.cell(n) for clue in clues for n in position.around(position.index(clue))]
    corners, centre = (position.cell(0), position.cell(position.size - 1)), (clues or cells)[0]

    def span(axis: int) -> list[int | None]:
        near = {cell[axis] + by for cell in cells for by in range(-margin, margin + 1)}
        places = [place for place in near if corners[0][axis] <= place <= corners[1][axis]]
        places = sorted(sorted(places, key=lambda place: abs(place - centre[axis]))[:WIDEST])
        shown: list[int | None] = [places[0]]
        for before, place in pairwise(places):
            shown += range(before + 1, place + 1) if place - before <= 2 else [None, place]
        return shown

    return Diagram(scene, span(0), span(1), lines)


def diagrams_of_proofs(proofs: list[Proof], as_solver: bool) -> Iterator[tuple[str, Diagram]]:
    """Each with its findings. Simplest first, and each cell once: a series leans on those above."""
    together: dict[Proof, list[int]] = {}
    for proof in proofs:
        together.setdefault(replace(proof, indices=()), []).extend(proof.indices)
    told: set[Cell] = set()
    for shared_by in sorted(together, key=lambda proof: (proof.uses_total, len(proof.constraints))):
        cells = [i for i in together[shared_by] if shared_by.position.cell(i) not in told]
        while cells:
            proof = replace(shared_by, indices=tuple(cells))
            for diagram in diagrams_of(proof.position, explain_proof(proof, as_solver)):
                if findings := _new_findings(diagram.scene.marks, told):
                    yield findings, diagram
            cells = [index for index in cells[1:] if proof.position.cell(index) not in told]


def _new_findings(marks: Marks, told: set[Cell]) -> str:
    """In words; they then count as told."""
    findings = []
    for role in ("mine", "safe"):
        if cells := [
            cell for cell, mark in marks.items() if mark.role == role and cell not in told
        ]:
            findings.append(f"{are(cells, role == 'mine')}.")
            told.update(cells)
    return " ".join(findings)


def diagrams_of(position: Position, lines: Sequence[Line]) -> list[Diagram]:
    """One for each sum of a series; or one for the whole of an argument that supposes."""
    if all(line.marks and not line.supposed for line in lines):
        return [cropped(Scene(position, line.marks), [line]) for line in lines]
    return [cropped(Scene(position, marks_of(lines)), lines)]


def diagrams_of_outcomes(position: Position, lines: Sequence[Line]) -> list[Diagram]:
    return [cropped(Scene(position, line.marks), [line], margin=2) for line in lines]


def diagram_of_lesson(lesson: PatternLesson) -> Diagram:
    lines = explain_lesson(lesson)
    return whole_board(Scene(lesson.position, marks_of(lines)), lines)
