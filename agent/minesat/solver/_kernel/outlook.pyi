from minesat.solver._kernel.count import Count
from minesat.solver._kernel.results import Outcome

FEATURES: tuple[str, ...]

def outcomes(count: Count, index: int) -> list[Outcome] | None: ...
def dead_cells(count: Count, budget: int) -> list[int]: ...
