# The kernel's data, and how its memory is got.
#
# Cells are indices into a grid with a one-cell wall around it, so every cell has eight neighbours.
# Lists of cells are sized by the board and hold a cell at most once; everything else grows.

cdef enum:
    WALL, HIDDEN, MINE, SAFE, OPEN  # SAFE: known to hold no mine, but showing no number

cdef enum:
    IMPOSSIBLE, COUNTED, OVER_BUDGET

cdef enum:
    MAX_DEPTH = 8  # nested suppositions

cdef struct Square:
    uint8_t state
    uint8_t number
    uint8_t mines_near
    uint8_t hidden_near
    uint8_t open_near
    uint8_t queued
    uint8_t stale
    uint8_t unused  # pads the record to one machine word

cdef struct Cells:
    int* at
    int count

cdef struct Buffer:
    void* data
    size_t size

cdef struct Box:  # undecided cells that touch the same clues, and so are interchangeable
    int size
    int clue_count
    int cells[8]
    int clues[8]  # indices into the component's clues
    int fewest  # the range of mines it holds over the component's models
    int most
    int first_edge
    double risk

cdef struct Edge:  # one way to fill a box: from a state of the sweep to the next
    int source
    int target
    int mines

cdef struct Node:  # a state of the sweep, reached with fewest..most mines placed
    int fewest
    int most
    int offset  # of its counts in Component.ways

cdef struct Component:
    int clue_count
    int box_count
    int cell_count
    int* clues  # ascending
    Box* boxes  # in sweep order, once swept
    int depth  # the supposition that made it
    bint retired
    bint examined  # a prover found nothing certain in it
    bint swept
    bint has_ranges  # the boxes' fewest and most are known, even if the count is over budget
    bint has_risks
    int status
    Edge* edges
    int edge_count
    Node* nodes  # the last is the end of the sweep
    int node_count
    Wide* ways  # for each node and number of mines, the ways to get there
    int way_count
    int fewest
    int most

cdef struct Level:  # the position under one stack of suppositions
    Buffer parts  # Component*, ordered by first clue
    int part_count
    int trail_start
    double* risk  # of frontier cells; like the rest below, set by weigh()
    int interior
    double interior_risk
    Wide layouts

cdef struct Board:
    int width
    int height
    int stride
    int size
    int around[8]
    Square* at
    int undecided
    bint has_total
    int left  # mines not yet placed
    bint broken  # some clue cannot be met
    Cells trail  # cell * 2, plus 1 where it was shown rather than decided
    Cells queue  # clues that propagation has yet to look at
    Cells stale  # clues whose component is out of date
    Cells found  # scratch
    Component** owner  # by clue
    int* seen  # scratch, by cell: equals `stamp` once visited
    int* slot  # scratch, by cell
    int stamp
    int depth
    Level levels[MAX_DEPTH]
    Level* now
    int64_t budget  # for one component
    int64_t work
    Buffer boxes, plan, steps, keys, next_keys, table, edges, alive, prefix, weights, backward


cdef int out_of_memory() except -1 with gil:
    raise MemoryError("the counting kernel ran out of memory")


cdef void* allocate(size_t count, size_t size) except NULL nogil:
    cdef void* memory = calloc(count + 1, size)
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


cdef inline void append(Cells* cells, int cell) noexcept nogil:
    cells.at[cells.count] = cell
    cells.count += 1
