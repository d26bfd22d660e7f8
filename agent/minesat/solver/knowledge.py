"""The one thing that engine and agent share.

The engine tells it clues. The agent asks it what is still open, and adds what it proves.
Cells here are indices, row * width + column, and travel in packed batches.
"""

from collections.abc import Iterable
from typing import NamedTuple

from minesat.board import Position, Shape, unpack
from minesat.errors import ImpossiblePosition
from minesat.limits import COUNT_BUDGET
from minesat.solver._kernel import Grid

Facts = tuple[bytes, bytes]  # safe cells and mines


class Constraint(NamedTuple):
    """A clue that still needs `need` mines among the undecided `cells`."""

    clue: int
    need: int
    cells: tuple[int, ...]


Component = list[Constraint]  # clues linked by shared cells, and so independent of all others


class KnowledgeBase:
    def __init__(self, shape: Shape, total: int | None, count_budget: int = COUNT_BUDGET) -> None:
        self.shape = shape
        self.total = total
        self.count_budget = count_budget
        self.grid = Grid(shape.width, shape.height, total, count_budget)
        self.tell = self.grid.tell

    @classmethod
    def of(cls, position: Position, count_budget: int = COUNT_BUDGET) -> "KnowledgeBase":
        knowledge = cls(position, position.mines, count_budget)
        knowledge.grid.load(position.cells.encode())
        return knowledge

    def learn(self, safe: bytes, mines: bytes) -> None:
        self.grid.learn(safe, False)
        self.grid.learn(mines, True)

    def require_possible(self) -> None:
        """Refuse a position from outside before any move is made in it, budget allowing."""
        if self.grid.is_possible() is False:
            raise ImpossiblePosition

    def position(self) -> Position:
        """What is known, with proved mines and proved safe cells marked."""
        return Position(self.shape.width, self.shape.height, self.grid.symbols(), self.total)

    def components(self, unexamined_only: bool = False) -> list[Component]:
        """A component counts as examined once a prover has drawn a blank, until it next changes."""
        return [list(map(Constraint._make, part)) for part in self.grid.components(unexamined_only)]

    def constraints(self) -> list[Constraint]:
        return [constraint for component in self.components() for constraint in component]

    def interior(self) -> list[int]:
        """The undecided cells that touch no clue."""
        return unpack(self.grid.interior())


def cells_of(constraints: Iterable[Constraint]) -> list[int]:
    """Clue by clue, an order that keeps a constraint on their sum easy for SAT."""
    return list(dict.fromkeys(cell for constraint in constraints for cell in constraint.cells))


def boxes_of(constraints: Iterable[Constraint]) -> list[tuple[int, ...]]:
    """The cells, grouped by the clues they touch. Cells in one box are interchangeable."""
    clues_of: dict[int, list[int]] = {}
    for constraint in constraints:
        for cell in constraint.cells:
            clues_of.setdefault(cell, []).append(constraint.clue)
    boxes: dict[tuple[int, ...], list[int]] = {}
    for cell, clues in clues_of.items():
        boxes.setdefault(tuple(clues), []).append(cell)
    return [tuple(cells) for cells in boxes.values()]


def linked_groups(constraints: Iterable[Constraint]) -> list[Component]:
    """Split any constraints into components."""
    by_cell: dict[int, list[Constraint]] = {}
    unplaced = dict.fromkeys(constraints)
    for constraint in unplaced:
        for cell in constraint.cells:
            by_cell.setdefault(cell, []).append(constraint)
    groups = []
    for start in list(unplaced):
        if start not in unplaced:
            continue
        del unplaced[start]
        group = [start]
        for member in group:
            for other in (other for cell in member.cells for other in by_cell[cell]):
                if other in unplaced:
                    del unplaced[other]
                    group.append(other)
        groups.append(group)
    return groups
