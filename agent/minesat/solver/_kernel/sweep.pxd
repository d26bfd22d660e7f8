# One component as a layered graph whose paths are its models.
#
# The sweep fills one box at a time. A state is what each half-filled clue still needs, four bits
# to a clue; equal states merge, so the cost follows the width of the sweep, not the models' number.

from libc.stdint cimport int64_t, uint64_t

from .board cimport Board, Component
from .memory cimport Buffer

cdef struct Sweeper:  # a budget, and room to sweep one component in
    int64_t budget  # for one component
    int64_t joint_budget  # for all those of a position
    int64_t work  # done so far
    Buffer clue_orders
    Buffer steps
    Buffer unordered_boxes
    Buffer keys
    Buffer next_keys
    Buffer table
    Buffer edges
    Buffer kept_nodes


cdef int sweep(Board* b, Sweeper* sweeper, Component* part) except -1 nogil
cdef int sweep_open(
    Board* b, Sweeper* sweeper, Component* part, int clue, int* ends
) except -1 nogil
cdef int sweep_all(Board* b, Sweeper* sweeper) except -1 nogil
cdef void destroy_sweeper(Sweeper* sweeper) noexcept nogil


cdef inline uint64_t mix(uint64_t value) noexcept nogil:
    value = (value ^ (value >> 31)) * 0x9E3779B97F4A7C15ULL
    return value ^ (value >> 32)


cdef inline void end_at(Component* part, int node) noexcept nogil:
    part.end, part.fewest, part.most = node, part.nodes[node].fewest, part.nodes[node].most
    part.has_risks = False


cdef inline int last_edge(Component* part, int box) noexcept nogil:
    return part.boxes[box + 1].first_edge if box + 1 < part.box_count else part.edge_count
