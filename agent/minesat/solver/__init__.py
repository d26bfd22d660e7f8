"""From what is known to what follows. Nothing in here can see a game, and so its mines."""

from minesat.limits import progress_to
from minesat.solver.advice import Advice, advise
from minesat.solver.budget import request
from minesat.solver.counting.counter import COUNTERS
from minesat.solver.counting.solutions import Solution
from minesat.solver.difficulty import NEEDS
from minesat.solver.logic.encodings import ENCODINGS
from minesat.solver.logic.export import equations_of
from minesat.solver.logic.work import SAT_MEASURES
from minesat.solver.methods import PROVERS, STYLES
from minesat.solver.proofs.clash import Refused
from minesat.solver.step import RUNGS, Rung
from minesat.solver.strategy import STRATEGIES
