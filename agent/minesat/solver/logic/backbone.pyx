"""Certain cells by refutation: a cell is safe if "it is a mine" has no model, and vice versa."""

from .cnf cimport Assignment

from minesat.errors import ImpossiblePosition, OutOfBudget
from minesat.solver.budget import afford, in_request

cdef enum:
    REFUSALS_ALLOWED = 3  # queries over budget before a backbone is given up


def backbone(solver, boxes, conflicts):
    """The cells with the same value in every model, as far as the budget shows.

    The cells of a box are interchangeable, so one query answers for them all.
    """
    cdef int refusals = 0
    cdef bint mined, metered = in_request()
    cdef dict forced = {}
    solve = solver.solve
    try:
        model = solve((), conflicts)
    except OutOfBudget:
        return forced
    if model is None:
        raise ImpossiblePosition
    cdef list suspects = agreeing([(box, is_mine(model, box[0])) for box in boxes], model)
    while suspects and refusals < REFUSALS_ALLOWED:
        box, mined = suspects.pop()
        try:
            if metered:
                afford(solver.size + 4 * len(suspects))
            model = solve([(box[0], not mined)], conflicts)
        except OutOfBudget:
            refusals += 1
            continue
        if model is None:
            for cell in box:
                forced[cell] = mined
        else:
            suspects = agreeing(suspects, model)
    return forced


cdef list agreeing(list suspects, model):
    """A suspect is a box with its value in every model so far. A model that differs clears it."""
    cdef tuple suspect
    kept = []
    for suspect in suspects:
        for cell in suspect[0]:
            if is_mine(model, cell) != <bint>suspect[1]:
                break
        else:
            kept.append(suspect)
    return kept


cdef inline bint is_mine(model, cell) except -1:
    return (<Assignment>model).is_mine(cell) if type(model) is Assignment else model(cell)


def tell(require, dict told not None, list component not None, knowledge):
    """Bring a solver up to date on a component. `told` has each clue's cells as it knows them."""
    cdef tuple known
    cdef set decided = set()
    cdef dict stated = {}
    for constraint in component:
        clue, need, cells = constraint[0], constraint[1], constraint[2]
        if stated.get(cells) == need:  # two clues often say the same
            continue
        stated[cells] = need
        known = told.get(clue)
        if known is None:
            require(cells, need, need)
        elif len(known) != len(cells):
            decided.update([cell for cell in known if cell not in cells])
        told[clue] = cells
    for cell in sorted(decided):
        mines = int(knowledge.is_mine(cell))
        require((cell,), mines, mines)
