"""The look-ahead's inputs, worked out again from the list of layouts."""

import math
from array import array
from fractions import Fraction

import pytest

import oracle
from minesat.solver._kernel.lookahead import Lookahead
from minesat.solver._kernel.outlook import FEATURES, outcomes
from minesat.solver._kernel.score import TRAITS
from minesat.solver._kernel.tosses import Tosses
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.strategy.weights import fitted


class Seen:
    """A position by brute force."""

    def __init__(self, position):
        self.position, self.layouts = position, oracle.layouts(position)
        self.hidden = [position.index(cell) for cell in position.hidden()]
        self.near = [oracle.neighbours(position, i) for i in range(position.size)]
        self.risk = [
            Fraction(sum(i in mines for mines in self.layouts), len(self.layouts))
            for i in range(position.size)
        ]
        clues = {position.index(cell) for cell in position.find("012345678")}
        self.clues_near = [len(near & clues) for near in self.near]
        self.interior = {i for i in self.hidden if not self.clues_near[i]}
        self.frontier = [i for i in self.hidden if self.clues_near[i] and 0 < self.risk[i] < 1]

    def numbers(self, index):
        return [len(self.near[index] & mines) for mines in self.layouts if index not in mines]

    def zero_chance(self, index):
        return math.prod(1 - self.risk[i] for i in self.near[index] if self.risk[i] < 1)

    def doubt(self, cells):
        return sum(self.risk[i] * (1 - self.risk[i]) for i in cells if i in self.frontier)


def features_of(before, after):
    """All but those that turn on which of several equal cells is met first."""
    risk, position = after.risk, after.position
    safe = [i for i in after.hidden if risk[i] == 0]
    live = [i for i in safe if len(set(after.numbers(i))) > 1]
    doubtful = sorted(risk[i] for i in after.hidden if 0 < risk[i] < 1)
    corners = [0, position.width - 1, position.size - position.width, position.size - 1]
    features = {
        "survives": 1,
        "information": math.log(len(before.layouts) / len(after.layouts)),
        "log_log_layouts": math.log(1 + math.log(len(after.layouts))),
        "frontier": len(after.frontier),
        "doubt": after.doubt(after.frontier),
        "even_cells": sum(max(0, 1 - 8 * abs(risk[i] - 0.5)) for i in after.frontier),
        "nearly_mines": sum(max(0, 4 * risk[i] - 3) for i in after.frontier),
        "free_corners": sum(corner in after.interior for corner in corners),
    }
    if after.interior:
        inside = risk[min(after.interior)]
        features["interior_risk"] = inside
        features["extra_mines"] = (inside - before.risk[min(before.interior)]) * len(after.interior)
    if not doubtful or len(live) >= 5 or any(risk[i] in (0, 1) for i in after.interior):
        return features
    least = doubtful[0]
    opening = 1 - math.prod(1 - after.zero_chance(i) for i in live)
    reaches = [len(after.near[i] & after.interior) for i in live]
    features |= {
        "mines_found": min(sum(risk[i] == 1 for i in after.hidden), 6),
        "dead_safe": min(len(safe) - len(live), 3),
        "stuck": not live,
        "stuck_risk": least * (not live),
        "stuck_risk_squared": least**2 * (not live),
        "one_safe": len(live) == 1,
        "one_safe_risk": least * (len(live) == 1),
        "one_safe_zero": opening * (len(live) == 1),
        "two_safe": len(live) == 2,
        "two_safe_risk": least * (len(live) == 2),
        "few_safe": len(live) > 2,
        "many_safe_risk": least * (len(live) > 2),
        "opening": opening,
        "reach": min(sum(reaches), 6),
        "least_reach": min(reaches, default=0),
        "safe_doubt": sum(after.doubt(after.near[i]) for i in live),
    }
    if not live and len(after.interior) != 1:
        features["stuck_second_risk"] = min(doubtful[1], 0.5)
    if not live and doubtful[0] < doubtful[1]:
        safest = risk.index(least)
        if safest in after.frontier:
            features["stuck_zero"] = after.zero_chance(safest)
            features["stuck_reach"] = len(after.near[safest] & after.interior)
            features["stuck_doubt"] = after.doubt(after.near[safest])
    return features


def traits_of(seen, index):
    position, near, risk = seen.position, seen.near[index], seen.risk
    row, column = position.cell(index)
    down, across = min(row, position.height - 1 - row), min(column, position.width - 1 - column)
    least, region = min(risk[i] for i in seen.hidden), {index}
    for _ in seen.hidden:
        region |= {i for i in seen.hidden if seen.near[i] & region}
    return {
        "risk": risk[index],
        "least_risk": least,
        "extra_risk": risk[index] - least,
        "extra_risk_squared": (risk[index] - least) ** 2,
        "zero_chance": seen.zero_chance(index),
        "doubt_near": seen.doubt(near),
        "hidden_near": len(near.intersection(seen.hidden)),
        "open_near": seen.clues_near[index],
        "mines_near": sum(position.cells[i] == "*" for i in near),
        "interior_near": len(near & seen.interior),
        "interior": index in seen.interior,
        "edge": (down == 0) != (across == 0),
        "corner": down == across == 0,
        "by_edge": min(down, across) == 1,
        "region": math.log(len(region)),
        "region_interior": math.log(1 + len(region & seen.interior)),
        "lateness": 20 / (20 + math.log(len(seen.layouts))),
        "log_frontier": math.log(1 + len(seen.frontier)),
        "log_known": math.log(1 + position.size - len(seen.hidden)),
        "density": (position.mines - position.cells.count("*")) / len(seen.hidden),
    }


def floats(values):
    return pytest.approx({name: float(value) for name, value in values.items()}, abs=1e-9)


def test_each_outcomes_chance_and_features_equal_brute_force():
    met = set()
    for position in oracle.stuck_positions(120, most_hidden=11):
        before, knowledge = Seen(position), KnowledgeBase.of(position)
        for index in before.hidden:
            shown, found = before.numbers(index), outcomes(knowledge.count(), index)
            chances = {number: shown.count(number) / len(before.layouts) for number in shown}
            assert {seen.number: seen.chance for seen in found} == pytest.approx(chances)
            for outcome in found:
                after = Seen(position.changed({position.cell(index): str(outcome.number)}))
                expected = features_of(before, after)
                assert {name: outcome.features[name] for name in expected} == floats(expected)
                met |= {name for name, value in expected.items() if value}
        assert knowledge.position() == position
    assert set(FEATURES) - met == {"components", "stuck_choice", "chance", "nothing_new"}


def test_each_cells_traits_equal_brute_force():
    for position in oracle.stuck_positions(120, most_hidden=11):
        seen, count = Seen(position), KnowledgeBase.of(position).count()
        look = Lookahead(Tosses(count, 0.003, 10**7), fitted(), 1, 0.0)
        for index in seen.hidden:
            first = dict(
                zip(("mass", *FEATURES, *TRAITS), array("d", look.inputs(index)), strict=False)
            )
            shown = seen.numbers(index)
            expected = traits_of(seen, index) | {"chance": shown.count(min(shown)) / len(shown)}
            expected["nothing_new"] = min(shown) == expected["mines_near"]
            assert {name: first[name] for name in expected} == floats(expected)
