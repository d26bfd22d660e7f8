"""Risks where each mine has a weight in place of the total, for the estimator's windows.

A weight needs one number at each node of a sweep, where a total needs one for each number of
mines. So it reaches components that are far too large for weigh.pyx.
"""

from cpython.array cimport array
from libc.float cimport DBL_MIN
from libc.math cimport NAN, log
from libc.string cimport memset

from .board cimport (
    HIDDEN, IMPOSSIBLE, MINE, Board, Component, Edge, padded, parts_of, unpadded,
)
from .components cimport refresh
from .grid cimport Grid, require
from .memory cimport reserve
from .sweep cimport last_edge, sweep_all
from .weigh cimport WAYS, Scales, interior_size

from .results import Weighted


cdef void rescale(double* values, int first, int last, double* log_scale) noexcept nogil:
    """One layer's nodes are made to add up to 1, so that no pass can overflow."""
    cdef double total = DBL_MIN
    cdef int node
    for node in range(first, last + 1):
        total += values[node]
    for node in range(first, last + 1):
        values[node] /= total
    log_scale[0] += log(total)


cdef int weigh_component(
    Board* b, Scales* scales, Component* part, double per_mine, double* risks, double* log_weight
) except -1 nogil:
    """A forward pass and a backward one. Precondition: its graph is built."""
    cdef size_t size = 2 * <size_t>part.node_count * sizeof(double)
    cdef double* before = <double*>memset(reserve(&scales.onward, size), 0, size)
    cdef double* onward = before + part.node_count
    cdef double weights[9]
    cdef double powers[9]
    cdef double term, mined, whole, unused = 0.0
    cdef int i, e, first, last
    cdef Edge edge
    for e in range(9):
        powers[e] = powers[e - 1] * per_mine if e else 1.0
    before[0] = onward[part.end] = 1.0
    for i in range(part.box_count):
        first, last = part.node_count, 0
        for e in range(9):
            weights[e] = WAYS[part.boxes[i].size][e] * powers[e]
        for e in range(part.boxes[i].first_edge, last_edge(part, i)):
            edge = part.edges[e]
            before[edge.target] += before[edge.source] * weights[edge.mines]
            first, last = min(first, edge.target), max(last, edge.target)
        rescale(before, first, last, log_weight)
    for i in range(part.box_count - 1, -1, -1):
        first, last, mined, whole = part.node_count, 0, 0.0, DBL_MIN
        for e in range(9):
            weights[e] = WAYS[part.boxes[i].size][e] * powers[e]
        for e in range(part.boxes[i].first_edge, last_edge(part, i)):
            edge = part.edges[e]
            term = onward[edge.target] * weights[edge.mines]
            onward[edge.source] += term
            whole += term * before[edge.source]
            mined += term * before[edge.source] * edge.mines
            first, last = min(first, edge.source), max(last, edge.source)
        rescale(onward, first, last, &unused)
        for e in range(part.boxes[i].size):
            risks[unpadded(b, part.boxes[i].cells[e])] = mined / whole / part.boxes[i].size
    scales.sweeper.work += part.edge_count // 8
    return 0


cdef bint total_in_reach(Board* b) noexcept nogil:
    """By the components' ranges of mines, as far as they are known."""
    cdef int p, fewest = 0, most = interior_size(b)
    cdef Component* part
    for p in range(b.top.part_count):
        part = parts_of(b)[p]
        fewest += part.fewest if part.has_ranges else 0
        most += part.most if part.has_ranges else part.cell_count
    return not b.has_total or fewest <= b.left <= most


def weigh_at(Grid grid not None, double per_mine):
    """Every cell's risk, and the log of the weight of the undecided cells' models.

    A component that is over budget is left out of the weight, and its risks are NaN.
    """
    cdef Board* b = &grid.b
    cdef array risks = array("d", bytes(b.width * b.height * sizeof(double)))
    cdef double* risk = risks.data.as_doubles
    cdef double log_weight
    cdef int index, p, cell
    cdef bint possible, complete = True
    with nogil:
        refresh(b)
        possible = not b.broken and sweep_all(b, &grid.scales.sweeper) != IMPOSSIBLE
    require(possible and total_in_reach(b))
    with nogil:
        log_weight = interior_size(b) * log(1.0 + per_mine)
        for index in range(b.width * b.height):
            cell = padded(b, index)
            if b.at[cell].state != HIDDEN:
                risk[index] = b.at[cell].state == MINE
            else:
                risk[index] = NAN if b.at[cell].open_near else per_mine / (1.0 + per_mine)
        for p in range(b.top.part_count):
            complete &= parts_of(b)[p].has_ranges
            if parts_of(b)[p].has_ranges:
                weigh_component(b, &grid.scales, parts_of(b)[p], per_mine, risk, &log_weight)
    return Weighted(risks, log_weight, complete)
