"""Clues as formulas, and the solvers that prove things about them."""
