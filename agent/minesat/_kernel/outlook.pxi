# Looking ahead: what the position would be like after each number that a cell could show.
# This file only measures. What each feature is worth is for the caller to say.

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
    FEATURE_COUNT

FEATURES = (
    "survives", "stuck", "stuck_risk", "stuck_second_risk", "stuck_risk_squared", "stuck_zero",
    "one_safe", "one_safe_risk", "one_safe_zero", "two_safe", "two_safe_risk", "few_safe",
    "many_safe_risk", "opening", "reach", "dead_safe", "mines_found", "information", "frontier",
    "doubt", "even_cells", "components", "extra_mines",
)

cdef enum:
    ENOUGH_SAFE = 5  # more safe cells than this are not told apart
    MAX_FOLLOWED = 6

cdef struct Outlook:
    double features[FEATURE_COUNT]
    int safe_count  # live ones, up to ENOUGH_SAFE
    int next_count
    int next_moves[MAX_FOLLOWED]  # the live safe cells, or else the most promising guesses
    double frontier, doubt, even_cells  # as they stand, not their growth

cdef struct Look:
    double weights[FEATURE_COUNT]
    Outlook root
    int width  # how many guesses to follow from a stuck position
    double tail  # outcomes this unlikely in all are taken to be like the others

cdef struct Verdict:
    double score
    double progress
    int outcomes
    double features[FEATURE_COUNT]
    double gain[2]  # what following on adds to the score: from stuck outcomes, from the others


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
    if seen.safe_count == ENOUGH_SAFE:
        return 0
    if not is_live(b, cell):
        seen.features[DEAD_SAFE] = min(seen.features[DEAD_SAFE] + 1.0, 3.0)
        return 0
    seen.next_moves[seen.safe_count] = cell
    seen.safe_count += 1
    seen.features[OPENING] += (1.0 - seen.features[OPENING]) * zero_chance(b, cell)
    seen.features[REACH] += interior_near(b, cell)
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
        features[EXTRA_MINES] = (risk - real.interior_risk) * b.now.interior
    if least == 1.0:  # nothing is left in doubt: the game is won
        least, second, seen.safe_count = 0.0, 0.0, ENOUGH_SAFE
    second = min(second, 0.5)
    features[SURVIVES] = 1.0
    if seen.safe_count == 0:
        features[STUCK], features[STUCK_RISK], features[STUCK_SECOND_RISK] = 1.0, least, second
        features[STUCK_RISK_SQUARED] = least * least
        features[STUCK_ZERO] = zero_chance(b, safest) if safest else 0.0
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
    features[FRONTIER] = seen.frontier - root.frontier
    features[DOUBT] = seen.doubt - root.doubt
    features[EVEN_CELLS] = seen.even_cells - root.even_cells
    features[COMPONENTS] = b.now.part_count - real.part_count
    return 0


cdef void pick_next_moves(Board* b, Outlook* seen, int width) noexcept nogil:
    """Where the position is stuck, choose the guesses to follow: safe ones that may open up."""
    cdef double promise[MAX_FOLLOWED + 1]
    cdef int moves[MAX_FOLLOWED + 1]
    cdef int i, j, cell
    cdef double value
    if seen.safe_count:
        # Safe interior cells are counted but not listed, and leave a 0 here.
        seen.next_count = seen.safe_count < 3 and seen.next_moves[0] != 0
        return
    list_frontier(b)
    for i in range(4):
        cell = (b.height if i & 2 else 1) * b.stride + (b.width if i & 1 else 1)
        if b.at[cell].state == HIDDEN and not b.at[cell].open_near:
            append(&b.found, cell)
            break
    for i in range(b.found.count):
        cell = b.found.at[i]
        if risk_at(b, cell) == 1.0:
            continue
        value = (1.0 - risk_at(b, cell)) * (1.0 + 0.1 * zero_chance(b, cell))
        j = seen.next_count
        while j and value > promise[j - 1] + TOLERANCE:
            promise[j], moves[j] = promise[j - 1], moves[j - 1]
            j -= 1
        promise[j], moves[j] = value, cell
        seen.next_count = min(seen.next_count + 1, width)
    memcpy(seen.next_moves, moves, seen.next_count * sizeof(int))


cdef int follow(Board* b, Look* look, Outlook* seen, int moves, double* score) except -1 nogil:
    """Replace `score` with that of the best next move, if there is one worth following."""
    cdef Verdict verdict
    cdef double best = 0.0
    cdef int i
    pick_next_moves(b, seen, look.width)
    for i in range(seen.next_count):
        if judge(b, look, seen.next_moves[i], moves, &verdict) == COUNTED:
            best = max(best, verdict.score + verdict.gain[0] + verdict.gain[1])
    if best > 0.0:
        score[0] = best
    return 0


cdef int judge(Board* b, Look* look, int cell, int moves, Verdict* verdict) except -1 nogil:
    """Sum the features over the numbers the cell could show, each by its chance.

    With `moves` above 1, also follow each outcome on. Returns OVER_BUDGET if a recount was.
    """
    cdef double safety = 1.0 - risk_at(b, cell), covered = 0.0
    cdef double chance, score, followed
    cdef int i, number, status, fewest = b.at[cell].mines_near
    cdef Outlook seen
    memset(verdict, 0, sizeof(Verdict))
    for number in range(fewest, fewest + b.at[cell].hidden_near + 1):
        suppose(b)
        show(b, cell, number)
        status = recount(b, True, &chance)
        if status == COUNTED:
            survey(b, &look.root, &seen)
            score = 0.0
            for i in range(FEATURE_COUNT):
                score += look.weights[i] * seen.features[i]
                verdict.features[i] += chance * seen.features[i]
            verdict.score += chance * score
            verdict.progress += chance * (seen.safe_count > 0)
            verdict.outcomes += 1
            covered += chance
            if moves > 1 and chance > 0.02:
                followed = score
                follow(b, look, &seen, moves - 1, &followed)
                verdict.gain[seen.safe_count > 0] += chance * (followed - score)
        retract(b)
        if status == OVER_BUDGET:
            return OVER_BUDGET
        if safety - covered < (look.tail if verdict.outcomes > 1 else TOLERANCE) * safety:
            break
    if covered == 0.0:
        return IMPOSSIBLE
    verdict.score *= safety / covered
    for i in range(FEATURE_COUNT):
        verdict.features[i] *= safety / covered
    return COUNTED
