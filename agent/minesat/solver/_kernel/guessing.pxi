# Grid, last part: what a strategy can ask once nothing is certain.


cdef class Grid(Counts):
    """What is known about one board, with its components and their counts kept between steps."""

    cdef Buffer relief
    cdef int priced_at
    cdef Look look
    cdef bytes weights  # kept alive for look.weights
    cdef int looking_at

    def __cinit__(self):
        self.priced_at = self.looking_at = -1

    def __dealloc__(self):
        free(self.relief.data)

    cdef int require_stuck(self) except -1:
        """Suppositions need exact counts under a total, and no single clue left to apply."""
        self.require_risks(True)
        if not self.b.has_total or next_settling_clue(&self.b):
            raise RuntimeError("looking ahead needs the total, and the single clues applied")
        return 0

    cdef int require_prices(self) except -1:
        if self.priced_at != self.b.trail.count or not self.b.undecided:
            raise RuntimeError("find_toss() comes first, and needs an undecided cell")
        return self.require_stuck()

    cdef int hidden_cell(self, int index) except -1:
        cdef int cell = self.cell_at(index)
        if self.b.at[cell].state != HIDDEN:
            raise ValueError(f"cell {index} is already decided")
        return cell

    def safest(self, int64_t budget=0):
        """The least risky cell. With a budget and exact counts, ties are settled by recounting."""
        self.require_risks(False)
        if not self.b.undecided:
            raise ValueError("no cell is undecided")
        if not (budget and self.exact) or next_settling_clue(&self.b):
            return unpadded(&self.b, safest_cell(&self.b))
        try:
            return unpadded(&self.b, best_of_safest(&self.b, budget))
        finally:
            unwind(&self.b)

    def find_toss(self, double least, int64_t budget):
        """Price the coin tosses to come. Returns a cell that is safe or else in a toss, or None."""
        cdef Board* b = &self.b
        cdef double* relief = <double*>reserve(&self.relief, RELIEF_KINDS * b.size * sizeof(double))
        cdef int cell
        self.require_stuck()
        try:
            with nogil:
                cell = price_tosses(b, relief, least, budget) or find_chain(b)
        finally:
            unwind(b)
        self.priced_at = b.trail.count
        return unpadded(b, cell) if cell else None

    def candidates(self, double margin):
        """Cells whose safety, raised by their relief from tosses, is within `margin` of the best.

        Each is (index, risk, relief, hidden neighbours, interior neighbours or -1 on the frontier,
        sides on the wall). Interior cells with nothing known near them are all alike, so one
        stands for each number of walls.
        """
        cdef Board* b = &self.b
        cdef double* relief
        cdef double floor, risk
        cdef int cell, near, walls, plain_seen = 0
        self.require_prices()
        floor = (1.0 - risk_at(b, safest_cell(b))) * (1.0 - margin) - TOLERANCE
        candidates = []
        for cell in range(b.size):
            if b.at[cell].state != HIDDEN:
                continue
            risk = risk_at(b, cell)
            relief = <double*>self.relief.data + RELIEF_KINDS * cell
            if (1.0 - risk) * (1.0 + relief[MEMBER] + relief[BLOCKER]) < floor:
                continue
            near = -1 if b.at[cell].open_near else interior_near(b, cell)
            walls = (
                (b.at[cell - 1].state == WALL or b.at[cell + 1].state == WALL)
                + (b.at[cell - b.stride].state == WALL or b.at[cell + b.stride].state == WALL)
            )
            if near == (8 if walls == 0 else 5 if walls == 1 else 9):
                if plain_seen & 1 << walls:
                    continue
                plain_seen |= 1 << walls
            candidates.append((
                unpadded(b, cell), risk, relief[MEMBER] + relief[BLOCKER],
                b.at[cell].hidden_near, near, walls,
            ))
        return candidates

    def begin_look(self, bytes weights not None, int width, double tail):
        """Take the Weights, packed as doubles, and how many guesses to follow when stuck."""
        self.require_prices()
        if len(weights) != sizeof(Weights) or not 1 <= width <= MAX_FOLLOWED:
            raise ValueError("the weights do not fit, or the width is not from 1 to 6")
        self.weights = weights
        self.look.weights, self.look.relief = <Weights*><char*>weights, <double*>self.relief.data
        self.look.width, self.look.tail = width, tail
        self.look.least_risk = risk_at(&self.b, safest_cell(&self.b))
        try:
            survey(&self.b, &self.look.root, &self.look.root)
        finally:
            unwind(&self.b)
        self.looking_at = self.b.trail.count

    cdef int judge(self, int index, int moves, Verdict* verdict, double* traits) except -1:
        cdef int status, cell = self.hidden_cell(index)
        self.require_stuck()
        if self.looking_at != self.b.trail.count or not 1 <= moves <= 4:
            raise RuntimeError("begin_look() comes first, and looks 1 to 4 moves ahead")
        try:
            with nogil:
                describe_cell(&self.b, &self.look, cell, traits)
                status = judge(&self.b, &self.look, cell, moves, verdict)
        finally:
            unwind(&self.b)
        return status

    def score(self, int index, int moves):
        """(score, chance of progress, live, gain from stuck outcomes, gain from the others).

        None if a recount is over budget.
        """
        cdef Verdict verdict
        cdef double traits[TRAIT_COUNT]
        cdef double progress = 0.0, when_stuck = 0.0, when_free = 0.0
        cdef int v
        if self.judge(index, moves, &verdict, traits) != COUNTED:
            return None
        for v in range(verdict.count):
            if verdict.outcomes[v].safe_count:
                progress += verdict.chances[v]
                when_free += verdict.chances[v] * verdict.gains[v]
            else:
                when_stuck += verdict.chances[v] * verdict.gains[v]
        score = score_of(self.look.weights, &verdict, traits)
        return score, progress, verdict.count > 1, when_stuck, when_free

    def score_inputs(self, int index):
        """For fitting the weights: each outcome's chance, FEATURES and TRAITS, as doubles."""
        cdef Verdict verdict
        cdef double row[1 + INPUTS]
        cdef int v
        rows = b""
        if self.judge(index, 1, &verdict, row + 1 + FEATURE_COUNT) == COUNTED:
            for v in range(verdict.count):
                row[0] = verdict.chances[v]
                memcpy(row + 1, verdict.outcomes[v].features, FEATURE_COUNT * sizeof(double))
                rows += (<char*>row)[:sizeof(row)]
        return rows

    def outcomes(self, int index):
        """For each number the cell could show: (number, chance, log of the layouts, undecided
        cells, mines left, FEATURES), with the frontier's features as they stand rather than their
        growth. None if a recount is over budget."""
        cdef Board* b = &self.b
        cdef int number, status, cell = self.hidden_cell(index)
        cdef int fewest = b.at[cell].mines_near
        cdef double chance
        cdef Outlook root, seen
        self.require_stuck()
        outcomes = []
        try:
            memset(&root, 0, sizeof(Outlook))
            for number in range(fewest, fewest + b.at[cell].hidden_near + 1):
                suppose(b)
                show(b, cell, number)
                status = recount(b, True, &chance)
                if status == OVER_BUDGET:
                    return None
                if status == COUNTED:
                    survey(b, &root, &seen)
                    outcomes.append((
                        number, chance, logarithm(b.now.layouts), b.undecided, b.left,
                        seen.features,
                    ))
                retract(b)
        finally:
            unwind(b)
        return outcomes

    def search_board(self, int most_layouts, int64_t budget, int rivals):
        """Best play for the whole board, as search() gives it; None if it is too large."""
        self.require_stuck()
        return self.search(NULL, self.b.now.layouts, self.b.undecided, most_layouts, budget, rivals)

    def search_region(self, int most_layouts, int64_t budget, int rivals):
        """Best play for the first closed region that is small enough; None if there is none."""
        cdef Component* part
        cdef int p
        self.require_stuck()
        for p in range(self.b.now.part_count):
            part = parts_of(&self.b)[p]
            if is_closed(&self.b, part):
                found = self.search(
                    part, models_of(part)[0], part.cell_count, most_layouts, budget, rivals
                )
                if found:
                    return found
        return None

    cdef search(
        self, Component* region, Wide layouts, int cells, int most, int64_t budget, int rivals
    ):
        """(layouts, [(cell, layouts won), ...]): the best cell, then the `rivals` safest others."""
        cdef Search s
        most = min(most, MAX_SEARCH_LAYOUTS)
        if not 0 < cells <= MAX_SEARCH_CELLS or ratio(layouts, ONE) > most + 0.5:
            return None
        memset(&s, 0, sizeof(Search))
        s.work_left = budget
        try:
            with nogil:
                begin_search(&self.b, &s, region, <int>(ratio(layouts, ONE) + 0.5))
            return self.search_root(&s, budget, rivals) if s.work_left >= 0 else None
        finally:
            end_search(&s)

    cdef search_root(self, Search* s, int64_t budget, int rivals):
        cdef int i, wins, best = 0, best_wins = 0, count = s.layout_count
        order = []  # safest first and then in reading order, which settles ties; dead cells last
        for i in range(s.cell_count):
            shown = (<char*>s.shows + i * s.capacity)[:count]
            dead = sum([number in shown for number in range(MINED)]) < 2
            order.append((dead, shown.count(MINED), s.cells[i], i))
        order.sort()
        for dead, mined, _cell, i in order:
            if count - mined <= best_wins or dead and best_wins:
                break
            with nogil:
                wins = wins_after(s, s.stack, count, i, s.stack + count, best_wins)
            if wins > best_wins:
                best, best_wins = i, wins
        if s.work_left < 0:
            return None
        moves = [(unpadded(&self.b, s.cells[best]), best_wins)]
        s.work_left = budget
        for _mined, _cell, i in sorted([entry[1:] for entry in order if entry[1] < count]):
            if i != best and len(moves) <= rivals:
                with nogil:
                    wins = wins_after(s, s.stack, count, i, s.stack + count, 0)
                if s.work_left >= 0:
                    moves.append((unpadded(&self.b, s.cells[i]), wins))
        return count, moves
