# Grid, second part: counting.


cdef class Counts(Facts):
    cdef int require_risks(self, bint exact) except -1:
        if self.weighed_at != self.b.trail.count or exact and not self.exact:
            raise RuntimeError("the position has not been weighed")
        return 0

    cdef bytes forced_boxes(self, bint mined):
        cdef Board* b = &self.b
        cdef Component* part
        cdef Box* box
        cdef int p, i, j
        b.found.count = 0
        for p in range(b.now.part_count):
            part = parts_of(b)[p]
            if part.examined or not part.has_ranges:
                continue
            for i in range(part.box_count):
                box = &part.boxes[i]
                if box.fewest == box.size if mined else box.most == 0:
                    for j in range(box.size):
                        append(&b.found, box.cells[j])
        return self.packed()

    def forced_by_clues(self):
        """(safe, mines) that the clues force in components within budget, or None."""
        cdef Board* b = &self.b
        cdef bint possible
        cdef int p
        with nogil:
            refresh(b)
            possible = not b.broken
            for p in range(b.now.part_count):
                possible = possible and sweep(b, parts_of(b)[p]) != IMPOSSIBLE
        self.require(possible)
        safe, mines = self.forced_boxes(False), self.forced_boxes(True)
        if safe or mines:
            return safe, mines
        for p in range(b.now.part_count):
            parts_of(b)[p].examined |= parts_of(b)[p].has_ranges
        return None

    def weigh(self):
        """Count exactly. False if a component is over budget."""
        cdef int status
        if self.exact and self.weighed_at == self.b.trail.count:
            return True
        self.weighed_at = -1
        with nogil:
            status = weigh(&self.b, True)
        self.require(status != IMPOSSIBLE)
        if status == COUNTED:
            self.weighed_at, self.exact = self.b.trail.count, True
        return status == COUNTED

    def is_possible(self):
        """Whether any layout fits; None if a component is over budget."""
        cdef int status
        self.weighed_at = -1
        with nogil:
            status = weigh(&self.b, False)
        return None if status == OVER_BUDGET else status == COUNTED

    def estimate(self):
        """Set every risk by message passing. Returns the log of the estimated layouts."""
        cdef double log_layouts = 0.0
        self.weighed_at = -1
        self.require(prepare(&self.b) != IMPOSSIBLE and total_in_reach(&self.b))
        with nogil:
            estimate(&self.b, &log_layouts)
        self.weighed_at, self.exact = self.b.trail.count, False
        return max(log_layouts, 0.0)

    def adopt(self, dict frontier not None, double interior_risk):
        """Take risks from another counter, for safest() to choose by."""
        cdef int i
        refresh(&self.b)
        list_frontier(&self.b)
        for i in range(self.b.found.count):
            self.b.now.risk[self.b.found.at[i]] = frontier[unpadded(&self.b, self.b.found.at[i])]
        self.b.now.interior = self.b.undecided - self.b.found.count
        self.b.now.interior_risk = interior_risk
        self.weighed_at, self.exact = self.b.trail.count, False

    @property
    def log_layouts(self):
        self.require_risks(True)
        return logarithm(self.b.now.layouts)

    def risk(self, int index):
        self.require_risks(False)
        return risk_at(&self.b, self.cell_at(index))

    def risks(self):
        """Every cell's risk, as native doubles."""
        cdef Board* b = &self.b
        cdef double* risks = <double*>reserve(&b.backward, b.size * sizeof(double))
        cdef double by_kind[10]  # 2 * state + whether it touches a clue
        cdef int cell, count = 0
        self.require_risks(False)
        memset(by_kind, 0, sizeof(by_kind))
        by_kind[2 * MINE] = by_kind[2 * MINE + 1] = 1.0
        by_kind[2 * HIDDEN] = b.now.interior_risk
        for cell in range(b.size):  # risk_at(), without its branches
            by_kind[2 * HIDDEN + 1] = b.now.risk[cell]
            risks[count] = by_kind[2 * b.at[cell].state + (b.at[cell].open_near != 0)]
            count += b.at[cell].state != WALL
        return (<char*>risks)[:count * sizeof(double)]

    cdef bytes cells_at_risk(self, double risk):
        cdef Board* b = &self.b
        cdef int i, kept = 0
        list_frontier(b)
        for i in range(b.found.count):
            if b.now.risk[b.found.at[i]] == risk:
                b.found.at[kept] = b.found.at[i]
                kept += 1
        b.found.count = kept
        if b.now.interior and b.now.interior_risk == risk:
            for i in range(b.size):
                if b.at[i].state == HIDDEN and not b.at[i].open_near:
                    append(&b.found, i)
        return self.packed()

    def certain(self):
        """(safe, mines) among the undecided cells by the risks as they stand, or None."""
        self.require_risks(False)
        safe, mines = self.cells_at_risk(0.0), self.cells_at_risk(1.0)
        return (safe, mines) if safe or mines else None

    def within_budget(self, int clue):
        cdef Component* part = self.component_at(clue)
        self.require(not self.b.broken and sweep(&self.b, part) != IMPOSSIBLE)
        return part.status == COUNTED

    def graph(self, int clue):
        """The sweep of a clue's component: for each box, its cells and its edges.

        Edges are packed ints: source, target, mines. Node 0 is the start, and the last layer has
        one target. None if the component is over budget.
        """
        cdef Component* part = self.component_at(clue)
        cdef int i, j
        if not self.within_budget(clue):
            return None
        layers = []
        for i in range(part.box_count):
            cells = [unpadded(&self.b, part.boxes[i].cells[j]) for j in range(part.boxes[i].size)]
            j = part.boxes[i].first_edge
            edges = (<char*>(part.edges + j))[:(last_edge(part, i) - j) * sizeof(Edge)]
            layers.append((tuple(cells), edges))
        return layers
