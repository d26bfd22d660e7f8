from minesat.solver._kernel.grid import Grid
from minesat.solver._kernel.results import Estimate

def estimate(grid: Grid) -> Estimate: ...
