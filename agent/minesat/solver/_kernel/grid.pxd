# The face that a board shows to Python, and the checks and packing at that border.

from .board cimport Board, Component
from .memory cimport Cells
from .weigh cimport Scales


cdef class Grid:
    cdef Board b
    cdef Scales scales
    cdef readonly object total
    cdef readonly object budget


cdef class Facts:
    cdef readonly bytes safe
    cdef readonly bytes mines


cdef class Findings:
    cdef Cells safe
    cdef Cells mines

    cdef facts(self, Board* b)


cdef Findings room_for(int most)
cdef int require(bint possible) except -1
cdef int hidden_cell(Board* b, int index) except -1
cdef Component* component_at(Board* b, int index) except NULL
