from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from .board cimport COUNTED, IMPOSSIBLE, MAX_SIDE, Box, BoxSums, Edge, Node, parts_of
from .components cimport refresh
from .memory cimport allocate_unset, reserve
from .sweep cimport destroy_sweeper, last_edge, sweep_all
from .wide cimport (
    add, divided, one, plain_share, power, ratio, scaled, share, times, wide, wide_from, zero,
)

cdef enum:
    PLAIN_CELLS = 400  # a component of no more has under 2^400 models
    MOST_TABLED = 16  # numbers of mines

cdef Wide FACTORIAL[MAX_SIDE * MAX_SIDE + 1]


cdef inline Wide choose(int n, int k) noexcept nogil:
    if k < 0 or k > n:
        return zero()
    return divided(FACTORIAL[n], times(FACTORIAL[k], FACTORIAL[n - k]))


cdef void fill_tables() noexcept:
    cdef int n, j
    FACTORIAL[0] = one()
    for n in range(1, MAX_SIDE * MAX_SIDE + 1):
        FACTORIAL[n] = scaled(FACTORIAL[n - 1], n)
    for n in range(9):
        for j in range(n + 1):
            WAYS[n][j] = choose(n, j).m


fill_tables()


cdef int count_ways(Component* part) except -1 nogil:
    """The forward pass, once: the ways to reach each node with each number of mines."""
    cdef int i, e, k
    cdef Edge edge
    cdef Node source, target
    cdef Wide* into
    cdef double ways
    if part.ways != NULL:
        return 0
    part.ways = <Wide*>allocate_unset(part.way_count, sizeof(Wide))
    part.ways[0] = one()
    memset(part.ways + 1, 0, (part.way_count - 1) * sizeof(Wide))
    for i in range(part.box_count):
        for e in range(part.boxes[i].first_edge, last_edge(part, i)):
            edge = part.edges[e]
            source, target = part.nodes[edge.source], part.nodes[edge.target]
            into = part.ways + target.offset + source.fewest + edge.mines - target.fewest
            ways = WAYS[part.boxes[i].size][edge.mines]
            for k in range(source.most - source.fewest + 1):
                add(into + k, scaled(part.ways[source.offset + k], ways))
    return 0


cdef int find_box_risks(Scales* scales, Component* part, Wide* weights) except -1 nogil:
    """The backward pass, where a model with fewest + k mines counts weights[k] times."""
    cdef Wide* onward = <Wide*>reserve(&scales.onward, part.way_count * sizeof(Wide))
    cdef Wide* after
    cdef Wide mined, clear, through, term
    cdef int i, e, k
    cdef Edge edge
    cdef Node source, target
    cdef Box* box
    memset(onward, 0, part.way_count * sizeof(Wide))
    memcpy(onward + (models_of(part) - part.ways), weights, (spread_of(part) + 1) * sizeof(Wide))
    for i in range(part.box_count - 1, -1, -1):
        box = &part.boxes[i]
        mined = clear = zero()
        for e in range(box.first_edge, last_edge(part, i)):
            edge = part.edges[e]
            source, target = part.nodes[edge.source], part.nodes[edge.target]
            after = onward + target.offset + source.fewest + edge.mines - target.fewest
            through = zero()
            for k in range(source.most - source.fewest + 1):
                term = scaled(after[k], WAYS[box.size][edge.mines])
                add(onward + source.offset + k, term)
                add(&through, times(term, part.ways[source.offset + k]))
            add(&mined, scaled(through, edge.mines))
            add(&clear, scaled(through, box.size - edge.mines))
        box.risk = share(mined, clear)
    return 0


cdef int tally_boxes(
    Scales* scales, Component* part, double* weights, BoxSums* into
) except -1 nogil:
    """The same pass in plain doubles, which is much quicker, for counts that fit them."""
    cdef double* onward = <double*>reserve(&scales.onward, part.way_count * sizeof(double))
    cdef double* after
    cdef double ways, through, term
    cdef int i, e, k, size
    cdef Edge edge
    cdef Node source
    cdef Node* target
    memset(onward, 0, part.way_count * sizeof(double))
    memcpy(onward + (models_of(part) - part.ways), weights, (spread_of(part) + 1) * sizeof(double))
    for i in range(part.box_count - 1, -1, -1):
        size, into[i] = part.boxes[i].size, BoxSums(0.0, 0.0)
        for e in range(part.boxes[i].first_edge, last_edge(part, i)):
            edge = part.edges[e]
            source, target = part.nodes[edge.source], &part.nodes[edge.target]
            after = onward + target.offset + source.fewest + edge.mines - target.fewest
            ways, through = WAYS[size][edge.mines], 0.0
            for k in range(source.most - source.fewest + 1):
                term = after[k] * ways
                onward[source.offset + k] += term
                through += term * part.ways[source.offset + k].m
            into[i].mined += through * edge.mines
            into[i].clear += through * (size - edge.mines)
    return 0


cdef int tally_from_table(
    Scales* scales, Component* part, double* weights, BoxSums* into
) except -1 nogil:
    """The same from a tally for each number of mines. Suppositions elsewhere keep asking."""
    cdef int i, k, count = spread_of(part) + 1
    cdef double alone[MOST_TABLED]
    cdef BoxSums* row
    if part.tallies == NULL:
        part.tallies = <BoxSums*>allocate_unset(count * part.box_count, sizeof(BoxSums))
        for k in range(count):
            memset(alone, 0, sizeof(alone))
            alone[k] = 1.0
            tally_boxes(scales, part, alone, part.tallies + k * part.box_count)
    memset(into, 0, part.box_count * sizeof(BoxSums))
    for k in range(count):
        row = part.tallies + k * part.box_count
        for i in range(part.box_count):
            into[i].mined += weights[k] * row[i].mined
            into[i].clear += weights[k] * row[i].clear
    return 0


cdef bint find_plain_risks(
    Scales* scales, Component* part, Wide* weights, bint tabled
) except -1 nogil:
    """False, with nothing done, unless doubles can hold every term with no underflow."""
    cdef int i, k, count = spread_of(part) + 1
    cdef double* plain = <double*>reserve(&scales.plain_weights, count * sizeof(double))
    cdef BoxSums* tally = <BoxSums*>reserve(&scales.tally, part.box_count * sizeof(BoxSums))
    cdef Wide unit = zero()
    if part.cell_count > PLAIN_CELLS:
        return False
    for k in range(count):
        unit = unit if unit.m else weights[k]
        plain[k] = ratio(weights[k], unit) if weights[k].m else 0.0
        if weights[k].m and not 1e-120 < plain[k] < 1e120:
            return False
    if tabled and count <= MOST_TABLED:
        tally_from_table(scales, part, plain, tally)
    else:
        tally_boxes(scales, part, plain, tally)
    for i in range(part.box_count):
        part.boxes[i].risk = plain_share(tally[i].mined, tally[i].clear)
    return True


cdef int spread_risks(
    Scales* scales, Component* part, Wide* weights, double* risk, bint tabled
) except -1 nogil:
    cdef int i, j
    if not part.has_risks:
        if not find_plain_risks(scales, part, weights, tabled):
            find_box_risks(scales, part, weights)
        part.has_risks = spread_of(part) == 0  # then the rest of the board cannot move them
    for i in range(part.box_count):
        for j in range(part.boxes[i].size):
            risk[part.boxes[i].cells[j]] = part.boxes[i].risk
    return 0


cdef int interior_size(Board* b) noexcept nogil:
    """Precondition: refreshed."""
    cdef int p, size = b.undecided
    for p in range(b.top.part_count):
        size -= parts_of(b)[p].cell_count
    return size


cdef int count_components(Board* b, Scales* scales) except -1 nogil:
    """Count each component by itself. Returns the worst status among them."""
    cdef int p, status
    cdef Component* part
    refresh(b)
    if b.broken or b.has_total and not 0 <= b.left <= b.undecided:
        return IMPOSSIBLE
    status = sweep_all(b, &scales.sweeper)
    if status == IMPOSSIBLE:
        return IMPOSSIBLE
    for p in range(b.top.part_count):
        part = parts_of(b)[p]
        if part.status == COUNTED:
            count_ways(part)
            scales.sweeper.work += part.way_count
    return status


cdef int weigh_without_total(Board* b, Scales* scales, Weighing* into) except -1 nogil:
    """Each mine weighs the density's odds, so the components have nothing to do with each other."""
    cdef double odds = b.density / (1.0 - b.density)
    cdef Wide models, weight, per_mine = wide_from(odds)
    cdef Wide* weights
    cdef Component* part
    cdef int p, k, placed = -b.left
    into.layouts = power(wide(2.0, 0), into.interior)
    into.weight = power(wide(1.0 + odds, 0), into.interior)
    into.interior_risk = b.density
    for p in range(b.top.part_count):
        part, models, weight = parts_of(b)[p], zero(), zero()
        weights = <Wide*>reserve(&scales.weights, (spread_of(part) + 1) * sizeof(Wide))
        for k in range(spread_of(part) + 1):
            weights[k] = times(weights[k - 1], per_mine) if k else one()
            add(&models, models_of(part)[k])
            add(&weight, times(weights[k], models_of(part)[k]))
        if into.risk != NULL:
            spread_risks(scales, part, weights, into.risk, part.depth == 0 < b.depth)
        into.layouts, into.weight = times(into.layouts, models), times(into.weight, weight)
        placed += part.fewest
    into.weight = times(into.weight, power(per_mine, placed))
    return COUNTED


cdef int weigh(Board* b, Scales* scales, Weighing* into) except -1 nogil:
    """Count the layouts and, if `into` has room for them, the risks. Returns the status.

    Mines are numbered above each component's fewest. `before` holds, for one component after
    another, the ways to put t mines in all those before it; `rest` the ways to finish a layout
    in the components after it and the interior, once t mines are placed.
    """
    cdef int status = count_components(b, scales)
    cdef int p, t, k, spread, span = 1, left = b.left, interior = interior_size(b)
    cdef size_t size = 1
    cdef Component* part
    cdef Wide* before
    cdef Wide* rest
    cdef Wide* weights
    cdef Wide term, fixed = one(), total = zero(), mined = zero(), clear = zero()
    if status != COUNTED:
        return status
    into.interior = interior
    if not b.has_total:
        return weigh_without_total(b, scales, into)
    for p in range(b.top.part_count):
        part = parts_of(b)[p]
        left -= part.fewest
        if spread_of(part):
            span += spread_of(part)
            size += span
    scales.sweeper.work += size
    before = <Wide*>reserve(&scales.before, size * sizeof(Wide))
    memset(before, 0, size * sizeof(Wide))
    rest = <Wide*>reserve(&scales.rest, span * sizeof(Wide))
    weights = <Wide*>reserve(&scales.weights, span * sizeof(Wide))
    before[0], span = one(), 1
    for p in range(b.top.part_count):
        part = parts_of(b)[p]
        if spread_of(part) == 0:
            fixed = times(fixed, models_of(part)[0])
            continue
        for t in range(span):
            for k in range(spread_of(part) + 1):
                add(before + span + t + k, times(before[t], models_of(part)[k]))
        before += span
        span += spread_of(part)
    for t in range(span):
        rest[t] = choose(interior, left - t)
        if rest[t].m:
            term = times(before[t], rest[t])
            add(&total, term)
            add(&mined, scaled(term, left - t))
            add(&clear, scaled(term, interior - (left - t)))
    if total.m == 0.0:
        return IMPOSSIBLE
    into.layouts = into.weight = times(total, fixed)
    into.interior_risk = share(mined, clear)
    if into.risk == NULL:
        return COUNTED
    for p in range(b.top.part_count - 1, -1, -1):
        part = parts_of(b)[p]
        spread = spread_of(part)
        weights[0] = one()
        if spread:
            span -= spread
            before -= span
            memset(weights, 0, (spread + 1) * sizeof(Wide))
            for t in range(span):
                term = zero()
                for k in range(spread + 1):
                    add(weights + k, times(before[t], rest[t + k]))
                    add(&term, times(models_of(part)[k], rest[t + k]))
                rest[t] = term
        spread_risks(scales, part, weights, into.risk, part.depth == 0 < b.depth)
    return COUNTED


cdef void destroy_scales(Scales* scales) noexcept nogil:
    destroy_sweeper(&scales.sweeper)
    free(scales.before.data)
    free(scales.rest.data)
    free(scales.weights.data)
    free(scales.onward.data)
    free(scales.plain_weights.data)
    free(scales.tally.data)
