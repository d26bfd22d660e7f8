"""Listing the layouts that fit a position, and finding out whether there is one."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from minesat.board import HIDDEN, MINE, SAFE, Cell, OnBoard, Position, Surroundings, split_rows
from minesat.display import Pictured
from minesat.errors import ImpossiblePosition, OutOfBudget
from minesat.limits import COUNT_BUDGET, LARGEST_SUM, SAT_CONFLICTS, TOTAL_CELLS
from minesat.messages import Setting
from minesat.solver.budget import afford, request
from minesat.solver.components import cells_of
from minesat.solver.counting.enumeration import list_models
from minesat.solver.counting.local_search import with_mines_adjusted
from minesat.solver.counting.odds import Odds
from minesat.solver.counting.tally import Graph, graph_of
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.logic.encodings import encode
from minesat.solver.logic.prover import require_all
from minesat.solver.logic.solvers import PySatSolver

Choice = tuple[int, int, tuple[int, ...]]  # the next node, the mines so far, the cells mined


@dataclass(frozen=True)
class Solution(OnBoard, Pictured):
    """A position with a layout that fits it filled in."""

    cells: str  # row by row: a clue, / for a wall, * for a mine, and . for any other cell

    @property
    def rows(self) -> list[str]:
        return split_rows(self.cells, self.width)

    @property
    def mines(self) -> tuple[Cell, ...]:
        return tuple(self.cell(index) for index, symbol in enumerate(self.cells) if symbol == MINE)

    def __str__(self) -> str:
        return "\n".join(self.rows)


def list_solutions(position: Position, budget: int = COUNT_BUDGET) -> Iterator[Solution]:
    knowledge = KnowledgeBase.of(position, budget)
    try:
        knowledge.learn_from_single_clues()
        knowledge.require_possible()  # which sweeps all the components under one budget
        graphs = [graph_of(knowledge, component) for component in knowledge.components()]
        afford(sum(len(edges) for graph in graphs for _, edges in graph))
    except ImpossiblePosition:
        return
    except OutOfBudget:
        frontiers = _frontiers_by_sat(knowledge)
    else:
        frontiers = _frontiers_by_graph(knowledge, graphs)
    interior, left = knowledge.interior(), knowledge.mines_left
    unmined = knowledge.symbols().replace(HIDDEN, ".").replace(SAFE, ".")
    for frontier in frontiers:
        for count in range(len(interior) + 1) if left is None else [left - len(frontier)]:
            for inside in combinations(interior, count):
                cells = list(unmined)
                for index in (*frontier, *inside):
                    cells[index] = MINE
                yield _solution(position, "".join(cells))


def _solution(position: Position, cells: str) -> Solution:
    rows = split_rows(cells, position.width)
    if isinstance(position, Surroundings):
        rows = ["".join(row) for row in position.within(rows)]
    return Solution(len(rows[0]), len(rows), "".join(rows))


def _allowed(knowledge: KnowledgeBase) -> range:
    """The numbers of mines that the total lets the frontier hold."""
    left = knowledge.mines_left
    if left is None:
        return range(knowledge.undecided + 1)
    return range(max(left - len(knowledge.interior()), 0), left + 1)


def _frontiers_by_graph(knowledge: KnowledgeBase, graphs: list[Graph]) -> Iterator[list[int]]:
    """Walk the components' graphs end to end, never into a branch that the total rules out."""
    allowed = _allowed(knowledge)
    layers: list[tuple[tuple[int, ...], dict[int, list[tuple[int, int]]]]] = []
    for graph in graphs:
        for number, (box, packed) in enumerate(graph, 1):
            edges: dict[int, list[tuple[int, int]]] = {}
            for source, target, mines in struct.iter_unpack("iii", packed):
                edges.setdefault(source, []).append((0 if number == len(graph) else target, mines))
            layers.append((box, edges))
    # Bit k of viable[i][node]: with k mines placed before layer i, the walk can still finish.
    viable = [{0: (1 << len(allowed)) - 1 << allowed.start}]
    for _, edges in reversed(layers):
        viable.append(dict.fromkeys(edges, 0))
        for source, ways in edges.items():
            for target, mines in ways:
                viable[-1][source] |= viable[-2][target] >> mines
    viable.reverse()

    def choices(depth: int, node: int, placed: int) -> Iterator[Choice]:
        box, edges = layers[depth]
        for target, mines in edges[node]:
            if viable[depth + 1][target] >> placed + mines & 1:
                yield from ((target, placed + mines, some) for some in combinations(box, mines))

    start: list[Choice] = [(0, 0, ())] if viable[0][0] & 1 else []
    stack, chosen = [iter(start)], [start[0][2]] if start else []
    while stack:
        choice = next(stack[-1], None)
        if choice is None:
            stack.pop()
            continue
        chosen[len(stack) - 1 :] = [choice[2]]
        if len(stack) > len(layers):
            yield [cell for some in chosen for cell in some]
        else:
            stack.append(choices(len(stack) - 1, choice[0], choice[1]))


def _frontier_solver(knowledge: KnowledgeBase) -> tuple[PySatSolver, list[int]]:
    constraints, solver = knowledge.constraints(), PySatSolver()
    require_all(solver, constraints)
    return solver, cells_of(constraints)


def _require_total(solver: PySatSolver, cells: list[int], allowed: range) -> None:
    if len(cells) > LARGEST_SUM and (allowed.start > 0 or allowed.stop <= len(cells)):
        raise OutOfBudget(f"{len(cells):,} cells are too many to hold to a total by SAT")
    if len(cells) > TOTAL_CELLS:
        afford(3_000 * len(cells))
    # A sorting network has n log² n clauses, where a totalizer has n².
    encoding = "sorting-network" if len(cells) > TOTAL_CELLS else "binomial"
    encode(solver.cnf, encoding, cells, allowed.start, allowed.stop - 1)


def _first_frontier(knowledge: KnowledgeBase) -> set[int] | None:
    """The frontier's mines in some layout; None if there is none. Raises if SAT gives up."""
    (solver, cells), allowed = _frontier_solver(knowledge), _allowed(knowledge)
    model = solver.solve([], 10 * SAT_CONFLICTS)
    if model and len(mines := set(filter(model, cells))) not in allowed:
        if allowed and len(cells) > TOTAL_CELLS:
            with request(knowledge.geometry.size, knowledge.count_budget, share=0.7):
                found = with_mines_adjusted(
                    knowledge.constraints(), knowledge.geometry.width, mines, allowed
                )
            if found is not None:
                return found
        _require_total(solver, cells, allowed)
        model = solver.solve([], 10 * SAT_CONFLICTS)
    return set(filter(model, cells)) if model else None


def _frontiers_by_sat(knowledge: KnowledgeBase) -> Iterator[list[int]]:
    first = _first_frontier(knowledge)
    if first is None:
        return
    yield sorted(first)
    solver, cells = _frontier_solver(knowledge)
    _require_total(solver, cells, _allowed(knowledge))
    yield from (sorted(mines) for mines in list_models(solver, cells) if mines != first)


def _fits_by_sat(knowledge: KnowledgeBase) -> bool:
    """True if SAT finds a layout, False if it gives up. Raises if it shows that there is none."""
    try:
        with request(knowledge.geometry.size, knowledge.count_budget, share=0.4):
            found = _first_frontier(knowledge)
    except OutOfBudget:
        return False
    if found is None:
        raise ImpossiblePosition
    return True


def confirm_possible(knowledge: KnowledgeBase, odds: Odds) -> bool:
    """Whether some layout is known to fit. An estimate cannot tell, so SAT is asked for one.

    Raises ImpossiblePosition if none does, and OutOfBudget if the estimate itself casts doubt.
    """
    if odds.counter != "estimate" or _fits_by_sat(knowledge):
        return True
    total = knowledge.total
    if total is not None and abs(sum(map(sum, odds.grid)) - total) > 1 + total / 100:
        raise OutOfBudget(
            f"this position is over the count budget, and the estimate finds no way to place "
            f"{total} mines: check the total, or raise ",
            Setting("count_budget"),
        )
    return False
