"""A Minesweeper agent that proves its moves. Only the names below are kept stable."""

from minesat import drawing as _drawing  # noqa: F401 - it gives the records their pictures
from minesat._version import __version__ as __version__
from minesat.agent import Agent
from minesat.api import (
    analyze,
    explain,
    fewest_clicks,
    lesson,
    odds,
    outcomes,
    read,
    review,
    stats,
    think,
)
from minesat.board import Position
from minesat.errors import (
    AgentFault,
    BadInput,
    ImpossiblePosition,
    MinesatError,
    OutOfBudget,
    Unavailable,
)
from minesat.evaluation import Evaluation, compare, evaluate
from minesat.experiments import check_encoding, cnf, constraints, hard_position, race
from minesat.game import Game
from minesat.players import Move
from minesat.solver.analysis import Analysis, Doubt
from minesat.solver.counting.odds import Odds
from minesat.solver.logic.export import Formula
from minesat.solver.step import Guess, Proof, Step
from minesat.training import grade, observation, parse_move, positions, prompt

__all__ = [
    "Agent",
    "AgentFault",
    "Analysis",
    "BadInput",
    "Doubt",
    "Evaluation",
    "Formula",
    "Game",
    "Guess",
    "ImpossiblePosition",
    "MinesatError",
    "Move",
    "Odds",
    "OutOfBudget",
    "Position",
    "Proof",
    "Step",
    "Unavailable",
    "analyze",
    "check_encoding",
    "cnf",
    "compare",
    "constraints",
    "evaluate",
    "explain",
    "fewest_clicks",
    "grade",
    "hard_position",
    "lesson",
    "observation",
    "odds",
    "outcomes",
    "parse_move",
    "positions",
    "prompt",
    "race",
    "read",
    "review",
    "stats",
    "think",
]
