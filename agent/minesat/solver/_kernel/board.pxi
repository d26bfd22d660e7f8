# The grid of what is known, single-clue propagation, and suppositions that can be taken back.


cdef inline Component** parts_of(Board* b) noexcept nogil:
    return <Component**>b.now.parts.data


cdef inline int need_of(Board* b, int clue) noexcept nogil:
    return <int>b.at[clue].number - <int>b.at[clue].mines_near


cdef inline int padded(Board* b, int index) noexcept nogil:
    return index + 2 * (index // b.width) + b.stride + 1


cdef inline int unpadded(Board* b, int cell) noexcept nogil:
    return cell - 2 * (cell // b.stride) - b.width - 1


cdef inline int new_stamp(Board* b) noexcept nogil:
    if b.stamp == INT_MAX:
        memset(b.seen, 0, b.size * sizeof(int))
        b.stamp = 0
    b.stamp += 1
    return b.stamp


cdef int create_board(Board* b, int width, int height) except -1 nogil:
    """Precondition: b is zeroed. destroy_board() is safe even if this fails."""
    cdef int row, column, rows_near
    cdef Square* square
    b.width, b.height, b.stride = width, height, width + 2
    b.size = b.stride * (height + 2)
    b.undecided = width * height
    b.now = b.levels
    for column in range(3):
        b.around[column] = column - 1 - b.stride
        b.around[column + 5] = column - 1 + b.stride
    b.around[3], b.around[4] = -1, 1
    b.at = <Square*>allocate(b.size, sizeof(Square))
    b.owner = <Component**>allocate(b.size, sizeof(Component*))
    b.seen = <int*>allocate(7 * b.size, sizeof(int))
    b.slot = b.seen + b.size
    b.queue.at = b.seen + 2 * b.size
    b.stale.at = b.seen + 3 * b.size
    b.found.at = b.seen + 4 * b.size
    b.trail.at = b.seen + 5 * b.size
    b.now.risk = <double*>allocate(b.size, sizeof(double))
    for row in range(height):
        rows_near = 1 + (row > 0) + (row < height - 1)
        for column in range(width):
            square = &b.at[(row + 1) * b.stride + column + 1]
            square.state = HIDDEN
            square.hidden_near = rows_near * (1 + (column > 0) + (column < width - 1)) - 1
    return 0


cdef void destroy_component(Component* part) noexcept nogil:
    free(part.edges)
    free(part.nodes)
    free(part.ways)
    free(part)


cdef void destroy_board(Board* b) noexcept nogil:
    cdef int i
    cdef Buffer* scratch = &b.boxes
    unwind(b)
    for i in range(b.levels[0].part_count):
        destroy_component((<Component**>b.levels[0].parts.data)[i])
    for i in range(MAX_DEPTH):
        free(b.levels[i].parts.data)
        free(b.levels[i].risk)
    while scratch <= &b.backward:
        free(scratch.data)
        scratch += 1
    free(b.at)
    free(b.owner)
    free(b.seen)


cdef inline void mark_stale(Board* b, int clue) noexcept nogil:
    if not b.at[clue].stale:
        b.at[clue].stale = True
        append(&b.stale, clue)


cdef inline void wake(Board* b, int clue) noexcept nogil:
    mark_stale(b, clue)
    if not b.at[clue].queued:
        b.at[clue].queued = True
        append(&b.queue, clue)


cdef inline void decide(Board* b, int cell, int state) noexcept nogil:
    """Precondition: the cell is HIDDEN, and `state` is MINE or SAFE."""
    cdef int i
    cdef bint mined = state == MINE
    cdef Square* near
    b.at[cell].state = state
    b.undecided -= 1
    b.left -= mined
    append(&b.trail, 2 * cell)
    for i in range(8):
        near = &b.at[cell + b.around[i]]
        near.hidden_near -= 1
        near.mines_near += mined
        if near.state == OPEN:
            wake(b, cell + b.around[i])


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


cdef int next_settling_clue(Board* b) noexcept nogil:
    """A clue that settles its hidden neighbours, left on the queue; or 0. May set `broken`."""
    cdef int clue, need, hidden
    while b.queue.count and not b.broken:
        clue = b.queue.at[b.queue.count - 1]
        need, hidden = need_of(b, clue), b.at[clue].hidden_near
        if need < 0 or need > hidden:
            b.broken = True
        elif hidden and (need == 0 or need == hidden):
            return clue
        b.at[clue].queued = False
        b.queue.count -= 1
    return 0


cdef bint propagate(Board* b) noexcept nogil:
    """Apply the single-clue rules until none applies. False if a clue cannot be met."""
    cdef int i, state
    cdef int clue = next_settling_clue(b)
    while clue:
        state = MINE if need_of(b, clue) else SAFE
        for i in range(8):
            if b.at[clue + b.around[i]].state == HIDDEN:
                decide(b, clue + b.around[i], state)
        clue = next_settling_clue(b)
    return not b.broken


cdef int suppose(Board* b) except -1 nogil:
    """Start changes that retract() undoes. Precondition: propagated, and not broken."""
    cdef Level* level = b.now + 1
    if b.depth + 1 == MAX_DEPTH:
        with gil:
            raise RecursionError("suppositions nest too deeply")
    refresh(b)
    if level.risk == NULL:
        level.risk = <double*>allocate(b.size, sizeof(double))
    reserve(&level.parts, b.now.part_count * sizeof(Component*))
    if b.now.part_count:
        memcpy(level.parts.data, parts_of(b), b.now.part_count * sizeof(Component*))
    level.part_count = b.now.part_count
    level.trail_start = b.trail.count
    b.depth += 1
    b.now = level
    return 0


cdef void retract(Board* b) noexcept nogil:
    cdef int i, cell
    cdef bint mined
    cdef Component* part
    while b.trail.count > b.now.trail_start:
        b.trail.count -= 1
        cell = b.trail.at[b.trail.count] // 2
        if b.trail.at[b.trail.count] & 1:
            b.at[cell].state = SAFE
            for i in range(8):
                b.at[cell + b.around[i]].open_near -= 1
        else:
            mined = b.at[cell].state == MINE
            b.at[cell].state = HIDDEN
            b.undecided += 1
            b.left += mined
            for i in range(8):
                b.at[cell + b.around[i]].hidden_near += 1
                b.at[cell + b.around[i]].mines_near -= mined
    for i in range(b.queue.count):
        b.at[b.queue.at[i]].queued = False
    for i in range(b.stale.count):
        b.at[b.stale.at[i]].stale = False
    b.queue.count = b.stale.count = 0
    b.broken = False
    for i in range(b.now.part_count):
        part = parts_of(b)[i]
        if part.depth == b.depth:
            assign_owner(b, part, NULL)
            destroy_component(part)
    b.depth -= 1
    b.now -= 1
    for i in range(b.now.part_count):
        part = parts_of(b)[i]
        if part.retired:
            part.retired = False
            assign_owner(b, part, part)


cdef void unwind(Board* b) noexcept nogil:
    while b.depth:
        retract(b)


cdef inline void assign_owner(Board* b, Component* part, Component* owner) noexcept nogil:
    cdef int i
    for i in range(part.clue_count):
        b.owner[part.clues[i]] = owner


cdef inline double risk_at(Board* b, int cell) noexcept nogil:
    """Precondition: weighed. Exactly 0 or 1 only where that is certain."""
    if b.at[cell].state != HIDDEN:
        return b.at[cell].state == MINE
    return b.now.risk[cell] if b.at[cell].open_near else b.now.interior_risk
