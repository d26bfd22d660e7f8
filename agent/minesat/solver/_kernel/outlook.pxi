# The features of a supposed position: how promising it is, set against the real one.

cdef enum:
    SURVIVES
    STUCK  # no live cell is certainly safe
    STUCK_RISK  # ... times the least risk there is then
    STUCK_SECOND_RISK
    STUCK_RISK_SQUARED
    STUCK_ZERO  # ... times the chance that the safest cell shows nothing new
    ONE_SAFE  # exactly one live cell is safe
    ONE_SAFE_RISK
    ONE_SAFE_ZERO
    TWO_SAFE
    TWO_SAFE_RISK
    FEW_SAFE  # three or four
    MANY_SAFE_RISK  # three or more
    OPENING  # the chance that some live safe cell shows nothing new
    REACH  # interior cells beside the live safe cells
    DEAD_SAFE
    MINES_FOUND
    INFORMATION  # the drop in the log of the number of layouts
    FRONTIER  # the growth in cells that touch a clue
    DOUBT  # the growth in their summed variance
    EVEN_CELLS  # the growth in cells near even odds
    COMPONENTS
    EXTRA_MINES  # the growth in the mines expected in the interior, at its present size
    STUCK_REACH  # interior cells beside the safest cell
    STUCK_DOUBT  # the variance of the frontier cells beside it
    STUCK_CHOICE  # frontier cells nearly as safe
    SAFE_DOUBT  # the variance of the frontier cells beside the live safe cells
    LEAST_REACH  # the fewest interior cells beside any one of them
    NEARLY_MINES
    INTERIOR_RISK
    FREE_CORNERS
    LOG_LOG_LAYOUTS
    CHANCE  # of the number just shown, given a safe cell; this and the next are set by judge()
    NOTHING_NEW  # it showed only mines already known
    FEATURE_COUNT

FEATURES = (
    "survives", "stuck", "stuck_risk", "stuck_second_risk", "stuck_risk_squared", "stuck_zero",
    "one_safe", "one_safe_risk", "one_safe_zero", "two_safe", "two_safe_risk", "few_safe",
    "many_safe_risk", "opening", "reach", "dead_safe", "mines_found", "information", "frontier",
    "doubt", "even_cells", "components", "extra_mines", "stuck_reach", "stuck_doubt",
    "stuck_choice", "safe_doubt", "least_reach", "nearly_mines", "interior_risk", "free_corners",
    "log_log_layouts", "chance", "nothing_new",
)

cdef enum:
    ENOUGH_SAFE = 5  # more safe cells than this are not told apart
    MAX_FOLLOWED = 6
    MOST_TIES = 8

cdef struct Outlook:
    double features[FEATURE_COUNT]
    int safe_count  # live ones, up to ENOUGH_SAFE
    int next_count
    int next_moves[MAX_FOLLOWED]  # the live safe cells, or else the most promising guesses
    double frontier, doubt, even_cells  # as they stand, not their growth


cdef double zero_chance(Board* b, int cell) noexcept nogil:
    """Roughly, the chance of no mine beside the cell other than those already certain."""
    cdef int i
    cdef double risk, chance = 1.0
    for i in range(8):
        risk = risk_at(b, cell + b.around[i])
        if risk < 1.0:
            chance *= 1.0 - risk
    return chance


cdef int interior_near(Board* b, int cell) noexcept nogil:
    cdef int i, count = 0
    for i in range(8):
        count += b.at[cell + b.around[i]].state == HIDDEN and not b.at[cell + b.around[i]].open_near
    return count


cdef double doubt_near(Board* b, int cell) noexcept nogil:
    cdef int i, near
    cdef double doubt = 0.0
    for i in range(8):
        near = cell + b.around[i]
        if b.at[near].state == HIDDEN and b.at[near].open_near:
            doubt += b.now.risk[near] * (1.0 - b.now.risk[near])
    return doubt


cdef inline int free_corner(Board* b, int which) noexcept nogil:
    """Corner 0 to 3, if it is in the interior; or else 0."""
    cdef int cell = (b.height if which & 2 else 1) * b.stride + (b.width if which & 1 else 1)
    return cell if b.at[cell].state == HIDDEN and not b.at[cell].open_near else 0


cdef int safest_cell(Board* b) noexcept nogil:
    """The least risky undecided cell; ties go to the likeliest zero, then to the first."""
    cdef int i, cell, best = 0
    cdef double zero, best_zero = -1.0
    cdef double least = b.now.interior_risk if b.now.interior else 1.0
    list_frontier(b)
    for i in range(b.found.count):
        least = min(least, b.now.risk[b.found.at[i]])
    least *= 1.0 + TOLERANCE
    if b.now.interior and b.now.interior_risk <= least:
        for cell in range(b.size):
            if b.at[cell].state == HIDDEN and not b.at[cell].open_near:
                append(&b.found, cell)
    for i in range(b.found.count):
        cell = b.found.at[i]
        if risk_at(b, cell) <= least:
            zero = zero_chance(b, cell)
            if zero > best_zero + TOLERANCE or zero > best_zero - TOLERANCE and cell < best:
                best, best_zero = cell, zero
    return best


cdef int best_of_safest(Board* b, int64_t budget) except -1 nogil:
    """Of the safest cells, the likeliest to show its lowest number, which often clears others.

    A cell that can show only that comes last. Precondition: weighed exactly, and propagated.
    """
    cdef int ties[MOST_TIES]
    cdef int i, number, cell, count = 1, best = safest_cell(b)
    cdef double chance, risk = risk_at(b, best), best_chance = -1.0
    ties[0], budget = best, budget + b.work
    list_frontier(b)
    for i in range(b.found.count):
        cell = b.found.at[i]
        if count < MOST_TIES and cell != best and b.now.risk[cell] <= risk * (1.0 + TOLERANCE):
            ties[count] = cell
            count += 1
    for i in range(count if count > 1 else 0):
        cell, chance = ties[i], 0.0
        for number in range(b.at[cell].hidden_near + 1):
            if chance == 0.0 and b.work < budget:
                suppose(b)
                show(b, cell, b.at[cell].mines_near + number)
                recount(b, False, &chance)
                retract(b)
        if chance > 1.0 - risk - TOLERANCE:
            chance = 0.0
        if chance > best_chance + TOLERANCE:
            best, best_chance = cell, chance
    return best


cdef int is_live(Board* b, int cell) except -1 nogil:
    """Whether a certainly safe cell can show two different numbers."""
    cdef int i, number
    cdef double risk, chance, expected = 0.0
    cdef bint uncertain = False
    for i in range(8):
        risk = risk_at(b, cell + b.around[i])
        expected += risk
        uncertain |= 0.0 < risk < 1.0
    number = <int>(expected + 0.5)
    if not uncertain or fabs(expected - number) > TOLERANCE:
        return uncertain
    suppose(b)
    show(b, cell, number)
    recount(b, False, &chance)
    retract(b)
    return chance < 1.0 - TOLERANCE


cdef int note_safe_cell(Board* b, int cell, Outlook* seen) except -1 nogil:
    cdef int reach
    if seen.safe_count == ENOUGH_SAFE:
        return 0
    if not is_live(b, cell):
        seen.features[DEAD_SAFE] = min(seen.features[DEAD_SAFE] + 1.0, 3.0)
        return 0
    seen.next_moves[seen.safe_count] = cell
    seen.safe_count += 1
    seen.features[OPENING] += (1.0 - seen.features[OPENING]) * zero_chance(b, cell)
    reach = interior_near(b, cell)
    seen.features[REACH] += reach
    seen.features[SAFE_DOUBT] += doubt_near(b, cell)
    if seen.safe_count == 1 or reach < seen.features[LEAST_REACH]:
        seen.features[LEAST_REACH] = reach
    return 0


cdef int survey(Board* b, Outlook* root, Outlook* seen) except -1 nogil:
    """Measure the weighed position against the real one, `root`."""
    cdef int p, i, j, cell, safest = 0
    cdef double risk, least = 1.0, second = 1.0
    cdef double* features = seen.features
    cdef Level* real = b.levels
    cdef Box* box
    memset(seen, 0, sizeof(Outlook))
    for i in range(b.levels[1].trail_start if b.depth else b.trail.count, b.trail.count):
        cell = b.trail.at[i] // 2
        if b.at[cell].state == MINE:
            features[MINES_FOUND] += 1.0
        elif b.at[cell].state == SAFE:
            note_safe_cell(b, cell, seen)
    for p in range(b.now.part_count):
        for i in range(parts_of(b)[p].box_count):
            box = &parts_of(b)[p].boxes[i]
            risk = b.now.risk[box.cells[0]]
            if risk == 0.0:
                for j in range(box.size):
                    note_safe_cell(b, box.cells[j], seen)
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
    if b.now.interior:
        risk = b.now.interior_risk
        if risk == 0.0:
            seen.safe_count = min(seen.safe_count + b.now.interior, ENOUGH_SAFE)
        elif risk < least - TOLERANCE:
            least, second, safest = risk, risk, 0
        else:
            second = min(second, risk)
        features[INTERIOR_RISK] = risk
        features[EXTRA_MINES] = (risk - real.interior_risk) * b.now.interior
    if least == 1.0:  # nothing is left in doubt: the game is won
        least, second, seen.safe_count = 0.0, 0.0, ENOUGH_SAFE
    second = min(second, 0.5)
    features[SURVIVES] = 1.0
    if seen.safe_count == 0:
        features[STUCK], features[STUCK_RISK], features[STUCK_SECOND_RISK] = 1.0, least, second
        features[STUCK_RISK_SQUARED] = least * least
        features[STUCK_REACH] = 3.0  # as for a corner, where the safest cell is in the interior
        if safest:
            features[STUCK_ZERO] = zero_chance(b, safest)
            features[STUCK_REACH] = interior_near(b, safest)
            features[STUCK_DOUBT] = doubt_near(b, safest)
        list_frontier(b)
        for i in range(b.found.count):
            features[STUCK_CHOICE] += max(0.0, 1.0 - 20.0 * (b.now.risk[b.found.at[i]] - least))
    elif seen.safe_count == 1:
        features[ONE_SAFE], features[ONE_SAFE_RISK] = 1.0, least
        features[ONE_SAFE_ZERO] = features[OPENING]
    elif seen.safe_count == 2:
        features[TWO_SAFE], features[TWO_SAFE_RISK] = 1.0, least
    else:
        features[FEW_SAFE], features[MANY_SAFE_RISK] = seen.safe_count < ENOUGH_SAFE, least
    features[REACH] = min(features[REACH], 6.0)
    features[MINES_FOUND] = min(features[MINES_FOUND], 6.0)
    features[INFORMATION] = logarithm(real.layouts) - logarithm(b.now.layouts)
    features[LOG_LOG_LAYOUTS] = log(1.0 + logarithm(b.now.layouts))
    for i in range(4):
        features[FREE_CORNERS] += free_corner(b, i) != 0
    features[FRONTIER] = seen.frontier - root.frontier
    features[DOUBT] = seen.doubt - root.doubt
    features[EVEN_CELLS] = seen.even_cells - root.even_cells
    features[COMPONENTS] = b.now.part_count - real.part_count
    return 0
