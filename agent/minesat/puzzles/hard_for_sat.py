"""Positions that get harder for a SAT solver as their scale is turned up. Real ones never do."""

from collections.abc import Callable
from math import isqrt

from minesat.board import HIDDEN, MAX_SIDE, WALL, Geometry, Position
from minesat.checks import require_choice
from minesat.errors import BadInput
from minesat.game import Layout, Random

# In percent of the cells. A trial at a side of 48 found the most conflicts about here.
SCATTERED_MINES, SCATTERED_CLUES = 34, 28
MOST_PIGEONS = 400


def _scatter(side: int, dice: Random) -> Position:
    """Clues strewn over a square, with no total. Fewer leave all free, and more settle all."""
    size = side * side
    order = sorted(range(size), key=lambda _: dice.next())
    mines, clues = size * SCATTERED_MINES // 100, size * SCATTERED_CLUES // 100
    numbers = Layout.of_mines(Geometry(side, side), order[:mines]).numbers
    shown = set(order[mines : mines + clues])
    return Position(side, side, "".join(numbers[i] if i in shown else HIDDEN for i in range(size)))


def _pigeonhole(pigeons: int, dice: Random) -> Position:
    """So many 1s that share no cell, and as many mines. One cell more, in the top left, is safe.

    To refute a mine there is to show that one pigeon too many cannot have a hole each.
    """
    across = isqrt(pigeons) + 1
    board = Geometry(3 * across, 3 * (pigeons // across + 1))
    cells = [HIDDEN, *WALL * (board.size - 1)]
    for block in range(1, pigeons + 1):
        clue = board.index((block // across * 3 + 1, block % across * 3 + 1))
        cells[clue] = "1"
        for index in sorted(board.around(clue), key=lambda _: dice.next())[: 4 + dice.below(5)]:
            cells[index] = HIDDEN
    return Position(board.width, board.height, "".join(cells), pigeons)


FAMILIES: dict[str, tuple[Callable[[int, Random], Position], int]] = {
    "scatter": (_scatter, MAX_SIDE),
    "pigeonhole": (_pigeonhole, MOST_PIGEONS),
}


def of_family(family: str, scale: int, seed: int) -> Position:
    require_choice("family", family, FAMILIES)
    make, most = FAMILIES[family]
    if not 2 <= scale <= most:
        raise BadInput(f"the scale of {family} is {scale}, but must be from 2 to {most}")
    return make(scale, Random(seed))
