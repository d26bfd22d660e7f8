"""The features of a supposed position. outlook.pxd says what each one is."""

from libc.math cimport fabs, log
from libc.stdint cimport int64_t
from libc.string cimport memset

from .board cimport (
    COUNTED, HIDDEN, MINE, OVER_BUDGET, SAFE, Board, Box, parts_of, show, unpadded,
)
from .components cimport Walk, frontier, next_cell
from .count cimport Count
from .grid cimport hidden_cell
from .nearby cimport TOLERANCE, doubt_near, free_corner, interior_near, zero_chance
from .suppose cimport (
    Showing, Supposer, recount, recount_with, retract, suppose, suppose_open, weighing,
)
from .weigh cimport Weighing, risk_at
from .wide cimport logarithm

from .results import NumberShown

FEATURES = (
    "survives", "stuck", "stuck_risk", "stuck_second_risk", "stuck_risk_squared", "stuck_zero",
    "one_safe", "one_safe_risk", "one_safe_zero", "two_safe", "two_safe_risk", "few_safe",
    "many_safe_risk", "opening", "reach", "dead_safe", "mines_found", "information", "frontier",
    "doubt", "even_cells", "components", "extra_mines", "stuck_reach", "stuck_doubt",
    "stuck_choice", "safe_doubt", "least_reach", "nearly_mines", "interior_risk", "free_corners",
    "log_log_layouts", "chance", "nothing_new",
)

cdef enum:
    WIDE_INTERIOR = 30  # with this many cells, those beside a cell can always hold more or fewer


cdef int is_live(Probe* probe, int cell) except -1 nogil:
    """Whether a certainly safe cell can show two different numbers."""
    cdef Board* b = probe.b
    cdef Weighing* now = weighing(probe)
    cdef int i, number
    cdef double risk, chance, expected = 0.0
    cdef bint uncertain = False
    for i in range(8):
        risk = risk_at(b, now, cell + b.around[i])
        expected += risk
        uncertain |= 0.0 < risk < 1.0
    number = <int>(expected + 0.5)
    if not uncertain or fabs(expected - number) > TOLERANCE:
        return uncertain
    suppose(probe)
    show(b, cell, number)
    recount(probe, False, &chance)
    retract(probe)
    return chance < 1.0 - TOLERANCE


cdef int note_safe_cell(Probe* probe, int cell, Outlook* seen) except -1 nogil:
    cdef Board* b = probe.b
    cdef Weighing* now = weighing(probe)
    cdef int reach
    if seen.safe_count == ENOUGH_SAFE:
        return 0
    if not is_live(probe, cell):
        seen.features[DEAD_SAFE] = min(seen.features[DEAD_SAFE] + 1.0, 3.0)
        return 0
    seen.next_moves[seen.safe_count] = cell
    seen.safe_count += 1
    seen.features[OPENING] += (1.0 - seen.features[OPENING]) * zero_chance(b, now, cell)
    reach = interior_near(b, cell)
    seen.features[REACH] += reach
    seen.features[SAFE_DOUBT] += doubt_near(b, now, cell)
    if seen.safe_count == 1 or reach < seen.features[LEAST_REACH]:
        seen.features[LEAST_REACH] = reach
    return 0


cdef int survey(Probe* probe, Outlook* root, Outlook* seen, int first_proved) except -1 nogil:
    """Measure the weighed position against the real one, `root`.

    Cells that were proved safe count from that place on the trail.
    """
    cdef Board* b = probe.b
    cdef Weighing* now = weighing(probe)
    cdef int p, i, j, cell, safest = 0
    cdef double risk, least = 1.0, second = 1.0
    cdef double* features = seen.features
    cdef Weighing* real = probe.weighings
    cdef Box* box
    cdef Walk walk
    memset(seen, 0, sizeof(Outlook))
    for i in range(first_proved, b.trail.count):
        cell = b.trail.at[i] // 2
        if b.at[cell].state == MINE:
            features[MINES_FOUND] += i >= b.frames[1].trail_start
        elif b.at[cell].state == SAFE:
            note_safe_cell(probe, cell, seen)
    for p in range(b.top.part_count):
        for i in range(parts_of(b)[p].box_count):
            box = &parts_of(b)[p].boxes[i]
            risk = now.risk[box.cells[0]]
            if risk == 0.0:
                for j in range(box.size):
                    note_safe_cell(probe, box.cells[j], seen)
            elif risk == 1.0:
                features[MINES_FOUND] += box.size
            else:
                seen.frontier += box.size
                seen.doubt += box.size * risk * (1.0 - risk)
                seen.even_cells += box.size * max(0.0, 1.0 - 8.0 * fabs(risk - 0.5))
                features[NEARLY_MINES] += box.size * max(0.0, 4.0 * risk - 3.0)
                if risk < least - TOLERANCE:
                    second = risk if box.size > 1 else least
                    least, safest = risk, box.cells[0]
                else:
                    second = min(second, risk)
    if now.interior:
        risk = now.interior_risk
        if risk == 0.0:
            seen.safe_count = min(seen.safe_count + now.interior, ENOUGH_SAFE)
        elif risk < least - TOLERANCE:
            least, second, safest = risk, risk, 0
        else:
            second = min(second, risk)
        features[INTERIOR_RISK] = risk
        features[EXTRA_MINES] = (risk - real.interior_risk) * now.interior
    if least == 1.0:  # nothing is left in doubt: the game is won
        least, second, seen.safe_count = 0.0, 0.0, ENOUGH_SAFE
    second = min(second, 0.5)
    features[SURVIVES] = 1.0
    if seen.safe_count == 0:
        features[STUCK], features[STUCK_RISK], features[STUCK_SECOND_RISK] = 1.0, least, second
        features[STUCK_RISK_SQUARED] = least * least
        features[STUCK_REACH] = 3.0  # as for a corner, where the safest cell is in the interior
        if safest:
            features[STUCK_ZERO] = zero_chance(b, now, safest)
            features[STUCK_REACH] = interior_near(b, safest)
            features[STUCK_DOUBT] = doubt_near(b, now, safest)
        walk = frontier(b)
        while cell := next_cell(&walk):
            features[STUCK_CHOICE] += max(0.0, 1.0 - 20.0 * (now.risk[cell] - least))
    elif seen.safe_count == 1:
        features[ONE_SAFE], features[ONE_SAFE_RISK] = 1.0, least
        features[ONE_SAFE_ZERO] = features[OPENING]
    elif seen.safe_count == 2:
        features[TWO_SAFE], features[TWO_SAFE_RISK] = 1.0, least
    else:
        features[FEW_SAFE], features[MANY_SAFE_RISK] = seen.safe_count < ENOUGH_SAFE, least
    features[REACH] = min(features[REACH], 6.0)
    features[MINES_FOUND] = min(features[MINES_FOUND], 6.0)
    features[INFORMATION] = logarithm(real.weight) - logarithm(now.weight)
    features[LOG_LOG_LAYOUTS] = log(1.0 + logarithm(now.layouts))
    for i in range(4):
        features[FREE_CORNERS] += free_corner(b, i) != 0
    features[FRONTIER] = seen.frontier - root.frontier
    features[DOUBT] = seen.doubt - root.doubt
    features[EVEN_CELLS] = seen.even_cells - root.even_cells
    features[COMPONENTS] = b.top.part_count - b.frames[0].part_count
    return 0


cdef list list_outcomes(Probe* probe, int cell):
    cdef Board* b = probe.b
    cdef int number, status
    cdef double chance
    cdef Showing showing
    cdef Outlook nothing, seen
    memset(&nothing, 0, sizeof(Outlook))
    found = []
    suppose_open(probe, cell, &showing)
    for number in range(showing.fewest, showing.most + 1):
        status = recount_with(probe, &showing, number, True, &chance)
        if status == OVER_BUDGET:
            return None
        if status == COUNTED:
            survey(probe, &nothing, &seen, b.top.trail_start)
            features = dict(zip(FEATURES, seen.features))
            found.append(NumberShown(number, chance, features))
    return found


def outcomes(Count count not None, int index):
    """Each number that the cell could show; None if a recount is over budget.

    The frontier's features are given as they would stand, rather than as their growth.
    """
    cdef Supposer supposer = Supposer(count)
    cdef Probe* probe = supposer.enter()
    try:
        return list_outcomes(probe, hidden_cell(probe.b, index))
    finally:
        supposer.leave()


cdef int shows_one_number(Probe* probe, int cell) except -1 nogil:
    cdef Board* b = probe.b
    cdef int number, status, possible = 0
    cdef double chance
    for number in range(b.at[cell].mines_near, b.at[cell].mines_near + b.at[cell].hidden_near + 1):
        suppose(probe)
        show(b, cell, number)
        status = recount(probe, False, &chance)
        retract(probe)
        possible += status == COUNTED
        if possible > 1 or status == OVER_BUDGET:
            return False
    return possible == 1


def dead_cells(Count count not None, int64_t budget):
    """The uncertain cells that, if safe, can show only one number; as far as the budget goes."""
    cdef Supposer supposer = Supposer(count)
    cdef Probe* probe = supposer.enter()
    cdef Board* b = probe.b
    cdef Weighing* now = weighing(probe)
    cdef int cell
    dead = []
    budget += probe.scales.sweeper.work
    try:
        for cell in range(b.size):
            if b.at[cell].state != HIDDEN or not 0.0 < risk_at(b, now, cell) < 1.0:
                continue
            if now.interior > WIDE_INTERIOR and interior_near(b, cell):
                continue
            budget -= 10 * b.top.part_count
            if probe.scales.sweeper.work < budget and shows_one_number(probe, cell):
                dead.append(unpadded(b, cell))
    finally:
        supposer.leave()
    return dead
