# Components: clues linked by undecided cells. They are kept between steps, and only those that a
# change touched are built again. A component's form depends on the position alone, never on the
# order in which it was reached, so neither do rounding and budgets.

from .board cimport OPEN, Board, Box, Component, parts_of

cdef struct Walk:  # through the cells of some components, box by box
    Component** parts
    int parts_left
    Box* box
    int boxes_left
    int member


cdef int refresh(Board* b) except -1 nogil


cdef inline void assign_owner(Board* b, Component* part, Component* owner) noexcept nogil:
    cdef int i
    for i in range(part.clue_count):
        b.owner[part.clues[i]] = owner


cdef inline Component* component_of(Board* b, int cell) noexcept nogil:
    """Of an undecided cell; NULL in the interior. Precondition: refreshed."""
    cdef int i
    for i in range(8):
        if b.at[cell + b.around[i]].state == OPEN:
            return b.owner[cell + b.around[i]]
    return NULL


cdef inline Walk walk_over(Component** parts, int count) noexcept nogil:
    return Walk(parts, count, NULL, 0, 0)


cdef inline Walk frontier(Board* b) noexcept nogil:
    """The undecided cells that touch a clue. It outlasts later suppositions, and ignores them.

    Precondition: refreshed.
    """
    return walk_over(parts_of(b), b.top.part_count)


cdef inline int next_cell(Walk* walk) noexcept nogil:
    """0 at the end."""
    if walk.boxes_left and walk.member == walk.box.size:
        walk.box += 1
        walk.boxes_left -= 1
        walk.member = 0
    if not walk.boxes_left:
        if not walk.parts_left:
            return 0
        walk.box, walk.boxes_left = walk.parts[0].boxes, walk.parts[0].box_count
        walk.parts += 1
        walk.parts_left -= 1
    walk.member += 1
    return walk.box.cells[walk.member - 1]
