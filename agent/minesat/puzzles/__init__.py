"""Static puzzles, and boards made to order."""

from minesat.puzzles.no_guess import REASONING, no_guess_layout
from minesat.puzzles.static import Solutions, make_puzzle, solve

__all__ = ["REASONING", "Solutions", "make_puzzle", "no_guess_layout", "solve"]
