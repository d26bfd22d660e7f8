# Coin tosses: sets of cells whose mines can lie two ways that no number will ever tell apart.
#
# Two adjacent cells with one mine, or a 2x2 block with mines on a diagonal, can be told apart only
# from a few cells, their blockers. Where every blocker is a mine, the toss is unavoidable.

cdef enum:
    MEMBER, BLOCKER, BYSTANDER, RELIEF_KINDS

cdef double TOLERANCE = 1e-9

cdef struct Shape:
    int size
    int cells[4]  # the first half hold the mines, one of the two ways
    int blocker_count
    int blockers[6]


cdef int twin_chain(Board* b, int cell) except -1 nogil:
    """Whether the cell starts a chain whose two fillings look the same from every other cell."""
    cdef int i, j, near, length = 0, left = 0, side
    cdef int stamp = 0
    cdef bint twins = True
    for side in range(2):
        suppose(b)
        decide(b, cell, SAFE if side else MINE)
        twins = propagate(b) and twins
        if side == 0:
            stamp = new_stamp(b)
            length, left = b.trail.count, b.left
        elif length != b.trail.count or left != b.left:
            twins = False
        # b.slot holds what the first filling showed at each cell near the chain: 9 for a mine.
        for i in range(b.now.trail_start, b.trail.count):
            for j in range(9):
                near = b.trail.at[i] // 2 + (b.around[j] if j < 8 else 0)
                if b.at[near].state == WALL:
                    continue
                if side == 0:
                    b.seen[near] = stamp
                    b.slot[near] = 9 if b.at[near].state == MINE else b.at[near].mines_near
                elif b.seen[near] != stamp:
                    twins = False
                elif j == 8:
                    twins = twins and (b.slot[near] == 9) != (b.at[near].state == MINE)
                elif b.at[near].state != MINE and b.slot[near] != 9:
                    twins = twins and b.slot[near] == b.at[near].mines_near
        retract(b)
    return twins


cdef int find_chain(Board* b) except -1 nogil:
    """The first cell of an unavoidable toss of any length, or 0. Precondition: weighed."""
    cdef int i, cell, first = 0
    list_frontier(b)
    for i in range(b.found.count):
        cell = b.found.at[i]
        if fabs(b.now.risk[cell] - 0.5) < TOLERANCE and (first == 0 or cell < first):
            if twin_chain(b, cell):
                first = cell
    return first


cdef void make_shape(Board* b, int cell, int kind, Shape* shape) noexcept nogil:
    """The pair across, the pair down or the block, with `cell` at its top left."""
    cdef int i, down = b.stride
    cdef int along = down if kind else 1
    cdef int across = 1 if kind else down
    shape.cells[0] = cell
    if kind < 2:
        shape.size, shape.blocker_count = 2, 6
        shape.cells[1] = cell + along
        for i in range(3):
            shape.blockers[i] = cell - along + (i - 1) * across
            shape.blockers[i + 3] = cell + 2 * along + (i - 1) * across
    else:
        shape.size, shape.blocker_count = 4, 4
        shape.cells[1], shape.cells[2], shape.cells[3] = cell + down + 1, cell + 1, cell + down
        for i in range(4):
            shape.blockers[i] = cell - down - 1 + 3 * (i & 1) + 3 * down * (i >> 1)


cdef double rough_chance(Board* b, Shape* shape) noexcept nogil:
    """A cheap stand-in for the chance of the toss; 0 where nothing near it is known."""
    cdef int i, cell
    cdef double chance = 1.0
    cdef bint known = False
    for i in range(shape.size):
        cell = shape.cells[i]
        if b.at[cell].state != HIDDEN:
            return 0.0
        known |= b.at[cell].open_near or b.at[cell].mines_near
        chance = min(chance, risk_at(b, cell))
    if not known:
        return 0.0
    if shape.size == 4:
        chance *= min(1.0, 2.0 * chance)
    for i in range(shape.blocker_count):
        if b.at[shape.blockers[i]].state != WALL:
            chance *= risk_at(b, shape.blockers[i])
    return chance


cdef int price_shape(Board* b, Shape* shape, double* relief, int* free_guess) except -1 nogil:
    """Credit each cell with the part of this toss's losses that its being safe would spare.

    The toss costs q: the chance that it arises and lies one given way. A cell whose whole risk is
    q is safe or else part of the toss, so opening it costs nothing; that is `free_guess`.
    """
    cdef int i, cell, stamp
    cdef double q, before
    cdef double* risk = b.now.risk
    suppose(b)
    for i in range(shape.size):
        decide(b, shape.cells[i], MINE if 2 * i < shape.size else SAFE)
    for i in range(shape.blocker_count):
        if b.at[shape.blockers[i]].state == HIDDEN:
            decide(b, shape.blockers[i], MINE)
    if recount(b, True, &q) == COUNTED:
        stamp = new_stamp(b)
        for i in range(shape.size):
            b.seen[shape.cells[i]] = stamp
            relief[RELIEF_KINDS * shape.cells[i] + MEMBER] += q
        for i in range(shape.blocker_count):
            b.seen[shape.blockers[i]] = stamp
            relief[RELIEF_KINDS * shape.blockers[i] + BLOCKER] += q
        b.now -= 1
        list_frontier(b)
        b.now += 1
        for i in range(b.found.count):
            cell = b.found.at[i]
            before = risk[cell]
            if b.seen[cell] != stamp and before < 1.0:
                relief[RELIEF_KINDS * cell + BYSTANDER] += (
                    q * (risk_at(b, cell) - before) / (1.0 - before)
                )
    retract(b)
    for i in range(shape.size):
        cell = shape.cells[i]
        before = risk_at(b, cell)
        if q > before * (1.0 - TOLERANCE):
            if free_guess[0] == 0 or before < risk_at(b, free_guess[0]) - TOLERANCE:
                free_guess[0] = cell
    return 0


cdef int price_tosses(Board* b, double* relief, double least, int64_t budget) except -1 nogil:
    """Price every toss roughly likelier than `least`. Returns a free guess, or 0."""
    cdef int cell, kind, free_guess = 0
    cdef Shape shape
    budget += b.work
    memset(relief, 0, RELIEF_KINDS * b.size * sizeof(double))
    for cell in range(b.size):
        if b.at[cell].state != HIDDEN:
            continue
        for kind in range(3):
            make_shape(b, cell, kind, &shape)
            if rough_chance(b, &shape) > least * (1.0 + TOLERANCE) and b.work < budget:
                price_shape(b, &shape, relief, &free_guess)
    return free_guess
