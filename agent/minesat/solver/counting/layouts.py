"""Listing the layouts that fit a position."""

import struct
from collections.abc import Iterator
from itertools import combinations

from minesat.board import HIDDEN, MINE, SAFE, Position
from minesat.errors import ImpossiblePosition, OutOfBudget
from minesat.limits import COUNT_BUDGET, LARGEST_SUM, SAT_CONFLICTS, TOTAL_CELLS
from minesat.solver.counting.enumeration import list_models
from minesat.solver.counting.tally import Graph, graph_of
from minesat.solver.knowledge import KnowledgeBase, cells_of
from minesat.solver.logic.prover import require_all
from minesat.solver.logic.solvers import PySatSolver

Choice = tuple[int, int, tuple[int, ...]]  # the next node, the mines so far, the cells mined


def list_layouts(position: Position, budget: int = COUNT_BUDGET) -> Iterator[Position]:
    """Each layout once, as the position with every hidden cell marked a mine or safe."""
    knowledge = KnowledgeBase.of(position, budget)
    try:
        knowledge.grid.propagate()
        graphs = [graph_of(knowledge, component) for component in knowledge.components()]
    except ImpossiblePosition:
        return
    except OutOfBudget:
        frontiers = _frontiers_by_sat(knowledge)
    else:
        frontiers = _frontiers_by_graph(knowledge, graphs)
    interior, left = knowledge.interior(), knowledge.grid.mines_left
    blank = knowledge.position().swapped(HIDDEN, SAFE)
    for frontier in frontiers:
        for count in range(len(interior) + 1) if left is None else [left - len(frontier)]:
            for inside in combinations(interior, count):
                yield blank.changed({blank.cell(index): MINE for index in (*frontier, *inside)})


def _allowed(knowledge: KnowledgeBase) -> range:
    """The numbers of mines that the total lets the frontier hold."""
    left = knowledge.grid.mines_left
    if left is None:
        return range(knowledge.grid.undecided + 1)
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
        solver.encoding = "sorting-network"  # n log² n clauses, where a totalizer has n²
    solver.require(cells, allowed.start, allowed.stop - 1)


def _frontiers_by_sat(knowledge: KnowledgeBase) -> Iterator[list[int]]:
    solver, cells = _frontier_solver(knowledge)
    _require_total(solver, cells, _allowed(knowledge))
    return map(sorted, list_models(solver, cells))


def fits_by_sat(knowledge: KnowledgeBase) -> bool:
    """True if SAT finds a layout, False if it gives up. Raises if it shows that there is none."""
    (solver, cells), allowed = _frontier_solver(knowledge), _allowed(knowledge)
    try:
        model = solver.solve([], SAT_CONFLICTS)
        if model and sum(map(model, cells)) not in allowed:
            _require_total(solver, cells, allowed)
            model = solver.solve([], SAT_CONFLICTS)
    except OutOfBudget:
        return False
    if model is None:
        raise ImpossiblePosition
    return True
