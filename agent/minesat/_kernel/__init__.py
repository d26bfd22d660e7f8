"""The compiled hot loops. Start reading at grid.pyx."""

from minesat._kernel.grid import FEATURES, Grid

__all__ = ["FEATURES", "Grid"]
