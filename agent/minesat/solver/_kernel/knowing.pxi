# Grid, first part: telling and asking what is known.


cdef class Facts:
    cdef Board b
    cdef int weighed_at  # the trail's length when the risks were set, or -1
    cdef bint exact

    def __cinit__(self, int width, int height, total, budget):
        if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
            raise ValueError(f"a {width}x{height} board is past the kernel's limits")
        create_board(&self.b, width, height)
        self.b.has_total = total is not None
        self.b.left = total or 0
        self.b.budget = min(budget, MAX_BUDGET)
        self.weighed_at = -1

    def __dealloc__(self):
        destroy_board(&self.b)

    cdef int cell_at(self, int index) except -1:
        if not 0 <= index < self.b.width * self.b.height:
            raise IndexError(f"cell {index} is off the board")
        return padded(&self.b, index)

    cdef int require(self, bint possible) except -1:
        if not possible:
            raise ImpossiblePosition
        return 0

    cdef bytes packed(self):
        """The cells in b.found, ascending."""
        cdef Cells* found = &self.b.found
        cdef int i
        sort_ints(found.at, found.count)
        for i in range(found.count):
            found.at[i] = unpadded(&self.b, found.at[i])
        return (<char*>found.at)[:found.count * sizeof(int)]

    cdef bytes decided_since(self, int start, int state):
        cdef int i
        self.b.found.count = 0
        for i in range(start, self.b.trail.count):
            if self.b.at[self.b.trail.at[i] // 2].state == state:
                append(&self.b.found, self.b.trail.at[i] // 2)
        return self.packed()

    cdef tuple constraint_at(self, int clue):
        cdef Board* b = &self.b
        cells = []
        for i in range(8):
            if b.at[clue + b.around[i]].state == HIDDEN:
                cells.append(unpadded(b, clue + b.around[i]))
        return unpadded(b, clue), need_of(b, clue), tuple(cells)

    cdef Component* component_at(self, int index) except NULL:
        refresh(&self.b)
        cdef Component* part = self.b.owner[self.cell_at(index)]
        if part == NULL:
            raise ValueError(f"cell {index} is not a live clue")
        return part

    @property
    def undecided(self):
        return self.b.undecided

    @property
    def decided(self):
        return self.b.width * self.b.height - self.b.undecided

    @property
    def mines_left(self):
        return self.b.left if self.b.has_total else None

    @property
    def work(self):
        return self.b.work

    def load(self, bytes symbols not None):
        """Take in a whole position: a digit is a clue, * a mine, s safe, anything else hidden."""
        cdef Board* b = &self.b
        cdef const char* text = symbols
        cdef int i
        if len(symbols) != b.width * b.height or b.trail.count:
            raise ValueError("load() needs an empty grid and one symbol a cell")
        for i in range(b.width * b.height):
            if c"0" <= text[i] <= c"8":
                show(b, padded(b, i), text[i] - c"0")
            elif text[i] == c"*" or text[i] == c"s":
                decide(b, padded(b, i), MINE if text[i] == c"*" else SAFE)

    def symbols(self):
        cdef Board* b = &self.b
        cdef char* text = <char*>reserve(&b.backward, b.size)
        cdef const char* spelling = b"         ?????????*********sssssssss012345678"
        cdef int cell, count = 0
        for cell in range(b.size):  # by table, since branches here would be unpredictable
            text[count] = spelling[9 * b.at[cell].state + b.at[cell].number]
            count += b.at[cell].state != WALL
        return text[:count].decode("ascii")

    def is_mine(self, int index):
        return self.b.at[self.cell_at(index)].state == MINE

    def tell(self, bytes clues not None):
        """Take in opened cells, each packed as index * 16 + number."""
        cdef int i, clue, cell
        for i in range(len(clues) // <int>sizeof(int)):
            memcpy(&clue, <char*>clues + i * sizeof(int), sizeof(int))
            cell = self.cell_at(clue >> 4)
            self.require(self.b.at[cell].state != MINE and clue & 15 <= 8)
            if self.b.at[cell].state != OPEN:
                show(&self.b, cell, clue & 15)

    def learn(self, bytes cells not None, bint mined):
        cdef int i, index, cell
        for i in range(len(cells) // <int>sizeof(int)):
            memcpy(&index, <char*>cells + i * sizeof(int), sizeof(int))
            cell = self.cell_at(index)
            if self.b.at[cell].state == HIDDEN:
                decide(&self.b, cell, MINE if mined else SAFE)
            self.require((self.b.at[cell].state == MINE) == mined)

    def propagate(self):
        """Learn all that single clues settle. Returns (safe, mines), or None if there is none."""
        cdef int start = self.b.trail.count
        self.require(propagate(&self.b))
        if start == self.b.trail.count:
            return None
        return self.decided_since(start, SAFE), self.decided_since(start, MINE)

    def settling_clue(self):
        """(clue, need, cells) for one clue that settles its cells, or None."""
        cdef int clue = next_settling_clue(&self.b)
        self.require(not self.b.broken)
        return self.constraint_at(clue) if clue else None

    def components(self, bint unexamined_only):
        """For each component, its (clue, need, cells) in order."""
        cdef Component* part
        cdef int p, i
        refresh(&self.b)
        self.require(not self.b.broken)
        components = []
        for p in range(self.b.now.part_count):
            part = parts_of(&self.b)[p]
            if not (unexamined_only and part.examined):
                components.append(
                    [self.constraint_at(part.clues[i]) for i in range(part.clue_count)]
                )
        return components

    def mark_examined(self, int clue):
        self.component_at(clue).examined = True

    def interior(self):
        cdef int cell
        self.b.found.count = 0
        for cell in range(self.b.size):
            if self.b.at[cell].state == HIDDEN and not self.b.at[cell].open_near:
                append(&self.b.found, cell)
        return self.packed()
