"""Which numbers a shortest play may need to chord. _chords.pxd explains the terms."""

cimport cython
from libc.stdlib cimport abs, free

from minesat.solver._kernel.memory cimport allocate

cdef enum:
    RIM, MINE, FLAGGED, ZERO, LONE, BORDER, OPEN


@cython.final
cdef class Chords:
    """Each argument after the size has a byte for each cell, row by row.

    `numbers` has a digit or a `*`. A cell is `done` if it is open or flagged already, and only
    those that are `allowed` may be chorded.
    """

    def __cinit__(
        self, int width, int height, bytes numbers not None, bytes done not None,
        bytes allowed not None,
    ):
        if not (0 < width <= 255 and 0 < height <= 255):
            raise ValueError("the board's size is out of range")
        if not len(numbers) == len(done) == len(allowed) == width * height:
            raise ValueError("the layout does not match its size")
        cdef int stride = width + 2
        self.width, self.height, self.stride = width, height, stride
        self.places = stride * (height + 2)
        self.around = [-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1]
        self.kind = <unsigned char*>allocate(self.places, 1)
        self.opening = <int*>allocate(self.places, sizeof(int))
        self.users = <int*>allocate(self.places, sizeof(int))
        self.chord_at = <Chord**>allocate(self.places, sizeof(Chord*))
        self.chords = <Chord*>allocate(width * height - allowed.count(0), sizeof(Chord))
        sort_cells(self, numbers, done)
        name_openings(self)
        list_chords(self, allowed)
        drop_the_beaten(self)

    def __dealloc__(self):
        free(self.kind)
        free(self.opening)
        free(self.users)
        free(self.chord_at)
        free(self.chords)

    def __len__(self):
        return self.count

    cdef int index_of(self, int place) noexcept nogil:
        return (place // self.stride - 1) * self.width + place % self.stride - 1


cdef inline int place_of(Chords board, int index) noexcept:
    return (index // board.width + 1) * board.stride + index % board.width + 1


cdef void sort_cells(Chords board, const char* numbers, const char* done) noexcept:
    cdef int index, place
    for index in range(board.width * board.height):
        place = place_of(board, index)
        if numbers[index] == b"*":
            board.kind[place] = FLAGGED if done[index] else MINE
        elif done[index]:
            board.kind[place] = OPEN
        else:
            board.kind[place] = ZERO if numbers[index] == b"0" else LONE


cdef int name_openings(Chords board) except -1:
    """The numbers round an opening are found not to be lone on the way."""
    cdef int* waiting = <int*>allocate(board.places, sizeof(int))
    cdef int first, place, near, i, count
    for first in range(board.places):
        if board.kind[first] != ZERO or board.opening[first]:
            continue
        board.opening[first], waiting[0], count = first, first, 1
        while count:
            count -= 1
            place = waiting[count]
            for i in range(8):
                near = place + board.around[i]
                if board.kind[near] == LONE:
                    board.kind[near] = BORDER
                elif board.kind[near] == ZERO and not board.opening[near]:
                    board.opening[near], waiting[count] = first, near
                    count += 1
    free(waiting)
    return 0


cdef void list_chords(Chords board, const char* allowed) noexcept:
    cdef int index, place, near, i
    cdef Chord* chord
    for index in range(board.width * board.height):
        place = place_of(board, index)
        if not allowed[index] or board.kind[place] < LONE:
            continue
        chord = board.chord_at[place] = &board.chords[board.count]
        board.count += 1
        chord.place = place
        if board.kind[place] == LONE:
            add(&chord.lone, place)
        elif board.kind[place] == OPEN:
            add(&chord.openings, ALREADY_OPEN)
        for i in range(8):
            near = place + board.around[i]
            if board.kind[near] == MINE:
                add(&chord.mines, near)
                board.users[near] += 1
            elif board.kind[near] == LONE:
                add(&chord.lone, near)
            elif board.kind[near] == ZERO:
                add(&chord.openings, board.opening[near])


cdef inline bint share_an_opening(const Chord* one, const Chord* other) noexcept:
    cdef int i
    for i in range(one.openings.count):
        if holds(&other.openings, one.openings.at[i]):
            return True
    return False


cdef void find_links(Chords board, Chord* chord) noexcept:
    cdef int i
    cdef Chord* near
    chord.links.count = 0
    for i in range(8):
        near = board.chord_at[chord.place + board.around[i]]
        if near != NULL and not share_an_opening(chord, near):
            add(&chord.links, near.place)


cdef inline bint touch(Chords board, int place, int other) noexcept:
    cdef int apart = abs(place - other)
    return apart <= 1 or abs(apart - board.stride) <= 1


cdef int lost_without(Chords board, const Chord* chord, const Chord* stand_in) noexcept:
    """At most so many clicks, on what the chord opens or joins, and its stand-in does not."""
    cdef int i, lost = 0
    cdef Few openings
    cdef Chord* link
    openings.count = 0
    for i in range(chord.lone.count):
        lost += stand_in == NULL or not touch(board, chord.lone.at[i], stand_in.place)
    for i in range(chord.openings.count):
        lost += stand_in == NULL or not holds(&stand_in.openings, chord.openings.at[i])
    for i in range(chord.links.count):
        link = board.chord_at[chord.links.at[i]]
        if link.openings.count == 0:  # it is lone, and has been counted
            continue
        if stand_in == NULL or not (
            touch(board, link.place, stand_in.place) or share_an_opening(link, stand_in)
        ):
            add(&openings, link.openings.at[0])  # chords on one opening need one start
    return lost + openings.count


cdef int flags_saved(Chords board, const Chord* chord, const Chord* stand_in) noexcept:
    """At least so many, if the stand-in is chorded in its place. It can be less than none."""
    cdef int i, saved = 0
    for i in range(chord.mines.count):
        saved += board.users[chord.mines.at[i]] == 1
    for i in range(0 if stand_in == NULL else stand_in.mines.count):
        saved -= not holds(&chord.mines, stand_in.mines.at[i])
    return saved


cdef bint is_beaten(Chords board, Chord* chord) noexcept:
    """Whether any play that has this chord is as short with plain clicks, or with a neighbour."""
    cdef int down, right, place
    cdef Chord* other
    find_links(board, chord)
    # Leaving it out saves its own click, and the one that starts its group can go elsewhere.
    if lost_without(board, chord, NULL) <= flags_saved(board, chord, NULL) + 2:
        return True
    for down in range(-2, 3):
        for right in range(-2, 3):
            place = chord.place + down * board.stride + right
            other = board.chord_at[place] if 0 <= place < board.places else NULL
            if other != NULL and other != chord:
                if lost_without(board, chord, other) <= flags_saved(board, chord, other):
                    return True
    return False


cdef void drop_the_beaten(Chords board) noexcept:
    """One at a time, since of two that beat each other one must stay."""
    cdef int i, j, kept = 0
    cdef bint dropped = True
    cdef Chord* chord
    while dropped:
        dropped = False
        for i in range(board.count):
            chord = &board.chords[i]
            if board.chord_at[chord.place] != NULL and is_beaten(board, chord):
                board.chord_at[chord.place], dropped = NULL, True
                for j in range(chord.mines.count):
                    board.users[chord.mines.at[j]] -= 1
    for i in range(board.count):
        if board.chord_at[board.chords[i].place] != NULL:
            board.chords[kept] = board.chords[i]
            board.chord_at[board.chords[kept].place] = &board.chords[kept]
            kept += 1
    board.count = kept
    for i in range(kept):
        find_links(board, &board.chords[i])
