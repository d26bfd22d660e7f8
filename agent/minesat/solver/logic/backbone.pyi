from collections.abc import Callable, Sequence

from minesat.solver.components import Component
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.logic.solvers import Solver

def backbone(solver: Solver, boxes: Sequence[Sequence[int]], conflicts: int) -> dict[int, bool]: ...
def tell(
    require: Callable[[Sequence[int], int, int], None],
    told: dict[int, tuple[int, ...]],
    component: Component,
    knowledge: KnowledgeBase,
) -> None: ...
