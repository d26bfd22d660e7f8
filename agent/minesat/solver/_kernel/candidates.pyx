"""The cells that are worth looking ahead from."""

from libc.math cimport round

from .board cimport HIDDEN, WALL, Board, unpadded
from .nearby cimport TOLERANCE, interior_near
from .safest cimport safest_cell
from .tosses cimport BLOCKER, MEMBER, RELIEF_KINDS, Tosses
from .weigh cimport Weighing, risk_at

cdef extern from *:
    const double SOME_RELIEF "0.02"  # an interior cell with more is taken as a frontier one is

cdef enum:
    MOST = 48

cdef struct Shortlist:  # the cells with the lowest keys, in order
    int room
    int count
    int cells[MOST + 1]
    double keys[MOST + 1]


cdef void offer(Shortlist* kept, int cell, double key) noexcept nogil:
    cdef int i = kept.count
    while i and key < kept.keys[i - 1]:
        kept.cells[i], kept.keys[i] = kept.cells[i - 1], kept.keys[i - 1]
        i -= 1
    kept.cells[i], kept.keys[i] = cell, key
    kept.count = min(kept.count + 1, kept.room)


cdef inline double by_safety(Board* b, Weighing* now, int cell) noexcept nogil:
    return 9.0 * round(risk_at(b, now, cell) / TOLERANCE) + b.at[cell].hidden_near


cdef inline double relief_of(Tosses tosses, int cell) noexcept:
    cdef double* relief = tosses.relief + RELIEF_KINDS * cell
    return relief[MEMBER] + relief[BLOCKER]


cdef inline double safety_of(Tosses tosses, Board* b, int cell) noexcept:
    return (1.0 - risk_at(b, &tosses.count.weighed, cell)) * (1.0 + relief_of(tosses, cell))


cdef list listed(Tosses tosses, Board* b, Shortlist* kept):
    return [(unpadded(b, cell), safety_of(tosses, b, cell)) for cell in kept.cells[:kept.count]]


def candidates(Tosses tosses not None, double margin, int most_interior):
    """Cells whose safety, raised by their relief from tosses, is within `margin` of the best.

    Gives two lists of cells, each with that safety: the frontier, safest first, and the interior.
    Of that, those are taken that have the least unknown ground around them, corners first. Where
    nothing near is known, one cell stands for all that are alike.
    """
    cdef Board* b = &tosses.count.counted_grid().b
    cdef Weighing* now = &tosses.count.weighed
    cdef Shortlist chosen, interior
    cdef double floor = (1.0 - risk_at(b, now, safest_cell(b, now))) * (1.0 - margin) - TOLERANCE
    cdef int cell, near, walls, plain_seen = 0
    chosen.room, interior.room = MOST, min(max(most_interior, 0), MOST)
    chosen.count = interior.count = 0
    for cell in range(b.size):
        if b.at[cell].state != HIDDEN or safety_of(tosses, b, cell) < floor:
            continue
        if b.at[cell].open_near or relief_of(tosses, cell) > SOME_RELIEF:
            offer(&chosen, cell, by_safety(b, now, cell))
            continue
        near, walls = interior_near(b, cell), (
            (b.at[cell - 1].state == WALL or b.at[cell + 1].state == WALL)
            + (b.at[cell - b.stride].state == WALL or b.at[cell + b.stride].state == WALL)
        )
        if near == (8 if walls == 0 else 5 if walls == 1 else 9):
            if plain_seen & 1 << walls:
                continue
            plain_seen |= 1 << walls
        offer(&interior, cell, 81 * (walls < 2) + 9 * near + b.at[cell].hidden_near)
    return listed(tosses, b, &chosen), listed(tosses, b, &interior)
