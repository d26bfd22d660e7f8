from minesat.solver._kernel.grid import Grid
from minesat.solver._kernel.results import Weighted

def weigh_at(grid: Grid, per_mine: float) -> Weighted: ...
