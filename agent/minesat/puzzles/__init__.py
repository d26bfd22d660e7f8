"""Static puzzles, boards made to order, and questions out of real games."""

from minesat.puzzles.no_guess import REASONING, no_guess_layout
from minesat.puzzles.static import Solutions, make_puzzle, solve

__all__ = ["REASONING", "Solutions", "make_puzzle", "no_guess_layout", "solve"]
