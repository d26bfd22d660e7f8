"""Exact play: how many of the listed layouts the best play wins.

A cell is live in a set of layouts if it can show two different numbers there. Opening any other
cell teaches nothing and can wait, so a set with no live cell is won in exactly one layout.
"""

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from .board cimport HIDDEN, Board, Component, parts_of, unpadded
from .components cimport Walk, component_of, next_cell, walk_over
from .count cimport Count
from .grid cimport hidden_cell
from .listing cimport LANES, MAX_LISTED_CELLS, MINED, Listing, bit_of, destroy_listing, list_layouts
from .memory cimport allocate, allocate_unset
from .sweep cimport mix
from .weigh cimport models_of, spread_of
from .wide cimport Wide, one, ratio

from collections import namedtuple

from .results import BestPlay, Opening

cdef enum:
    MAX_LAYOUTS = 65_535  # so that a count fits a lane
    FEW_LAYOUTS = 4  # such sets are quicker solved than looked up

cdef struct Remembered:
    uint64_t digest  # of a set of layouts; two sets share one about once in 2^64
    int wins
    bint exact  # otherwise an upper bound

cdef struct Search:
    Listing listed
    uint64_t* tags  # by layout
    int* stack
    Remembered* memory
    int memory_mask
    int64_t work_left
    int width  # the most guesses tried in any one position; the search is exact only if it is all

# Sorted, these are safest first and then in reading order, which settles ties; dead cells last.
Option = namedtuple("Option", ["dead", "mined", "cell", "number"])


cdef int list_live_cells(Search* s, int* layouts, int count, int* live) noexcept nogil:
    """Fill `live` with mined layouts * 256 + cell. Returns how many there are.

    A cell that is live and certainly safe is given alone: it costs nothing, so none is better.
    """
    cdef uint16_t numbers[LANES]
    cdef uint16_t mined[LANES]
    cdef uint16_t* bits
    cdef int i, j, block, live_count = 0
    s.work_left -= (count + 8) * s.listed.blocks
    for block in range(s.listed.blocks):
        memset(numbers, 0, sizeof(numbers))
        memset(mined, 0, sizeof(mined))
        for j in range(count):
            bits = s.listed.bits + (<size_t>layouts[j] * s.listed.blocks + block) * LANES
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


cdef inline bint is_dominated(
    Search* s, int* layouts, int count, int cell, uint64_t tried
) noexcept nogil:
    """Whether a cell already tried is safe wherever this one is. Then that is as good a start."""
    cdef uint8_t* shows = s.listed.shows + cell
    cdef size_t lanes = s.listed.blocks * LANES
    cdef int i
    for i in range(count):
        tried &= ~s.listed.mines[layouts[i]] | -<uint64_t>(shows[layouts[i] * lanes] == MINED)
        if not tried:
            return False
    return True


cdef int wins_after(
    Search* s, int* layouts, int count, int cell, int* sorted_layouts, int beat
) noexcept nogil:
    """The layouts won by opening `cell`; if that is `beat` or fewer, only an upper bound.

    `sorted_layouts` is the free part of the stack.
    """
    cdef int ends[MINED + 2]
    cdef uint8_t* shows = s.listed.shows + cell
    cdef size_t lanes = s.listed.blocks * LANES
    cdef int i, layout, shown, place, size, bound, start = 0
    s.work_left -= count
    memset(ends, 0, sizeof(ends))
    for i in range(count):
        ends[shows[layouts[i] * lanes] + 1] += 1
    for i in range(MINED):
        ends[i + 1] += ends[i]
    bound = ends[MINED]
    for i in range(count):
        layout = layouts[i]
        shown = shows[layout * lanes]
        place = ends[shown]
        sorted_layouts[place], ends[shown] = layout, place + 1
    for i in range(MINED):
        size = ends[i] - start
        if size > 1 and bound > beat:
            bound -= size
            bound += most_wins(
                s, sorted_layouts + start, size, sorted_layouts + count, beat - bound
            )
        start = ends[i]
    return bound


cdef inline int most_wins(Search* s, int* layouts, int count, int* live, int beat) noexcept nogil:
    """The layouts won by the best play; if that is `beat` or fewer, only an upper bound.

    It is inline because most calls end at once, and the search is an eighth slower without that.
    """
    cdef uint64_t digest = 0, tried = 0
    cdef int i, j, cell, wins, live_count, safe, best = 1, width = s.width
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
        cell = live[i] & 255
        if not is_dominated(s, layouts, count, cell, tried):
            wins = wins_after(s, layouts, count, cell, live + live_count, max(best, beat))
            best = max(best, wins)
            tried |= bit_of(cell)
            width -= 1
            if width == 0:
                break
    if known != NULL:
        known[0] = Remembered(digest, best, best > beat)
    return best


cdef int begin_search(
    Board* b, Search* s, Component* region, int layouts, int64_t budget, int width
) except -1 nogil:
    """Of a closed region, or of the whole board if it is NULL.

    Precondition: weighed; at most MAX_LISTED_CELLS cells.
    """
    cdef int64_t likely = <int64_t>layouts * layouts // 64 + 4 * layouts  # sets worth remembering
    cdef int p, cells
    memset(s, 0, sizeof(Search))
    s.work_left, s.width = budget, width
    list_layouts(b, region, layouts, &s.listed, &s.work_left)
    cells, s.memory_mask = s.listed.cell_count, 63
    while s.memory_mask < min(likely, layouts * s.width // 2, 1 << 19):
        s.memory_mask = 2 * s.memory_mask + 1
    s.tags = <uint64_t*>allocate_unset(layouts, sizeof(uint64_t))
    s.memory = <Remembered*>allocate(s.memory_mask + 1, sizeof(Remembered))
    s.stack = <int*>allocate_unset(<size_t>(cells + 3) * (layouts + cells + 1), sizeof(int))
    for p in range(layouts):
        s.tags[p] = mix(mix(mix(p + 1) + 0x632BE59BD9B4E019ULL))
        s.stack[p] = p
    return 0


cdef void end_search(Search* s) noexcept nogil:
    destroy_listing(&s.listed)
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
    cdef Listing* listed = &s.listed
    cdef int i, j, mined
    cdef uint16_t bit, numbers
    options = []
    for i in range(listed.cell_count):
        numbers = mined = 0
        for j in range(listed.count):
            bit = listed.bits[<size_t>j * listed.blocks * LANES + i]
            numbers |= bit & ~(1 << MINED)
            mined += bit >> MINED
        options.append(Option(numbers & (numbers - 1) == 0, mined, listed.cells[i], i))
    return sorted(options)


cdef int wins_from_start(Search* s, int number, int beat) noexcept:
    with nogil:
        return wins_after(s, s.stack, s.listed.count, number, s.stack + s.listed.count, beat)


cdef best_play(Board* b, Search* s, int64_t budget, int rivals, list firsts):
    cdef int wins, best = 0, best_wins = 0, count = s.listed.count
    cdef uint64_t tried = 0
    options = options_of(s)
    for option in [option for option in options if option.cell in firsts] or options:
        if count - option.mined <= best_wins or option.dead and best_wins and not firsts:
            break
        if not is_dominated(s, s.stack, count, option.number, tried):
            wins = wins_from_start(s, option.number, best_wins)
            tried |= bit_of(option.number)
            if wins > best_wins:
                best, best_wins = option.number, wins
    if s.work_left < 0:
        return None
    openings = [Opening(unpadded(b, s.listed.cells[best]), best_wins)]
    s.work_left, fewest = budget, min([option.mined for option in options])
    for option in sorted([option._replace(dead=False) for option in options]) if rivals else ():
        wanted = len(openings) <= rivals or option.mined == fewest  # the best of the safest too
        if option.mined < count and option.number != best and wanted:
            wins = wins_from_start(s, option.number, 0)
            if s.work_left >= 0:
                openings.append(Opening(unpadded(b, option.cell), wins))
    return BestPlay(count, openings)


cdef int listable(Board* b, Component* region, Wide layouts, int most) noexcept:
    """The number of layouts; 0 if they or their cells are too many."""
    cdef int cells = b.undecided if region == NULL else region.cell_count
    cdef double count = ratio(layouts, one()) + 0.5
    return <int>count if 0 < cells <= MAX_LISTED_CELLS and count < min(most, MAX_LAYOUTS) + 1 else 0


cdef search(Board* b, Component* region, int layouts, int64_t budget, int rivals, list firsts):
    cdef Search s
    if not layouts:
        return None
    try:
        with nogil:
            begin_search(b, &s, region, layouts, budget, MAX_LISTED_CELLS)
        return best_play(b, &s, budget, rivals, firsts) if s.work_left >= 0 else None
    finally:
        end_search(&s)


def search_board(Count count not None, int most_layouts, int64_t budget, int rivals, firsts=()):
    """Best play for the whole board, with `rivals` other cells; None if it is too large.

    `firsts` are cells among which a best one is known to be, which spares most of the search.
    """
    cdef Board* b = &count.with_total().counted_grid().b
    cdef int layouts = listable(b, NULL, count.weighed.layouts, most_layouts)
    return search(b, NULL, layouts, budget, rivals, [hidden_cell(b, first) for first in firsts])


def search_region(Count count not None, int most_layouts, int64_t budget, int rivals):
    """The same for the first closed region that is small enough; None if there is none."""
    cdef Board* b = &count.counted_grid().b
    cdef Component* part
    cdef int p
    for p in range(b.top.part_count):
        part = parts_of(b)[p]
        if is_closed(b, part):
            layouts = listable(b, part, models_of(part)[0], most_layouts)
            found = search(b, part, layouts, budget, rivals, [])
            if found:
                return found
    return None


def play_out(Count count not None, list places not None, width, int64_t budget, bint in_full):
    """The layouts won by opening each of these cells, and then trying the `width` safest guesses in
    every position; or all of them, which is exact, if it is None. None if that is too large.

    Unless `in_full`, a cell that does no better than an earlier one gets only an upper bound.
    """
    cdef Board* b = &count.with_total().counted_grid().b
    cdef Search s
    cdef int i, wins, best = 0, layouts = listable(b, NULL, count.weighed.layouts, MAX_LAYOUTS)
    if not layouts:
        return None
    cdef int tried = MAX_LISTED_CELLS if width is None else width
    try:
        with nogil:
            begin_search(b, &s, NULL, layouts, budget, tried)
        numbers, openings = {s.listed.cells[i]: i for i in range(s.listed.cell_count)}, []
        for place in places:
            wins = wins_from_start(&s, numbers[hidden_cell(b, place)], 0 if in_full else best)
            best = max(best, wins)
            openings.append(Opening(place, wins))
        return BestPlay(layouts, openings) if s.work_left >= 0 else None
    finally:
        end_search(&s)


def play_together(Count count not None, list places not None, int64_t budget):
    """The chance of winning by opening all these cells at once, and then playing perfectly.

    None if that is too large to search.
    """
    cdef Board* b = &count.with_total().counted_grid().b
    cdef Search s
    cdef int wins = 0, survived = 0, layouts = listable(b, NULL, count.weighed.layouts, MAX_LAYOUTS)
    cdef size_t layout
    if not layouts:
        return None
    try:
        with nogil:
            begin_search(b, &s, NULL, layouts, budget, MAX_LISTED_CELLS)
        cells = [hidden_cell(b, place) for place in places]
        numbers = [i for i in range(s.listed.cell_count) if s.listed.cells[i] in cells]
        for layout in range(layouts):
            shows = s.listed.shows + layout * s.listed.blocks * LANES
            if MINED not in [shows[number] for number in numbers]:
                s.stack[survived] = layout
                survived += 1
        # In the layouts that are left those cells are safe, so the search opens them for nothing.
        if survived:
            with nogil:
                wins = most_wins(&s, s.stack, survived, s.stack + survived, 0)
        return <double>wins / layouts if s.work_left >= 0 else None
    finally:
        end_search(&s)
