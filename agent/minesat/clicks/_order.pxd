from ._chords cimport Chords


cdef int choose_order(Chords board, int* order, bint with_care) except -1
