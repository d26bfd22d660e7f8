"""Counts that a person can check: one cell's risk, and the totals that the clues allow."""

from fractions import Fraction
from typing import NamedTuple

from minesat.board import Position
from minesat.solver.counting.tally import (
    ByMines,
    convolve_all,
    count_paths,
    graph_of,
    layouts_with,
)
from minesat.solver.knowledge import KnowledgeBase


class Term(NamedTuple):
    """The models that hold one number of mines."""

    mines: int
    models: int
    mined: Fraction  # those with a mine in the cell; for an interior cell, its share of them
    weight: Fraction  # of each one, beside the heaviest, which has 1


class Working(NamedTuple):
    """The risk is the sum of `mined` times `weight`, over that of `models` times `weight`."""

    counts: list[ByMines]  # of each component
    own: int | None  # the cell's component. With none, the terms are of all of them together
    others: ByMines  # the models of the remaining components together
    terms: list[Term]


def working_for(knowledge: KnowledgeBase, cell: int) -> Working:
    """Raises OutOfBudget where a component cannot be counted."""
    graphs = [graph_of(knowledge, component) for component in knowledge.components()]
    counts, left = [*map(count_paths, graphs)], knowledge.mines_left
    interior, density = len(knowledge.interior()), Fraction(knowledge.density)
    boxes = ((n, box) for n, graph in enumerate(graphs) for box, _ in graph if cell in box)
    own, box = next(boxes, (None, None))
    others = convolve_all(count for n, count in enumerate(counts) if n != own)
    if own is None:
        models, others = others, {0: 1}
        mined = {
            k: count * (density if left is None else Fraction(left - k, interior))
            for k, count in models.items()
        }
    else:
        models = counts[own]
        mined = {k: Fraction(count) for k, count in count_paths(graphs[own], box).items()}
    weights = {
        k: (density / (1 - density)) ** k
        if left is None
        else Fraction(layouts_with(others, interior, left - k))
        for k in sorted(models)
    }
    heaviest = max(weights.values())
    terms = [
        Term(k, models[k], mined.get(k, Fraction()), weight / heaviest)
        for k, weight in weights.items()
        if weight and models[k]
    ]
    return Working(counts, own, {k: n for k, n in others.items() if n}, terms)


def possible_totals(position: Position) -> set[int]:
    """The numbers of mines that the undecided cells can hold, by the clues alone."""
    knowledge = KnowledgeBase.of(position.with_total(None))
    counts = convolve_all(count_paths(graph_of(knowledge, part)) for part in knowledge.components())
    interior = range(len(knowledge.interior()) + 1)
    return {mines + more for mines, models in counts.items() if models for more in interior}
