from libc.string cimport memcmp, memcpy, memset

from .board cimport HIDDEN, destroy_component, mark_stale, need_of, sort_ints
from .memory cimport Cells, Marks, allocate_unset, append, clear_marks, is_marked, mark, reserve


cdef void retire(Board* b, Component* part) noexcept nogil:
    cdef int i
    part.retired = True
    for i in range(part.clue_count):
        b.owner[part.clues[i]] = NULL
        mark_stale(b, part.clues[i])


cdef int gather_clues(Board* b, int start, Cells* clues) noexcept nogil:
    """Fill `clues` with those linked to `start`, ascending. Returns their cells' number."""
    cdef Marks* seen = &b.gathering.seen
    cdef int i, j, cell, clue
    cdef int done = 0, cell_count = 0
    clear_marks(seen)
    clues.count = 0
    append(clues, start)
    mark(seen, start)
    while done < clues.count:
        for i in range(8):
            cell = clues.at[done] + b.around[i]
            if b.at[cell].state != HIDDEN or is_marked(seen, cell):
                continue
            mark(seen, cell)
            cell_count += 1
            if b.at[cell].open_near == 1:
                continue
            for j in range(8):
                clue = cell + b.around[j]
                if b.at[clue].state == OPEN and not is_marked(seen, clue):
                    mark(seen, clue)
                    append(clues, clue)
                    if b.owner[clue] != NULL:
                        retire(b, b.owner[clue])
        done += 1
    sort_ints(clues.at, clues.count)
    return cell_count


cdef int gather_boxes(Board* b, Cells* clues, Box* boxes) noexcept nogil:
    """Group the clues' cells. Returns the number of boxes."""
    cdef Marks* seen = &b.gathering.seen
    cdef int c, i, j, cell, first_box
    cdef int count = 0
    cdef Box* box
    clear_marks(seen)
    for c in range(clues.count):
        b.gathering.numbers[clues.at[c]] = c
    for c in range(clues.count):
        first_box = count  # cells of one box share their first clue, so they all turn up here
        for i in range(8):
            cell = clues.at[c] + b.around[i]
            if b.at[cell].state != HIDDEN or is_marked(seen, cell):
                continue
            mark(seen, cell)
            box = &boxes[count]
            box.size = box.clue_count = 0
            memset(box.clues, 0, sizeof(box.clues))
            for j in range(8):
                if b.at[cell + b.around[j]].state == OPEN:
                    box.clues[box.clue_count] = b.gathering.numbers[cell + b.around[j]]
                    box.clue_count += 1
            j = first_box
            while memcmp(boxes[j].clues, box.clues, sizeof(box.clues)):
                j += 1
            count += j == count
            boxes[j].cells[boxes[j].size] = cell
            boxes[j].size += 1
    return count


cdef int add_component(Board* b, int start) except -1 nogil:
    cdef Cells* clues = &b.gathering.clues
    cdef int cell_count = gather_clues(b, start, clues)
    cdef Box* boxes = <Box*>reserve(&b.gathering.boxes, (cell_count + 1) * sizeof(Box))
    cdef int box_count = gather_boxes(b, clues, boxes)
    cdef int place = b.top.part_count
    cdef Component** parts = <Component**>reserve(&b.top.parts, (place + 1) * sizeof(Component*))
    cdef Component* part = <Component*>allocate_unset(
        sizeof(Component) + box_count * sizeof(Box) + clues.count * sizeof(int), 1
    )
    memset(part, 0, sizeof(Component))
    part.clue_count, part.box_count, part.cell_count = clues.count, box_count, cell_count
    part.depth = b.depth
    part.boxes = <Box*>(part + 1)
    part.clues = <int*>(part.boxes + box_count)
    memcpy(part.boxes, boxes, box_count * sizeof(Box))
    memcpy(part.clues, clues.at, clues.count * sizeof(int))
    assign_owner(b, part, part)
    while place and parts[place - 1].clues[0] > part.clues[0]:
        parts[place] = parts[place - 1]
        place -= 1
    parts[place] = part
    b.top.part_count += 1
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
    for i in range(b.top.part_count):
        part = parts_of(b)[i]
        if not part.retired:
            parts_of(b)[kept] = part
            kept += 1
        elif part.depth == b.depth:  # older ones come back when the supposition is retracted
            destroy_component(part)
    b.top.part_count = kept
    return 0
