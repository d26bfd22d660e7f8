"""The least risky cell, and how ties are settled."""

from libc.stdint cimport int64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from .board cimport is_interior, next_settling_clue, padded, show, unpadded
from .components cimport Walk, frontier, next_cell, refresh
from .count cimport Count
from .grid cimport Grid
from .memory cimport allocate
from .nearby cimport TOLERANCE, zero_chance
from .suppose cimport Probe, Supposer, recount, retract, suppose, weighing
from .weigh cimport interior_size, risk_at

cdef enum:
    MOST_TIES = 8

cdef struct Leader:
    int cell
    double zero_chance


cdef inline void challenge(Board* b, Weighing* now, int cell, Leader* best) noexcept nogil:
    cdef double zero = zero_chance(b, now, cell)
    if zero > best.zero_chance + TOLERANCE:
        best[0] = Leader(cell, zero)
    elif zero > best.zero_chance - TOLERANCE and cell < best.cell:
        best[0] = Leader(cell, zero)


cdef int safest_cell(Board* b, Weighing* now) noexcept nogil:
    """The least risky undecided cell; ties go to the likeliest zero, then to the first."""
    cdef Leader best = Leader(0, -1.0)
    cdef double least = now.interior_risk if now.interior else 1.0
    cdef double most = now.interior_risk if now.interior else 0.0
    cdef double best_possible[9]  # the most zero_chance() can be, by the hidden neighbours
    cdef Walk walk = frontier(b)
    cdef int i, cell
    while cell := next_cell(&walk):
        least, most = min(least, now.risk[cell]), max(most, now.risk[cell])
    best_possible[0] = 1.0 + TOLERANCE
    for i in range(8):
        best_possible[i + 1] = best_possible[i] * (1.0 - least if most < 1.0 else 1.0)
    least *= 1.0 + TOLERANCE
    walk = frontier(b)
    while cell := next_cell(&walk):
        if now.risk[cell] <= least:
            challenge(b, now, cell, &best)
    if now.interior and now.interior_risk <= least:
        for cell in range(b.size):
            if is_interior(b, cell):
                if best_possible[b.at[cell].hidden_near] > best.zero_chance - TOLERANCE:
                    challenge(b, now, cell, &best)
    return best.cell


cdef int best_of_safest(Probe* probe, int64_t budget) except -1 nogil:
    """Of the safest cells, the likeliest to show its lowest number, which often clears others.

    A cell that can show only that comes last.
    """
    cdef Board* b = probe.b
    cdef Weighing* now = weighing(probe)
    cdef Walk walk = frontier(b)
    cdef int ties[MOST_TIES]
    cdef int i, number, cell, count = 1, best = safest_cell(b, now)
    cdef double chance, risk = risk_at(b, now, best), best_chance = -1.0
    ties[0], budget = best, budget + probe.scales.sweeper.work
    while cell := next_cell(&walk):
        if count < MOST_TIES and cell != best and now.risk[cell] <= risk * (1.0 + TOLERANCE):
            ties[count] = cell
            count += 1
    for i in range(count if count > 1 else 0):
        cell, chance = ties[i], 0.0
        for number in range(b.at[cell].hidden_near + 1):
            if chance == 0.0 and probe.scales.sweeper.work < budget:
                suppose(probe)
                show(b, cell, b.at[cell].mines_near + number)
                recount(probe, False, &chance)
                retract(probe)
        if chance > 1.0 - risk - TOLERANCE:
            chance = 0.0
        if chance > best_chance + TOLERANCE:
            best, best_chance = cell, chance
    return best


def safest(Count count not None, int64_t tie_budget=0):
    """The least risky cell. With a budget, ties are settled by recounting."""
    cdef Board* b = &count.counted_grid().b
    cdef Supposer supposer
    cdef Probe* probe
    if not b.undecided:
        raise ValueError("no cell is undecided")
    if not tie_budget or next_settling_clue(b):
        return unpadded(b, safest_cell(b, &count.weighed))
    supposer = Supposer(count)
    probe = supposer.enter()
    try:
        return unpadded(b, best_of_safest(probe, tie_budget))
    finally:
        supposer.leave()


def safest_by(Grid grid not None, bytes risks not None):
    """The least risky cell by another counter's risks: a native double for each cell."""
    cdef Board* b = &grid.b
    cdef Weighing given
    cdef int index, cell
    if not b.undecided or len(risks) != b.width * b.height * <int>sizeof(double):
        raise ValueError("it takes an undecided cell, and a risk for every cell")
    refresh(b)
    given.interior, given.interior_risk = interior_size(b), 1.0
    given.risk = <double*>allocate(b.size, sizeof(double))
    for index in range(b.width * b.height):
        cell = padded(b, index)
        memcpy(&given.risk[cell], <char*>risks + index * sizeof(double), sizeof(double))
        if is_interior(b, cell):
            given.interior_risk = given.risk[cell]
    cell = safest_cell(b, &given)
    free(given.risk)
    return unpadded(b, cell)
