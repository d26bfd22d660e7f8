"""Static puzzles, boards made to order, and positions out of real games."""

from minesat.puzzles.fair import fair_layout
from minesat.puzzles.grades import dealt_as, difficulty_of, graded_layout
from minesat.puzzles.hard_for_sat import FAMILIES, of_family
from minesat.puzzles.no_guess import REASONING, no_guess_layout
from minesat.puzzles.random_layout import drawn_layout
from minesat.puzzles.sampling import samples_of
from minesat.puzzles.static import Solutions, make_puzzle, solve
