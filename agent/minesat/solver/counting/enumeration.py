"""Counting the plain way: find a model, forbid it with a blocking clause, and ask again."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from minesat.errors import OutOfBudget
from minesat.limits import ENUMERATION_BUDGET, SAT_CONFLICTS, report_progress
from minesat.messages import Setting
from minesat.solver.budget import off_budget, spend
from minesat.solver.components import Component, boxes_of, cells_of
from minesat.solver.counting.tally import Tally
from minesat.solver.logic.prover import require_all
from minesat.solver.logic.solvers import PySatSolver


def list_models(solver: PySatSolver, cells: Sequence[int]) -> Iterator[set[int]]:
    """The mines of each model. This uses the solver up."""
    while model := solver.solve([], 10 * SAT_CONFLICTS):
        mines = {cell for cell in cells if model(cell)}
        spend(solver.size + 20 * len(cells))
        yield mines
        solver.cnf.clauses.append([solver.cnf.literal(cell, cell not in mines) for cell in cells])


def tally_by_enumeration(component: Component) -> Tally:
    with off_budget():
        return _tally(component)


def _tally(component: Component) -> Tally:
    solver, cells = PySatSolver(), cells_of(component)
    require_all(solver, component)
    tally = Tally(defaultdict(int), {box: defaultdict(int) for box in boxes_of(component)})
    for number, mines in enumerate(list_models(solver, cells)):
        if number == ENUMERATION_BUDGET:
            raise OutOfBudget(
                f"a component of {len(cells)} cells has over {ENUMERATION_BUDGET:,} models, "
                "too many to list: use ",
                Setting("counter", "auto"),
            )
        if number and number % 256 == 0:
            report_progress(f"{number:,} models listed, of {ENUMERATION_BUDGET:,} at most")
        tally.models[len(mines)] += 1
        for box, mined in tally.mined.items():
            mined[len(mines)] += box[0] in mines
    return tally
