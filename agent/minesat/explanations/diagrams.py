"""Which part of the board goes beside which lines of an argument."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from minesat.board import DIGITS, HIDDEN, MINE, SAFE, Cell, Position
from minesat.explanations.lines import Line, Marks, Span, marks_of, wrapped

WIDEST = 40  # cells; the diagram of a larger argument shows only the part round its first clue


class Diagram(NamedTuple):
    """Rows and columns are the board's, from -1 in a fragment. None stands for some left out."""

    position: Position
    rows: Sequence[int | None]
    columns: Sequence[int | None]
    marks: Marks
    lines: Sequence[Line]

    def face(self, cell: Cell) -> str:
        """The cell's symbol, once what the marks prove or suppose of it is put in."""
        role = self.marks[cell].role if cell in self.marks else ""
        if role.endswith("safe"):
            return SAFE
        return MINE if role.endswith("mine") or role == "hit" else self.position[cell]

    def words(self, width: int) -> list[list[Span]]:
        """Its lines, wrapped. Only a line whose marks are the ones drawn can use their letters."""
        rows = []
        for line in self.lines:
            spans = line.spans() if line.marks == self.marks else [(line.text, None)]
            indent: list[Span] = [("  " * line.depth, None)] if line.depth else []
            rows += [indent + row for row in wrapped(spans, max(width - 2 * line.depth, 20))]
        return rows


def is_interior(position: Position, marks: Marks, cell: Cell) -> bool:
    """Hidden, unmarked and touching no clue. All such cells have one risk, which is shown once."""
    index = position.index(cell)
    if position.cells[index] != HIDDEN or cell in marks:
        return False
    return not any(position.cells[near] in DIGITS for near in position.around(index))


def whole_board(position: Position, marks: Marks, lines: Sequence[Line] = ()) -> Diagram:
    return Diagram(position, range(position.height), range(position.width), marks, lines)


def cropped(position: Position, marks: Marks, lines: Sequence[Line], margin: int = 0) -> Diagram:
    """The marked cells and all that a marked clue touches, with a margin round them."""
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

    return Diagram(position, span(0), span(1), marks, lines)


def diagrams_of(position: Position, lines: Sequence[Line]) -> list[Diagram]:
    """One for each sum of a series; or one for the whole of an argument that supposes."""
    if all(line.marks and not line.supposed for line in lines):
        return [cropped(position, line.marks, [line]) for line in lines]
    return [cropped(position, marks_of(lines), lines)]
