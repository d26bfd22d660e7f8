# An exact count, as an object that the later stages take.

from .board cimport Board
from .grid cimport Grid
from .weigh cimport Weighing


cdef class Count:
    cdef Grid grid
    cdef int revision  # the grid's, when it was counted
    cdef Weighing weighed
    cdef readonly str symbols
    cdef readonly bytes risks  # a native double for each cell

    cdef Grid counted_grid(self)
    cdef Count with_total(self)


cdef bytes risks_by_index(Board* b, Weighing* weighed)
