cimport cython


@cython.final
cdef class Assignment:
    cdef list values
    cdef dict variable_of

    cdef int is_mine(self, cell) except -1
