"""Whoever plays a game, and the one loop that lets them."""

from minesat.players.guest import Guest
from minesat.players.loop import play
from minesat.players.player import Contestant, Player, replay_settings

__all__ = ["Contestant", "Guest", "Player", "play", "replay_settings"]
