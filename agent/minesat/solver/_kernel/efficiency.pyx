"""The ways to open proved cells, each measured for how many clicks it is likely to save.

A way is to open one safe cell, or to flag round a number and chord it. What it is worth turns on
its targets: the openings, and the lone numbers that no opening shows. Each target would otherwise
take a click. A cell's premium is the targets that a chord on it would open, less the clicks for
that chord and its flags. All of these are expected values, from the risks.
"""

cimport cython
from libc.stdlib cimport abs, free
from libc.string cimport memset

from .memory cimport Buffer, allocate, reserve

FEATURES = (
    "chord", "flags", "cells", "lone", "opening", "borders", "sure opening", "worth",
    "unknowns touched", "cells that tell", "cells that settle", "unknowns near",
    "lone for ready", "lone for waiting", "lone for safe", "lone for unknown",
    "best ready", "best waiting", "best safe", "best unknown",
    "ready after", "others after", "ready changed", "others changed",
    "flags' best use", "flags' uses", "flags' ready use",
    "next ready", "next waiting", "next all", "next chain", "openings near",
    "safe cells", "unknown share",
    "chords freed", "best chord freed", "other tellers",
    "rest", "rest safe", "rest safe premium", "rest mined", "clues covered",
    "edge", "flags beside", "mines beside",
)

cdef enum:
    COUNT = 45  # of the features
    REACH = 20  # on a large board, only the cells so near to one are weighed
    RIM = 4
    MOST_UNITS = 64

cdef enum:  # what a cell is, as one to chord
    READY  # it is open, and all round it is decided
    WAITING  # it is open
    SAFE
    UNKNOWN
    MINE
    FLAGGED
    NOTHING

cdef struct Spot:
    int kind
    int need  # of a number, beyond the known mines
    int unknowns  # beside it
    int covered  # safe cells beside it
    double risk
    double zero  # the chance that it is safe, and a zero
    double lone  # the chance that it is safe, and a lone number
    double no_opening  # the chance that no covered cell beside it is a zero
    double premium
    # Of a safe cell, its unknown neighbours but for those of any number that has no others:
    int rest, clues_covered
    double rest_safe, rest_mined  # the chance that they all are
    # Set while one way is measured:
    double premium_after, no_opening_after
    int seen, opened, touched

cdef struct Way:
    int count, flag_count
    int cells[8]
    int flags[8]
    int clue  # or 0, for a plain click

cdef double NO_PREMIUM = -3


cdef inline double ramp(double premium) noexcept nogil:
    """Roughly, the chance that a chord with that premium comes to be made."""
    return min(max((premium + 1.5) / 3, 0.0), 1.0)


@cython.final
cdef class Ways:
    """For a position, with a risk for each cell and a byte that is 1 where it has a flag.

    `cells` has the cell to click for each way. `features` has a row of doubles for each.
    """

    cdef Spot* at
    cdef int stride, places, stamp, safe_count, unknown_count
    cdef int around[8]
    cdef Buffer rows
    cdef readonly list cells

    def __cinit__(
        self, int width, str symbols not None, const double[::1] risks not None,
        const unsigned char[::1] flags not None, int centre,
    ):
        cdef bytes text = symbols.encode()
        cdef int size = len(text)
        if width < 1 or size % width or not 0 <= centre < size == risks.shape[0] == flags.shape[0]:
            raise ValueError("the position does not match its size")
        cdef int top = max(min(centre // width - REACH, size // width - 2 * REACH), 0)
        cdef int left = max(min(centre % width - REACH, width - 2 * REACH), 0)
        cdef int rows = min(size // width, 2 * REACH), columns = min(width, 2 * REACH)
        cdef int row, column, index, place, stride = columns + 2 * RIM
        self.stride, self.places = stride, stride * (rows + 2 * RIM)
        self.around = [-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1]
        self.at = <Spot*>allocate(self.places, sizeof(Spot))
        for place in range(self.places):
            row, column = place // stride - RIM + top, place % stride - RIM + left
            index = row * width + column
            self.at[place].kind = NOTHING
            if 0 <= row < size // width and 0 <= column < width:
                self.sort(&self.at[place], (<char*>text)[index], risks[index], flags[index])
        self.survey()
        self.cells = []
        for row in range(rows):
            for column in range(columns):
                if self.measure((row + RIM) * stride + column + RIM, len(self.cells)):
                    self.cells.append((row + top) * width + column + left)

    def __dealloc__(self):
        free(self.at)
        free(self.rows.data)

    @property
    def features(self):
        return (<char*>self.rows.data)[:len(self.cells) * COUNT * sizeof(double)]

    def feature(self, int way, str name not None):
        if not 0 <= way < len(self.cells):
            raise IndexError("there is no such way")
        return (<double*>self.rows.data)[way * COUNT + <int>FEATURES.index(name)]

    def best(self, const double[::1] weights not None):
        """By a network with one hidden layer. Each feature has a row of weights, one for each unit;
        then come the units' biases and their output weights, and each feature's direct weight."""
        cdef int units = (weights.shape[0] - COUNT) // (COUNT + 2), way, i, unit, best = 0
        if not 0 < units <= MOST_UNITS or weights.shape[0] != units * (COUNT + 2) + COUNT:
            raise ValueError("the weights do not match the features")
        cdef const double* inner = &weights[0]
        cdef const double* biases = inner + COUNT * units
        cdef const double* row
        cdef double hidden[MOST_UNITS]
        cdef double score, most = -1e300
        for way in range(len(self.cells)):
            row, score = <double*>self.rows.data + way * COUNT, 0
            for unit in range(units):
                hidden[unit] = biases[unit]
            for i in range(COUNT):
                if row[i]:
                    score += row[i] * biases[2 * units + i]
                    for unit in range(units):
                        hidden[unit] += row[i] * inner[i * units + unit]
            for unit in range(units):
                score += max(hidden[unit], 0.0) * biases[units + unit]
            if score > most + 1e-6:  # so that a risk's last digit cannot break a tie
                best, most = way, score
        return best

    cdef inline void sort(self, Spot* spot, char symbol, double risk, bint flagged) noexcept:
        if symbol == b"*":
            spot.kind = FLAGGED if flagged else MINE
            spot.risk = not flagged  # as a share of a flag to be placed
        elif symbol == b"?":
            spot.kind, spot.risk = UNKNOWN, risk
            self.unknown_count += 1
        elif symbol == b"s":
            spot.kind = SAFE
            self.safe_count += 1
        elif b"0" <= symbol <= b"8":
            spot.kind, spot.need = READY, symbol - <char>b"0"

    cdef void survey(self) noexcept:
        """Each pass needs the one before it done for the cell's neighbours."""
        cdef int place, first = self.stride + 1, end = self.places - self.stride - 1
        for place in range(first, end):
            if self.at[place].kind <= UNKNOWN:
                self.count_round(place)
        for place in range(first, end):
            if SAFE <= self.at[place].kind <= UNKNOWN:
                self.at[place].zero = self.zero_chance(place)
        for place in range(first, end):
            if SAFE <= self.at[place].kind <= UNKNOWN:
                self.at[place].lone = self.lone_chance(place)
        for place in range(first, end):
            if self.at[place].kind <= UNKNOWN:
                self.price(place)
            if self.at[place].kind == SAFE and self.at[place].unknowns:
                self.look_past_clues(place)

    cdef inline void count_round(self, int place) noexcept:
        cdef Spot* spot = &self.at[place]
        cdef int i, kind
        for i in range(8):
            kind = spot[self.around[i]].kind
            spot.unknowns += kind == UNKNOWN
            spot.covered += kind == SAFE
            spot.need -= kind == MINE or kind == FLAGGED
        if spot.kind == READY and spot.unknowns:
            spot.kind = WAITING

    cdef inline double zero_chance(self, int place) noexcept:
        cdef Spot* spot = &self.at[place]
        cdef int i, j, clue, outside
        cdef double chance = 1 - spot.risk
        if spot.need < 0:
            return 0
        for i in range(8):
            chance *= 1 - spot[self.around[i]].risk
        for i in range(8):  # a number beside it may have too little room elsewhere
            clue, outside = self.around[i], 0
            if spot[clue].kind == WAITING:
                for j in range(8):
                    if not self.beside(clue + self.around[j]):
                        outside += spot[clue + self.around[j]].kind == UNKNOWN
                if outside < spot[clue].need:
                    return 0
        return chance

    cdef inline double lone_chance(self, int place) noexcept:
        """Neighbours are zeros together more often than not, so the likeliest counts for most."""
        cdef Spot* spot = &self.at[place]
        cdef int i
        cdef double likeliest = spot.zero, none = 1 - spot.zero
        for i in range(8):
            likeliest = max(likeliest, spot[self.around[i]].zero)
            none *= 1 - spot[self.around[i]].zero
        return max(1 - spot.risk - (likeliest + 1 - none) / 2, 0.0)

    cdef inline void price(self, int place) noexcept:
        cdef Spot* spot = &self.at[place]
        cdef int i
        spot.premium, spot.no_opening = -1, 1
        for i in range(8):
            spot.premium += spot[self.around[i]].lone - spot[self.around[i]].risk
            spot.no_opening *= 1 - spot[self.around[i]].zero
        spot.premium += 1 - spot.no_opening

    cdef void look_past_clues(self, int place) noexcept:
        """What a number beside it already counts is known to be in its number too."""
        cdef Spot* spot = &self.at[place]
        cdef int i, j, clue, inside, known = 0, shared
        for i in range(8):
            clue, inside, shared = self.around[i], 0, 0
            if spot[clue].kind == WAITING:
                for j in range(8):
                    if spot[self.around[j]].kind == UNKNOWN and self.beside(self.around[j] - clue):
                        inside += 1
                        shared |= 1 << j
                if inside == spot[clue].unknowns:
                    known |= shared
                    spot.clues_covered += 1
        spot.rest_safe = spot.rest_mined = 1
        for j in range(8):
            if spot[self.around[j]].kind == UNKNOWN and not known >> j & 1:
                spot.rest += 1
                spot.rest_safe *= 1 - spot[self.around[j]].risk
                spot.rest_mined *= spot[self.around[j]].risk

    cdef inline bint beside(self, int apart) noexcept:
        return abs(apart) <= 1 or abs(abs(apart) - self.stride) <= 1

    cdef int measure(self, int place, int number) except -1:
        """Whether a click there is a way. If so, its row is filled."""
        cdef Way way
        cdef int i, near
        way.count = way.flag_count = way.clue = 0
        if self.at[place].kind == SAFE:
            way.cells[0], way.count = place, 1
        elif self.at[place].kind == READY and self.at[place].covered > 1:
            way.clue = place
            for i in range(8):
                near = place + self.around[i]
                if self.at[near].kind == SAFE:
                    way.cells[way.count] = near
                    way.count += 1
                elif self.at[near].kind == MINE:
                    way.flags[way.flag_count] = near
                    way.flag_count += 1
        else:
            return False
        cdef double* row = <double*>reserve(&self.rows, (number + 1) * COUNT * sizeof(double))
        row += number * COUNT
        memset(row, 0, COUNT * sizeof(double))
        self.stamp += 1
        self.what_it_opens(&way, row)
        self.what_it_tells(&way, row + 8)
        self.who_else_opens(&way, row + 12)
        self.what_it_leaves(&way, row + 20)
        self.what_its_flags_serve(&way, row + 24)
        self.what_comes_next(&way, row + 27)
        row[32] = min(self.safe_count, 40) / 20.0
        row[33] = self.unknown_count / <double>self.places
        self.what_it_frees(&way, row + 34)
        self.what_it_may_settle(&way, row + 37)
        return True

    cdef void what_it_opens(self, const Way* way, double* row) noexcept:
        cdef int i
        cdef double none = 1
        cdef Spot* spot
        row[0], row[1], row[2] = way.clue != 0, way.flag_count, way.count / 2.0
        for i in range(way.count):
            spot = &self.at[way.cells[i]]
            spot.opened = self.stamp
            row[3] += spot.lone
            none *= 1 - spot.zero
            row[5] += spot.no_opening == 0 and spot.zero == 0
        row[4], row[6], row[7] = 1 - none, none == 0, row[3] + 1 - none

    cdef void what_it_tells(self, const Way* way, double* row) noexcept:
        cdef int i, j
        cdef double all_safe, all_mines
        cdef Spot* near
        for i in range(way.count):
            all_safe = all_mines = 1
            for j in range(8):
                near = &self.at[way.cells[i] + self.around[j]]
                if near.kind == UNKNOWN:
                    row[0] += (near.touched != self.stamp) / 4.0
                    near.touched = self.stamp
                    all_safe *= 1 - near.risk
                    all_mines *= near.risk
                if near.kind <= SAFE:
                    row[3] += near.unknowns / (16.0 * way.count)
            if self.at[way.cells[i]].unknowns:
                row[1] += 0.5
                row[2] += all_safe + all_mines

    cdef void who_else_opens(self, const Way* way, double* row) noexcept:
        """For each kind of cell: how much of this it is likely to open, and its best premium."""
        cdef int i, j, kind, place
        cdef double target
        cdef double best[4]
        cdef Spot* near
        for kind in range(4):
            row[4 + kind] = NO_PREMIUM
        for i in range(way.count):
            target = self.at[way.cells[i]].lone + self.at[way.cells[i]].zero
            for kind in range(4):
                best[kind] = NO_PREMIUM
            for j in range(8):
                place = way.cells[i] + self.around[j]
                near = &self.at[place]
                if near.kind <= UNKNOWN and place != way.clue and near.opened != self.stamp:
                    best[near.kind] = max(best[near.kind], near.premium - 2 * near.risk)
            for kind in range(4):
                row[kind] += ramp(best[kind]) * target
                row[4 + kind] = max(row[4 + kind], best[kind])
        for kind in range(4):
            row[4 + kind] = (row[4 + kind] - NO_PREMIUM) / 3

    cdef void what_it_leaves(self, const Way* way, double* row) noexcept:
        """Every premium near it changes. This also notes them, for the measures that follow."""
        cdef int i, j, place, count = 0, other
        cdef int changed[25]
        cdef Spot* spot
        cdef Spot* near
        for i in range(way.count + way.flag_count):
            place = way.cells[i] if i < way.count else way.flags[i - way.count]
            spot = &self.at[place]
            for j in range(9):
                near = spot + (self.around[j] if j < 8 else 0)
                if near.kind > UNKNOWN:
                    continue
                if near.seen != self.stamp:
                    near.seen, near.premium_after = self.stamp, near.premium
                    near.no_opening_after = near.no_opening
                    changed[count] = near - self.at
                    count += 1
                if j < 8:
                    near.premium_after += spot.risk - spot.lone
                    near.no_opening_after = (
                        near.no_opening_after / (1 - spot.zero) if spot.zero < 0.99 else 1
                    )
        for i in range(count):
            near = &self.at[changed[i]]
            near.premium_after -= min(near.no_opening_after, 1.0) - near.no_opening
            if changed[i] != way.clue and near.opened != self.stamp:
                other = near.kind != READY
                row[other] = max(row[other], (near.premium_after - 2 * near.risk - NO_PREMIUM) / 3)
                row[2 + other] += (1 - near.risk) * (ramp(near.premium_after) - ramp(near.premium))

    cdef void what_its_flags_serve(self, const Way* way, double* row) noexcept:
        cdef int i, j, place
        cdef double use, best, best_ready
        cdef Spot* near
        for i in range(way.flag_count):
            best = best_ready = 0
            for j in range(8):
                place = way.flags[i] + self.around[j]
                near = &self.at[place]
                if near.kind <= UNKNOWN and place != way.clue:
                    use = (1 - near.risk) * ramp(near.premium_after)
                    best = max(best, use)
                    best_ready = max(best_ready, 0.0 if near.unknowns else use)
                    row[1] += use / 2
            row[0] += best
            row[2] += best_ready

    cdef void what_comes_next(self, const Way* way, double* row) noexcept:
        """The cells that it opens can then be chorded, and so can those that they open."""
        cdef int i, j
        cdef double then
        cdef Spot* spot
        cdef Spot* near
        for i in range(way.count):
            spot = &self.at[way.cells[i]]
            j = spot.unknowns > 0
            row[j] = max(row[j], (spot.premium_after - NO_PREMIUM) / 3)
            row[2] += ramp(spot.premium_after)
            for j in range(8):
                near = spot + self.around[j]
                if SAFE <= near.kind <= UNKNOWN and near.opened != self.stamp:
                    then = (1 - near.risk) * ramp(near.premium_after)
                    row[3] = max(row[3], ramp(spot.premium_after) * then)
                    row[4] = max(row[4], near.zero)

    cdef void what_it_frees(self, const Way* way, double* row) noexcept:
        """A chord that waits on unknown cells may be ready once these have told of them."""
        cdef int down, right, j, touched, reach = 3 if way.clue else 2
        cdef double premium, share
        cdef Spot* centre = &self.at[way.clue or way.cells[0]]
        cdef Spot* near
        for down in range(-reach, reach + 1):
            for right in range(-reach, reach + 1):
                near, touched = centre + down * self.stride + right, 0
                if not (near.kind <= SAFE and near.unknowns) or near.opened == self.stamp:
                    continue
                for j in range(8):
                    touched += near[self.around[j]].touched == self.stamp
                premium = near.premium_after if near.seen == self.stamp else near.premium
                share = touched / <double>near.unknowns
                row[0] += share * ramp(premium)
                row[1] = max(row[1], share * (premium - NO_PREMIUM) / 3)
                row[2] += share / 2 if near.kind == SAFE else 0

    cdef void what_it_may_settle(self, const Way* way, double* row) noexcept:
        cdef int i, j, kind
        cdef Spot* spot
        for i in range(way.count):
            spot = &self.at[way.cells[i]]
            if spot.rest:
                row[0] += spot.rest / 4.0
                row[1] += spot.rest_safe
                row[2] = max(row[2], spot.rest_safe * (spot.premium_after - NO_PREMIUM) / 2)
                row[3] += spot.rest_mined
            row[4] += min(spot.clues_covered, 2) / 2.0
            for j in range(8):
                kind = spot[self.around[j]].kind
                if kind >= MINE:
                    row[5 + NOTHING - kind] += 0.5 / way.count
