"""The look-ahead's score taken apart, so that a guess can be given its real reason."""

from array import array

from minesat.board import Cell, Geometry
from minesat.solver._kernel.lookahead import Lookahead
from minesat.solver._kernel.outlook import FEATURES
from minesat.solver._kernel.score import TRAITS, Weights
from minesat.solver.step import Merit, MeritName

_INPUTS = FEATURES + TRAITS
# The inputs that each merit stands for, by how their names start.
_PARTS: dict[MeritName, tuple[str, ...]] = {
    "next guess": ("stuck",),
    "safe cells": ("one_safe", "two_safe", "few_safe", "many_safe", "reach", "least_reach"),
    "opening": ("opening",),
    "mines": ("doubt", "frontier", "even_cells", "information", "components", "mines_found"),
    "tosses": ("toss",),
}
_MERIT_OF = {
    name: merit for name in _INPUTS for merit, starts in _PARTS.items() if name.startswith(starts)
}


def merits_of(
    look: Lookahead, weights: Weights, board: Geometry, cell: Cell
) -> dict[MeritName, Merit]:
    """Each is worth its inputs' share of the score's linear form, the one used to look further."""
    numbers, width = array("d", look.inputs(board.index(cell))), 1 + len(_INPUTS)
    worth = dict.fromkeys(_PARTS, 0.0)
    figure = dict.fromkeys(_PARTS, 0.0)
    for start in range(0, len(numbers), width):
        chance, *values = numbers[start : start + width]
        seen = dict(zip(_INPUTS, values, strict=True))
        for name, merit in _MERIT_OF.items():
            row, value = weights.by_name[name], seen[name]
            if not row["low"] <= value <= row["high"]:  # seldom, and the test is the quicker
                value = min(max(value, row["low"]), row["high"])
            worth[merit] += chance * row["onward"] * value
        figure["next guess"] += chance * (1 - seen["stuck_risk"])
        figure["safe cells"] += chance * (1 - seen["stuck"] - seen["one_safe"])
        figure["opening"] += chance * seen["opening"]
        figure["mines"] += chance * seen["mines_found"]
    toss_chance, toss = look.tosses.likeliest_near(board.index(cell))
    merits = {merit: Merit(worth[merit], figure[merit]) for merit in _PARTS}
    return merits | {"tosses": Merit(worth["tosses"], toss_chance, tuple(map(board.cell, toss)))}
