from libc.stdlib cimport free, qsort
from libc.string cimport memcpy, memmove

from .memory cimport allocate, allocate_unset, create_cells, create_marks


cdef int create_board(Board* b, int width, int height) except -1 nogil:
    """Precondition: b is zeroed. destroy_board() is safe even if this fails."""
    cdef int row, column, rows_near
    cdef Square* square
    b.width, b.height, b.stride = width, height, width + 2
    b.size = b.stride * (height + 2)
    b.undecided = width * height
    b.top = b.frames
    for column in range(3):
        b.around[column] = column - 1 - b.stride
        b.around[column + 5] = column - 1 + b.stride
    b.around[3], b.around[4] = -1, 1
    b.at = <Square*>allocate(b.size, sizeof(Square))
    b.owner = <Component**>allocate(b.size, sizeof(Component*))
    create_cells(&b.trail, 2 * b.size)
    create_cells(&b.queue, b.size)
    create_cells(&b.stale, b.size)
    create_marks(&b.gathering.seen, b.size)
    create_cells(&b.gathering.clues, b.size)
    b.gathering.numbers = <int*>allocate_unset(b.size, sizeof(int))
    for row in range(height):
        rows_near = 1 + (row > 0) + (row < height - 1)
        square = &b.at[(row + 1) * b.stride + 1]
        if 1 < row < height - 1:  # the middle rows are all alike
            memcpy(square, square - b.stride, width * sizeof(Square))
            continue
        for column in range(width):
            square[column].state = HIDDEN
            square[column].hidden_near = rows_near * (1 + (column > 0) + (column < width - 1)) - 1
    return 0


cdef void destroy_board(Board* b) noexcept nogil:
    """Precondition: nothing is supposed."""
    cdef int i
    for i in range(b.frames[0].part_count):
        destroy_component(parts_of(b)[i])
    for i in range(MAX_DEPTH):
        free(b.frames[i].parts.data)
    free(b.at)
    free(b.owner)
    free(b.trail.at)
    free(b.queue.at)
    free(b.stale.at)
    free(b.gathering.seen.at)
    free(b.gathering.clues.at)
    free(b.gathering.numbers)
    free(b.gathering.boxes.data)


cdef inline void take_in(Board* b, int cell, int state) noexcept nogil:
    cdef Square* square = b.at + cell
    cdef bint mined = state == MINE, opened = state == OPEN
    cdef int i
    square.state = state
    b.undecided -= 1
    b.left -= mined
    append(&b.trail, 2 * cell)
    for i in range(8):
        square[b.around[i]].hidden_near -= 1
        square[b.around[i]].mines_near += mined
        square[b.around[i]].open_near += opened


cdef void load(Board* b, const char* symbols) noexcept nogil:
    """As show() and decide() would, but waking only the clues that still say something.

    Precondition: nothing is known yet.
    """
    cdef int i, row, cell
    for row in range(1, b.height + 1):
        for cell in range(row * b.stride + 1, (row + 1) * b.stride - 1):
            if c"0" <= symbols[0] <= c"8":
                b.at[cell].number = symbols[0] - c"0"
                take_in(b, cell, OPEN)
            elif symbols[0] == c"*":
                take_in(b, cell, MINE)
            elif symbols[0] == c"s" or symbols[0] == c"/":
                take_in(b, cell, SAFE if symbols[0] == c"s" else WALL)
            symbols += 1
    for i in range(b.trail.count):
        cell = b.trail.at[i] // 2
        if b.at[cell].state == OPEN and (b.at[cell].hidden_near or need_of(b, cell)):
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


cdef int oldest_settling_clue(Board* b) noexcept nogil:
    """The same, from the other end of the queue, so that deductions spread as a wave does."""
    cdef int clue = 0, need, hidden, passed = 0
    if not next_settling_clue(b):
        return 0
    while not b.broken:
        clue = b.queue.at[passed]
        need, hidden = need_of(b, clue), b.at[clue].hidden_near
        if hidden and (need == 0 or need == hidden):
            break
        b.broken = need < 0 or need > hidden
        b.at[clue].queued = False
        passed += 1
    b.queue.count -= passed
    memmove(b.queue.at, b.queue.at + passed, b.queue.count * sizeof(int))
    return 0 if b.broken else clue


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


cdef int ascending(const void* a, const void* b) noexcept nogil:
    return (<int*>a)[0] - (<int*>b)[0]


cdef void sort_ints(int* values, int count) noexcept nogil:
    cdef int i, j, value
    if count > 64:
        qsort(values, count, sizeof(int), ascending)
        return
    for i in range(1, count):
        value, j = values[i], i
        while j and values[j - 1] > value:
            values[j] = values[j - 1]
            j -= 1
        values[j] = value
