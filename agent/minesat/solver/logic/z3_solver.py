"""Constraints as sums of 0/1 integers, for Z3."""

from collections.abc import Iterable, Sequence
from typing import Any

from minesat.errors import BadInput, OutOfBudget
from minesat.limits import checkpoint
from minesat.solver.logic.solvers import Assumption, Model
from minesat.solver.logic.work import SEARCH_MEASURES

RESOURCES_A_CONFLICT = 100  # Z3 counts work in units of its own


def import_z3() -> Any:
    try:
        import z3
    except ImportError:
        raise BadInput("the z3 prover needs the z3 extra: pip install '.[z3]'") from None
    return z3


class Z3Solver:
    def __init__(self) -> None:
        self.z3 = import_z3()
        self.context = self.z3.Context()  # of its own: a context must not be shared by threads
        self.solver = self.z3.SimpleSolver(ctx=self.context)
        self.solver.set(ctrl_c=False)  # or Z3 would swallow Ctrl-C and answer "unknown"
        self.mines_in: dict[int, Any] = {}

    @property
    def size(self) -> int:
        return len(self.mines_in)

    def totals(self) -> dict[str, int]:
        """It has no clauses to count, and leaves out a figure that is still zero."""
        told = dict(list(self.solver.statistics()))
        return {"variables": self.size} | {name: told.get(name, 0) for name in SEARCH_MEASURES}

    def _term(self, cell: int) -> Any:
        if cell not in self.mines_in:
            term = self.mines_in[cell] = self.z3.Int(f"cell{cell}", self.context)
            self.solver.add(term >= 0, term <= 1)
        return self.mines_in[cell]

    def require(self, cells: Sequence[int], at_least: int, at_most: int) -> None:
        mines = self.z3.Sum([self.z3.IntVal(0, self.context), *map(self._term, cells)])
        self.solver.add(mines >= at_least, mines <= at_most)

    def solve(self, assumptions: Iterable[Assumption], conflicts: int) -> Model | None:
        checkpoint()
        self.solver.set(rlimit=conflicts * RESOURCES_A_CONFLICT)
        verdict = self.solver.check([self._term(cell) == int(mined) for cell, mined in assumptions])
        if verdict == self.z3.unknown:
            raise OutOfBudget("Z3 gave up")
        if verdict == self.z3.unsat:
            return None
        model = self.solver.model()
        return lambda cell: bool(model.eval(self.mines_in[cell], model_completion=True).as_long())
