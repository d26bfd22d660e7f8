"""How a risk is counted, as rows; and a slow counter's risks and cost beside the exact one's."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from minesat.board import HIDDEN, Cell, Position, cell_name, surroundings_of
from minesat.errors import OutOfBudget
from minesat.explanations.words.knowledge import Fact, fact_about
from minesat.explanations.words.wording import percent, plural, power_of_ten
from minesat.solver.budget import request
from minesat.solver.components import cells_of
from minesat.solver.counting.counter import exact_odds
from minesat.solver.counting.odds import Odds
from minesat.solver.counting.tally import ByMines
from minesat.solver.counting.worked_example import Working, working_for
from minesat.solver.knowledge import KnowledgeBase

MOST_WORKED_CELLS = 400  # on the frontier; with more, a risk's working is too long to follow
LEAST_SHARE = Fraction(1, 100_000)  # of the layouts, for a term of the working to be listed
MOST_TERMS_SPELLED = 3
SAME = 1e-9
MOST_COMPARED = 4  # cells, besides the one on which the counters differ most


def risk_facts(position: Position, cell: Cell, count_budget: int) -> list[Fact]:
    whole = surroundings_of(position)
    knowledge = KnowledgeBase.of(whole, count_budget)
    heading = Fact(f"Model counting: the risk at {cell_name(cell)}", "heading", cells=(cell,))
    try:
        if len(cells_of(knowledge.constraints())) <= MOST_WORKED_CELLS:
            with request(position.size, count_budget):
                working = working_for(knowledge, whole.index(cell))
            return [heading, *_table(working, cell), *_sources(working, knowledge, whole)]
    except OutOfBudget:
        pass
    return [heading, Fact("Its components are too large for their models to be listed.")]


def _table(working: Working, cell: Cell) -> Iterator[Fact]:
    part = sum(term.mined * term.weight for term in working.terms)
    whole = sum(term.models * term.weight for term in working.terms)
    terms = [term for term in working.terms if term.models * term.weight >= LEAST_SHARE * whole]
    if working.own is None:
        yield Fact("It touches no clue. All the components' models, by their mines:")
    else:
        yield Fact(f"Component {working.own + 1}'s models, by their mines:")
    column = f"mine at {cell_name(cell)}"
    yield Fact(f"mines  models  {column}  weight", "table")
    for mines, models, mined, weight in terms:
        row = f"{mines:>5} {_figure(models):>7} {_figure(mined):>{len(column) + 1}}"
        yield Fact(f"{row} {_figure(weight):>7}", "table")
    if len(terms) > MOST_TERMS_SPELLED:
        sums = f"sum of ({column}) × weight / sum of models × weight"
        sums += f" = {_figure(part)} / {_figure(whole)}"
    else:
        above = " + ".join(f"{_figure(term.mined)}×{_figure(term.weight)}" for term in terms)
        below = " + ".join(f"{_figure(term.models)}×{_figure(term.weight)}" for term in terms)
        sums = f"({above}) / ({below})"
    yield Fact(f"Risk = {sums} = {percent(float(part / whole))}", used=True)


def _sources(working: Working, knowledge: KnowledgeBase, position: Position) -> Iterator[Fact]:
    """Where the table's weights come from."""
    left, interior, others = knowledge.mines_left, len(knowledge.interior()), working.others
    if left is None:
        odds = _figure(Fraction(knowledge.density / (1 - knowledge.density)))
        weight = f"With no total, a model's weight is {odds} to the power of its mines"
    else:
        rest = f"{left - min(others)} - mines" if len(others) == 1 else f"{left} - mines - j"
        ways = f"C({interior}, {rest})"
        if len(others) > 1:
            ways = f"the sum over j of others(j) × {ways}"
        where = (
            f"the {plural(interior, 'cell')} that touch no clue" if interior else "no other cell"
        )
        weight = (
            f"A weight counts the ways to finish a layout of {left} mines, with {where}: {ways}"
        )
    yield Fact(f"{weight}, scaled so that the most is 1.")
    if left is not None and len(others) > 1:
        yield Fact(f"others(j), the other components together: {_by_mines(others)}")
    if working.own is None:
        share = "the density" if left is None else f"({left} - mines) / {interior}"
        yield Fact(f"The share of the models with a mine in this cell is {share}.")
    for number, (part, counts) in enumerate(
        zip(knowledge.components(), working.counts, strict=True), 1
    ):
        yield fact_about(
            position.geometry, part, f"Component {number}'s models: {_by_mines(counts)}", ""
        )


def _by_mines(counts: ByMines) -> str:
    return ", ".join(
        f"{_figure(n)} with {plural(k, 'mine')}" for k, n in sorted(counts.items()) if n
    )


def comparison_facts(odds: Odds, first: Sequence[Cell], count_budget: int) -> Iterator[Fact]:
    """Of the cells `first`, then the safest others, and the one on which the two differ most."""
    if (cost := odds.cost) is None:
        return
    name, work = ("Enumeration", "model") if odds.exact else ("ApproxMC", "count")
    yield Fact(f"{name}, beside the exact count", "heading")
    exact = exact_odds(KnowledgeBase.of(surroundings_of(odds.position), count_budget))
    uncertain = [cell for cell in odds.position.find(HIDDEN) if 0 < odds.risk(cell) < 1]
    if exact and uncertain:
        safest = {round(odds.risk(cell), 9): cell for cell in reversed(uncertain)}
        cells = [*dict.fromkeys([*first, *(safest[risk] for risk in sorted(safest))])][
            :MOST_COMPARED
        ]
        gaps = {cell: abs(odds.risk(cell) - exact.risk(cell)) for cell in uncertain}
        furthest = max(gaps, key=lambda cell: round(gaps[cell], 9))
        yield Fact(f"{'cell':>7} {name:>11} {'exact':>8}", "table")
        for cell in dict.fromkeys([*cells, furthest] if gaps[furthest] > SAME else cells):
            row = f"{cell_name(cell):>7} {odds.risk(cell):>11.2%} {exact.risk(cell):>8.2%}"
            yield Fact(row, "table", cells=(cell,))
        out = f"No risk is out by more than {100 * gaps[furthest]:.2g} points."
        yield Fact(out if gaps[furthest] > SAME else "Every risk is the same.")
    done = f"{name} took {_duration(cost.seconds)} for {plural(cost.work, work)}."
    ending = "took" if exact else "ran out of budget after"
    yield Fact(f"{done} The exact count {ending} {_duration(cost.exact_seconds)}.")


def _duration(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 0.1 else f"{1000 * seconds:.2g} ms"


def _figure(number: Fraction | int) -> str:
    """A whole number in full while it is short, and otherwise four digits."""
    if number >= 10**6:
        return power_of_ten(math.log10(int(number)), 2)
    return f"{float(number):.0f}" if number >= 1000 else f"{float(number):.4g}"
