"""Clues as constraints on cells, and how they group."""

from collections.abc import Iterable

from minesat.board import FLAG, HIDDEN, MINE, Position
from minesat.solver._kernel.results import Constraint

__all__ = ["TOTAL", "Component", "Constraint", "boxes_of", "cells_of", "constraint_at", "total_of"]

TOTAL = -1  # in place of a clue's cell, where the number of mines left is taken as a clue

Component = list[Constraint]  # clues linked by shared cells, and so independent of all others


def constraint_at(position: Position, clue: int) -> Constraint:
    near = position.around(clue)
    need = int(position.cells[clue]) - sum(position.cells[cell] == MINE for cell in near)
    return Constraint(clue, need, tuple(c for c in near if position.cells[c] in HIDDEN + FLAG))


def total_of(position: Position) -> Constraint:
    assert position.mines is not None
    cells = tuple(index for index, symbol in enumerate(position.cells) if symbol in HIDDEN + FLAG)
    return Constraint(TOTAL, position.mines - position.cells.count(MINE), cells)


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
