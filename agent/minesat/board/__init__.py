"""All that a player may see: a board's geometry, the rules of a game, and a position."""

from minesat.board.fragment import Surroundings, surroundings_of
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
from minesat.board.position import (
    COVERED,
    DIGITS,
    EDGES,
    FLAG,
    HIDDEN,
    MINE,
    SAFE,
    WALL,
    Position,
    edge_names,
    edges_named,
)
from minesat.board.rules import FIRST_CLICK_RULES, LEVELS, Rules

__all__ = [
    "COVERED",
    "DIGITS",
    "EDGES",
    "FIRST_CLICK_RULES",
    "FLAG",
    "HIDDEN",
    "LEVELS",
    "MAX_SIDE",
    "MINE",
    "SAFE",
    "WALL",
    "Cell",
    "Geometry",
    "Position",
    "Rules",
    "Surroundings",
    "cell_json",
    "cell_name",
    "check_size",
    "edge_names",
    "edges_named",
    "pack",
    "split_rows",
    "surroundings_of",
    "unpack",
]
