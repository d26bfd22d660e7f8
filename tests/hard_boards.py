"""Positions that are dear to count or to prove. benchmarks/scale.py uses them too."""

import random
from dataclasses import replace

from minesat import Position
from minesat.board import Rules
from minesat.game import Layout

# Which safe cells show their clue, by row, column and a source of chance.
KINDS = {
    "scatter": lambda row, column, chance: chance.random() < 0.35,
    "lattice": lambda row, column, chance: row % 2 and column % 2,
    "checker": lambda row, column, chance: (row + column) % 2 == 0,
    "blocks": lambda row, column, chance: row % 2 and column % 2 and row % 22 < 20 > column % 22,
    "pairs": lambda row, column, chance: row % 3 == 1 and column % 5 in (1, 3),
}


def hard_board(kind, side, seed=1):
    """With the solution that it was made from."""
    numbers = Layout.deal(Rules(side, side, side * side // 5), seed).numbers
    chance, shows = random.Random(seed), KINDS[kind]
    cells = "".join(
        symbol if symbol != "*" and shows(*divmod(index, side), chance) else "?"
        for index, symbol in enumerate(numbers)
    )
    return replace(Position(side, side, cells), mines=numbers.count("*")), numbers
