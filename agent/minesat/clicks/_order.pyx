"""The order in which a sweep takes the chords. Its states grow exponentially with its frontier.

So each chord is the one that most shortens the frontier, with a preference for those near the
side that the sweep began from. A few such orders are tried, and the narrowest is kept.
"""

from libc.stdlib cimport free
from libc.string cimport memcpy

from minesat.solver._kernel.memory cimport allocate

from ._chords cimport Chord, Chords, Few

# These were set by trial on Expert boards.
cdef double GROWTH = 1.3  # of the states, for each thing more on the line
cdef int REACH = 10  # rows or columns from the hindmost chord, within which the next is chosen
PULLS = (0.5, 0.25, 0.1, 1.0)

cdef struct Waiting:
    int place, depth  # from the side that the sweep begins at
    int count
    int things[18]  # all that it may share with other chords: two for each place of its block

cdef struct Front:
    int* users  # of each thing, among the chords that are still ahead
    bint* begun
    int width


cdef void add_all(Waiting* entry, const Few* few) noexcept:
    memcpy(entry.things + entry.count, few.at, few.count * sizeof(int))
    entry.count += few.count


cdef void enter(Chords board, const Chord* chord, Waiting* entry) noexcept:
    cdef int i
    entry.place, entry.count = chord.place, 0
    add_all(entry, &chord.mines)
    add_all(entry, &chord.lone)
    add_all(entry, &chord.openings)
    for i in range(chord.links.count):
        if board.chord_at[chord.links.at[i]].openings.count:
            entry.things[entry.count] = chord.links.at[i]
            entry.count += 1
    if chord.openings.count:
        entry.things[entry.count] = chord.place
        entry.count += 1


cdef double widening(const Front* line, const Waiting* entry) noexcept:
    """Something that has few users left is nearly off the line."""
    cdef int i, thing
    cdef double more = 0
    for i in range(entry.count):
        thing = entry.things[i]
        more += (not line.begun[thing]) - min(2.0 / line.users[thing], 1.0)
    return more


cdef void pass_over(Front* line, const Waiting* entry) noexcept:
    cdef int i, thing
    for i in range(entry.count):
        thing = entry.things[i]
        line.users[thing] -= 1
        line.width += (not line.begun[thing]) - (line.users[thing] == 0)
        line.begun[thing] = True


cdef double bend(Waiting** ahead, int count, Front* line, double pull) noexcept:
    """Reorder chords that are sorted by depth. Returns a rough number of states for the sweep."""
    cdef int turn, i, best
    cdef double score, least, states = 0
    cdef Waiting* chosen
    for turn in range(count):
        for i in range(ahead[turn].count):
            line.users[ahead[turn].things[i]] += 1
            line.begun[ahead[turn].things[i]] = False
    for turn in range(count):
        best, least = turn, 1e9
        for i in range(turn, count):
            if ahead[i].depth > ahead[turn].depth + REACH:
                break
            score = widening(line, ahead[i]) + pull * ahead[i].depth
            if score < least:
                best, least = i, score
        chosen = ahead[best]
        for i in range(best, turn, -1):
            ahead[i] = ahead[i - 1]
        ahead[turn] = chosen
        pass_over(line, chosen)
        states += GROWTH ** line.width
    return states


cdef void line_up(Chords board, Waiting* entries, Waiting** ahead, bint across, bint back) noexcept:
    """By depth, from the left or the top; or with `back`, from the right or the bottom."""
    cdef int depth, along, place, count = 0
    cdef int depths = board.width if across else board.height
    for depth in range(1, depths + 1):
        for along in range(1, (board.height if across else board.width) + 1):
            place = along * board.stride + depth if across else depth * board.stride + along
            place = board.places - 1 - place if back else place
            if board.chord_at[place] != NULL:
                ahead[count] = &entries[board.chord_at[place] - board.chords]
                ahead[count].depth = depth
                count += 1


cdef int choose_order(Chords board, int* order, bint with_care) except -1:
    """Fill `order` with the chords' places."""
    cdef Waiting* entries = NULL
    cdef Waiting** ahead = NULL
    cdef Front line = Front(NULL, NULL, 0)
    cdef int i, back
    cdef double states, fewest = -1
    try:
        entries = <Waiting*>allocate(board.count, sizeof(Waiting))
        ahead = <Waiting**>allocate(board.count, sizeof(Waiting*))
        line.users = <int*>allocate(board.places, sizeof(int))
        line.begun = <bint*>allocate(board.places, sizeof(bint))
        for i in range(board.count):
            enter(board, &board.chords[i], &entries[i])
        for back in range(2 if with_care else 1):
            for pull in PULLS if with_care else PULLS[:1]:
                line_up(board, entries, ahead, board.width >= board.height, back)
                states = bend(ahead, board.count, &line, pull)
                if fewest < 0 or states < fewest:
                    fewest = states
                    for i in range(board.count):
                        order[i] = ahead[i].place
    finally:
        free(entries)
        free(ahead)
        free(line.users)
        free(line.begun)
    return 0
