from libc.stdlib cimport free
from libc.string cimport memcpy

from .board cimport (
    COUNTED, HIDDEN, IMPOSSIBLE, MINE, SAFE, Component, Frame, decide, destroy_component,
    enqueue, mark_stale, next_settling_clue, parts_of, propagate, show,
)
from .components cimport assign_owner, refresh
from .grid cimport Grid
from .memory cimport allocate_unset, reserve
from .sweep cimport end_at, sweep_open
from .weigh cimport weigh
from .wide cimport ratio


cdef int suppose(Probe* probe) except -1 nogil:
    """Start changes that retract() undoes. Precondition: weighed, and propagated."""
    cdef Board* b = probe.b
    cdef Frame* frame = b.top + 1
    if b.depth + 1 == MAX_DEPTH:
        with gil:
            raise RecursionError("suppositions nest too deeply")
    refresh(b)
    reserve(&frame.parts, b.top.part_count * sizeof(Component*))
    if b.top.part_count:
        memcpy(frame.parts.data, parts_of(b), b.top.part_count * sizeof(Component*))
    frame.part_count = b.top.part_count
    frame.trail_start = b.trail.count
    b.depth += 1
    b.top = frame
    probe.shown[b.depth] = 0
    if probe.shown[b.depth - 1]:
        enqueue(b, probe.shown[b.depth - 1])
    return 0


cdef void retract(Probe* probe) noexcept nogil:
    cdef Board* b = probe.b
    cdef int i, cell
    cdef bint mined
    cdef Component* part
    while b.trail.count > b.top.trail_start:
        b.trail.count -= 1
        cell = b.trail.at[b.trail.count] // 2
        if b.trail.at[b.trail.count] & 1:
            b.at[cell].state = SAFE
            for i in range(8):
                b.at[cell + b.around[i]].open_near -= 1
        else:
            mined = b.at[cell].state == MINE
            b.at[cell].state = HIDDEN
            b.undecided += 1
            b.left += mined
            for i in range(8):
                b.at[cell + b.around[i]].hidden_near += 1
                b.at[cell + b.around[i]].mines_near -= mined
    for i in range(b.queue.count):
        b.at[b.queue.at[i]].queued = False
    for i in range(b.stale.count):
        b.at[b.stale.at[i]].stale = False
    b.queue.count = b.stale.count = 0
    b.broken = False
    for i in range(b.top.part_count):
        part = parts_of(b)[i]
        if part.depth == b.depth:
            assign_owner(b, part, NULL)
            destroy_component(part)
    b.depth -= 1
    b.top -= 1
    for i in range(b.top.part_count):
        part = parts_of(b)[i]
        if part.retired:
            part.retired = False
            assign_owner(b, part, part)


cdef int weigh_supposed(Probe* probe, bint with_risks, double* chance) except -1 nogil:
    cdef Board* b = probe.b
    cdef Weighing* now = weighing(probe)
    if with_risks and probe.risks[b.depth] == NULL:
        probe.risks[b.depth] = <double*>allocate_unset(b.size, sizeof(double))
    now.risk = probe.risks[b.depth] if with_risks else NULL
    cdef int status = weigh(b, probe.scales, now)
    chance[0] = ratio(now.weight, (now - 1).weight) if status == COUNTED else 0.0
    return status


cdef int recount(Probe* probe, bint with_risks, double* chance) except -1 nogil:
    """Weigh the supposition, and give its chance under the one before. Returns the status."""
    chance[0] = 0.0
    return weigh_supposed(probe, with_risks, chance) if propagate(probe.b) else IMPOSSIBLE


cdef int suppose_open(Probe* probe, int cell, Showing* showing) except -1 nogil:
    """Suppose that a cell is safe and open. recount_with() gives it a number, and retract() ends.

    What follows from that number is left to the count, so that the components stay as they are.
    """
    cdef Board* b = probe.b
    suppose(probe)
    if b.at[cell].state == HIDDEN:
        decide(b, cell, SAFE)
    showing.cell, showing.fewest, showing.most = cell, 0, -1
    if not propagate(b):
        return 0
    showing.fewest = b.at[cell].mines_near
    showing.most = showing.fewest + b.at[cell].hidden_near
    show(b, cell, showing.most)
    probe.shown[b.depth] = cell
    refresh(b)
    showing.shared = b.owner[cell] != NULL and sweep_open(
        b, &probe.scales.sweeper, b.owner[cell], cell, showing.ends
    )
    return 0


cdef int recount_with(
    Probe* probe, Showing* showing, int number, bint with_risks, double* chance
) except -1 nogil:
    """As recount(), with the open cell showing a number in its range."""
    cdef Board* b = probe.b
    b.at[showing.cell].number, chance[0] = number, 0.0
    if not showing.shared:
        mark_stale(b, showing.cell)
    elif showing.ends[number - showing.fewest] < 0:
        return IMPOSSIBLE
    else:
        end_at(b.owner[showing.cell], showing.ends[number - showing.fewest])
    return weigh_supposed(probe, with_risks, chance)


cdef class Supposer:
    """Lends a counted position to suppositions: `enter()`, then `leave()` whatever happens."""

    def __cinit__(self, Count count not None):
        self.count = count

    def __dealloc__(self):
        cdef int depth
        for depth in range(MAX_DEPTH):
            free(self.probe.risks[depth])

    cdef Probe* enter(self) except NULL:
        cdef Grid grid = self.count.counted_grid()
        if next_settling_clue(&grid.b):
            raise ValueError("a single clue settles cells here, so there is nothing to suppose")
        self.probe.b, self.probe.scales = &grid.b, &grid.scales
        self.probe.weighings[0] = self.count.weighed
        self.work -= grid.scales.sweeper.work
        return &self.probe

    cdef void leave(self) noexcept:
        while self.probe.b.depth:
            retract(&self.probe)
        self.work += self.probe.scales.sweeper.work
