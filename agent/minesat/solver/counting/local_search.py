"""A model with the right number of mines, where one sum over all the cells is too much for SAT.

Start from any model, and solve one patch after another again, for a mine more or a mine fewer.
"""

from collections import defaultdict
from contextlib import suppress

from minesat.errors import OutOfBudget
from minesat.limits import TOTAL_CONFLICTS
from minesat.solver.budget import work_left
from minesat.solver.components import Constraint
from minesat.solver.logic.solvers import PySatSolver

PATCH_SIDE = 7
SHIFTS = (0, 3, 5, 1)


def with_mines_adjusted(
    constraints: list[Constraint], width: int, mines: set[int], allowed: range
) -> set[int] | None:
    """A model's mines, of an allowed number; None, proving nothing, if none is found."""
    touching: dict[int, list[Constraint]] = defaultdict(list)
    for constraint in constraints:
        for cell in constraint.cells:
            touching[cell].append(constraint)
    mines = set(mines)
    for shift in SHIFTS:
        patches: dict[tuple[int, int], list[int]] = defaultdict(list)
        for cell in sorted(touching):
            row, column = divmod(cell, width)
            patches[(row + shift) // PATCH_SIDE, (column + shift) // PATCH_SIDE].append(cell)
        for patch in patches.values():
            if len(mines) in allowed or work_left() <= 0:
                break
            with suppress(OutOfBudget):
                _nudge(patch, sorted({c for cell in patch for c in touching[cell]}), mines, allowed)
    return mines if len(mines) in allowed else None


def _nudge(patch: list[int], clues: list[Constraint], mines: set[int], allowed: range) -> None:
    while len(mines) not in allowed:
        solver = PySatSolver()
        for _, need, cells in clues:
            left = need - sum(cell in mines for cell in cells if cell not in patch)
            solver.require([cell for cell in cells if cell in patch], left, left)
        inside = len(mines.intersection(patch))
        outside = len(mines) - inside
        if len(mines) < allowed.start:
            solver.require(patch, inside + 1, allowed.stop - 1 - outside)
        else:
            solver.require(patch, allowed.start - outside, inside - 1)
        model = solver.solve([], TOTAL_CONFLICTS)
        if model is None:
            return
        mines.difference_update(patch)
        mines.update(filter(model, patch))
