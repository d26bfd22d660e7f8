"""The knowledge base as rows: what it holds, and what has just changed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress, count
from operator import ne
from typing import Literal, NamedTuple

from minesat.board import DIGITS, MINE, Cell, Geometry, Position, cell_name, surroundings_of
from minesat.explanations.words.figures import layouts_of
from minesat.explanations.words.wording import cell_list, plural
from minesat.messages import joined
from minesat.solver.components import Component, Constraint, cells_of, constraint_at
from minesat.solver.counting.counter import exact_odds
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.methods import Methods
from minesat.solver.step import Proof

MOST_CONSTRAINTS = 300  # that are listed
Kind = Literal["", "heading", "table", "added", "shrank", "retired"]
SIGNS: dict[Kind, str] = {"added": "+", "shrank": "~", "retired": "-"}


class Fact(NamedTuple):
    """One row."""

    text: str
    kind: Kind = ""
    used: bool = False  # by the step on show
    clues: tuple[Cell, ...] = ()
    cells: tuple[Cell, ...] = ()
    section: Literal["state", "work", "constraints"] = "constraints"


def knowledge_facts(
    position: Position,
    methods: Methods,
    before: Position | None = None,
    proof: Proof | None = None,
    work: Sequence[Fact] = (),
) -> tuple[Fact, ...]:
    """`before` is the position a step earlier. `proof` is that of the step to come, and `work`
    is what its stage did.
    """
    whole = surroundings_of(position)
    earlier = surroundings_of(before) if before else whole
    knowledge = KnowledgeBase.of(whole, methods.count_budget)
    components, board = knowledge.components(), whole.geometry
    old, new = earlier.rows, whole.rows
    changed = [
        row * whole.width + column
        for row in compress(count(), map(ne, old, new))
        for column in compress(count(), map(ne, old[row], new[row]))
    ]
    kinds, retired = _changes(earlier, whole, changed)
    used = {each.clue for each in proof.constraints} if proof else set()
    state = _summary(knowledge), *_beyond(position), *_news(whole, changed, kinds, retired)
    facts = [each._replace(section="state") for each in state]
    facts += [each._replace(section="work") for each in work]

    first = used or {board.index(clue) for fact in work for clue in fact.clues}

    def rank(clues: Component) -> tuple[bool, bool]:
        return all(c.clue not in first for c in clues), all(c.clue not in kinds for c in clues)

    rows: list[Fact] = []
    for number, component in sorted(enumerate(components, 1), key=lambda pair: rank(pair[1])):
        if len(rows) > MOST_CONSTRAINTS:
            break
        size = (
            f"{plural(len(component), 'constraint')} on {plural(len(cells_of(component)), 'cell')}"
        )
        rows.append(fact_about(board, component, f"Component {number}: {size}", "heading"))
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


def _summary(knowledge: KnowledgeBase) -> Fact:
    left, cells = knowledge.mines_left, plural(knowledge.undecided, "undecided cell")
    mines = "No total" if left is None else f"{plural(left, 'mine')} left"
    layouts = "too many layouts to count exactly"
    if odds := exact_odds(knowledge):
        layouts = layouts_of(odds).removesuffix(", counted exactly")
    return Fact(f"{mines}, {cells}, {layouts}")


def _beyond(position: Position) -> list[Fact]:
    height, width = position.height + 1, position.width + 1
    lines = {
        "top": "row 0",
        "bottom": f"row {height}",
        "left": "column 0",
        "right": f"column {width}",
    }
    unseen = joined([lines[edge] for edge in position.cut])
    return [Fact(f"It allows for unseen cells in {unseen}.")] if unseen else []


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
    changes = Counter([*kinds.values(), *["retired"] * len(retired)])
    if said := [
        f"{changes[kind]:,} {kind} ({sign})" for kind, sign in SIGNS.items() if changes[kind]
    ]:
        yield Fact(f"Constraints: {', '.join(said)}")


def fact_about(
    board: Geometry, clues: Component, text: str, kind: Kind, used: bool = False
) -> Fact:
    places = tuple(board.cell(each.clue) for each in clues)
    return Fact(text, kind, used, places, tuple(map(board.cell, cells_of(clues))))


@lru_cache(4 * MOST_CONSTRAINTS)  # few of them change from one step to the next
def _constraint(board: Geometry, clue: Constraint, kind: Kind, used: bool = False) -> Fact:
    sign = SIGNS.get(kind, " ")
    cells = " ".join(cell_name(board.cell(cell)) for cell in clue.cells)
    text = f"{sign} {cell_name(board.cell(clue.clue))}: {plural(clue.need, 'mine')} in {cells}"
    return fact_about(board, [clue], text, kind, used)
