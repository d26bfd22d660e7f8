# Features of a cell's neighbourhood, for scoring a guess.
# `now` is the board's weighing, with its risks.

from .board cimport HIDDEN, Board, is_interior
from .weigh cimport Weighing, risk_at

cdef extern from *:
    const double TOLERANCE "1e-9"  # chances this close are taken as equal


cdef inline double zero_chance(Board* b, Weighing* now, int cell) noexcept nogil:
    """Roughly, the chance of no mine beside the cell other than those already certain."""
    cdef int i
    cdef double risk, chance = 1.0
    for i in range(8):
        risk = risk_at(b, now, cell + b.around[i])
        if risk < 1.0:
            chance *= 1.0 - risk
    return chance


cdef inline int interior_near(Board* b, int cell) noexcept nogil:
    cdef int i, count = 0
    for i in range(8):
        count += is_interior(b, cell + b.around[i])
    return count


cdef inline double doubt_near(Board* b, Weighing* now, int cell) noexcept nogil:
    cdef int i, near
    cdef double doubt = 0.0
    for i in range(8):
        near = cell + b.around[i]
        if b.at[near].state == HIDDEN and b.at[near].open_near:
            doubt += now.risk[near] * (1.0 - now.risk[near])
    return doubt


cdef inline int free_corner(Board* b, int which) noexcept nogil:
    """Corner 0 to 3, if it is in the interior; or else 0."""
    cdef int cell = (b.height if which & 2 else 1) * b.stride + (b.width if which & 1 else 1)
    return cell if is_interior(b, cell) else 0
