"""Certain cells by refutation: a cell is safe if "it is a mine" has no model, and vice versa."""

from collections.abc import Callable, Iterable, Sequence
from itertools import filterfalse

from minesat.board import pack
from minesat.errors import ImpossiblePosition, OutOfBudget
from minesat.limits import SAT_CONFLICTS, TOTAL_CELLS, TOTAL_CONFLICTS
from minesat.solver.budget import afford, in_request, request, work_left
from minesat.solver.components import Component, Constraint, cells_of
from minesat.solver.knowledge import Facts, KnowledgeBase
from minesat.solver.logic.solvers import Model, PySatSolver, Solver

# A model costs in proportion to all the variables, settled ones too. Without a fresh start now
# and then, a game on a large board would take quadratic time.
VARIABLES_BEFORE_RESTART = 400
UNMETERED_CLUES = 100  # for so few, keeping account costs more than it could save
REFUSALS_ALLOWED = 3  # queries over budget before a backbone is given up

Suspects = list[tuple[Sequence[int], bool]]  # boxes, each with its value in every model so far


def backbone(solver: Solver, boxes: Sequence[Sequence[int]], conflicts: int) -> dict[int, bool]:
    """The cells with the same value in every model, as far as the budget shows.

    The cells of a box are interchangeable, so one query answers for them all.
    """
    try:
        model = solver.solve((), conflicts)
    except OutOfBudget:
        return {}
    if model is None:
        raise ImpossiblePosition
    suspects = _agreeing([(box, model(box[0])) for box in boxes], model)
    forced, refusals, metered = dict[int, bool](), 0, in_request()
    while suspects and refusals < REFUSALS_ALLOWED:
        box, mined = suspects.pop()
        try:
            if metered:
                afford(solver.size + 4 * len(suspects))
            model = solver.solve([(box[0], not mined)], conflicts)
        except OutOfBudget:
            refusals += 1
            continue
        if model is None:
            for cell in box:
                forced[cell] = mined
        else:
            suspects = _agreeing(suspects, model)
    return forced


def _agreeing(suspects: Suspects, model: Model) -> Suspects:
    """A model clears every suspect that it contradicts."""
    return [(box, mined) for box, mined in suspects if (not mined) not in map(model, box)]


def _may_force(component: Component) -> bool:
    return len(component) > 1 or component[0].need in (0, len(component[0].cells))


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
        if left is None or len(cells) > TOTAL_CELLS or len(cells) <= left <= len(others):
            return None
        solver = self.new_solver()
        require_all(solver, constraints)
        solver.require(cells, left - len(others), left)
        boxes = [box for component in components for box in knowledge.boxes(component)]
        forced = backbone(solver, [*boxes, interior[:1]] if interior else boxes, TOTAL_CONFLICTS)
        if interior and interior[0] in forced:
            forced |= dict.fromkeys(others, forced[interior[0]])
        return as_facts(forced)

    def _tell(self, component: Component) -> Solver:
        most = VARIABLES_BEFORE_RESTART + 8 * len(component) if self.incremental else 0
        if self.solver is None or self.solver.size > most:
            self.solver, self.told = self.new_solver(), {}
        solver, told, decided = self.solver, self.told, set[int]()
        for clue, need, cells in component:
            known = told.get(clue)
            if known is None:
                solver.require(cells, need, need)
            elif known != cells:
                decided.update(known)
            told[clue] = cells
        for cell in (
            sorted(decided.difference(*(clue.cells for clue in component))) if decided else ()
        ):
            mines = int(self.knowledge.is_mine(cell))
            solver.require([cell], mines, mines)
        return solver
