"""Risks for components too wide to sweep, by passing messages between clues and cells.

A message is the odds on a mine that one clue lends one cell. The total is stood in for by a
weight on every mine, tuned until the expected number of mines is the number left. Components
within budget are weighed exactly under that same weight. Nothing here is ever certain.
"""

from libc.float cimport DBL_MIN
from libc.math cimport M_PI, exp, log, sqrt
from libc.stdlib cimport free
from libc.string cimport memset

from .board cimport HIDDEN, IMPOSSIBLE, OPEN, OVER_BUDGET, Board, Component, need_of, parts_of
from .components cimport Walk, frontier, next_cell
from .count cimport risks_by_index
from .grid cimport Grid, require
from .memory cimport allocate
from .weigh cimport (
    Scales, Weighing, count_components, interior_size, models_of, spread_of, weigh_alone,
)
from .wide cimport STEP, Wide, logarithm, one, times, wide

from .results import Estimate

cdef enum:
    ROUNDS = 80
    DEAR = 10_000  # a component that cost more has its risks found in the last round only

cdef double MESSAGE_FLOOR = 1e-6
# Neighbouring clues share cells and so repeat each other. Counted in full, they echo round short
# cycles until one layout looks certain.
cdef double TRUST = 0.625


cdef inline Wide wide_from(double value) noexcept nogil:
    return wide(value * STEP, -1) if value < 1.0 else wide(value, 0)


cdef double cell_odds(Board* b, double* messages, int cell, double per_mine) noexcept nogil:
    cdef int i
    cdef double root
    for i in range(8):
        if b.at[cell + b.around[i]].state == OPEN:
            root = sqrt(messages[8 * cell + i])
            per_mine *= root * sqrt(sqrt(root))  # the power TRUST, by roots, which round alike
    return per_mine


cdef double update_clue(Board* b, double* messages, int clue, double per_mine) noexcept nogil:
    """Send the clue's messages. Returns the weight of its own models."""
    cdef double odds[8]
    cdef double ways[10]  # ways[j + 1]: the weight of j mines among the other cells
    cdef double* sent[8]
    cdef double fresh, total = 1.0
    cdef int i, j, k, cell, count = 0, need = need_of(b, clue)
    for i in range(8):
        cell = clue + b.around[i]
        if b.at[cell].state == HIDDEN:
            sent[count] = &messages[8 * cell + 7 - i]
            odds[count] = cell_odds(b, messages, cell, per_mine) / sent[count][0]
            count += 1
    for i in range(count):
        memset(ways, 0, sizeof(ways))
        ways[1] = 1.0
        for j in range(count):
            if j != i:
                for k in range(need + 1, 1, -1):
                    ways[k] += ways[k - 1] * odds[j]
        total = ways[need + 1] + ways[need] * odds[i]
        fresh = ways[need] / max(ways[need + 1], DBL_MIN)
        fresh = min(max(fresh, MESSAGE_FLOOR), 1.0 / MESSAGE_FLOOR)
        sent[i][0] = sqrt(sent[i][0] * fresh)  # damped, or short cycles make it swing
    return max(total, DBL_MIN)


cdef double pass_messages(
    Board* b, Component* part, double* messages, double per_mine, double* risk
) noexcept nogil:
    """One round. Sets the risks, and returns Bethe's estimate of the log of the models' weight."""
    cdef int i, j, cell
    cdef double odds, log_weight = 0.0
    for i in range(part.clue_count):
        log_weight += TRUST * log(update_clue(b, messages, part.clues[i], per_mine))
    for i in range(part.box_count):
        for j in range(part.boxes[i].size):
            cell = part.boxes[i].cells[j]
            odds = cell_odds(b, messages, cell, per_mine)
            risk[cell] = odds / (1.0 + odds)
            log_weight -= (TRUST * part.boxes[i].clue_count - 1.0) * log(1.0 + odds)
    return log_weight


cdef void add_moments(
    Component* part, Wide per_mine, Wide weight, double* expected, double* variance
) noexcept nogil:
    """Of the component's number of mines, if each weighs `per_mine` and its models `weight`."""
    cdef double chance, mean = 0.0, square = 0.0
    cdef Wide power = one()
    cdef int k
    for k in range(spread_of(part) + 1):
        chance = exp(logarithm(times(power, models_of(part)[k])) - logarithm(weight))
        mean, square = mean + k * chance, square + k * k * chance
        power = times(power, per_mine)
    expected[0] += part.fewest + mean
    variance[0] += max(square - mean * mean, 0.0)


cdef bint total_in_reach(Board* b) noexcept nogil:
    """By the components' ranges of mines, as far as they are known. Precondition: swept."""
    cdef int p, fewest = 0, most = interior_size(b)
    cdef Component* part
    for p in range(b.top.part_count):
        part = parts_of(b)[p]
        fewest += part.fewest if part.has_ranges else 0
        most += part.most if part.has_ranges else part.cell_count
    return not b.has_total or fewest <= b.left <= most


cdef int converge(
    Board* b, Scales* scales, double* messages, Weighing* into, double* log_layouts
) except -1 nogil:
    """Set every risk, strictly between 0 and 1. Precondition: swept, and not impossible."""
    cdef double wanted = min(max(<double>b.left, 0.01), b.undecided - 0.01)
    cdef double per_mine = wanted / (b.undecided - wanted) if b.has_total else 1.0
    cdef double expected, variance, risk
    cdef int number, p, i, cell
    cdef bint later
    cdef Component* part
    cdef Wide weight
    cdef Walk walk
    into.interior = interior_size(b)
    for i in range(8 * b.size):
        messages[i] = 1.0
    for number in range(ROUNDS):
        log_layouts[0] = into.interior * log(1.0 + per_mine)
        risk = into.interior_risk = per_mine / (1.0 + per_mine)
        expected, variance = into.interior * risk, into.interior * risk * (1.0 - risk)
        for p in range(b.top.part_count):
            part = parts_of(b)[p]
            if part.status == OVER_BUDGET:
                log_layouts[0] += pass_messages(b, part, messages, per_mine, into.risk)
                continue
            later = part.cost > DEAR and number < ROUNDS - 1
            weigh_alone(scales, part, wide_from(per_mine), &weight, NULL if later else into.risk)
            log_layouts[0] += logarithm(weight) + part.fewest * log(per_mine)
            if later:  # its risks are 0 until then, so they add nothing below
                add_moments(part, wide_from(per_mine), weight, &expected, &variance)
        walk = frontier(b)
        while cell := next_cell(&walk):
            risk = min(max(into.risk[cell], MESSAGE_FLOOR), 1.0 - MESSAGE_FLOOR)
            into.risk[cell] = risk
            expected += risk
            variance += 0.25 * risk * (1.0 - risk)  # clues hold their cells' sum fairly steady
        if b.has_total:
            log_layouts[0] -= b.left * log(per_mine) + 0.5 * log(1.0 + 2.0 * M_PI * variance)
            per_mine *= min(max(1.0 + 0.5 * (wanted - expected) / (variance + 0.5), 0.7), 1.4)
            per_mine = min(max(per_mine, 1e-5), 1e5)
    return 0


def estimate(Grid grid not None):
    cdef Board* b = &grid.b
    cdef double log_layouts = 0.0
    cdef double* messages = NULL
    cdef Weighing weighed
    require(count_components(b, &grid.scales) != IMPOSSIBLE and total_in_reach(b))
    weighed.risk = <double*>allocate(b.size, sizeof(double))
    try:
        messages = <double*>allocate(8 * b.size, sizeof(double))
        with nogil:
            converge(b, &grid.scales, messages, &weighed, &log_layouts)
        return Estimate(risks_by_index(b, &weighed), max(log_layouts, 0.0))
    finally:
        free(messages)
        free(weighed.risk)
