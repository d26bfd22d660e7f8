# Scoring a guess: recount under each number that it could show, and value what is then seen.
#
# The value is linear in the outcome's features and the cell's traits, plus a correction from one
# hidden layer of rectified units. The weights are the caller's.

cdef enum:
    TOSS_MEMBER, TOSS_BLOCKER, TOSS_BYSTANDER, TOSS_SQUARED
    RISK, EXTRA_RISK, EXTRA_RISK_SQUARED, ZERO_CHANCE, DOUBT_NEAR
    HIDDEN_NEAR, OPEN_NEAR, MINES_NEAR, INTERIOR_NEAR, INTERIOR, EDGE, CORNER, BY_EDGE
    REGION, REGION_INTERIOR, COMPONENT_SIZE, COMPONENT_FIXED
    LATENESS, LEAST_RISK, LOG_FRONTIER, LOG_KNOWN, DENSITY  # the same for all cells
    TRAIT_COUNT

TRAITS = (
    "toss_member", "toss_blocker", "toss_bystander", "toss_squared", "risk", "extra_risk",
    "extra_risk_squared", "zero_chance", "doubt_near", "hidden_near", "open_near", "mines_near",
    "interior_near", "interior", "edge", "corner", "by_edge", "region", "region_interior",
    "component_size", "component_fixed", "lateness", "least_risk", "log_frontier", "log_known",
    "density",
)

cdef enum:
    INPUTS = FEATURE_COUNT + TRAIT_COUNT
    UNITS = 32
    LARGE_REGION = 40  # regions past this size are not told apart

HIDDEN_UNITS = UNITS

cdef struct Weights:
    double low[INPUTS]  # inputs are held to the range that the weights were fitted on
    double high[INPUTS]
    double linear[INPUTS]
    double onward[INPUTS]  # linear, for comparing an outcome with what the next move makes of it
    double hidden[INPUTS][UNITS]
    double bias[UNITS]
    double output[UNITS]

cdef struct Look:
    Weights* weights
    Outlook root
    double least_risk
    double* relief
    int width  # how many guesses to follow from a stuck position
    double tail  # outcomes this unlikely in all are taken to be like the others

cdef struct Verdict:
    int count  # of outcomes
    double chances[9]  # they add up to the cell's safety
    Outlook outcomes[9]
    double gains[9]  # what the best next move adds to each one's onward value, where it is followed


cdef void describe_cell(Board* b, Look* look, int cell, double* traits) noexcept nogil:
    cdef int i, near, stamp, done = 0
    cdef int across = min(cell % b.stride, b.width + 1 - cell % b.stride)
    cdef int down = min(cell // b.stride, b.height + 1 - cell // b.stride)
    cdef Square square = b.at[cell]
    cdef Component* part
    memset(traits, 0, TRAIT_COUNT * sizeof(double))
    memcpy(traits, look.relief + RELIEF_KINDS * cell, RELIEF_KINDS * sizeof(double))
    traits[TOSS_SQUARED] = (traits[TOSS_MEMBER] + traits[TOSS_BLOCKER]) ** 2
    traits[RISK], traits[LEAST_RISK] = risk_at(b, cell), look.least_risk
    traits[EXTRA_RISK] = traits[RISK] - look.least_risk
    traits[EXTRA_RISK_SQUARED] = traits[EXTRA_RISK] * traits[EXTRA_RISK]
    traits[ZERO_CHANCE], traits[DOUBT_NEAR] = zero_chance(b, cell), doubt_near(b, cell)
    traits[HIDDEN_NEAR], traits[OPEN_NEAR] = square.hidden_near, square.open_near
    traits[MINES_NEAR], traits[INTERIOR_NEAR] = square.mines_near, interior_near(b, cell)
    traits[INTERIOR] = square.open_near == 0
    traits[EDGE], traits[CORNER] = (across == 1) != (down == 1), across == 1 and down == 1
    traits[BY_EDGE] = min(across, down) == 2
    for i in range(8):
        part = b.owner[cell + b.around[i]]
        if part != NULL:
            traits[COMPONENT_SIZE] = log(part.cell_count)
            traits[COMPONENT_FIXED] = spread_of(part) == 0
    stamp, b.found.count = new_stamp(b), 0
    b.seen[cell] = stamp
    append(&b.found, cell)
    while done < min(b.found.count, LARGE_REGION):
        traits[REGION_INTERIOR] += b.at[b.found.at[done]].open_near == 0
        for i in range(8):
            near = b.found.at[done] + b.around[i]
            if b.at[near].state == HIDDEN and b.seen[near] != stamp:
                b.seen[near] = stamp
                append(&b.found, near)
        done += 1
    traits[REGION], traits[REGION_INTERIOR] = log(done), log(1.0 + traits[REGION_INTERIOR])
    traits[LATENESS] = 20.0 / (20.0 + logarithm(b.now.layouts))
    traits[LOG_FRONTIER] = log(1.0 + look.root.frontier)
    traits[LOG_KNOWN] = log(1.0 + b.width * b.height - b.undecided)
    traits[DENSITY] = <double>b.left / b.undecided


cdef inline double feed(
    Weights* weights, double* inputs, int first, int count, double* units
) noexcept nogil:
    """Add some inputs into the hidden units. Returns their linear part."""
    cdef int i, j
    cdef double value, linear = 0.0
    cdef double sums[UNITS]
    memcpy(sums, units, sizeof(sums))
    for i in range(first, first + count):
        value = min(max(inputs[i - first], weights.low[i]), weights.high[i])
        if value != 0.0:
            linear += weights.linear[i] * value
            for j in range(UNITS):
                sums[j] += weights.hidden[i][j] * value
    memcpy(units, sums, sizeof(sums))
    return linear


cdef double score_of(Weights* weights, Verdict* verdict, double* traits) noexcept nogil:
    cdef double for_cell[UNITS]
    cdef double units[UNITS]
    cdef double value, base, score = 0.0
    cdef int v, j
    memcpy(for_cell, weights.bias, sizeof(for_cell))
    base = feed(weights, traits, FEATURE_COUNT, TRAIT_COUNT, for_cell)
    for v in range(verdict.count):
        memcpy(units, for_cell, sizeof(units))
        value = base + feed(weights, verdict.outcomes[v].features, 0, FEATURE_COUNT, units)
        for j in range(UNITS):
            value += weights.output[j] * max(units[j], 0.0)
        score += verdict.chances[v] * value
    return score


cdef double onward_value(Weights* weights, Outlook* seen) noexcept nogil:
    cdef int i
    cdef double value = 0.0
    for i in range(FEATURE_COUNT):
        value += weights.onward[i] * min(max(seen.features[i], weights.low[i]), weights.high[i])
    return value


cdef void pick_next_moves(Board* b, Outlook* seen, int width) noexcept nogil:
    """A safe cell if there are few; if there is none, safe guesses that may open up."""
    cdef double promise[MAX_FOLLOWED + 1]
    cdef int moves[MAX_FOLLOWED + 1]
    cdef int i, j, cell
    cdef double value
    if seen.safe_count:
        # Safe interior cells are counted but not listed, and leave a 0 here.
        seen.next_count = seen.safe_count < 3 and seen.next_moves[0] != 0
        return
    list_frontier(b)
    cell = free_corner(b, 0) or free_corner(b, 1) or free_corner(b, 2) or free_corner(b, 3)
    if cell:
        append(&b.found, cell)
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


cdef int follow(Board* b, Look* look, Outlook* seen, int moves, double* gain) except -1 nogil:
    cdef Verdict verdict
    cdef double value, best = 0.0
    cdef int i, v
    pick_next_moves(b, seen, look.width)
    for i in range(seen.next_count):
        if judge(b, look, seen.next_moves[i], moves, &verdict) == COUNTED:
            value = 0.0
            for v in range(verdict.count):
                value += verdict.chances[v] * (
                    onward_value(look.weights, &verdict.outcomes[v]) + verdict.gains[v]
                )
            best = max(best, value)
    gain[0] = best - onward_value(look.weights, seen) if best > 0.0 else 0.0
    return 0


cdef int judge(Board* b, Look* look, int cell, int moves, Verdict* verdict) except -1 nogil:
    """Survey the position after each number that the cell could show. Returns the status.

    With `moves` above 1, the likelier outcomes are also followed on.
    """
    cdef double chance, safety = 1.0 - risk_at(b, cell), covered = 0.0
    cdef int v, number, status, fewest = b.at[cell].mines_near
    cdef Outlook* seen
    verdict.count = 0
    for number in range(fewest, fewest + b.at[cell].hidden_near + 1):
        suppose(b)
        show(b, cell, number)
        status = recount(b, True, &chance)
        if status == COUNTED:
            v, seen = verdict.count, &verdict.outcomes[verdict.count]
            survey(b, &look.root, seen)
            seen.features[CHANCE], seen.features[NOTHING_NEW] = chance / safety, number == fewest
            verdict.chances[v], verdict.gains[v] = chance, 0.0
            verdict.count += 1
            covered += chance
            if moves > 1 and chance > 0.02 + TOLERANCE:
                follow(b, look, seen, moves - 1, &verdict.gains[v])
        retract(b)
        if status == OVER_BUDGET:
            return OVER_BUDGET
        if safety - covered < (look.tail if verdict.count > 1 else TOLERANCE) * safety:
            break
    for v in range(verdict.count):
        verdict.chances[v] *= safety / max(covered, DBL_MIN)
    return COUNTED if verdict.count else IMPOSSIBLE
