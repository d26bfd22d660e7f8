from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from .board cimport OPEN, is_interior, need_of, parts_of
from .components cimport Walk, next_cell, walk_over
from .memory cimport allocate, allocate_unset

cdef enum:
    MOST_LANES = 256
    MINE_MARK = 16  # added to a mined cell's own number

cdef struct Lister:
    Board* b
    Listing* listed
    int64_t work_left
    int fewest_after[MAX_LISTED_CELLS]  # bounds on the mines in later cells, to cut the listing
    int most_after[MAX_LISTED_CELLS]
    uint8_t clue_counts[MAX_LISTED_CELLS]
    int clues[MAX_LISTED_CELLS][8]
    uint8_t* effects  # for each cell, what a mine there adds to every cell's number
    uint8_t numbers[MOST_LANES]  # with the mines placed so far


cdef inline bint shift_clues(Lister* lister, int cell, int hidden, int mines) noexcept nogil:
    """Adjust the counts of a cell's clues. False if one of them can no longer be met."""
    cdef Board* b = lister.b
    cdef int i, clue
    cdef bint possible = True
    for i in range(lister.clue_counts[cell]):
        clue = lister.clues[cell][i]
        b.at[clue].hidden_near += hidden
        b.at[clue].mines_near += mines
        possible &= 0 <= need_of(b, clue) <= b.at[clue].hidden_near
    return possible


cdef inline void shift_numbers(Lister* lister, int cell, int sign) noexcept nogil:
    cdef int block, i, blocks = lister.listed.blocks
    cdef uint8_t effect[LANES]
    for block in range(blocks):
        memcpy(effect, lister.effects + (cell * blocks + block) * LANES, LANES)
        for i in range(LANES):  # of fixed length, so that compilers use vector instructions
            lister.numbers[block * LANES + i] += sign * effect[i]


cdef void write_layout(Lister* lister, uint64_t mines) noexcept nogil:
    cdef Listing* listed = lister.listed
    cdef size_t start = <size_t>listed.count * listed.blocks * LANES
    cdef uint8_t* shows = listed.shows + start
    cdef uint16_t* bits = listed.bits + start
    cdef uint8_t shown
    cdef int i
    for i in range(listed.blocks * LANES):
        shown = min(lister.numbers[i], <uint8_t>MINED)
        shows[i], bits[i] = shown, 1 << shown
    listed.mines[listed.count] = mines
    listed.count += 1


cdef void place_from(Lister* lister, int cell, int left, uint64_t mines) noexcept nogil:
    cdef Listing* listed = lister.listed
    lister.work_left -= 4
    if lister.work_left < 0:
        return
    if cell == listed.cell_count or left == 0 and lister.clue_counts[cell] == 0:
        if listed.count == listed.capacity:
            lister.work_left = -1
        else:
            write_layout(lister, mines)
        return
    if lister.fewest_after[cell] <= left <= lister.most_after[cell]:
        if shift_clues(lister, cell, -1, 0):
            place_from(lister, cell + 1, left, mines)
        shift_clues(lister, cell, 1, 0)
    if lister.fewest_after[cell] <= left - 1 <= lister.most_after[cell]:
        if shift_clues(lister, cell, -1, 1):
            shift_numbers(lister, cell, 1)
            place_from(lister, cell + 1, left - 1, mines | bit_of(cell))
            shift_numbers(lister, cell, -1)
        shift_clues(lister, cell, 1, -1)


cdef void bound_group(Lister* lister, int first, int fewest, int most) noexcept nogil:
    """Take note that the cells from `first` on hold from `fewest` to `most` mines."""
    cdef int i, count = lister.listed.cell_count
    for i in range(first):
        lister.fewest_after[i] += fewest
        lister.most_after[i] += most
    for i in range(first, count):
        lister.fewest_after[i], lister.most_after[i] = 0, min(most, count - 1 - i)


cdef void gather_cells(Board* b, Lister* lister, Component* region) noexcept nogil:
    """The interior comes last."""
    cdef Listing* listed = lister.listed
    cdef int p, cell, first
    cdef Component* part
    cdef Walk walk
    for p in range(b.top.part_count):
        part = parts_of(b)[p]
        if region == NULL or part == region:
            first, walk = listed.cell_count, walk_over(&part, 1)
            while cell := next_cell(&walk):
                listed.cells[listed.cell_count] = cell
                listed.cell_count += 1
            bound_group(lister, first, part.fewest, part.most)
    if region == NULL:
        first = listed.cell_count
        for cell in range(b.size):
            if is_interior(b, cell):
                listed.cells[listed.cell_count] = cell
                listed.cell_count += 1
        bound_group(lister, first, 0, listed.cell_count - first)


cdef void link_cells(Board* b, Lister* lister) noexcept nogil:
    cdef Listing* listed = lister.listed
    cdef int i, j, cell, apart
    cdef uint8_t* effect
    memset(lister.numbers, 0, sizeof(lister.numbers))
    for i in range(listed.cell_count):
        cell, effect = listed.cells[i], lister.effects + i * listed.blocks * LANES
        lister.numbers[i], lister.clue_counts[i] = b.at[cell].mines_near, 0
        for j in range(8):
            if b.at[cell + b.around[j]].state == OPEN:
                lister.clues[i][lister.clue_counts[i]] = cell + b.around[j]
                lister.clue_counts[i] += 1
        for j in range(listed.cell_count):
            apart = abs(listed.cells[j] - cell)
            effect[j] = apart == 1 or abs(apart - b.stride) <= 1
        effect[i] = MINE_MARK


cdef int list_layouts(
    Board* b, Component* region, int layouts, Listing* listed, int64_t* work_left
) except -1 nogil:
    """Those of a closed region, or of the whole board if it is NULL, unless the work runs out.

    Precondition: `listed` is zeroed; weighed; at most MAX_LISTED_CELLS cells.
    """
    cdef Lister lister
    lister.b, lister.listed, lister.work_left = b, listed, work_left[0]
    gather_cells(b, &lister, region)
    listed.capacity, listed.blocks = layouts, (listed.cell_count + LANES - 1) // LANES
    cdef size_t lanes = listed.blocks * LANES
    listed.shows = <uint8_t*>allocate_unset(layouts * lanes, 1)
    listed.bits = <uint16_t*>allocate_unset(layouts * lanes, sizeof(uint16_t))
    listed.mines = <uint64_t*>allocate_unset(layouts, sizeof(uint64_t))
    lister.effects = <uint8_t*>allocate(listed.cell_count * lanes, 1)
    link_cells(b, &lister)
    place_from(&lister, 0, b.left if region == NULL else region.fewest, 0)
    free(lister.effects)
    work_left[0] = lister.work_left
    return 0


cdef void destroy_listing(Listing* listed) noexcept nogil:
    free(listed.shows)
    free(listed.bits)
    free(listed.mines)
