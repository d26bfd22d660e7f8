"""All that a player may see: a board's geometry, the rules of a game, and a position."""

from minesat.board.geometry import (
    MAX_SIDE,
    Cell,
    Geometry,
    cell_json,
    cell_name,
    check_size,
    pack,
    split_rows,
    unpack,
)
from minesat.board.position import DIGITS, FLAG, HIDDEN, MINE, SAFE, Position
from minesat.board.rules import FIRST_CLICK_RULES, LEVELS, Rules

__all__ = [
    "DIGITS",
    "FIRST_CLICK_RULES",
    "FLAG",
    "HIDDEN",
    "LEVELS",
    "MAX_SIDE",
    "MINE",
    "SAFE",
    "Cell",
    "Geometry",
    "Position",
    "Rules",
    "cell_json",
    "cell_name",
    "check_size",
    "pack",
    "split_rows",
    "unpack",
]
