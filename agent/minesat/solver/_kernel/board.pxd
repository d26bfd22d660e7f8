# What is known of each cell, and the single-clue rules.
#
# Inside the kernel a cell is an index into a grid with a one-cell wall around it, so every cell has
# eight neighbours, and 0 is never a cell.

from libc.stdint cimport int64_t, uint8_t
from libc.stdlib cimport free

from .memory cimport Buffer, Cells, Marks, append
from .wide cimport Wide

cdef enum:
    WALL, HIDDEN, MINE, SAFE, OPEN  # SAFE: known to hold no mine, but showing no number

cdef enum:
    IMPOSSIBLE, COUNTED, OVER_BUDGET  # the status of a count

cdef enum:
    MAX_SIDE = 255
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

cdef struct BoxSums:  # a box's mined and clear cells, summed over some models
    double mined
    double clear

cdef struct Component:  # clues linked by undecided cells, with what has been worked out of them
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
    int64_t cost  # of its sweep and its counts, in the units of the budget
    Edge* edges
    int edge_count
    Node* nodes
    int node_count
    int end  # the node at which its models' paths end
    Wide* ways  # for each node and number of mines, the ways to get there
    int way_count
    BoxSums* tallies  # for each number of mines and each box; NULL until they are wanted
    int fewest
    int most

cdef struct Frame:  # the components under one stack of suppositions
    Buffer parts  # Component*, ordered by first clue
    int part_count
    int trail_start

cdef struct Gathering:  # room to build one component in; it holds nothing between calls
    Marks seen
    int* numbers  # by clue, its place among the component's clues
    Cells clues
    Buffer boxes

cdef struct Board:
    int width
    int height
    int stride
    int size
    int around[8]
    Square* at
    int undecided
    bint has_total
    int left  # mines not yet placed; with no total, it counts down from 0
    double density  # with no total, each cell's chance of a mine before the clues are heard
    bint broken  # some clue cannot be met
    Cells trail  # cell * 2, plus 1 where it was shown rather than decided
    Cells queue  # clues that propagation has yet to look at
    Cells stale  # clues whose component is out of date
    Component** owner  # by clue
    Gathering gathering
    int depth
    Frame frames[MAX_DEPTH]
    Frame* top  # frames[depth]


cdef int create_board(Board* b, int width, int height) except -1 nogil
cdef void load(Board* b, const char* symbols) noexcept nogil
cdef void destroy_board(Board* b) noexcept nogil
cdef int next_settling_clue(Board* b) noexcept nogil
cdef int oldest_settling_clue(Board* b) noexcept nogil
cdef bint propagate(Board* b) noexcept nogil
cdef void sort_ints(int* values, int count) noexcept nogil


cdef inline Component** parts_of(Board* b) noexcept nogil:
    return <Component**>b.top.parts.data


cdef inline void destroy_component(Component* part) noexcept nogil:
    free(part.edges)
    free(part.nodes)
    free(part.ways)
    free(part.tallies)
    free(part)


cdef inline int need_of(Board* b, int clue) noexcept nogil:
    return <int>b.at[clue].number - <int>b.at[clue].mines_near


cdef inline bint is_interior(Board* b, int cell) noexcept nogil:
    return b.at[cell].state == HIDDEN and not b.at[cell].open_near


cdef inline int padded(Board* b, int index) noexcept nogil:
    return index + 2 * (index // b.width) + b.stride + 1


cdef inline int unpadded(Board* b, int cell) noexcept nogil:
    return cell - 2 * (cell // b.stride) - b.width - 1


cdef inline void mark_stale(Board* b, int clue) noexcept nogil:
    if not b.at[clue].stale:
        b.at[clue].stale = True
        append(&b.stale, clue)


cdef inline void enqueue(Board* b, int clue) noexcept nogil:
    if not b.at[clue].queued:
        b.at[clue].queued = True
        append(&b.queue, clue)


cdef inline void wake(Board* b, int clue) noexcept nogil:
    mark_stale(b, clue)
    enqueue(b, clue)


cdef inline void decide(Board* b, int cell, int state) noexcept nogil:
    """Precondition: the cell is HIDDEN, and `state` is MINE or SAFE."""
    cdef Square* at = b.at
    cdef Cells stale = b.stale, queue = b.queue
    cdef bint is_clue, mined = state == MINE
    cdef int i, near
    at[cell].state = state
    b.undecided -= 1
    b.left -= mined
    append(&b.trail, 2 * cell)
    for i in range(8):
        near = cell + b.around[i]
        at[near].hidden_near -= 1
        at[near].mines_near += mined
        # wake(), if it is a clue. Branches here would be unpredictable.
        is_clue = at[near].state == OPEN
        stale.at[stale.count] = queue.at[queue.count] = near
        stale.count += is_clue > at[near].stale
        queue.count += is_clue > at[near].queued
        at[near].stale |= is_clue
        at[near].queued |= is_clue
    b.stale.count, b.queue.count = stale.count, queue.count


cdef inline void show(Board* b, int cell, int number) noexcept nogil:
    """Precondition: the cell is HIDDEN or SAFE."""
    cdef int i
    if b.at[cell].state == HIDDEN:
        decide(b, cell, SAFE)
    b.at[cell].state = OPEN
    b.at[cell].number = number
    append(&b.trail, 2 * cell + 1)
    for i in range(8):
        b.at[cell + b.around[i]].open_near += 1
    wake(b, cell)
