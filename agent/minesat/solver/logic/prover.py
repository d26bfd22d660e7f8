"""The two SAT stages: certain cells from the clues, and from the clues with the total."""

from collections.abc import Callable, Iterable, Sequence
from itertools import filterfalse

from minesat.board import pack
from minesat.limits import SAT_CONFLICTS, TOTAL_CELLS, TOTAL_CONFLICTS
from minesat.solver.budget import in_request, request, work_left
from minesat.solver.components import Component, Constraint, cells_of
from minesat.solver.knowledge import Facts, KnowledgeBase
from minesat.solver.logic.backbone import backbone, tell
from minesat.solver.logic.solvers import PySatSolver, Solver

# A model costs in proportion to all the variables, settled ones too. Without a fresh start now
# and then, a game on a large board would take quadratic time.
VARIABLES_BEFORE_RESTART = 200
UNMETERED_CLUES = 100  # for so few, keeping account costs more than it could save


def _may_force(component: Component) -> bool:
    return len(component) > 1 or component[0].need in (0, len(component[0].cells))


def _less_disjoint_clues(
    cells: list[int], mines: int, constraints: Iterable[Constraint]
) -> tuple[list[int], int]:
    """Clues that share no cell can be taken off a sum. That leaves far less for SAT to count."""
    rest = set(cells)
    for _, need, own in sorted(constraints, key=lambda clue: -len(clue.cells)):
        if rest.issuperset(own):
            rest.difference_update(own)
            mines -= need
    return [cell for cell in cells if cell in rest], mines


def require_all(solver: Solver, constraints: Iterable[Constraint]) -> None:
    for constraint in constraints:
        solver.require(constraint.cells, constraint.need, constraint.need)


def as_facts(forced: dict[int, bool]) -> Facts | None:
    if not forced:
        return None
    cells = sorted(forced)
    return Facts(pack(filterfalse(forced.get, cells)), pack(filter(forced.get, cells)))


class SatProver:
    """One incremental solver that follows a knowledge base, asked only about what has changed.

    Unless `incremental`, each component has a solver of its own, whose formula a reader can check.
    """

    def __init__(
        self,
        knowledge: KnowledgeBase,
        new_solver: Callable[[], Solver] = PySatSolver,
        incremental: bool = True,
    ) -> None:
        self.knowledge = knowledge
        self.new_solver, self.incremental = new_solver, incremental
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
                boxes = self.knowledge.boxes(component)
                found = backbone(self._tell(component), boxes, SAT_CONFLICTS)
            if not found:
                self.knowledge.mark_examined(component)
            forced |= found
        return as_facts(forced)

    def by_total(self) -> Facts | None:
        """The same with the number of mines left. One interior cell stands for them all."""
        knowledge = self.knowledge
        left, components, interior = (
            knowledge.mines_left,
            knowledge.components(),
            knowledge.interior(),
        )
        constraints = [constraint for component in components for constraint in component]
        cells, others = cells_of(constraints) + interior[:1], interior[1:]
        if left is None or len(cells) > TOTAL_CELLS:
            return None
        cells, left = _less_disjoint_clues(cells, left, constraints)
        if len(cells) <= left <= len(others):
            return None
        solver, summed, boxes = self.new_solver(), set(cells), []
        for component in components:
            if any(not summed.isdisjoint(each.cells) for each in component):
                require_all(solver, component)
                boxes += knowledge.boxes(component)
        solver.require(cells, left - len(others), left)
        forced = backbone(solver, [*boxes, interior[:1]] if interior else boxes, TOTAL_CONFLICTS)
        if interior and interior[0] in forced:
            forced |= dict.fromkeys(others, forced[interior[0]])
        return as_facts(forced)

    def _tell(self, component: Component) -> Solver:
        most = VARIABLES_BEFORE_RESTART + 8 * len(component) if self.incremental else 0
        if self.solver is None or self.solver.size > most:
            self.solver, self.told = self.new_solver(), {}
        tell(self.solver.require, self.told, component, self.knowledge)
        return self.solver
