"""Clues as constraints on cells, and how they group."""

from collections.abc import Iterable

from minesat.solver._kernel.results import Constraint

__all__ = ["Component", "Constraint", "boxes_of", "cells_of", "linked_groups"]

Component = list[Constraint]  # clues linked by shared cells, and so independent of all others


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
