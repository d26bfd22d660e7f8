"""One front for every back end: state constraints on cells, then ask for a model."""

import threading
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol

from minesat.errors import OutOfBudget
from minesat.limits import checkpoint
from minesat.solver.budget import afford, in_request, spend
from minesat.solver.logic.cnf import Cnf
from minesat.solver.logic.encodings import Encoding, encode
from minesat.solver.logic.work import SEARCH_MEASURES

Assumption = tuple[int, bool]  # a cell, and whether it is a mine
Model = Callable[[int], bool]  # whether a cell is a mine

NATIVE_SOLVERS = ("minicard", "gluecard3", "gluecard4")
# The PySAT solvers that take assumptions and a conflict budget.
PYSAT_SOLVERS = (
    *("glucose3", "glucose4", "glucose42", "cadical153", "cadical195", "minisat22"),
    *("maplechrono", "maplecm", "maplesat", "mergesat3", *NATIVE_SOLVERS),
)
SILENT_ON_PROPAGATIONS = ("maplecm", "maplesat")  # they always give 0
CONFLICTS_A_SLICE = 2_000


class Solver(Protocol):
    @property
    def size(self) -> int:
        """The variables so far; a model costs in proportion."""

    def require(self, cells: Sequence[int], at_least: int, at_most: int) -> None: ...

    def totals(self) -> dict[str, int]:
        """So far, of those SAT_MEASURES that it tells."""

    def solve(self, assumptions: Iterable[Assumption], conflicts: int) -> Model | None:
        """A model, or None if there is none. Raises OutOfBudget where that stays unknown."""


class ClauseSolver:
    """What solvers of clauses share. `require` encodes; subclasses search."""

    def __init__(self, encoding: Encoding) -> None:
        self.encoding = encoding
        self.cnf = Cnf()
        self._clauses = 0  # with each native constraint as one

    @property
    def size(self) -> int:
        return self.cnf.variables

    def require(self, cells: Sequence[int], at_least: int, at_most: int) -> None:
        cnf = self.cnf
        before = len(cnf.clauses) + len(cnf.at_most)
        encode(cnf, self.encoding, cells, at_least, at_most)
        self._clauses += len(cnf.clauses) + len(cnf.at_most) - before

    def totals(self) -> dict[str, int]:
        return {"variables": self.cnf.variables, "clauses": self._clauses}

    def solve(self, assumptions: Iterable[Assumption], conflicts: int) -> Model | None:
        values = self.search([self.cnf.literal(*fact) for fact in assumptions], conflicts)
        if values is None:
            return None
        variable_of = self.cnf.variable_of
        values += [0] * (self.cnf.variables - len(values))  # those in no clause are left out
        return lambda cell: values[variable_of[cell] - 1] > 0

    def search(self, assumptions: list[int], conflicts: int) -> list[int] | None:
        raise NotImplementedError


class PySatSolver(ClauseSolver):
    def __init__(
        self, encoding: Encoding = "binomial", name: str = "glucose4", **options: bool
    ) -> None:
        from pysat.solvers import Solver as Backend

        super().__init__(encoding)
        self.backend: Any = Backend(name=name, **options)
        self._interruptible = not name.startswith("cadical")
        self._paid = 0
        self._tells = SEARCH_MEASURES[:2] if name in SILENT_ON_PROPAGATIONS else SEARCH_MEASURES

    def totals(self) -> dict[str, int]:
        told = self.backend.accum_stats()
        return super().totals() | {name: told[name] for name in self._tells}

    def is_satisfiable(self, assumptions: list[int], conflicts: int) -> bool:
        """Search in short slices, with PySAT's own Ctrl-C handler never installed.

        That handler corrupts the solver. PySAT leaves it out when told to expect an interrupt,
        or when called off the main thread; Python then raises KeyboardInterrupt between slices.
        """
        backend, metered = self.backend, in_request()
        if metered:
            afford(300 + 30 * len(self.cnf.clauses) + 4 * len(assumptions))
        for clause in self.cnf.clauses:
            backend.add_clause(clause)
        for literals, bound in self.cnf.at_most:
            backend.add_atmost(literals, bound)
        self.cnf.clauses, self.cnf.at_most = [], []
        for spent in range(0, conflicts, CONFLICTS_A_SLICE):
            checkpoint()
            backend.conf_budget(min(CONFLICTS_A_SLICE, conflicts - spent))
            if self._interruptible:
                verdict = backend.solve_limited(assumptions, expect_interrupt=True)
            elif threading.current_thread() is threading.main_thread():
                from concurrent.futures import ThreadPoolExecutor  # slow to import

                with ThreadPoolExecutor(1) as thread:
                    verdict = thread.submit(backend.solve_limited, assumptions).result()
            else:
                verdict = backend.solve_limited(assumptions)
            if metered:
                self._pay_for_search()
            if verdict is not None:
                return bool(verdict)
            afford(0)
        raise OutOfBudget(f"the SAT solver gave up after {conflicts:,} conflicts")

    def _pay_for_search(self) -> None:
        counts = self.backend.accum_stats()
        paid, self._paid = self._paid, 2 * counts["propagations"] + 150 * counts["conflicts"]
        spend(self._paid - paid)

    def search(self, assumptions: list[int], conflicts: int) -> list[int] | None:
        if not self.is_satisfiable(assumptions, conflicts):
            return None
        return self.backend.get_model() or []
