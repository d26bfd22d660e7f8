# The numbers that are worth chording, and what each needs and brings.
#
# A play is fixed by the numbers that it chords. It pays a click for each of them, for each mine
# beside them, for each group of them that has to be started, and for each target that none of
# them opens. A target is an opening, or a lone number, which is one that touches no zero.
#
# Cells here are places on a board with a rim. An opening is named by one of its places.

cdef enum:
    ALREADY_OPEN = 0  # a place on the rim, which names all that is open as if it were one opening

cdef struct Few:
    int count
    int at[9]

cdef struct Chord:
    int place
    Few mines  # that have yet to be flagged
    Few lone  # the lone numbers that it opens, and itself if it is one
    Few openings  # that it borders
    Few links  # the chords beside it, by their places, but for those that share an opening


cdef class Chords:
    cdef int width, height, stride, places
    cdef int around[8]
    cdef unsigned char* kind
    cdef int* opening  # of each zero
    cdef int* users  # for each mine, the chords that need it
    cdef Chord** chord_at
    cdef Chord* chords
    cdef int count

    cdef int index_of(self, int place) noexcept nogil


cdef inline bint holds(const Few* few, int place) noexcept nogil:
    cdef int i
    for i in range(few.count):
        if few.at[i] == place:
            return True
    return False


cdef inline void add(Few* few, int place) noexcept nogil:
    if not holds(few, place):
        few.at[few.count] = place
        few.count += 1
