"""What a game's guesses gave away. Each is judged by its risk, and not by how it turned out."""

from collections.abc import Sequence
from typing import NamedTuple

from minesat.board import HIDDEN, MINE, SAFE
from minesat.solver.needs import NEEDS, need_in
from minesat.solver.step import Guess

MISSABLE = NEEDS[:-1]
ROUNDING = 1e-9


class Grades(NamedTuple):
    needless: int  # guesses made while a safe cell was provable
    mine_clicks: int  # on cells that were provably mines
    excess_risk: float  # the sum of each guess's risk, less the least on offer
    missed_clue: int  # those two kinds of guess, by the simplest reasoning that would have helped
    missed_sat: int
    missed_total: int


def grades_of(guesses: Sequence[Guess]) -> Grades:
    needless, mine_clicks, excess, missed = 0, 0, 0.0, []
    for guess in guesses:
        least, is_mine = guess.odds.least_risk, guess.risk == 1
        if guess.risk > least + ROUNDING:
            excess += guess.risk - least
        if least == 0 or is_mine:
            needless, mine_clicks = needless + (least == 0), mine_clicks + is_mine
            seen = guess.odds.position.swapped(SAFE, HIDDEN).swapped(MINE, HIDDEN)
            missed.append(need_in(seen, guess.cell if least else None))
    if not missed:
        return Grades(0, 0, excess, 0, 0, 0)
    return Grades(needless, mine_clicks, excess, *map(missed.count, MISSABLE))
