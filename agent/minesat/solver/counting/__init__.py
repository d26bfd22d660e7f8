"""Model counting: how many layouts fit, and each cell's risk."""

from minesat.solver.counting.counter import COUNTERS, Counter, odds

__all__ = ["COUNTERS", "Counter", "odds"]
