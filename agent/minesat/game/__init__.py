"""The engine: the only place that knows the mines."""

from minesat.game._field import Random
from minesat.game.game import Game, chord_cells
from minesat.game.layout import MAX_SEED, Layout, child_seed
from minesat.game.record import PLAYER, Action, Record
from minesat.game.scores import Scores, bbbv_of, scores_of, solved_by_move
from minesat.game.setup import (
    DIFFICULTIES,
    BoardKind,
    Difficulty,
    GameInfo,
    Help,
    Setup,
    drawn_seed,
    new_id,
    replay_command,
)
