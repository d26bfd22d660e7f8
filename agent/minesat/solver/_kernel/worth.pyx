"""The estimated chance of winning from a position: logistic in its features and its size."""

from libc.math cimport log1p, sqrt, tanh
from libc.string cimport memset

from .board cimport COUNTED, HIDDEN, OPEN, OVER_BUDGET, SAFE, Board, padded
from .count cimport Count
from .grid cimport hidden_cell
from .nearby cimport interior_near, zero_chance
from .outlook cimport (
    CHANCE, FREE_CORNERS, INFORMATION, NEARLY_MINES, OPENING, SAFE_DOUBT, Outlook, survey,
)
from .suppose cimport Probe, Showing, Supposer, recount_with, suppose_open, weighing
from .weigh cimport Weighing, risk_at
from .wide cimport logarithm

from .outlook import FEATURES

cdef enum:
    OF_POSITION = CHANCE  # the features before this one
    MEASURES = 16
    POWERS = 4
    TERM_COUNT = POWERS * MEASURES + 3 * OF_POSITION

# Each measure of what is left is taken with each power of the density, since the trouble to come
# grows steeply with that. Edges count apart, because most coin tosses arise along them.
_MEASURES = (
    "one", "size", "root_size", "log_undecided", "undecided", "edge_cells", "root_edge_cells",
    "log_frontier", "edge_share", "log_known", "log_known^2", "log_known*root_size", "share_left",
    "share_left^2", "log_frontier^2", "log_frontier*root_size",
)
TERMS = (
    *(f"{name}*density^{power}" for name in _MEASURES for power in range(POWERS)),
    *(f"{by}{name}" for name in FEATURES[:OF_POSITION] for by in ("", "late*", "density*")),
)


cdef int undecided_on_edges(Board* b) noexcept nogil:
    cdef int i, count = 0
    for i in range(1, b.width + 1):
        count += b.at[b.stride + i].state == HIDDEN
        count += b.at[b.height * b.stride + i].state == HIDDEN
    for i in range(2, b.height):
        count += b.at[i * b.stride + 1].state == HIDDEN
        count += b.at[i * b.stride + b.width].state == HIDDEN
    return count


cdef int measure(Probe* probe, double* terms) except -1 nogil:
    cdef Board* b = probe.b
    cdef Outlook nothing, seen
    cdef double size = max(logarithm(weighing(probe).layouts), 0.0) / 100.0
    cdef double late = 1.0 / (1.0 + 10.0 * size), edges = undecided_on_edges(b) / 50.0
    cdef double density = min(b.left / <double>max(b.undecided, 1), 0.5) / 0.2 - 1.0  # 0 on Expert
    cdef double measures[MEASURES]
    cdef int i, power
    memset(&nothing, 0, sizeof(Outlook))
    survey(probe, &nothing, &seen, 0)  # cells that were proved safe before count too
    seen.features[INFORMATION] = 0.0  # it is of the move, and not of the position after it
    cdef double frontier = log1p(seen.frontier), known = log1p(b.width * b.height - b.undecided)
    cdef double share = b.undecided / <double>(b.width * b.height)
    measures = [
        1.0, size, sqrt(size), log1p(b.undecided), b.undecided / 400.0, edges, sqrt(edges),
        frontier, 50.0 * edges / (b.undecided + 1), known, known * known, known * sqrt(size), share,
        share * share, frontier * frontier, frontier * sqrt(size),
    ]
    for i in range(MEASURES):
        terms[POWERS * i] = measures[i]
        for power in range(1, POWERS):
            terms[POWERS * i + power] = terms[POWERS * i + power - 1] * density
    terms += POWERS * MEASURES
    for i in range(OF_POSITION):
        terms[3 * i] = seen.features[i]
        terms[3 * i + 1], terms[3 * i + 2] = late * seen.features[i], density * seen.features[i]
    return 0


cdef int unopened_cell(Board* b, int index) except -1:
    if 0 <= index < b.width * b.height and b.at[padded(b, index)].state == SAFE:
        return padded(b, index)
    return hidden_cell(b, index)


cdef class Worth:
    """From a weight for each of TERMS."""

    cdef double weights[TERM_COUNT]

    def __cinit__(self, weights):
        for i, name in enumerate(TERMS):
            self.weights[i] = weights[name]

    def outcomes(self, Count count not None, int index):
        """By the number that the cell could show: its chance, and that of winning after it.

        Empty if a recount is over budget.
        """
        cdef Supposer supposer = Supposer(count.with_total())
        cdef Probe* probe = supposer.enter()
        cdef Showing showing
        cdef double terms[TERM_COUNT]
        cdef double chance, log_odds
        cdef int i, number, status
        found = {}
        try:
            suppose_open(probe, unopened_cell(probe.b, index), &showing)
            for number in range(showing.fewest, showing.most + 1):
                status = recount_with(probe, &showing, number, True, &chance)
                if status == OVER_BUDGET:
                    return {}
                if status == COUNTED:
                    measure(probe, terms)
                    log_odds = 0.0
                    for i in range(TERM_COUNT):
                        log_odds += self.weights[i] * terms[i]
                    found[number] = chance, 0.5 + 0.5 * tanh(log_odds / 2.0)
        finally:
            supposer.leave()
        return found


def terms_after(Count count not None, int index, int number):
    """For fitting the weights: TERMS as doubles, once the cell shows that. Empty if it cannot."""
    cdef Supposer supposer = Supposer(count.with_total())
    cdef Probe* probe = supposer.enter()
    cdef Showing showing
    cdef double terms[TERM_COUNT]
    cdef double chance
    try:
        suppose_open(probe, hidden_cell(probe.b, index), &showing)
        if showing.fewest <= number <= showing.most:
            if recount_with(probe, &showing, number, True, &chance) == COUNTED:
                measure(probe, terms)
                return (<char*>terms)[:sizeof(terms)]
        return b""
    finally:
        supposer.leave()


def describe(Count count not None):
    """For the chance of winning between guesses: some measures of the position as it stands.

    Precondition: all that is certain is marked.
    """
    cdef Supposer supposer = Supposer(count.with_total())
    cdef Probe* probe = supposer.enter()
    cdef Board* b = probe.b
    cdef Weighing* now = weighing(probe)
    cdef Outlook nothing, seen
    cdef int i, cell, waiting = 0, reach = 0, opened = 0
    cdef double risk, zeros = 0.0, least = 1.0, unhelped_doubt = 0.0, unhelped_even = 0.0
    memset(&nothing, 0, sizeof(Outlook))
    try:
        survey(probe, &nothing, &seen, 0)
    finally:
        supposer.leave()
    for cell in range(b.size):
        opened += b.at[cell].state == OPEN
        if b.at[cell].state == SAFE and b.at[cell].hidden_near:
            waiting += 1
            reach += interior_near(b, cell)
            zeros += zero_chance(b, now, cell)
        elif b.at[cell].state == HIDDEN:
            risk = risk_at(b, now, cell)
            least = min(least, risk)
            i = 0
            while i < 8 and b.at[cell + b.around[i]].state != SAFE:
                i += 1
            if i == 8 and b.at[cell].open_near:  # no waiting cell will tell of it
                unhelped_doubt += risk * (1.0 - risk)
                unhelped_even += risk * (1.0 - risk) > 0.24 and not interior_near(b, cell)
    size = max(logarithm(now.layouts), 0.0)
    return (
        b.left / <double>max(b.undecided, 1), now.interior_risk if now.interior else least, least,
        size / 100.0, log1p(size), b.undecided / 400.0, log1p(b.undecided), log1p(now.interior),
        log1p(b.width * b.height), log1p(opened), sqrt(undecided_on_edges(b)),
        seen.features[FREE_CORNERS], log1p(b.top.part_count), log1p(seen.frontier),
        log1p(seen.doubt), log1p(seen.even_cells), log1p(seen.features[NEARLY_MINES]),
        log1p(unhelped_doubt), log1p(unhelped_even), seen.safe_count, seen.safe_count == 0,
        seen.features[OPENING], log1p(seen.features[SAFE_DOUBT]), log1p(waiting), log1p(reach),
        log1p(zeros),
    )
