"""The engine: the only place that knows the mines."""

from minesat.game._field import Random
from minesat.game.game import Game
from minesat.game.layout import MAX_SEED, Layout, child_seed

__all__ = ["MAX_SEED", "Game", "Layout", "Random", "child_seed"]
