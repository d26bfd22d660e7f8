"""Wrappers round a solver: to count its work, record its queries, or check a user's encoding."""

from collections.abc import Iterable, Sequence

from minesat.errors import OutOfBudget
from minesat.solver.logic.own_encoding import CHECKED_CELLS, OwnEncoding
from minesat.solver.logic.solvers import Assumption, Model, PySatSolver, Solver
from minesat.solver.logic.work import Question, SatWork


class _Wrapper:
    def __init__(self, solver: Solver) -> None:
        self.solver = solver

    @property
    def size(self) -> int:
        return self.solver.size

    def require(self, cells: Sequence[int], at_least: int, at_most: int) -> None:
        self.solver.require(cells, at_least, at_most)

    def totals(self) -> dict[str, int]:
        return self.solver.totals()


class CountedSolver(_Wrapper):
    def __init__(self, solver: Solver, work: SatWork) -> None:
        super().__init__(solver)
        self._work, self._counted = work, dict[str, int]()

    def solve(self, assumptions: Iterable[Assumption], conflicts: int) -> Model | None:
        self._work.note_query(self._uncounted)
        try:
            return self.solver.solve(assumptions, conflicts)
        except OutOfBudget:
            self._work.gave_up += 1
            raise

    def _uncounted(self) -> dict[str, int]:
        before, self._counted = self._counted, self.totals()
        return {name: total - before.get(name, 0) for name, total in self._counted.items()}


class RecordedSolver(_Wrapper):
    def __init__(self, solver: Solver, refuted: dict[int, Question]) -> None:
        super().__init__(solver)
        self._refuted, self._last_sum, self._queries = refuted, (0, 0, 0), 0

    def require(self, cells: Sequence[int], at_least: int, at_most: int) -> None:
        super().require(cells, at_least, at_most)
        self._last_sum = len(cells), max(at_least, 0), min(at_most, len(cells))

    def solve(self, assumptions: Iterable[Assumption], conflicts: int) -> Model | None:
        model = self.solver.solve(assumptions := list(assumptions), conflicts)
        self._queries += 1
        for cell, mined in assumptions if model is None else ():
            size = self.totals()
            self._refuted[cell] = Question(
                cell, mined, self._queries, size["variables"], size.get("clauses"), self._last_sum
            )
        return model


class CheckedSolver(_Wrapper):
    """A long sum has no truth table that could be checked, so each answer is checked instead."""

    def __init__(self, solver: Solver, encoding: OwnEncoding) -> None:
        super().__init__(solver)
        self._encoding, self._ours = encoding, PySatSolver("totalizer")
        self._long_sums: list[tuple[Sequence[int], int, int]] = []

    def require(self, cells: Sequence[int], at_least: int, at_most: int) -> None:
        super().require(cells, at_least, at_most)
        self._ours.require(cells, at_least, at_most)
        if len(cells) > CHECKED_CELLS or at_least != at_most:
            self._long_sums.append((cells, max(at_least, 0), min(at_most, len(cells))))

    def solve(self, assumptions: Iterable[Assumption], conflicts: int) -> Model | None:
        model = self.solver.solve(assumptions := list(assumptions), conflicts)
        witness = model or (self._ours.solve(assumptions, conflicts) if self._long_sums else None)
        for cells, at_least, at_most in self._long_sums if witness else ():
            assert witness is not None
            values = [witness(cell) for cell in cells]
            if model is None or not at_least <= sum(values) <= at_most:
                self._encoding.refuse_for_sum(values, at_least, at_most)
        return model
