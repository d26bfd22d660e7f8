from .board cimport Board
from .weigh cimport Weighing


cdef int safest_cell(Board* b, Weighing* now) noexcept nogil
