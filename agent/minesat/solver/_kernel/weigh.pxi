# From the components' graphs to the number of layouts and the risk of every cell.


cdef int count_ways(Component* part) except -1 nogil:
    """The forward pass, once: the ways to reach each node with each number of mines."""
    cdef int i, e, k
    cdef Edge edge
    cdef Node source, target
    cdef Wide* into
    cdef double ways
    if part.ways != NULL:
        return 0
    part.ways = <Wide*>allocate(part.way_count, sizeof(Wide))
    part.ways[0] = ONE
    for i in range(part.box_count):
        for e in range(part.boxes[i].first_edge, last_edge(part, i)):
            edge = part.edges[e]
            source, target = part.nodes[edge.source], part.nodes[edge.target]
            into = part.ways + target.offset + source.fewest + edge.mines - target.fewest
            ways = WAYS[part.boxes[i].size][edge.mines]
            for k in range(source.most - source.fewest + 1):
                add(into + k, scaled(part.ways[source.offset + k], ways))
    return 0


cdef inline Wide* models_of(Component* part) noexcept nogil:
    """The component's models with fewest, fewest + 1, ... most mines."""
    return part.ways + part.nodes[part.node_count - 1].offset


cdef inline int spread_of(Component* part) noexcept nogil:
    return part.most - part.fewest


cdef int find_box_risks(Board* b, Component* part, Wide* weights) except -1 nogil:
    """The backward pass, where a model with fewest + k mines counts weights[k] times."""
    cdef Wide* onward = <Wide*>reserve(&b.backward, part.way_count * sizeof(Wide))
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
        mined = clear = ZERO
        for e in range(box.first_edge, last_edge(part, i)):
            edge = part.edges[e]
            source, target = part.nodes[edge.source], part.nodes[edge.target]
            after = onward + target.offset + source.fewest + edge.mines - target.fewest
            through = ZERO
            for k in range(source.most - source.fewest + 1):
                term = scaled(after[k], WAYS[box.size][edge.mines])
                add(onward + source.offset + k, term)
                add(&through, times(term, part.ways[source.offset + k]))
            add(&mined, scaled(through, edge.mines))
            add(&clear, scaled(through, box.size - edge.mines))
        box.risk = share(mined, clear)
    return 0


cdef int spread_risks(Board* b, Component* part, Wide* weights) except -1 nogil:
    cdef int i, j
    if not part.has_risks:
        find_box_risks(b, part, weights)
        part.has_risks = spread_of(part) == 0  # then the rest of the board cannot move them
    for i in range(part.box_count):
        for j in range(part.boxes[i].size):
            b.now.risk[part.boxes[i].cells[j]] = part.boxes[i].risk
    return 0


cdef int prepare(Board* b) except -1 nogil:
    """Count each component by itself. Returns the worst status among them."""
    cdef int p, status = COUNTED
    cdef Component* part
    refresh(b)
    if b.broken or b.has_total and not 0 <= b.left <= b.undecided:
        return IMPOSSIBLE
    b.now.interior = b.undecided
    for p in range(b.now.part_count):
        part = parts_of(b)[p]
        b.now.interior -= part.cell_count
        if sweep(b, part) == IMPOSSIBLE:
            return IMPOSSIBLE
        if part.status == OVER_BUDGET:
            status = OVER_BUDGET
        else:
            count_ways(part)
            b.work += part.way_count
    return status


cdef bint total_in_reach(Board* b) noexcept nogil:
    """By the components' ranges of mines, as far as they are known. Precondition: prepared."""
    cdef int p, fewest = 0, most = b.now.interior
    cdef Component* part
    for p in range(b.now.part_count):
        part = parts_of(b)[p]
        fewest += part.fewest if part.has_ranges else 0
        most += part.most if part.has_ranges else part.cell_count
    return not b.has_total or fewest <= b.left <= most


cdef int weigh_alone(Board* b, Component* part, Wide per_mine, Wide* total) except -1 nogil:
    """Set a component's risks as if each mine in it weighed `per_mine`, with no total."""
    cdef Wide* weights = <Wide*>reserve(&b.weights, (spread_of(part) + 1) * sizeof(Wide))
    cdef int k
    total[0] = ZERO
    for k in range(spread_of(part) + 1):
        weights[k] = times(weights[k - 1], per_mine) if k else ONE
        add(total, times(weights[k], models_of(part)[k]))
    return spread_risks(b, part, weights)


cdef int weigh_without_total(Board* b) except -1 nogil:
    cdef int p
    cdef Wide models
    b.now.layouts = wide(ldexp(1.0, b.now.interior % 480), b.now.interior // 480)
    b.now.interior_risk = 0.5
    for p in range(b.now.part_count):
        weigh_alone(b, parts_of(b)[p], ONE, &models)
        b.now.layouts = times(b.now.layouts, models)
    return COUNTED


cdef int weigh(Board* b, bint with_risks) except -1 nogil:
    """Set the number of layouts in b.now and, if asked, every risk. Returns the status.

    Mines are numbered above each component's fewest. `before` holds, for one component after
    another, the ways to put t mines in all those before it; `rest` the ways to finish a layout
    in the components after it and the interior, once t mines are placed.
    """
    cdef int status = prepare(b)
    cdef int p, t, k, spread, span = 1, left = b.left, interior = b.now.interior
    cdef size_t size = 1
    cdef Component* part
    cdef Wide* before
    cdef Wide* rest
    cdef Wide* weights
    cdef Wide term, fixed = ONE, total = ZERO, mined = ZERO, clear = ZERO
    if status != COUNTED:
        return status
    if not b.has_total:
        return weigh_without_total(b)
    for p in range(b.now.part_count):
        part = parts_of(b)[p]
        left -= part.fewest
        if spread_of(part):
            span += spread_of(part)
            size += span
    b.work += size
    before = <Wide*>reserve(&b.prefix, size * sizeof(Wide))
    memset(before, 0, size * sizeof(Wide))
    rest = <Wide*>reserve(&b.weights, 2 * span * sizeof(Wide))
    weights = rest + span
    before[0], span = ONE, 1
    for p in range(b.now.part_count):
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
    b.now.layouts = times(total, fixed)
    b.now.interior_risk = share(mined, clear)
    if not with_risks:
        return COUNTED
    for p in range(b.now.part_count - 1, -1, -1):
        part = parts_of(b)[p]
        spread = spread_of(part)
        weights[0] = ONE
        if spread:
            span -= spread
            before -= span
            memset(weights, 0, (spread + 1) * sizeof(Wide))
            for t in range(span):
                term = ZERO
                for k in range(spread + 1):
                    add(weights + k, times(before[t], rest[t + k]))
                    add(&term, times(models_of(part)[k], rest[t + k]))
                rest[t] = term
        spread_risks(b, part, weights)
    return COUNTED


cdef int recount(Board* b, bint with_risks, double* chance) except -1 nogil:
    """Weigh the current supposition, and give its chance. Returns the status."""
    cdef int status = weigh(b, with_risks) if propagate(b) else IMPOSSIBLE
    chance[0] = ratio(b.now.layouts, (b.now - 1).layouts) if status == COUNTED else 0.0
    return status
