"""Certain cells by refutation: a cell is safe if "it is a mine" has no model, and vice versa."""

from collections.abc import Callable, Iterable, Sequence

from minesat.board import pack
from minesat.errors import ImpossiblePosition, OutOfBudget
from minesat.limits import SAT_CONFLICTS, TOTAL_CELLS, TOTAL_CONFLICTS
from minesat.solver.budget import afford, in_request, request, work_left
from minesat.solver.components import Component, Constraint, cells_of
from minesat.solver.knowledge import Facts, KnowledgeBase
from minesat.solver.logic.solvers import PySatSolver, Solver

# A model costs in proportion to all the variables, settled ones too. Without a fresh start now
# and then, a game on a large board would take quadratic time.
VARIABLES_BEFORE_RESTART = 400
UNMETERED_CLUES = 100  # for so few, keeping account costs more than it could save
REFUSALS_ALLOWED = 3  # queries over budget before a backbone is given up


def backbone(solver: Solver, cells: Sequence[int], conflicts: int) -> dict[int, bool]:
    """The cells with the same value in every model, as far as the budget shows."""
    try:
        model = solver.solve([], conflicts)
    except OutOfBudget:
        return {}
    if model is None:
        raise ImpossiblePosition
    suspects = {cell: model(cell) for cell in cells}
    forced, refusals, metered = {}, 0, in_request()
    while suspects and refusals < REFUSALS_ALLOWED:
        cell, mined = suspects.popitem()
        try:
            if metered:
                afford(solver.size + 4 * len(suspects))
            model = solver.solve([(cell, not mined)], conflicts)
        except OutOfBudget:
            refusals += 1
            continue
        if model is None:
            forced[cell] = mined
        else:  # each model clears every suspect that it contradicts
            suspects = {cell: mined for cell, mined in suspects.items() if model(cell) == mined}
    return forced


def _may_force(component: Component) -> bool:
    return len(component) > 1 or component[0].need in (0, len(component[0].cells))


def require_all(solver: Solver, constraints: Iterable[Constraint]) -> None:
    for constraint in constraints:
        solver.require(constraint.cells, constraint.need, constraint.need)


def as_facts(forced: dict[int, bool]) -> Facts | None:
    safe = sorted(cell for cell, mined in forced.items() if not mined)
    mines = sorted(cell for cell, mined in forced.items() if mined)
    return Facts(pack(safe), pack(mines)) if forced else None


class SatProver:
    """One incremental solver that follows a knowledge base, asked only about what has changed."""

    def __init__(
        self, knowledge: KnowledgeBase, new_solver: Callable[[], Solver] = PySatSolver
    ) -> None:
        self.knowledge = knowledge
        self.new_solver = new_solver
        self.solver: Solver | None = None
        self.told: dict[int, tuple[int, ...]] = {}  # each clue's cells, as the solver knows them

    def by_clues(self, components: Sequence[Component]) -> Facts | None:
        """In a game, each large batch is a request of its own."""
        if not in_request() and sum(map(len, components)) > UNMETERED_CLUES:
            with request(self.knowledge.geometry.size, self.knowledge.count_budget):
                return self.by_clues(components)
        forced: dict[int, bool] = {}
        for component in components:
            found = {}
            if _may_force(component) and work_left() > 50 * len(component):
                found = backbone(self._tell(component), cells_of(component), SAT_CONFLICTS)
            if not found:
                self.knowledge.mark_examined(component)
            forced |= found
        return as_facts(forced)

    def by_total(self) -> Facts | None:
        """The same with the number of mines left. One interior cell stands for them all."""
        left = self.knowledge.mines_left
        constraints, interior = self.knowledge.constraints(), self.knowledge.interior()
        cells, others = cells_of(constraints) + interior[:1], interior[1:]
        if left is None or len(cells) > TOTAL_CELLS or len(cells) <= left <= len(others):
            return None
        solver = self.new_solver()
        require_all(solver, constraints)
        solver.require(cells, left - len(others), left)
        forced = backbone(solver, cells, TOTAL_CONFLICTS)
        if interior and interior[0] in forced:
            forced |= dict.fromkeys(others, forced[interior[0]])
        return as_facts(forced)

    def _tell(self, component: Component) -> Solver:
        if self.solver is None or self.solver.size > VARIABLES_BEFORE_RESTART + 8 * len(component):
            self.solver, self.told = self.new_solver(), {}
        decided: set[int] = set()
        for clue, need, cells in component:
            if clue not in self.told:
                self.solver.require(cells, need, need)
            elif self.told[clue] != cells:
                decided.update(set(self.told[clue]).difference(cells))
            self.told[clue] = cells
        for cell in sorted(decided):
            mines = int(self.knowledge.is_mine(cell))
            self.solver.require([cell], mines, mines)
        return self.solver
