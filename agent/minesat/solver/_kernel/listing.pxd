# Every layout of some cells, with the number that each cell would show in it.

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t

from .board cimport Board, Component

cdef enum:
    MINED = 9  # in place of the number that a cell shows
    MAX_LISTED_CELLS = 250  # bounds the recursion
    LANES = 16  # cells that are looked at together

cdef struct Listing:
    int cell_count
    int cells[MAX_LISTED_CELLS]
    int blocks  # of LANES cells
    int count  # of layouts
    int capacity
    uint8_t* shows  # [layout * blocks * LANES + cell]
    uint16_t* bits  # the same as 1 << shown
    uint64_t* mines  # by layout, a bit for each of the first 64 cells


cdef int list_layouts(
    Board* b, Component* region, int layouts, Listing* listed, int64_t* work_left
) except -1 nogil
cdef void destroy_listing(Listing* listed) noexcept nogil


cdef inline uint64_t bit_of(int cell) noexcept nogil:
    return <uint64_t>(cell < 64) << (cell & 63)
