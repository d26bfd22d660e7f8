"""The knowledge base as rows: what it holds, what has just changed, and how a risk is counted."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import compress, count
from operator import ne
from typing import Literal, NamedTuple

from minesat.board import DIGITS, MINE, Cell, Geometry, Position, cell_name, surroundings_of
from minesat.errors import OutOfBudget
from minesat.explanations.words.figures import layouts_of
from minesat.explanations.words.lines import Line, marked
from minesat.explanations.words.wording import cell_list, percent, plural, power_of_ten, sentence
from minesat.solver.analysis import odds_of
from minesat.solver.budget import request
from minesat.solver.components import Component, Constraint, cells_of, constraint_at, total_of
from minesat.solver.counting.working import Working, working_for
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.methods import Methods
from minesat.solver.step import Guess, Proof

MOST_CONSTRAINTS = 300  # that are listed
MOST_WORKED_CELLS = 400  # on the frontier; with more, a risk's working is too long to follow
LEAST_SHARE = Fraction(1, 100_000)  # of the layouts, for a term of the working to be listed
Kind = Literal["", "heading", "table", "added", "shrank", "retired"]


class Fact(NamedTuple):
    """One row."""

    text: str
    kind: Kind = ""
    used: bool = False  # by the step on show
    clues: tuple[Cell, ...] = ()
    cells: tuple[Cell, ...] = ()

    def line(self) -> Line:
        return Line(self.text, marked("group", self.cells) | marked("clue", self.clues))


def knowledge_facts(
    position: Position,
    methods: Methods,
    before: Position | None = None,
    proof: Proof | None = None,
    guess: Guess | None = None,
) -> tuple[Fact, ...]:
    """`before` is the position a step earlier. `proof` or `guess` is that of the step to come."""
    whole = surroundings_of(position)
    earlier = surroundings_of(before) if before else whole
    knowledge = KnowledgeBase.of(whole, methods.count_budget)
    components, board = knowledge.components(), whole.geometry
    changed = list(compress(count(), map(ne, earlier.cells, whole.cells)))
    kinds, retired = _changes(earlier, whole, changed)
    used = {each.clue for each in proof.constraints} if proof else set()
    facts = [*_summary(knowledge, position, methods), *_news(whole, changed, kinds, retired)]
    if proof and proof.uses_total:
        total = total_of(whole)
        text = (
            f"The total: {plural(total.need, 'mine')} in all {len(total.cells):,} undecided cells"
        )
        facts.append(Fact(text, used=True, cells=tuple(map(whole.cell, total.cells))))
    if guess and guess.odds.exact and not guess.odds.position.total_assumed:
        facts[1:1] = _risk_facts(knowledge, whole, components, guess.cell)

    def rank(clues: Component) -> tuple[bool, bool]:
        return all(c.clue not in used for c in clues), all(c.clue not in kinds for c in clues)

    rows: list[Fact] = []
    for number, component in sorted(enumerate(components, 1), key=lambda pair: rank(pair[1])):
        if len(rows) > MOST_CONSTRAINTS:
            break
        size = (
            f"{plural(len(component), 'constraint')} on {plural(len(cells_of(component)), 'cell')}"
        )
        rows.append(_about(board, component, f"Component {number}: {size}", "heading"))
        rows += [
            _constraint(board, each, kinds.get(each.clue, ""), each.clue in used)
            for each in sorted(component, key=lambda each: rank([each]))[:MOST_CONSTRAINTS]
        ]
    if unlisted := sum(map(len, components)) - sum(row.kind != "heading" for row in rows):
        rows.append(Fact(f"There are {plural(unlisted, 'more constraint')}."))
    if retired:
        rows.append(Fact("Retired, with no undecided cell left", "heading"))
        rows += [_constraint(board, each, "retired") for each in retired[:MOST_CONSTRAINTS]]
    return *facts, *rows


def _summary(knowledge: KnowledgeBase, position: Position, methods: Methods) -> Iterator[Fact]:
    left, cells = knowledge.mines_left, plural(knowledge.undecided, "undecided cell")
    mines = "No total" if left is None else f"{plural(left, 'mine')} left"
    layouts = "too many layouts to count exactly"
    if knowledge.count():
        odds = odds_of(position, Methods(count_budget=methods.count_budget))
        layouts = layouts_of(odds).removesuffix(", counted exactly")
    yield Fact(f"{mines}, {cells}, {layouts}")


def _changes(
    earlier: Position, now: Position, changed: list[int]
) -> tuple[dict[int, Kind], list[Constraint]]:
    """How each clue's constraint has changed, and the constraints that have gone."""
    kinds, retired = dict[int, Kind](), []
    near = {*changed, *(cell for index in changed for cell in now.around(index))}
    for clue in sorted(index for index in near if now.cells[index] in DIGITS):
        new = constraint_at(now, clue)
        old = constraint_at(earlier, clue) if earlier.cells[clue] in DIGITS else None
        if new.cells and new != old:
            kinds[clue] = "shrank" if old else "added"
        elif old and old.cells and not new.cells:
            retired.append(old)
    return kinds, retired


def _news(
    position: Position, changed: list[int], kinds: dict[int, Kind], retired: list[Constraint]
) -> Iterator[Fact]:
    if mines := tuple(position.cell(n) for n in changed if position.cells[n] == MINE):
        what = "mines" if len(mines) > 1 else "a mine"
        yield Fact(f"Agent concluded: {what} at {cell_list(mines, 3)}", cells=mines)
    if told := tuple(position.cell(n) for n in changed if position.cells[n] in DIGITS):
        shown = ", ".join(f"{cell_name(cell)} shows {position[cell]}" for cell in told[:2])
        more = f", and {len(told) - 2:,} more" if len(told) > 2 else ""
        yield Fact(f"Engine told it: {shown}{more}", clues=told)
    if kinds or retired:
        added = sum(kind == "added" for kind in kinds.values())
        yield Fact(f"+ {added} added, ~ {len(kinds) - added} shrank, - {len(retired)} retired")


def _about(board: Geometry, clues: Component, text: str, kind: Kind, used: bool = False) -> Fact:
    places = tuple(board.cell(each.clue) for each in clues)
    return Fact(text, kind, used, places, tuple(map(board.cell, cells_of(clues))))


@lru_cache(4 * MOST_CONSTRAINTS)  # few of them change from one step to the next
def _constraint(board: Geometry, clue: Constraint, kind: Kind, used: bool = False) -> Fact:
    sign = {"added": "+", "shrank": "~", "retired": "-"}.get(kind, " ")
    cells = " ".join(cell_name(board.cell(cell)) for cell in clue.cells)
    text = f"{sign} {cell_name(board.cell(clue.clue))}: {clue.need} in {cells}"
    return _about(board, [clue], text, kind, used)


def _risk_facts(
    knowledge: KnowledgeBase, position: Position, components: list[Component], cell: Cell
) -> list[Fact]:
    heading = Fact(f"Model counting: the risk at {cell_name(cell)}", "heading", cells=(cell,))
    try:
        if sum(len(cells_of(each)) for each in components) <= MOST_WORKED_CELLS:
            with request(position.size, knowledge.count_budget):
                working = working_for(knowledge, position.index(cell))
            return [heading, *_table(working), *_sources(working, knowledge, position, components)]
    except OutOfBudget:
        pass
    return [heading, Fact("There are too many models to list.")]


def _table(working: Working) -> Iterator[Fact]:
    part = sum(term.mined * term.weight for term in working.terms)
    whole = sum(term.models * term.weight for term in working.terms)
    yield Fact("mines models mined weight", "table")
    for mines, models, mined, weight in working.terms:
        if models * weight >= LEAST_SHARE * whole:
            row = f"{mines:>5} {_figure(models):>6} {_figure(mined):>5} {_figure(weight):>6}"
            yield Fact(row, "table")
    sums = f"{_figure(part)} / {_figure(whole)} = {percent(float(part / whole))}"
    yield Fact(f"Sum of mined x weight, over sum of models x weight: {sums}", used=True)


def _sources(
    working: Working, knowledge: KnowledgeBase, position: Position, components: list[Component]
) -> Iterator[Fact]:
    """What the table's columns are, and the counts from which its weights come."""
    left, interior = knowledge.mines_left, plural(len(knowledge.interior()), "cell")
    if working.own is None:
        share = "the density" if left is None else f"({left} - mines) / {len(knowledge.interior())}"
        said = f"The models are of all the components together. Mined is models x {share}."
    else:
        said = f"The models are component {working.own + 1}'s. Mined are those with a mine there."
    others = "" if working.own is None or len(components) < 2 else "the other components and "
    ways = f"the ways to put the rest of the {left} mines in {others}the {interior} of the interior"
    if left is None:
        ways = f"{_figure(Fraction(knowledge.density / (1 - knowledge.density)))} for each mine"
    yield Fact(f"{said} {sentence(f'a weight is {ways}')}, scaled so that the most is 1.")
    for number, (component, counts) in enumerate(zip(components, working.counts, strict=True), 1):
        each = ", ".join(
            f"{_figure(counts[k])} with {plural(k, 'mine')}" for k in sorted(counts) if counts[k]
        )
        yield _about(position.geometry, component, f"Component {number}'s models: {each}", "")


def _figure(number: Fraction | int) -> str:
    """A whole number in full while it is short, and otherwise four digits."""
    if number >= 10**7:
        return power_of_ten(math.log10(int(number)), 3)
    return f"{float(number):.0f}" if number >= 1000 else f"{float(number):.4g}"
