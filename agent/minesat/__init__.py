"""A Minesweeper agent that proves its moves. Only the names below are kept stable."""

from minesat._version import __version__ as __version__
from minesat.agent import Agent
from minesat.api.analysis import (
    analyze,
    explain,
    fewest_clicks,
    hint,
    lesson,
    load,
    odds,
    outcomes,
    read,
    review,
    stats,
    think,
)
from minesat.api.boards import generate
from minesat.api.evaluation import Evaluation, compare, evaluate
from minesat.api.teaching import check_encoding, cnf, constraints, hard_position, race
from minesat.api.training import grade, observation, parse_move, positions, prompt
from minesat.board import Position
from minesat.errors import (
    AgentFault,
    BadInput,
    ImpossiblePosition,
    MinesatError,
    OutOfBudget,
    Unavailable,
)
from minesat.explanations import drawing as _drawing  # noqa: F401 - it gives the records their pictures
from minesat.game import Game
from minesat.players import Move
from minesat.players.usage import count_tokens
from minesat.solver.analysis import Analysis, Doubt
from minesat.solver.counting.odds import Odds
from minesat.solver.logic.export import Formula
from minesat.solver.step import Guess, Proof, Step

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
    "count_tokens",
    "evaluate",
    "explain",
    "fewest_clicks",
    "generate",
    "grade",
    "hard_position",
    "hint",
    "lesson",
    "load",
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
