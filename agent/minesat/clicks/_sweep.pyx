"""The shortest play, by a sweep across the board that decides one chord at a time.

What the chords behind the sweep line mean for those ahead of it is a state: which mines on the
line are flagged, which targets on it are open, and what each group of chords could still join.
Anything on the line has one of 64 slots while it is there, so each of those sets is one word.
A state is dropped if another could be made into it for no more than the difference in their costs.
"""

cimport cython
from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from minesat.solver._kernel.memory cimport Buffer, allocate, reserve

from ._chords cimport Chord, Chords, Few
from ._order cimport choose_order

cdef extern from *:
    const uint64_t SOURCE_DIGEST  # set by the build

BUILT_FROM = SOURCE_DIGEST

cdef enum:
    SLOTS = 64
    MOST_GROUPS = 13
    RANKS = 256
    A_CLICK = 8  # in ranks

cdef struct State:
    uint64_t paid  # the mines that are flagged, and the targets that are open
    uint64_t grouped  # all of its groups together
    int cost  # so far, with a click to start each of its groups
    int last  # its latest chord, in the trail; inverted while a newer one has yet to be put there
    int count
    uint64_t groups[MOST_GROUPS]  # for each, the chords ahead and the openings that it would join

cdef struct Outline:  # enough of a state to rule out most of those that it cannot beat
    uint64_t unpaid
    int cost

cdef struct Footprint:
    int place, before

cdef struct Turn:  # one chord, in slots
    uint64_t mines, targets
    uint64_t joins  # itself and its openings: any group that has one of them becomes its group
    uint64_t offers  # the chords ahead that it touches, and its openings
    uint64_t own
    uint64_t due  # the targets that no later chord can open
    uint64_t leaving  # all that the line leaves behind after it


cdef inline int size_of(uint64_t bits) noexcept nogil:
    bits -= (bits >> 1) & 0x5555555555555555ULL
    bits = (bits & 0x3333333333333333ULL) + ((bits >> 2) & 0x3333333333333333ULL)
    return <int>((((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL) >> 56)


cdef inline uint64_t lowest(uint64_t bits) noexcept nogil:
    return bits & (~bits + 1)


cdef inline int first_slot(uint64_t bits) noexcept nogil:
    return size_of(lowest(bits) - 1)


cdef inline void pass_on(State* state, const Turn* now) noexcept nogil:
    cdef int i, count = 0
    cdef uint64_t group
    state.cost += size_of(now.due & ~state.paid)
    state.paid &= ~now.leaving
    state.grouped &= ~(now.leaving | now.own)
    for i in range(state.count):
        group = state.groups[i] & state.grouped
        state.groups[count] = group
        count += group != 0
    state.count = count


cdef inline bint take(const State* before, State* after, const Turn* now) noexcept nogil:
    """Make the chord. False if there is no room for the groups."""
    cdef int i, count = 0
    cdef uint64_t group = now.offers
    for i in range(before.count):
        if before.groups[i] & now.joins:
            group |= before.groups[i]
        else:
            after.groups[count] = before.groups[i]
            count += 1
    if count == MOST_GROUPS:
        return False
    after.groups[count], after.count = group, count + 1
    after.cost = before.cost + 1 + size_of(now.mines & ~before.paid) + after.count - before.count
    after.paid = before.paid | now.mines | now.targets
    after.grouped = before.grouped | group
    after.last = ~before.last
    return True


cdef void sort_by_promise(const State* states, int count, int* order, int* ranks) noexcept nogil:
    """What is paid for counts as half a click. So a state comes after those that can beat it."""
    cdef int i, least = 1 << 30
    cdef int starts[RANKS + 1]
    for i in range(count):
        ranks[i] = A_CLICK * states[i].cost - A_CLICK // 2 * size_of(states[i].paid)
        ranks[i] -= size_of(states[i].grouped & ~states[i].paid)
        least = min(least, ranks[i])
    memset(starts, 0, sizeof(starts))
    for i in range(count):
        ranks[i] = min(ranks[i] - least, RANKS - 1)
        starts[ranks[i] + 1] += 1
    for i in range(RANKS):
        starts[i + 1] += starts[i]
    for i in range(count):
        order[starts[ranks[i]]] = i
        starts[ranks[i]] += 1


@cython.final
cdef class Sweep:
    """Call `advance` until it is done. More care over the order pays where states are many."""

    cdef Chords board
    cdef int* order  # of the chords, by their places
    cdef int* turn_of  # each place that has a chord
    cdef int* last_turn  # at which each place matters
    cdef uint64_t* slot_of  # each place, as its bit
    cdef uint64_t taken, on_openings
    cdef uint64_t openings_at[SLOTS]  # for an opening, itself; for a chord, those that it borders
    cdef Buffer kept, made, outlines, sorting, trail
    cdef int turn, count, footprints
    cdef readonly int64_t work  # comparisons of two states
    cdef readonly bint exact  # no state has been dropped for want of room
    cdef readonly bint too_wide  # the slots ran out, which ended it early

    def __cinit__(self, Chords board not None, bint with_care):
        self.board = board
        self.order = <int*>allocate(board.count, sizeof(int))
        self.turn_of = <int*>allocate(board.places, sizeof(int))
        self.last_turn = <int*>allocate(board.places, sizeof(int))
        self.slot_of = <uint64_t*>allocate(board.places, sizeof(uint64_t))
        choose_order(board, self.order, with_care)
        self.note_turns()
        memset(reserve(&self.kept, sizeof(State)), 0, sizeof(State))
        self.count, self.footprints, self.exact = 1, 1, True  # footprint 0 is where all trails end

    def __dealloc__(self):
        free(self.order)
        free(self.turn_of)
        free(self.last_turn)
        free(self.slot_of)
        free(self.kept.data)
        free(self.made.data)
        free(self.outlines.data)
        free(self.sorting.data)
        free(self.trail.data)

    def advance(self, int most):
        """Decide one more chord, and keep at most so many states. False if none was left."""
        if most < 1:
            raise ValueError("at least one state must be kept")
        if self.turn == self.board.count or self.too_wide:
            return False
        cdef Turn now = self.lay_out(self.turn)
        if self.too_wide:
            self.exact = False
            return False
        self.taken &= ~now.leaving
        self.on_openings &= ~now.leaving
        with nogil:
            self.keep_the_unbeaten(self.branch(&now), most)
        self.turn += 1
        return True

    def chosen(self):
        """The cells that the most promising state chords."""
        cdef int last = (<State*>self.kept.data).last
        cdef Footprint* trail = <Footprint*>self.trail.data
        cells = []
        while last:
            cells.append(self.board.index_of(trail[last].place))
            last = trail[last].before
        return cells

    cdef void note_turns(self) noexcept:
        cdef int turn, i
        cdef Chord* chord
        for turn in range(self.board.count):
            chord = self.board.chord_at[self.order[turn]]
            self.turn_of[chord.place] = self.last_turn[chord.place] = turn
            for i in range(chord.mines.count):
                self.last_turn[chord.mines.at[i]] = turn
            for i in range(chord.lone.count):
                self.last_turn[chord.lone.at[i]] = turn
            for i in range(chord.openings.count):
                self.last_turn[chord.openings.at[i]] = turn

    cdef uint64_t slot(self, int place) noexcept:
        if not self.slot_of[place]:
            self.slot_of[place] = lowest(~self.taken)
            self.too_wide |= self.slot_of[place] == 0
            self.taken |= self.slot_of[place]
        return self.slot_of[place]

    cdef uint64_t slots(self, const Few* few, int turn, uint64_t* leaving) noexcept:
        cdef int i
        cdef uint64_t bits = 0
        for i in range(few.count):
            bits |= self.slot(few.at[i])
            if self.last_turn[few.at[i]] == turn:
                leaving[0] |= self.slot_of[few.at[i]]
        return bits

    cdef void note_openings(self, uint64_t slot, uint64_t openings) noexcept:
        if slot and openings:
            self.openings_at[first_slot(slot)] = openings
            self.on_openings |= slot

    cdef uint64_t opening_slots(self, const Chord* chord, int turn, uint64_t* leaving) noexcept:
        cdef uint64_t openings = self.slots(&chord.openings, turn, leaving), rest = openings
        while rest:
            self.note_openings(lowest(rest), lowest(rest))
            rest &= rest - 1
        return openings

    cdef Turn lay_out(self, int turn) noexcept:
        cdef Chord* chord = self.board.chord_at[self.order[turn]]
        cdef Chord* link
        cdef Turn now
        cdef int i
        cdef uint64_t openings
        memset(&now, 0, sizeof(Turn))
        now.offers = self.opening_slots(chord, turn, &now.due)
        now.targets = now.offers | self.slots(&chord.lone, turn, &now.due)
        now.mines = self.slots(&chord.mines, turn, &now.leaving)
        now.own = self.slot_of[chord.place]
        now.joins = now.own | now.offers
        now.leaving |= now.due | (now.own if chord.openings.count else 0)
        for i in range(chord.links.count):
            link = self.board.chord_at[chord.links.at[i]]
            if self.turn_of[link.place] > turn:
                now.offers |= self.slot(link.place)
                openings = self.opening_slots(link, turn, &now.due)
                self.note_openings(self.slot(link.place), openings)
        return now

    cdef int branch(self, const Turn* now) except -1 nogil:
        """Each state without the chord, and with it. Returns how many that makes."""
        cdef State* kept = <State*>self.kept.data
        cdef State* made = <State*>reserve(&self.made, 2 * self.count * sizeof(State))
        cdef int i, count = 0
        for i in range(self.count):
            made[count] = kept[i]
            count += 1
            if take(&kept[i], &made[count], now):
                count += 1
            else:
                self.exact = False
        for i in range(count):
            pass_on(&made[i], now)
        return count

    cdef inline int starts_lacking(self, uint64_t wanted, uint64_t held) noexcept nogil:
        """At most so many clicks make up for a group's being only `held`."""
        cdef uint64_t openings, rest = wanted & ~held & self.on_openings
        cdef int starts = size_of(wanted & ~held & ~self.on_openings)
        while rest:
            openings = self.openings_at[first_slot(rest)]
            if not openings & held:
                held |= lowest(openings)
                starts += 1
            rest &= rest - 1
        return starts

    cdef inline bint beats(self, const State* one, const State* other) noexcept nogil:
        """Each of the other's groups is matched with one of its own. To use one twice costs 1."""
        cdef int i, j, least, starts, match, matched = 0
        cdef int spare = other.cost - one.cost - size_of(other.paid & ~one.paid & ~other.grouped)
        cdef uint64_t group
        for i in range(other.count):
            group, match = other.groups[i], 0
            least = self.starts_lacking(group, 0)
            for j in range(one.count):
                if one.groups[j] & (group | self.on_openings):
                    starts = self.starts_lacking(group, one.groups[j]) + (matched >> j & 1)
                    if starts < least:
                        least, match = starts, 1 << j
            matched |= match
            spare -= least
            if spare < 0:
                return False
        return spare >= 0

    cdef inline bint is_beaten(self, const State* state) noexcept nogil:
        cdef const State* kept = <State*>self.kept.data
        cdef const Outline* outlines = <Outline*>self.outlines.data
        cdef int i
        for i in range(self.count):
            if outlines[i].cost + size_of(state.paid & outlines[i].unpaid) <= state.cost:
                if self.beats(&kept[i], state):
                    self.work += i
                    return True
        self.work += self.count
        return False

    cdef int keep_the_unbeaten(self, int count, int most) except -1 nogil:
        cdef State* made = <State*>self.made.data
        cdef State* kept = <State*>reserve(&self.kept, count * sizeof(State))
        cdef Outline* outlines = <Outline*>reserve(&self.outlines, count * sizeof(Outline))
        cdef int* order = <int*>reserve(&self.sorting, 2 * count * sizeof(int))
        cdef Footprint* trail = <Footprint*>reserve(
            &self.trail, (self.footprints + count) * sizeof(Footprint)
        )
        cdef State* state
        cdef int i
        sort_by_promise(made, count, order, order + count)
        self.count = 0
        for i in range(count):
            state = &made[order[i]]
            if self.is_beaten(state):
                continue
            if self.count == most:
                self.exact = False
                break
            if state.last < 0:
                trail[self.footprints] = Footprint(self.order[self.turn], ~state.last)
                state.last = self.footprints
                self.footprints += 1
            kept[self.count], outlines[self.count] = state[0], Outline(~state.paid, state.cost)
            self.count += 1
        return 0
