# Suppositions on a counted position: change some cells, recount, and take the changes back.

from libc.stdint cimport int64_t

from .board cimport MAX_DEPTH, Board
from .count cimport Count
from .weigh cimport Scales, Weighing

cdef struct Probe:
    Board* b
    Scales* scales
    Weighing weighings[MAX_DEPTH]  # the real position's, and then one for each supposition
    double* risks[MAX_DEPTH]  # room for the suppositions' risks
    int shown[MAX_DEPTH]  # a clue that each supposition has yet to propagate, or 0

cdef struct Showing:  # a cell that is supposed safe, to be given one number after another
    int cell
    int fewest  # the range of its numbers; none if it cannot be safe
    int most
    bint shared  # one graph serves for all of them,
    int ends[9]  # and this is where it ends for each, from the fewest


cdef class Supposer:
    cdef Count count
    cdef Probe probe
    cdef int64_t work  # of its recounts

    cdef Probe* enter(self) except NULL
    cdef void leave(self) noexcept


cdef int suppose(Probe* probe) except -1 nogil
cdef int recount(Probe* probe, bint with_risks, double* chance) except -1 nogil
cdef void retract(Probe* probe) noexcept nogil
cdef int suppose_open(Probe* probe, int cell, Showing* showing) except -1 nogil
cdef int recount_with(
    Probe* probe, Showing* showing, int number, bint with_risks, double* chance
) except -1 nogil


cdef inline Weighing* weighing(Probe* probe) noexcept nogil:
    """That of the innermost supposition, once it is recounted."""
    return &probe.weighings[probe.b.depth]
