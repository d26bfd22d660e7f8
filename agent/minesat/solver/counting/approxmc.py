"""Estimates by ApproxMC: each count is within a factor 1 + epsilon, with chance 1 - delta.

ApproxMC has no work limit, holds the GIL and ignores Ctrl-C, so it runs in a child process:
this module, given its task on standard input.
"""

import importlib.util
import json
import re
import signal
import sys
from collections.abc import Sequence

from minesat.errors import BadInput, OutOfBudget
from minesat.limits import SAT_CONFLICTS, report_progress
from minesat.messages import Setting
from minesat.processes.children import run_child
from minesat.solver.components import Component, Constraint, boxes_of, cells_of
from minesat.solver.counting.tally import Tally
from minesat.solver.logic.prover import require_all
from minesat.solver.logic.solvers import PySatSolver

CHILD = "from minesat.solver.counting.approxmc import serve; serve()"


def is_installed() -> bool:
    return importlib.util.find_spec("pyapproxmc") is not None


def require_installed() -> None:
    if not is_installed():
        raise BadInput(
            "the approxmc counter needs pyapproxmc, which is installed only where it has a wheel: "
            "build it with the approxmc extra, or use ",
            Setting("counter", "auto"),
        )


def tally_by_approxmc(
    components: Sequence[Component], epsilon: float, delta: float, seed: int
) -> list[Tally]:
    if not components:
        return []
    task = json.dumps([components, epsilon, delta, seed])
    done = run_child([sys.executable, "-P", "-c", CHILD], task, watch=_report)
    if done.returncode:
        raise OutOfBudget(f"ApproxMC stopped with status {done.returncode} before it had a count")
    tallies = [Tally({}, {box: {} for box in boxes_of(component)}) for component in components]
    for line in done.stdout.splitlines():
        if line.startswith("["):
            number, box, mines, count = json.loads(line)
            (tallies[number].mined[tuple(box)] if box else tallies[number].models)[mines] = count
    return tallies


def _report(printed: bytes) -> None:
    if planned := re.search(rb"planned (\d+)\s", printed):
        made = printed.count(b"\n[")
        report_progress(f"ApproxMC has made {made:,} of {int(planned[1]):,} counts")


def _formula(component: Component, mines: int, mined: Sequence[int]) -> PySatSolver:
    solver = PySatSolver()
    require_all(solver, component)
    solver.require(cells_of(component), mines, mines)
    solver.require(mined, len(mined), len(mined))
    return solver


def count(component: Component, mines: int, mined: Sequence[int], **settings: float) -> int:
    """The component's models that hold `mines` mines, `mined` among them."""
    import pyapproxmc

    solver, cells = _formula(component, mines, mined), cells_of(component)
    clauses, cnf = list(solver.cnf.clauses), solver.cnf
    if not solver.is_satisfiable([], 100 * SAT_CONFLICTS):
        return 0
    # Releases 4.3.0 to 4.4.2 drop a factor of two for each variable that they find free. Two
    # extra models, in which `real` is false and so is every cell, leave no variable free.
    real, spare = cnf.new_variable(), cnf.new_variable()
    variables = [cnf.literal(cell) for cell in cells]
    counter = pyapproxmc.Counter(**settings)
    for clause in clauses:
        counter.add_clause([*clause, -real])
    for variable in variables:
        counter.add_clause([real, -variable])
    counter.add_clause([-real, -spare])
    in_cell, hashes = counter.count([*variables, real, spare])
    return max(int(in_cell << hashes) - 2, 1)


def serve() -> None:
    """Print each count as it is made, so that a child whose parent has gone dies of the pipe."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    given, epsilon, delta, seed = json.load(sys.stdin)
    components = [
        [Constraint(clue, need, tuple(cells)) for clue, need, cells in each] for each in given
    ]
    plan = [
        (number, box, mines)
        for number, component in enumerate(components)
        for mines in range(len(cells_of(component)) + 1)
        if _formula(component, mines, ()).is_satisfiable([], 100 * SAT_CONFLICTS)
        for box in [(), *boxes_of(component)]
    ]
    print(f"planned {len(plan)}", flush=True)
    for number, box, mines in plan:
        models = count(components[number], mines, box[:1], epsilon=epsilon, delta=delta, seed=seed)
        print(json.dumps([number, box, mines, models]), flush=True)
