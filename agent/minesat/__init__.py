"""A Minesweeper agent that proves its moves. Only the names below are kept stable."""

from minesat.agent import Agent, Move
from minesat.api import odds
from minesat.board import Position
from minesat.errors import BadInput, ImpossiblePosition, MinesatError, OutOfBudget
from minesat.game import Game
from minesat.solver.counting.odds import Odds

__version__ = "0.1.0"
__all__ = [
    "Agent",
    "BadInput",
    "Game",
    "ImpossiblePosition",
    "MinesatError",
    "Move",
    "Odds",
    "OutOfBudget",
    "Position",
    "odds",
]
