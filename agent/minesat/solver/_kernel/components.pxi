# Components: clues linked by undecided cells. They are kept between steps, and only those that a
# change touched are built again. A component's form depends on the position alone, never on the
# order in which it was reached, so neither do rounding and budgets.


cdef void retire(Board* b, Component* part) noexcept nogil:
    cdef int i
    part.retired = True
    for i in range(part.clue_count):
        b.owner[part.clues[i]] = NULL
        mark_stale(b, part.clues[i])


cdef int ascending(const void* a, const void* b) noexcept nogil:
    return (<int*>a)[0] - (<int*>b)[0]


cdef void sort_ints(int* values, int count) noexcept nogil:
    cdef int i, j, value
    if count > 64:
        qsort(values, count, sizeof(int), ascending)
        return
    for i in range(1, count):
        value, j = values[i], i
        while j and values[j - 1] > value:
            values[j] = values[j - 1]
            j -= 1
        values[j] = value


cdef int gather_clues(Board* b, int start) noexcept nogil:
    """Leave the clues linked to `start` in b.found, ascending. Returns their cells' number."""
    cdef int stamp = new_stamp(b)
    cdef int i, j, cell, clue
    cdef int done = 0, cell_count = 0
    b.found.count = 0
    append(&b.found, start)
    b.seen[start] = stamp
    while done < b.found.count:
        for i in range(8):
            cell = b.found.at[done] + b.around[i]
            if b.at[cell].state != HIDDEN or b.seen[cell] == stamp:
                continue
            b.seen[cell] = stamp
            cell_count += 1
            if b.at[cell].open_near == 1:
                continue
            for j in range(8):
                clue = cell + b.around[j]
                if b.at[clue].state == OPEN and b.seen[clue] != stamp:
                    b.seen[clue] = stamp
                    append(&b.found, clue)
                    if b.owner[clue] != NULL:
                        retire(b, b.owner[clue])
        done += 1
    sort_ints(b.found.at, b.found.count)
    return cell_count


cdef int gather_boxes(Board* b, Box* boxes) noexcept nogil:
    """Group the cells of the clues in b.found. Returns the number of boxes."""
    cdef int stamp = new_stamp(b)
    cdef int c, i, j, cell, first_box
    cdef int count = 0
    cdef Box* box
    for c in range(b.found.count):
        b.slot[b.found.at[c]] = c
    for c in range(b.found.count):
        first_box = count  # cells of one box share their first clue, so they all turn up here
        for i in range(8):
            cell = b.found.at[c] + b.around[i]
            if b.at[cell].state != HIDDEN or b.seen[cell] == stamp:
                continue
            b.seen[cell] = stamp
            box = &boxes[count]
            box.size = box.clue_count = 0
            memset(box.clues, 0, sizeof(box.clues))
            for j in range(8):
                if b.at[cell + b.around[j]].state == OPEN:
                    box.clues[box.clue_count] = b.slot[cell + b.around[j]]
                    box.clue_count += 1
            j = first_box
            while memcmp(boxes[j].clues, box.clues, sizeof(box.clues)):
                j += 1
            count += j == count
            boxes[j].cells[boxes[j].size] = cell
            boxes[j].size += 1
    return count


cdef int add_component(Board* b, int start) except -1 nogil:
    cdef int cell_count = gather_clues(b, start)
    cdef Box* boxes = <Box*>reserve(&b.boxes, (cell_count + 1) * sizeof(Box))
    cdef int box_count = gather_boxes(b, boxes)
    cdef int place = b.now.part_count
    cdef Component** parts = <Component**>reserve(&b.now.parts, (place + 1) * sizeof(Component*))
    cdef Component* part = <Component*>allocate(
        sizeof(Component) + box_count * sizeof(Box) + b.found.count * sizeof(int), 1
    )
    part.clue_count, part.box_count, part.cell_count = b.found.count, box_count, cell_count
    part.depth = b.depth
    part.boxes = <Box*>(part + 1)
    part.clues = <int*>(part.boxes + box_count)
    memcpy(part.boxes, boxes, box_count * sizeof(Box))
    memcpy(part.clues, b.found.at, b.found.count * sizeof(int))
    assign_owner(b, part, part)
    while place and parts[place - 1].clues[0] > part.clues[0]:
        parts[place] = parts[place - 1]
        place -= 1
    parts[place] = part
    b.now.part_count += 1
    return 0


cdef int refresh(Board* b) except -1 nogil:
    """Bring the components up to date. Sets `broken` if a single clue cannot be met."""
    cdef int i, clue
    cdef int done = 0, kept = 0
    cdef Component* part
    if b.stale.count == 0:
        return 0
    for i in range(b.stale.count):
        if b.owner[b.stale.at[i]] != NULL:
            retire(b, b.owner[b.stale.at[i]])
    while done < b.stale.count:
        clue = b.stale.at[done]
        done += 1
        if not 0 <= need_of(b, clue) <= b.at[clue].hidden_near:
            b.broken = True
        if b.at[clue].hidden_near and b.owner[clue] == NULL:
            add_component(b, clue)
    for i in range(b.stale.count):
        b.at[b.stale.at[i]].stale = False
    b.stale.count = 0
    for i in range(b.now.part_count):
        part = parts_of(b)[i]
        if not part.retired:
            parts_of(b)[kept] = part
            kept += 1
        elif part.depth == b.depth:  # older ones come back when the supposition is retracted
            destroy_component(part)
    b.now.part_count = kept
    return 0


cdef void list_frontier(Board* b) noexcept nogil:
    """Leave every undecided cell that touches a clue in b.found. Precondition: refreshed."""
    cdef int p
    b.found.count = 0
    for p in range(b.now.part_count):
        list_cells(parts_of(b)[p], &b.found)


cdef inline void list_cells(Component* part, Cells* cells) noexcept nogil:
    cdef int i, j
    for i in range(part.box_count):
        for j in range(part.boxes[i].size):
            append(cells, part.boxes[i].cells[j])
