"""The compiled hot loops. Start reading at grid.pyx."""

from minesat.solver._kernel.grid import FEATURES, HIDDEN_UNITS, TRAITS, Grid

__all__ = ["FEATURES", "HIDDEN_UNITS", "TRAITS", "Grid"]
