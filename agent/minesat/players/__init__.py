"""Whoever plays a game, and the one loop that lets them."""

from minesat.errors import Forfeit
from minesat.players.loop import play, play_moves
from minesat.players.player import (
    ExternalPlayer,
    Move,
    NamedPlayer,
    Player,
    is_external_name,
    repeats,
    replay_settings,
)
