"""Looking ahead from a guess: recount under each number that it could show, and score them."""

cimport cython
from libc.float cimport DBL_MIN
from libc.math cimport llround, log
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from .board cimport COUNTED, HIDDEN, IMPOSSIBLE, OVER_BUDGET, Board, Component, Square
from .components cimport Walk, component_of, frontier, next_cell
from .grid cimport hidden_cell
from .memory cimport Marks, clear_marks, create_marks, is_marked, mark
from .nearby cimport TOLERANCE, doubt_near, free_corner, interior_near, zero_chance
from .outlook cimport CHANCE, FEATURE_COUNT, MAX_FOLLOWED, NOTHING_NEW, Outlook, survey
from .safest cimport safest_cell
from .score cimport (
    BY_EDGE, COMPONENT_FIXED, COMPONENT_SIZE, CORNER, DENSITY, DOUBT_NEAR, EDGE, EXTRA_RISK,
    EXTRA_RISK_SQUARED, HIDDEN_NEAR, INPUTS, INTERIOR, INTERIOR_NEAR, LATENESS, LEAST_RISK,
    LOG_FRONTIER, LOG_KNOWN, MINES_NEAR, OPEN_NEAR, REGION, REGION_INTERIOR, RISK, TOSS_BLOCKER,
    TOSS_BYSTANDER, TOSS_MEMBER, TOSS_SQUARED, TRAIT_COUNT, ZERO_CHANCE, Forecast, Weights,
    WeightTable, onward_value, score_of, suit,
)
from .suppose cimport Probe, Showing, Supposer, recount_with, retract, suppose_open, weighing
from .tosses cimport BLOCKER, BYSTANDER, MEMBER, RELIEF_KINDS, Tosses
from .weigh cimport Weighing, risk_at, spread_of
from .wide cimport logarithm

cdef enum:
    LARGE_REGION = 40  # regions past this size are not told apart
    MOST_MOVES = 4

cdef struct Look:
    WeightTable weights
    Outlook root
    double least_risk
    double* relief
    int width  # how many guesses to follow from a stuck position
    double tail  # outcomes this unlikely in all are taken to be like the others
    Marks region


cdef void describe_region(Board* b, Marks* seen, int cell, double* traits) noexcept nogil:
    """The undecided ground that is joined to the cell."""
    cdef int region[8 * LARGE_REGION + 1]
    cdef int i, near, size = 1, done = 0, interior = 0
    clear_marks(seen)
    mark(seen, cell)
    region[0] = cell
    while done < min(size, LARGE_REGION):
        interior += b.at[region[done]].open_near == 0
        for i in range(8):
            near = region[done] + b.around[i]
            if b.at[near].state == HIDDEN and not is_marked(seen, near):
                mark(seen, near)
                region[size] = near
                size += 1
        done += 1
    traits[REGION], traits[REGION_INTERIOR] = log(done), log(1.0 + interior)


cdef void describe_cell(Probe* probe, Look* look, int cell, double* traits) noexcept nogil:
    cdef Board* b = probe.b
    cdef Weighing* now = weighing(probe)
    cdef int across = min(cell % b.stride, b.width + 1 - cell % b.stride)
    cdef int down = min(cell // b.stride, b.height + 1 - cell // b.stride)
    cdef Square square = b.at[cell]
    cdef Component* part = component_of(b, cell)
    cdef double* relief = look.relief + RELIEF_KINDS * cell
    memset(traits, 0, TRAIT_COUNT * sizeof(double))
    traits[TOSS_MEMBER], traits[TOSS_BLOCKER] = relief[MEMBER], relief[BLOCKER]
    traits[TOSS_BYSTANDER] = relief[BYSTANDER]
    traits[TOSS_SQUARED] = (traits[TOSS_MEMBER] + traits[TOSS_BLOCKER]) ** 2
    traits[RISK], traits[LEAST_RISK] = risk_at(b, now, cell), look.least_risk
    traits[EXTRA_RISK] = traits[RISK] - look.least_risk
    traits[EXTRA_RISK_SQUARED] = traits[EXTRA_RISK] * traits[EXTRA_RISK]
    traits[ZERO_CHANCE], traits[DOUBT_NEAR] = zero_chance(b, now, cell), doubt_near(b, now, cell)
    traits[HIDDEN_NEAR], traits[OPEN_NEAR] = square.hidden_near, square.open_near
    traits[MINES_NEAR], traits[INTERIOR_NEAR] = square.mines_near, interior_near(b, cell)
    traits[INTERIOR] = square.open_near == 0
    traits[EDGE], traits[CORNER] = (across == 1) != (down == 1), across == 1 and down == 1
    traits[BY_EDGE] = min(across, down) == 2
    if part != NULL:
        traits[COMPONENT_SIZE] = log(part.cell_count)
        traits[COMPONENT_FIXED] = spread_of(part) == 0
    describe_region(b, &look.region, cell, traits)
    traits[LATENESS] = 20.0 / (20.0 + logarithm(now.layouts))
    traits[LOG_FRONTIER] = log(1.0 + look.root.frontier)
    traits[LOG_KNOWN] = log(1.0 + b.width * b.height - b.undecided)
    traits[DENSITY] = <double>b.left / b.undecided if b.has_total else b.density


cdef void offer_guess(
    Probe* probe, int cell, int width, double* promise, int* moves, int* count
) noexcept nogil:
    """Keep the `width` most promising cells, in order. The arrays have room for one more."""
    cdef double risk = risk_at(probe.b, weighing(probe), cell)
    cdef double value = (1.0 - risk) * (1.0 + 0.1 * zero_chance(probe.b, weighing(probe), cell))
    cdef int j = count[0]
    if risk == 1.0:
        return
    while j and value > promise[j - 1] + TOLERANCE:
        promise[j], moves[j] = promise[j - 1], moves[j - 1]
        j -= 1
    promise[j], moves[j] = value, cell
    count[0] = min(count[0] + 1, width)


cdef void pick_next_moves(Probe* probe, Outlook* seen, int width) noexcept nogil:
    """A safe cell if there are few; if there is none, safe guesses that may open up."""
    cdef Board* b = probe.b
    cdef Walk walk = frontier(b)
    cdef double promise[MAX_FOLLOWED + 1]
    cdef int moves[MAX_FOLLOWED + 1]
    cdef int cell
    if seen.safe_count:
        # Safe interior cells are counted but not listed, and leave a 0 here.
        seen.next_count = seen.safe_count < 3 and seen.next_moves[0] != 0
        return
    while cell := next_cell(&walk):
        offer_guess(probe, cell, width, promise, moves, &seen.next_count)
    cell = free_corner(b, 0) or free_corner(b, 1) or free_corner(b, 2) or free_corner(b, 3)
    if cell:
        offer_guess(probe, cell, width, promise, moves, &seen.next_count)
    memcpy(seen.next_moves, moves, seen.next_count * sizeof(int))


cdef int follow(Probe* probe, Look* look, Outlook* seen, int moves, double* gain) except -1 nogil:
    cdef Forecast forecast
    cdef double value, best = 0.0
    cdef int i, v
    pick_next_moves(probe, seen, look.width)
    for i in range(seen.next_count):
        if foresee(probe, look, seen.next_moves[i], moves, &forecast) == COUNTED:
            value = 0.0
            for v in range(forecast.count):
                value += forecast.chances[v] * (
                    onward_value(&look.weights, &forecast.outcomes[v]) + forecast.gains[v]
                )
            best = max(best, value)
    gain[0] = best - onward_value(&look.weights, seen) if best > 0.0 else 0.0
    return 0


cdef int foresee(
    Probe* probe, Look* look, int cell, int moves, Forecast* forecast
) except -1 nogil:
    """Survey the position after each number that the cell could show. Returns the status.

    With `moves` above 1, the likelier outcomes are also followed on.
    """
    cdef Board* b = probe.b
    cdef Weighing* now = weighing(probe)
    cdef double chance, safety = 1.0 - risk_at(b, now, cell), covered = 0.0
    cdef int v, number, status = IMPOSSIBLE, fewest = b.at[cell].mines_near
    cdef Outlook* seen
    cdef Showing showing
    forecast.count = 0
    suppose_open(probe, cell, &showing)
    for number in range(showing.fewest, showing.most + 1):
        status = recount_with(probe, &showing, number, True, &chance)
        if status == COUNTED:
            v, seen = forecast.count, &forecast.outcomes[forecast.count]
            survey(probe, &look.root, seen, b.frames[1].trail_start)
            seen.features[CHANCE], seen.features[NOTHING_NEW] = chance / safety, number == fewest
            forecast.chances[v], forecast.gains[v] = chance, 0.0
            forecast.count += 1
            covered += chance
            if moves > 1 and chance > 0.02 + TOLERANCE:
                follow(probe, look, seen, moves - 1, &forecast.gains[v])
        if status == OVER_BUDGET:
            break
        if safety - covered < (look.tail if forecast.count > 1 else TOLERANCE) * safety:
            break
    retract(probe)
    if status == OVER_BUDGET:
        return OVER_BUDGET
    for v in range(forecast.count):
        forecast.chances[v] *= safety / max(covered, DBL_MIN)
    return COUNTED if forecast.count else IMPOSSIBLE


@cython.dataclasses.dataclass
cdef class Prospects:
    """What the look-ahead makes of opening a cell."""

    place: cython.int
    score: cython.double
    progress: cython.double  # the chance of surviving and then having a useful safe cell
    stuck: cython.double  # the chance of having none, given that it survives
    live: cython.bint  # it can show more than one number
    gain_when_stuck: cython.double  # what the next move adds, over the outcomes with no such cell
    gain_when_free: cython.double  # and over the others

    @property
    def order(self):
        """The best first. Of scores that only rounding parts, the first cell."""
        return -llround(self.score / TOLERANCE), self.place


cdef class Lookahead:
    """Scores guesses in the position whose tosses were priced.

    From an outcome that is stuck it follows `width` guesses. The last numbers that a cell could
    show are skipped while they are less likely than `tail` in all.
    """

    cdef Supposer supposer
    cdef readonly Tosses tosses  # these two are kept for the memory that `look` points into
    cdef Weights weights
    cdef Look look

    def __cinit__(self, Tosses tosses not None, Weights weights not None, int width, double tail):
        cdef Probe* probe
        if not 1 <= width <= MAX_FOLLOWED:
            raise ValueError(f"the width must be from 1 to {<int>MAX_FOLLOWED}")
        self.supposer, self.tosses, self.look.relief = Supposer(tosses.count), tosses, tosses.relief
        self.weights = weights
        suit(weights, logarithm(tosses.count.weighed.layouts), &self.look.weights)
        self.look.width, self.look.tail = width, tail
        probe = self.supposer.enter()
        try:
            create_marks(&self.look.region, probe.b.size)
            self.look.least_risk = risk_at(
                probe.b, weighing(probe), safest_cell(probe.b, weighing(probe))
            )
            survey(probe, &self.look.root, &self.look.root, probe.b.trail.count)
        finally:
            self.supposer.leave()
        self.supposer.work = 0

    def __dealloc__(self):
        free(self.look.region.at)

    @property
    def work(self):
        """What the cells judged so far have cost."""
        return self.supposer.work

    cdef int examine(self, int index, int moves, Forecast* forecast, double* traits) except -1:
        cdef Probe* probe = self.supposer.enter()
        cdef int cell
        try:
            cell = hidden_cell(probe.b, index)
            with nogil:
                describe_cell(probe, &self.look, cell, traits)
                return foresee(probe, &self.look, cell, moves, forecast)
        finally:
            self.supposer.leave()

    def judge(self, int index, int moves=1):
        """The cell's prospects, looking `moves` ahead; None if a recount is over budget."""
        cdef Forecast forecast
        cdef double traits[TRAIT_COUNT]
        cdef Prospects seen = Prospects.__new__(Prospects)
        cdef int v
        if not 1 <= moves <= MOST_MOVES:
            raise ValueError(f"it looks from 1 to {<int>MOST_MOVES} moves ahead")
        if self.examine(index, moves, &forecast, traits) != COUNTED:
            return None
        for v in range(forecast.count):
            if forecast.outcomes[v].safe_count:
                seen.progress += forecast.chances[v]
                seen.gain_when_free += forecast.chances[v] * forecast.gains[v]
            else:
                seen.stuck += forecast.chances[v] / (1.0 - traits[RISK])
                seen.gain_when_stuck += forecast.chances[v] * forecast.gains[v]
        seen.place, seen.live = index, forecast.count > 1
        seen.score = score_of(&self.look.weights, &forecast, traits)
        return seen

    def inputs(self, int index):
        """For fitting the weights: each outcome's chance, FEATURES and TRAITS, as doubles."""
        cdef Forecast forecast
        cdef double row[1 + INPUTS]
        cdef int v
        rows = b""
        if self.examine(index, 1, &forecast, row + 1 + FEATURE_COUNT) == COUNTED:
            for v in range(forecast.count):
                row[0] = forecast.chances[v]
                memcpy(row + 1, forecast.outcomes[v].features, FEATURE_COUNT * sizeof(double))
                rows += (<char*>row)[:sizeof(row)]
        return rows
