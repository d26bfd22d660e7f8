"""Exact play: list every layout of some cells, and find how many of them the best play wins.

A cell is live in a set of layouts if it can show two different numbers there. Opening any other
cell teaches nothing and can wait, so a set with no live cell is won in exactly one layout.
"""

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from .board cimport HIDDEN, OPEN, Board, Component, is_interior, need_of, parts_of, unpadded
from .components cimport Walk, component_of, next_cell, walk_over
from .count cimport Count
from .memory cimport allocate
from .sweep cimport mix
from .weigh cimport models_of, spread_of
from .wide cimport Wide, one, ratio

from collections import namedtuple

from .results import BestPlay, Opening

cdef enum:
    MINED = 9  # in place of the number that a cell shows
    MAX_SEARCH_CELLS = 250  # bounds the recursion
    MAX_SEARCH_LAYOUTS = 65_535  # so that a count fits a lane
    LANES = 16  # cells that are looked at together
    FEW_LAYOUTS = 4  # such sets are quicker solved than looked up

cdef struct Remembered:
    uint64_t digest  # of a set of layouts; two sets share one about once in 2^64
    int wins
    bint exact  # otherwise an upper bound

cdef struct Search:
    int cell_count
    int cells[MAX_SEARCH_CELLS]
    int fewest_after[MAX_SEARCH_CELLS]  # bounds on the mines in later cells, to cut the listing
    int most_after[MAX_SEARCH_CELLS]
    uint8_t mined[MAX_SEARCH_CELLS]
    int layout_count
    int capacity
    uint8_t* shows  # [cell * capacity + layout]
    int blocks  # of LANES cells
    uint16_t* bits  # the same as 1 << shown, layout by layout
    uint64_t* tags  # by layout
    int* stack
    Remembered* memory
    int memory_mask
    int64_t work_left

# Sorted, these are safest first and then in reading order, which settles ties; dead cells last.
Option = namedtuple("Option", ["dead", "mined", "cell", "number"])


cdef bint shift_neighbours(Board* b, int cell, int hidden, int mines) noexcept nogil:
    """Adjust the counts around a cell. False if a clue there can no longer be met."""
    cdef int i, near
    cdef bint possible = True
    for i in range(8):
        near = cell + b.around[i]
        b.at[near].hidden_near += hidden
        b.at[near].mines_near += mines
        if b.at[near].state == OPEN:
            possible &= 0 <= need_of(b, near) <= b.at[near].hidden_near
    return possible


cdef void list_layouts(Board* b, Search* s, int placed, int left) noexcept nogil:
    cdef int i, mines, shown
    s.work_left -= 4
    if s.work_left < 0:
        return
    if placed == s.cell_count:
        if s.layout_count == s.capacity:
            s.work_left = -1
            return
        for i in range(s.cell_count):
            shown = MINED if s.mined[i] else b.at[s.cells[i]].mines_near
            s.shows[i * s.capacity + s.layout_count] = shown
            s.bits[<size_t>s.layout_count * s.blocks * LANES + i] = 1 << shown
        s.layout_count += 1
        return
    for mines in range(2):
        if s.fewest_after[placed] <= left - mines <= s.most_after[placed]:
            s.mined[placed] = mines
            if shift_neighbours(b, s.cells[placed], -1, mines):
                list_layouts(b, s, placed + 1, left - mines)
            shift_neighbours(b, s.cells[placed], 1, -mines)


cdef int list_live_cells(Search* s, int* layouts, int count, int* live) noexcept nogil:
    """Fill `live` with mined layouts * 256 + cell. Returns how many there are.

    A cell that is live and certainly safe is given alone: it costs nothing, so none is better.
    """
    cdef uint16_t numbers[LANES]
    cdef uint16_t mined[LANES]
    cdef uint16_t* bits
    cdef int i, j, block, live_count = 0
    s.work_left -= (count + 8) * s.blocks
    for block in range(s.blocks):
        memset(numbers, 0, sizeof(numbers))
        memset(mined, 0, sizeof(mined))
        for j in range(count):
            bits = s.bits + (<size_t>layouts[j] * s.blocks + block) * LANES
            for i in range(LANES):  # of fixed length, so that compilers use vector instructions
                numbers[i] |= bits[i]
                mined[i] += bits[i] >> MINED
        for i in range(LANES):
            j = numbers[i] & ~(1 << MINED)
            if j & (j - 1) and mined[i] == 0:
                live[0] = block * LANES + i
                return 1
            live[live_count] = mined[i] * 256 + block * LANES + i
            live_count += j & (j - 1) != 0
    return live_count


cdef int wins_after(
    Search* s, int* layouts, int count, int cell, int* sorted_layouts, int beat
) noexcept nogil:
    """The layouts won by opening `cell`; if that is `beat` or fewer, only an upper bound.

    `sorted_layouts` is the free part of the stack.
    """
    cdef int ends[MINED + 2]
    cdef uint8_t* shows = s.shows + cell * s.capacity
    cdef int i, size, bound, start = 0
    s.work_left -= count
    memset(ends, 0, sizeof(ends))
    for i in range(count):
        ends[shows[layouts[i]] + 1] += 1
    for i in range(MINED):
        ends[i + 1] += ends[i]
    bound = ends[MINED]
    for i in range(count):
        sorted_layouts[ends[shows[layouts[i]]]] = layouts[i]
        ends[shows[layouts[i]]] += 1
    for i in range(MINED):
        size = ends[i] - start
        if size > 1 and bound > beat:
            bound -= size
            bound += most_wins(
                s, sorted_layouts + start, size, sorted_layouts + count, beat - bound
            )
        start = ends[i]
    return bound


cdef int most_wins(Search* s, int* layouts, int count, int* live, int beat) noexcept nogil:
    """The layouts won by the best play; if that is `beat` or fewer, only an upper bound."""
    cdef uint64_t digest = 0
    cdef int i, j, live_count, safe, best = 1
    cdef Remembered* known = NULL
    if s.work_left < 0:
        return 0
    if count > FEW_LAYOUTS:
        for i in range(count):
            digest += s.tags[layouts[i]]
        known = &s.memory[digest & s.memory_mask]
        if known.digest == digest and (known.exact or known.wins <= beat):
            return known.wins
    live_count = list_live_cells(s, layouts, count, live)
    if count == 2:
        return 1 + live_count
    for i in range(live_count):
        for j in range(i + 1, live_count):  # safest first, but most are never reached
            if live[j] < live[i]:
                live[i], live[j] = live[j], live[i]
        safe = count - (live[i] >> 8)
        if safe <= max(best, beat):
            best = max(best, safe)
            break
        best = max(
            best, wins_after(s, layouts, count, live[i] & 255, live + live_count, max(best, beat))
        )
    if known != NULL:
        known[0] = Remembered(digest, best, best > beat)
    return best


cdef void bound_group(Search* s, int first, int fewest, int most) noexcept nogil:
    """Take note that the cells from `first` on hold from `fewest` to `most` mines."""
    cdef int i
    for i in range(first):
        s.fewest_after[i] += fewest
        s.most_after[i] += most
    for i in range(first, s.cell_count):
        s.fewest_after[i], s.most_after[i] = 0, min(most, s.cell_count - 1 - i)


cdef void gather_cells(Board* b, Search* s, Component* region) noexcept nogil:
    """Those of a region, or of the whole board if it is NULL. Precondition: they fit."""
    cdef int p, cell, first
    cdef Component* part
    cdef Walk walk
    for p in range(b.top.part_count):
        part = parts_of(b)[p]
        if region == NULL or part == region:
            first, walk = s.cell_count, walk_over(&part, 1)
            while cell := next_cell(&walk):
                s.cells[s.cell_count] = cell
                s.cell_count += 1
            bound_group(s, first, part.fewest, part.most)
    if region == NULL:
        first = s.cell_count
        for cell in range(b.size):
            if is_interior(b, cell):
                s.cells[s.cell_count] = cell
                s.cell_count += 1
        bound_group(s, first, 0, s.cell_count - first)


cdef int begin_search(Board* b, Search* s, Component* region, int layouts) except -1 nogil:
    """List the layouts of a closed region, or of the whole board if it is NULL.

    Precondition: s is zeroed but for its work; weighed; at most MAX_SEARCH_CELLS cells.
    """
    cdef int p
    gather_cells(b, s, region)
    s.capacity = layouts
    s.memory_mask = 63
    while s.memory_mask < min(<int64_t>layouts * layouts // 64 + 4 * layouts, 1 << 19):
        s.memory_mask = 2 * s.memory_mask + 1
    s.shows = <uint8_t*>allocate(<size_t>layouts * s.cell_count, 1)
    s.blocks = (s.cell_count + LANES - 1) // LANES
    s.bits = <uint16_t*>allocate(<size_t>layouts * s.blocks * LANES, sizeof(uint16_t))
    s.tags = <uint64_t*>allocate(layouts, sizeof(uint64_t))
    s.memory = <Remembered*>allocate(s.memory_mask + 1, sizeof(Remembered))
    s.stack = <int*>allocate(
        <size_t>(s.cell_count + 3) * (layouts + s.cell_count + 1), sizeof(int)
    )
    for p in range(layouts):
        s.tags[p] = mix(mix(mix(p + 1) + 0x632BE59BD9B4E019ULL))
        s.stack[p] = p
    list_layouts(b, s, 0, b.left if region == NULL else region.fewest)
    return 0


cdef void end_search(Search* s) noexcept nogil:
    free(s.shows)
    free(s.bits)
    free(s.tags)
    free(s.memory)
    free(s.stack)


cdef bint is_closed(Board* b, Component* part) noexcept nogil:
    """Whether it holds a fixed number of mines and touches no other undecided cell."""
    cdef Walk walk = walk_over(&part, 1)
    cdef int i, cell, near
    if spread_of(part):
        return False
    while cell := next_cell(&walk):
        for i in range(8):
            near = cell + b.around[i]
            if b.at[near].state == HIDDEN and component_of(b, near) != part:
                return False
    return True


cdef list options_of(Search* s):
    cdef int i
    options = []
    for i in range(s.cell_count):
        shown = (<char*>s.shows + i * s.capacity)[:s.layout_count]
        dead = sum([number in shown for number in range(MINED)]) < 2
        options.append(Option(dead, shown.count(MINED), s.cells[i], i))
    return sorted(options)


cdef int wins_from_start(Search* s, int number, int beat) noexcept:
    with nogil:
        return wins_after(s, s.stack, s.layout_count, number, s.stack + s.layout_count, beat)


cdef best_play(Board* b, Search* s, int64_t budget, int rivals):
    cdef int wins, best = 0, best_wins = 0, count = s.layout_count
    options = options_of(s)
    for option in options:
        if count - option.mined <= best_wins or option.dead and best_wins:
            break
        wins = wins_from_start(s, option.number, best_wins)
        if wins > best_wins:
            best, best_wins = option.number, wins
    if s.work_left < 0:
        return None
    openings = [Opening(unpadded(b, s.cells[best]), best_wins)]
    s.work_left = budget
    for option in sorted([option._replace(dead=False) for option in options]) if rivals else ():
        if option.mined < count and option.number != best and len(openings) <= rivals:
            wins = wins_from_start(s, option.number, 0)
            if s.work_left >= 0:
                openings.append(Opening(unpadded(b, option.cell), wins))
    return BestPlay(count, openings)


cdef search(Board* b, Component* region, Wide layouts, int most, int64_t budget, int rivals):
    cdef Search s
    cdef int cells = b.undecided if region == NULL else region.cell_count
    cdef double count = ratio(layouts, one())
    if not 0 < cells <= MAX_SEARCH_CELLS or count > min(most, MAX_SEARCH_LAYOUTS) + 0.5:
        return None
    memset(&s, 0, sizeof(Search))
    s.work_left = budget
    try:
        with nogil:
            begin_search(b, &s, region, <int>(count + 0.5))
        return best_play(b, &s, budget, rivals) if s.work_left >= 0 else None
    finally:
        end_search(&s)


def search_board(Count count not None, int most_layouts, int64_t budget, int rivals):
    """Best play for the whole board, with `rivals` other cells; None if it is too large."""
    cdef Board* b = &count.with_total().counted_grid().b
    return search(b, NULL, count.weighed.layouts, most_layouts, budget, rivals)


def search_region(Count count not None, int most_layouts, int64_t budget, int rivals):
    """The same for the first closed region that is small enough; None if there is none."""
    cdef Board* b = &count.counted_grid().b
    cdef Component* part
    cdef int p
    for p in range(b.top.part_count):
        part = parts_of(b)[p]
        if is_closed(b, part):
            found = search(b, part, models_of(part)[0], most_layouts, budget, rivals)
            if found:
                return found
    return None
