"""The chance of winning from a position in which there are still safe cells to open.

Near the end it is found by search. Before that a small neural network estimates it from measures
of the position. tuning/fit_position_chance.py fits it, and benchmarks/chances.py checks it.
"""

import json
import math
from functools import cache, lru_cache
from operator import mul
from pathlib import Path
from typing import NamedTuple

from minesat.board import DIGITS, FLAG, HIDDEN, MINE, SAFE, WALL, Cell, Position, Rules
from minesat.limits import ENDGAME_LAYOUTS, HAZARD_WORK, SEARCH_WORK
from minesat.solver._kernel.endgame import play_together
from minesat.solver._kernel.tosses import unavoidable_tosses
from minesat.solver._kernel.worth import describe
from minesat.solver.knowledge import Count, KnowledgeBase

FILE = Path(__file__).with_suffix(".json")
# The boards on which the estimates have been found true, by benchmarks/chances.py.
SHORTEST_SIDE, MOST_CELLS, LEAST_DENSITY, MOST_DENSITY = 8, 480, 0.10, 0.23
MOST_SEARCHED = 400  # hidden cells; with more, no search could reach the end

Layer = list[list[float]]  # for each unit, its weights and last its bias


class Chance(NamedTuple):
    value: float
    exact: bool


def is_calibrated(position: Position) -> bool:
    return (
        min(position.width, position.height) >= SHORTEST_SIDE
        and position.size <= MOST_CELLS
        and LEAST_DENSITY <= (position.mines or 0) / position.size <= MOST_DENSITY
        and WALL not in position.cells
    )


def has_chance(position: Position) -> bool:
    """Whether a chance of winning may be had, by an estimate or by search."""
    hidden = position.size - sum(map(position.cells.count, DIGITS + MINE + WALL))
    return position.mines is not None and (is_calibrated(position) or hidden <= MOST_SEARCHED)


@lru_cache(maxsize=1024)
def position_chance(position: Position) -> Chance | None:
    """Precondition: the position is possible, and the cells that are marked safe are proved."""
    if not has_chance(position):
        return None
    plain = position.swapped(SAFE, HIDDEN).swapped(FLAG, HIDDEN)
    if (count := KnowledgeBase.of(plain).count()) is None:
        return None
    if count.log_layouts < math.log(1.5):
        return Chance(1.0, True)
    if count.log_layouts < math.log(ENDGAME_LAYOUTS + 0.5):
        # A search needs the safe cells to be hidden, so as to open them, and the mines out.
        mines = plain.cells_in(facts.mines) if (facts := count.certain()) else ()
        count = KnowledgeBase.of(plain.changed(dict.fromkeys(mines, MINE))).count()
        if count and (won := play_together(count, [], SEARCH_WORK)):
            return Chance(won, True)
    return estimated_chance(plain)


def estimated_chance(position: Position) -> Chance | None:
    """Cells that are marked safe are taken to be so, whether or not the clues prove it."""
    values = measures_of(position) if is_calibrated(position) else None
    if values is None:
        return None
    for layer in _network():
        values = [math.tanh(sum(map(mul, unit, values)) + unit[-1]) for unit in layer]
    return Chance((1 + values[0]) / 2, False)


def before_first_click(rules: Rules, first: Cell) -> Position:
    """With what the rule promises of that click."""
    blank = Position.blank(rules, rules.mines)
    promised = dict.fromkeys(map(blank.cell, rules.kept_clear(first)), SAFE)
    return blank.changed(promised | ({first: "0"} if rules.rule == "modern" else {}))


def measures_of(position: Position) -> list[float] | None:
    """The network's inputs. None if the position is over budget."""
    if (count := _with_all_proved(position)) is None:
        return None
    return [*describe(count), len(unavoidable_tosses(count, HAZARD_WORK))]


def _with_all_proved(position: Position) -> Count | None:
    knowledge = KnowledgeBase.of(position)
    if (count := knowledge.count()) and (facts := count.certain()):
        knowledge.learn(facts)
    return knowledge.count()


@cache
def _network() -> list[Layer]:
    layers: list[Layer] = json.loads(FILE.read_text())
    return layers
