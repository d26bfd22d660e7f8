"""Counts in whole numbers: each component's models by number of mines, joined under the total."""

import math
import struct
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce
from typing import NamedTuple

from minesat.board import Position
from minesat.errors import ImpossiblePosition, OutOfBudget
from minesat.messages import Setting
from minesat.solver.budget import afford
from minesat.solver.components import Component, cells_of
from minesat.solver.knowledge import KnowledgeBase, Layer

ByMines = dict[int, int]  # models, by how many mines they hold
Graph = list[Layer]  # the kernel's sweep of a component


class Tally(NamedTuple):
    models: ByMines
    mined: dict[tuple[int, ...], ByMines]  # for each box, the models with a mine in its first cell


class WeighedTallies(NamedTuple):
    layouts: int
    frontier: dict[int, float]
    interior: float


def over_budget(knowledge: KnowledgeBase, component: Component) -> OutOfBudget:
    return OutOfBudget(
        f"a component of {len(cells_of(component))} cells is over the count budget of "
        f"{knowledge.count_budget:,}: raise ",
        Setting("count_budget"),
    )


def graph_of(knowledge: KnowledgeBase, component: Component) -> Graph:
    graph = knowledge.graph(component)
    if graph is None:
        raise over_budget(knowledge, component)
    return graph


def count_paths(graph: Graph, mined_box: tuple[int, ...] | None = None) -> ByMines:
    """The graph's models, or only those with a mine in the first cell of `mined_box`."""
    layer: dict[int, ByMines] = {0: {0: 1}}
    for box, edges in graph:
        afford(len(edges) // 12 * (6 + 2 * len(next(iter(layer.values()), {}))))
        pinned = int(box == mined_box)
        following: dict[int, ByMines] = defaultdict(lambda: defaultdict(int))
        for source, target, mines in struct.iter_unpack("iii", edges):
            if mines >= pinned:
                ways, into = math.comb(len(box) - pinned, mines - pinned), following[target]
                for placed, count in layer.get(source, {}).items():
                    into[placed + mines] += count * ways
        layer = following
    return dict(next(iter(layer.values()), {}))


def _cost_of_products(products: int, bits: int, other_bits: int) -> float:
    return products * (2 + (bits + other_bits) / 1_000 + bits * other_bits / 100_000)


def _bits(counts: ByMines) -> int:
    return max(counts.values(), default=0).bit_length()


def _afford_joining(parts: Sequence[ByMines], passes: int) -> None:
    """All at once, so that a hopeless join is never begun."""
    span, bits, cost = 1, 0, 0.0
    for part in parts:
        cost += _cost_of_products(span * len(part), bits, _bits(part))
        span, bits = span + len(part) - 1, bits + _bits(part)
    afford(passes * cost)


def convolve(first: ByMines, second: ByMines) -> ByMines:
    both: ByMines = defaultdict(int)
    for i, a in first.items():
        for j, b in second.items():
            both[i + j] += a * b
    return both


def convolve_all(counts: Iterable[ByMines]) -> ByMines:
    parts = sorted(counts, key=len)
    _afford_joining(parts, passes=1)
    return reduce(convolve, parts, {0: 1})


def _by_need(models: ByMines, left: int | None) -> ByMines:
    """With no total, how many mines a model holds does not matter."""
    return {0: sum(models.values())} if left is None else models


def _ways_inside(frontier: ByMines, interior: int, left: int | None) -> ByMines:
    """For each number of mines on the frontier, the ways to put the others in the interior."""
    if left is None:
        return dict.fromkeys(frontier, 1 << interior)
    first = max(left - max(frontier, default=0), 0)
    found, ways = dict.fromkeys(frontier, 0), math.comb(interior, first)
    for inside in range(first, min(left - min(frontier, default=0), interior) + 1):
        found[left - inside] = ways
        ways = ways * (interior - inside) // (inside + 1)  # far quicker than the next afresh
    return found


def layouts_with(frontier: ByMines, interior: int, left: int | None) -> int:
    inside = _ways_inside(frontier, interior, left)
    return sum(models * inside[mines] for mines, models in frontier.items())


def share(part: int, whole: int, exact: bool) -> float:
    """A risk that is 0 or 1 only by an exact count, never by rounding or by an estimate."""
    if exact and part in (0, whole):
        return part / whole
    margin = 2.0**-52 if exact else 1e-6
    return min(max(min(part, whole) / whole, margin), 1 - margin)


def weigh_at_density(
    tallies: Sequence[Tally], interior: int, density: float, exact: bool
) -> WeighedTallies:
    """With no total, the components have nothing to do with each other."""
    mined, whole = float(density).as_integer_ratio()
    layouts, risks = 1 << interior, dict[int, float]()
    for models, by_box in tallies:
        if not any(models.values()):
            raise ImpossiblePosition
        most = max(models)
        weights = {k: mined**k * (whole - mined) ** (most - k) for k in models}
        weight = sum(count * weights[k] for k, count in models.items())
        for box, with_mine in by_box.items():
            part = sum(count * weights.get(k, 0) for k, count in with_mine.items())
            risks |= dict.fromkeys(box, share(part, weight, exact))
        layouts *= sum(models.values())
    return WeighedTallies(layouts, risks, density)


def weigh(tallies: Sequence[Tally], interior: int, left: int, exact: bool) -> WeighedTallies:
    """Two passes: the ways to fill the components before each one, and the ways to finish."""
    _afford_joining([tally.models for tally in tallies], passes=2)
    before: list[ByMines] = [{0: 1}]
    for tally in tallies:
        before.append(convolve(before[-1], tally.models))
    everything = before.pop()
    layouts = layouts_with(everything, interior, left)
    if not layouts:
        raise ImpossiblePosition
    risks: dict[int, float] = {}
    to_finish = _ways_inside(everything, interior, left)  # by the mines placed so far
    for tally, placed in zip(reversed(tallies), reversed(before), strict=True):
        models = tally.models
        afford(_cost_of_products(len(placed) * len(models), _bits(placed), layouts.bit_length()))
        weights = {k: sum(ways * to_finish[t + k] for t, ways in placed.items()) for k in models}
        for box, mined in tally.mined.items():
            with_mine = sum(weights.get(k, 0) * n for k, n in mined.items())
            risks |= dict.fromkeys(box, share(with_mine, layouts, exact))
        to_finish = {t: sum(n * to_finish[t + k] for k, n in models.items()) for t in placed}
    inside = layouts_with(everything, interior - 1, left - 1) if interior else 0
    return WeighedTallies(layouts, risks, share(inside, layouts, exact))


def frontier_models(knowledge: KnowledgeBase) -> ByMines:
    return convolve_all(count_paths(graph_of(knowledge, part)) for part in knowledge.components())


def count_layouts(position: Position, budget: int) -> int:
    knowledge = KnowledgeBase.of(position, budget)
    left, graphs = knowledge.mines_left, (graph_of(knowledge, c) for c in knowledge.components())
    models = convolve_all(_by_need(count_paths(graph), left) for graph in graphs)
    return layouts_with(models, len(knowledge.interior()), left)
