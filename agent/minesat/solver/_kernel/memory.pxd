# How the kernel gets memory. Whoever allocates a thing frees it; freeing a zeroed one is safe.

from libc.limits cimport INT_MAX
from libc.stdlib cimport calloc, malloc, realloc
from libc.string cimport memset

cdef struct Buffer:  # grows on demand
    void* data
    size_t size

cdef struct Cells:  # sized for the most that it can ever hold
    int* at
    int count

cdef struct Marks:  # a set of cells that is emptied in constant time
    int* at
    int size
    int current


cdef inline int out_of_memory() except -1 with gil:
    raise MemoryError("the counting kernel ran out of memory")


cdef inline void* allocate(size_t count, size_t size) except NULL nogil:
    """Zeroed memory."""
    cdef void* memory = calloc(count + 1, size)
    if memory == NULL:
        out_of_memory()
    return memory


cdef inline void* allocate_unset(size_t count, size_t size) except NULL nogil:
    """For what is written before it is read. It is several times quicker."""
    cdef void* memory = malloc((count + 1) * size)
    if memory == NULL:
        out_of_memory()
    return memory


cdef inline void* reserve(Buffer* buffer, size_t size) except NULL nogil:
    """At least `size` bytes, keeping what the buffer held."""
    cdef void* grown
    if size >= buffer.size:
        size += size // 2 + 512
        grown = realloc(buffer.data, size)
        if grown == NULL:
            out_of_memory()
        buffer.data = grown
        buffer.size = size
    return buffer.data


cdef inline int create_cells(Cells* cells, int most) except -1 nogil:
    cells.at = <int*>allocate_unset(most, sizeof(int))
    cells.count = 0
    return 0


cdef inline void append(Cells* cells, int cell) noexcept nogil:
    cells.at[cells.count] = cell
    cells.count += 1


cdef inline int create_marks(Marks* marks, int size) except -1 nogil:
    marks.at = <int*>allocate(size, sizeof(int))
    marks.size, marks.current = size, 1
    return 0


cdef inline void clear_marks(Marks* marks) noexcept nogil:
    if marks.current == INT_MAX:
        memset(marks.at, 0, marks.size * sizeof(int))
        marks.current = 0
    marks.current += 1


cdef inline void mark(Marks* marks, int cell) noexcept nogil:
    marks.at[cell] = marks.current


cdef inline bint is_marked(Marks* marks, int cell) noexcept nogil:
    return marks.at[cell] == marks.current
