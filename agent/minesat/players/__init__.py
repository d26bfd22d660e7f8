"""Whoever plays a game, and the one loop that lets them."""

from minesat.errors import Forfeit
from minesat.players.loop import play, play_moves
from minesat.players.player import Contestant, Hosted, Move, Player, repeats, replay_settings
