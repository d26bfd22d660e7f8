"""Answers to the exercises in sat-class.ipynb. Try them yourself first."""

from math import comb

from pysat.solvers import Solver

import minesat


def binomial_clauses(n, k):
    return comb(n, k + 1) + comb(n, n - k + 1)


def settled_by_one_clue(position):
    settled = {}
    for cells, mines, clue in minesat.constraints(position):
        if clue is not None and mines in (0, len(cells)):
            settled |= dict.fromkeys(cells, mines > 0)
    return settled


def propagate(clauses, given):
    true = set(given)
    while True:
        left = [[literal for literal in clause if -literal not in true] for clause in clauses]
        if [] in left:
            return "conflict"
        if not (
            forced := [clause[0] for clause in left if len(clause) == 1 and clause[0] not in true]
        ):
            return true
        true.add(forced[0])


def safe_cells(position):
    formula = minesat.cnf(position)
    with Solver(bootstrap_with=formula.clauses) as solver:
        return {cell for cell, mine in formula.variables.items() if not solver.solve([mine])}


def count_layouts(position):
    formula, count = minesat.cnf(position), 0
    with Solver(bootstrap_with=formula.clauses) as solver:
        while solver.solve():
            model, count = set(solver.get_model()), count + 1
            solver.add_clause([-v if v in model else v for v in formula.variables.values()])
    return count


def exactly(literals, k, fresh):
    """A running count: reached[j] is true just when the literals so far have j true or more."""
    true = fresh()
    clauses, reached = [[true]], [true] + [-true] * (k + 1)
    for literal in literals:
        before, reached = reached, [true] + [fresh() for _ in range(k + 1)]
        for j in range(1, k + 2):
            clauses += [[-before[j], reached[j]], [-before[j - 1], -literal, reached[j]]]
            clauses += [[-reached[j], before[j], literal], [-reached[j], before[j - 1]]]
    return [*clauses, [reached[k]], [-reached[k + 1]]]
