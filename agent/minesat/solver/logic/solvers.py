"""One front for every back end: state constraints on cells, then ask for a model."""

import threading
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol

from minesat.errors import OutOfBudget
from minesat.limits import checkpoint
from minesat.solver.budget import afford, in_request, spend
from minesat.solver.logic.cnf import Assignment, Cnf
from minesat.solver.logic.encodings import Encoding, encoder_into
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

    @property
    def require(self) -> Callable[[Sequence[int], int, int], None]:
        """It takes some cells, and the fewest and the most mines that they hold."""

    def totals(self) -> dict[str, int]:
        """So far, of those SAT_MEASURES that it tells."""

    def solve(self, assumptions: Iterable[Assumption], conflicts: int) -> Model | None:
        """A model, or None if there is none. Raises OutOfBudget where that stays unknown."""


class ClauseSolver:
    """What solvers of clauses share. `require` encodes; subclasses solve."""

    def __init__(self, encoding: Encoding) -> None:
        self.cnf = Cnf()
        self.require = encoder_into(self.cnf, encoding)
        self._handed_over = 0  # clauses that have left `cnf` for a back end

    @property
    def size(self) -> int:
        return self.cnf.variables

    def totals(self) -> dict[str, int]:
        """A native constraint counts as one clause."""
        waiting = len(self.cnf.clauses) + len(self.cnf.at_most)
        return {"variables": self.cnf.variables, "clauses": self._handed_over + waiting}


class PySatSolver(ClauseSolver):
    def __init__(
        self, encoding: Encoding = "binomial", name: str = "glucose4", **options: bool
    ) -> None:
        from pysat.solvers import Solver as Backend

        super().__init__(encoding)
        self._owner = Backend(name=name, **options)  # it frees the solver when it goes
        self.backend: Any = self._owner.solver  # asked directly, which saves a call in two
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
        backend, cnf, metered, left = self.backend, self.cnf, in_request(), conflicts
        if metered:
            afford(300 + 30 * len(cnf.clauses) + 4 * len(assumptions))
        if cnf.clauses or cnf.at_most:
            self._hand_over()
        while left > 0:
            checkpoint()
            backend.conf_budget(CONFLICTS_A_SLICE if left > CONFLICTS_A_SLICE else left)
            left -= CONFLICTS_A_SLICE
            if self._interruptible:
                verdict = backend.solve_limited(assumptions, True)  # to expect an interrupt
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

    def _hand_over(self) -> None:
        cnf, add_clause = self.cnf, self.backend.add_clause
        for clause in cnf.clauses:
            add_clause(clause)
        for literals, bound in cnf.at_most:
            self.backend.add_atmost(literals, bound)
        self._handed_over += len(cnf.clauses) + len(cnf.at_most)
        cnf.clauses, cnf.at_most = [], []

    def _pay_for_search(self) -> None:
        counts = self.backend.accum_stats()
        paid, self._paid = self._paid, 2 * counts["propagations"] + 150 * counts["conflicts"]
        spend(self._paid - paid)

    def solve(self, assumptions: Iterable[Assumption], conflicts: int) -> Model | None:
        if not self.is_satisfiable(self.cnf.literals(assumptions), conflicts):
            return None
        return Assignment(self.cnf, self.backend.get_model() or [])
