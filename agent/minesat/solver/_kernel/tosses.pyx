"""How much the 50/50s that a position is likely to lead to lower its score."""

from libc.math cimport fabs
from libc.stdint cimport int64_t, uint8_t
from libc.stdlib cimport free
from libc.string cimport memset

from .board cimport COUNTED, HIDDEN, MINE, SAFE, WALL, Board, Square, decide, propagate, unpadded
from .components cimport Walk, frontier, next_cell
from .grid cimport hidden_cell
from .memory cimport Marks, allocate, clear_marks, create_marks, is_marked, mark
from .nearby cimport TOLERANCE
from .suppose cimport Probe, Supposer, recount, retract, suppose, weighing
from .weigh cimport Weighing, risk_at

cdef enum:
    MINED = 9  # in place of the number that a cell shows

cdef struct Toss:
    int size
    int cells[4]  # the first half hold the mines, one of the two ways
    int blocker_count
    int blockers[6]

cdef struct FreeGuess:
    int cell
    Toss toss

cdef struct Notes:  # room for the cells near one toss
    Marks near
    uint8_t* shown  # by cell


cdef int twin_chain(Probe* probe, Notes* notes, int cell) except -1 nogil:
    """Whether the cell starts a chain whose two fillings look the same from every other cell."""
    cdef Board* b = probe.b
    cdef int i, j, near, length = 0, left = 0, side
    cdef bint twins = True
    for side in range(2):
        suppose(probe)
        decide(b, cell, SAFE if side else MINE)
        twins = propagate(b) and twins
        if side == 0:
            clear_marks(&notes.near)
            length, left = b.trail.count, b.left
        elif length != b.trail.count or left != b.left:
            twins = False
        # Note what the first filling shows near the chain, and hold the second to it.
        for i in range(b.top.trail_start, b.trail.count):
            for j in range(9):
                near = b.trail.at[i] // 2 + (b.around[j] if j < 8 else 0)
                if b.at[near].state == WALL:
                    continue
                if side == 0:
                    mark(&notes.near, near)
                    notes.shown[near] = MINED if b.at[near].state == MINE else b.at[near].mines_near
                elif not is_marked(&notes.near, near):
                    twins = False
                elif j == 8:
                    twins = twins and (notes.shown[near] == MINED) != (b.at[near].state == MINE)
                elif b.at[near].state != MINE and notes.shown[near] != MINED:
                    twins = twins and notes.shown[near] == b.at[near].mines_near
        retract(probe)
    return twins


cdef list chain_from(Probe* probe, int cell):
    """The cells that a mine in this one settles, in reading order."""
    cdef Board* b = probe.b
    cdef int i
    suppose(probe)
    decide(b, cell, MINE)
    propagate(b)
    cells = [unpadded(b, b.trail.at[i] // 2) for i in range(b.top.trail_start, b.trail.count)]
    retract(probe)
    return sorted(cells)


cdef int find_chain(Probe* probe, Notes* notes) except -1 nogil:
    """The first cell of an unavoidable toss of any length, or 0."""
    cdef Walk walk = frontier(probe.b)
    cdef int cell, first = 0
    while cell := next_cell(&walk):
        if fabs(weighing(probe).risk[cell] - 0.5) < TOLERANCE and (first == 0 or cell < first):
            if twin_chain(probe, notes, cell):
                first = cell
    return first


cdef void make_toss(Board* b, int cell, int kind, Toss* toss) noexcept nogil:
    """The pair across, the pair down or the block, with `cell` at its top left."""
    cdef int i, down = b.stride
    cdef int along = down if kind else 1
    cdef int across = 1 if kind else down
    toss.cells[0] = cell
    if kind < 2:
        toss.size, toss.blocker_count = 2, 6
        toss.cells[1] = cell + along
        for i in range(3):
            toss.blockers[i] = cell - along + (i - 1) * across
            toss.blockers[i + 3] = cell + 2 * along + (i - 1) * across
    else:
        toss.size, toss.blocker_count = 4, 4
        toss.cells[1], toss.cells[2], toss.cells[3] = cell + down + 1, cell + 1, cell + down
        for i in range(4):
            toss.blockers[i] = cell - down - 1 + 3 * (i & 1) + 3 * down * (i >> 1)


cdef double rough_chance(Board* b, Weighing* now, Toss* toss) noexcept nogil:
    """A cheap stand-in for the chance of the toss; 0 where nothing near it is known."""
    cdef int i, cell
    cdef double chance = 1.0
    cdef bint known = False
    for i in range(toss.size):
        cell = toss.cells[i]
        if b.at[cell].state != HIDDEN:
            return 0.0
        known |= b.at[cell].open_near or b.at[cell].mines_near
        chance = min(chance, risk_at(b, now, cell))
    if not known:
        return 0.0
    if toss.size == 4:
        chance *= min(1.0, 2.0 * chance)
    for i in range(toss.blocker_count):
        if b.at[toss.blockers[i]].state != WALL:
            chance *= risk_at(b, now, toss.blockers[i])
    return chance


cdef int suppose_toss(Probe* probe, Toss* toss, double* chance) except -1 nogil:
    """That it arises and lies the first way. The caller retracts."""
    cdef Board* b = probe.b
    cdef int i
    suppose(probe)
    for i in range(toss.size):
        decide(b, toss.cells[i], MINE if 2 * i < toss.size else SAFE)
    for i in range(toss.blocker_count):
        if b.at[toss.blockers[i]].state == HIDDEN:
            decide(b, toss.blockers[i], MINE)
    return recount(probe, True, chance)


cdef bint bears_on(Toss* toss, int cell) noexcept nogil:
    cdef int i
    cdef bint found = False
    for i in range(toss.size):
        found |= toss.cells[i] == cell
    for i in range(toss.blocker_count):
        found |= toss.blockers[i] == cell
    return found


cdef int price_toss(
    Probe* probe, Marks* own, Toss* toss, double* relief, FreeGuess* free_guess
) except -1 nogil:
    """Credit each cell with the part of this toss's losses that its being safe would spare.

    The toss costs q: the chance that it arises and lies one given way. A cell whose whole risk is
    q is safe or else part of the toss, so opening it costs nothing; that is `free_guess`.
    """
    cdef Board* b = probe.b
    cdef Weighing* now = weighing(probe)
    cdef int i, cell
    cdef double q, before
    cdef Walk walk = frontier(b)
    if suppose_toss(probe, toss, &q) == COUNTED:
        clear_marks(own)
        for i in range(toss.size):
            mark(own, toss.cells[i])
            relief[RELIEF_KINDS * toss.cells[i] + MEMBER] += q
        for i in range(toss.blocker_count):
            mark(own, toss.blockers[i])
            relief[RELIEF_KINDS * toss.blockers[i] + BLOCKER] += q
        while cell := next_cell(&walk):
            before = now.risk[cell]
            if not is_marked(own, cell) and before < 1.0:
                relief[RELIEF_KINDS * cell + BYSTANDER] += (
                    q * (risk_at(b, weighing(probe), cell) - before) / (1.0 - before)
                )
    retract(probe)
    for i in range(toss.size):
        cell = toss.cells[i]
        before = risk_at(b, now, cell)
        if q > before * (1.0 - TOLERANCE):
            if free_guess.cell == 0 or before < risk_at(b, now, free_guess.cell) - TOLERANCE:
                free_guess.cell, free_guess.toss = cell, toss[0]
    return 0


cdef inline bint is_near_something(Board* b, int cell) noexcept nogil:
    """Whether a clue or a mine touches the block that has this cell at its top left."""
    cdef Square* at = b.at + cell
    cdef Square* below = at + b.stride
    return (
        at[0].open_near | at[0].mines_near | at[1].open_near | at[1].mines_near
        | below[0].open_near | below[0].mines_near | below[1].open_near | below[1].mines_near
    )


cdef int price_all(
    Probe* probe, Marks* own, double* relief, double least, int64_t budget, FreeGuess* free_guess
) except -1 nogil:
    """Price every toss roughly likelier than `least`."""
    cdef Board* b = probe.b
    cdef int cell, kind
    cdef Toss toss
    budget += probe.scales.sweeper.work
    for cell in range(b.size):
        if b.at[cell].state != HIDDEN or not is_near_something(b, cell):
            continue
        for kind in range(3):
            make_toss(b, cell, kind, &toss)
            if rough_chance(b, weighing(probe), &toss) > least * (1.0 + TOLERANCE):
                if probe.scales.sweeper.work < budget:
                    price_toss(probe, own, &toss, relief, free_guess)
    return 0


cdef class Tosses:
    """The tosses roughly likelier than `least`, priced as far as `budget` allows.

    `free_guess` is a cell that is either safe or in an unavoidable toss, or None. `free_toss` has
    that toss's cells.
    """

    def __cinit__(self, Count count not None, double least, int64_t budget):
        cdef Supposer supposer = Supposer(count)
        cdef Probe* probe = supposer.enter()
        cdef Notes notes
        cdef FreeGuess found
        cdef int i, cell
        memset(&found, 0, sizeof(FreeGuess))
        memset(&notes, 0, sizeof(Notes))
        self.count = count
        try:
            if not probe.b.undecided:
                raise ValueError("no cell is undecided")
            self.relief = <double*>allocate(RELIEF_KINDS * probe.b.size, sizeof(double))
            create_marks(&notes.near, probe.b.size)
            notes.shown = <uint8_t*>allocate(probe.b.size, 1)
            with nogil:
                price_all(probe, &notes.near, self.relief, least, budget, &found)
                cell = found.cell or find_chain(probe, &notes)
            self.free_toss = (
                chain_from(probe, cell) if cell and not found.cell
                else [unpadded(probe.b, found.toss.cells[i]) for i in range(found.toss.size)]
            )
            self.free_guess = unpadded(probe.b, cell) if cell else None
        finally:
            supposer.leave()
            free(notes.near.at)
            free(notes.shown)

    def __dealloc__(self):
        free(self.relief)

    def likeliest_near(self, int index):
        """The chance and the cells of the likeliest toss that the cell is in, or could settle."""
        cdef Supposer supposer = Supposer(self.count)
        cdef Probe* probe = supposer.enter()
        cdef Toss toss
        cdef double q
        cdef int i, kind, corner, cell
        chance, cells = 0.0, []
        try:
            cell = hidden_cell(probe.b, index)
            for corner in range(probe.b.size):
                for kind in range(3 if probe.b.at[corner].state == HIDDEN else 0):
                    make_toss(probe.b, corner, kind, &toss)
                    if bears_on(&toss, cell) and rough_chance(probe.b, weighing(probe), &toss):
                        if suppose_toss(probe, &toss, &q) == COUNTED and 2 * q > chance + TOLERANCE:
                            chance = 2 * q
                            cells = [unpadded(probe.b, toss.cells[i]) for i in range(toss.size)]
                        retract(probe)
        finally:
            supposer.leave()
        return chance, sorted(cells)


def unavoidable_tosses(Count count not None, int64_t budget):
    """The cells of each chain that lies one of two ways, which no number can ever tell apart."""
    cdef Supposer supposer = Supposer(count)
    cdef Probe* probe = supposer.enter()
    cdef Walk walk = frontier(probe.b)
    cdef Notes notes
    cdef int cell
    memset(&notes, 0, sizeof(Notes))
    tosses, placed = [], set()
    try:
        create_marks(&notes.near, probe.b.size)
        notes.shown = <uint8_t*>allocate(probe.b.size, 1)
        while budget > 0 and (cell := next_cell(&walk)):
            if fabs(weighing(probe).risk[cell] - 0.5) > TOLERANCE:
                continue
            if unpadded(probe.b, cell) not in placed:
                chain = chain_from(probe, cell)
                budget -= 30 * len(chain) + probe.b.top.part_count
                if twin_chain(probe, &notes, cell):
                    tosses.append(chain)
                    placed.update(chain)
    finally:
        supposer.leave()
        free(notes.near.at)
        free(notes.shown)
    return sorted(tosses)
