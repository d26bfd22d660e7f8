"""All that a player may see: a board's geometry, the rules of a game, and a position."""

from minesat.board.click import Click, ClickJson, ClickKind, click_json
from minesat.board.fragment import surroundings_of
from minesat.board.geometry import (
    MAX_SIDE,
    Cell,
    Geometry,
    OnBoard,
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
    USUAL_DENSITY,
    WALL,
    Position,
    Surroundings,
    edge_names,
    edges_named,
)
from minesat.board.rules import FIRST_CLICK_RULES, LEVELS, Rules
