# From the components' graphs to the number of layouts and the risk of every cell.

from .board cimport HIDDEN, MINE, Board, Component
from .memory cimport Buffer
from .sweep cimport Sweeper
from .wide cimport Wide

cdef struct Scales:  # room to count one board in
    Sweeper sweeper
    Buffer before
    Buffer rest
    Buffer weights
    Buffer onward
    Buffer plain_weights
    Buffer tally

cdef struct Weighing:  # what counting one position gave
    Wide layouts
    Wide weight  # of those layouts: their number, or with no total their weight at the density
    int interior
    double interior_risk
    double* risk  # by cell, and set on the frontier alone; NULL if no risks are wanted


cdef double WAYS[9][9]  # WAYS[n][j]: the ways to put j mines in a box of n cells


cdef int count_components(Board* b, Scales* scales) except -1 nogil
cdef int weigh(Board* b, Scales* scales, Weighing* into) except -1 nogil
cdef int interior_size(Board* b) noexcept nogil
cdef void destroy_scales(Scales* scales) noexcept nogil


cdef inline Wide* models_of(Component* part) noexcept nogil:
    """The component's models with fewest, fewest + 1, ... most mines."""
    return part.ways + part.nodes[part.end].offset


cdef inline int spread_of(Component* part) noexcept nogil:
    return part.most - part.fewest


cdef inline double risk_at(Board* b, Weighing* weighed, int cell) noexcept nogil:
    """Exactly 0 or 1 only where that is certain."""
    if b.at[cell].state != HIDDEN:
        return b.at[cell].state == MINE
    return weighed.risk[cell] if b.at[cell].open_near else weighed.interior_risk
