"""The knowledge base's compiled half: clues are told to it, and cells are asked about."""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from .board cimport (
    HIDDEN, MAX_SIDE, MINE, OPEN, SAFE, WALL, Square, create_board, decide, destroy_board,
    is_interior, load, need_of, oldest_settling_clue, padded, parts_of, propagate, show, sort_ints,
    unpadded,
)
from .components cimport refresh
from .memory cimport allocate_unset, append
from .weigh cimport destroy_scales

from minesat.errors import ImpossiblePosition

from .results import Constraint

cdef extern from *:
    const uint64_t SOURCE_DIGEST  # set by the build

BUILT_FROM = SOURCE_DIGEST

cdef object make_tuple = tuple.__new__  # a named tuple's own constructor is three times as slow

cdef enum:
    MAX_BUDGET = 500_000_000  # keeps every index within an int
    JOINT_BUDGET = 24_000_000


cdef int require(bint possible) except -1:
    if not possible:
        raise ImpossiblePosition
    return 0


cdef inline int cell_at(Board* b, int index) except -1:
    if not 0 <= index < b.width * b.height:
        raise IndexError(f"cell {index} is off the board")
    return padded(b, index)


cdef int hidden_cell(Board* b, int index) except -1:
    cdef int cell = cell_at(b, index)
    if b.at[cell].state != HIDDEN:
        raise ValueError(f"cell {index} is already decided")
    return cell


cdef Component* component_at(Board* b, int index) except NULL:
    refresh(b)
    cdef Component* part = b.owner[cell_at(b, index)]
    if part == NULL:
        raise ValueError(f"cell {index} is not a live clue")
    return part


cdef inline int int_at(bytes batch, int number) noexcept:
    cdef int value
    memcpy(&value, <char*>batch + number * sizeof(int), sizeof(int))
    return value


cdef bytes packed(Board* b, Cells* cells):
    """As a batch, in reading order. This uses the list up."""
    cdef int i
    sort_ints(cells.at, cells.count)
    for i in range(cells.count):
        cells.at[i] = unpadded(b, cells.at[i])
    return (<char*>cells.at)[:cells.count * sizeof(int)]


cdef int learn_cells(Board* b, bytes cells, int state) except -1:
    cdef int i, cell
    for i in range(len(cells) // <int>sizeof(int)):
        cell = cell_at(b, int_at(cells, i))
        if b.at[cell].state == HIDDEN:
            decide(b, cell, state)
        require((b.at[cell].state == MINE) == (state == MINE))
    return 0


cdef constraint_at(Board* b, int clue):
    cdef int i
    cells = []
    for i in range(8):
        if b.at[clue + b.around[i]].state == HIDDEN:
            cells.append(unpadded(b, clue + b.around[i]))
    return make_tuple(Constraint, (unpadded(b, clue), need_of(b, clue), tuple(cells)))


@cython.freelist(4)
cdef class Facts:
    """Cells that are certain, each batch in reading order."""

    def __init__(self, bytes safe not None, bytes mines not None):
        self.safe, self.mines = safe, mines


@cython.freelist(4)
cdef class Findings:
    """Certain cells, gathered in any order. room_for() makes it."""

    def __dealloc__(self):
        free(self.safe.at)

    cdef facts(self, Board* b):
        if not (self.safe.count or self.mines.count):
            return None
        cdef Facts facts = Facts.__new__(Facts)
        facts.safe, facts.mines = packed(b, &self.safe), packed(b, &self.mines)
        return facts


cdef Findings room_for(int most):
    cdef Findings found = Findings.__new__(Findings)
    found.safe.at = <int*>allocate_unset(2 * most, sizeof(int))
    found.mines.at = found.safe.at + most
    return found


cdef class Grid:
    """What is known about one board, with its components and their counts kept between steps."""

    def __cinit__(self, int width, int height, total, budget, double density=0.5):
        if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
            raise ValueError(f"a {width}x{height} board is past the kernel's limits")
        if budget < 0 or not 0 <= (total or 0) <= width * height:
            raise ValueError("the budget is negative, or the total does not fit")
        if not 1e-100 <= density < 1.0:
            raise ValueError("the density must be between 0 and 1")
        create_board(&self.b, width, height)
        self.total, self.budget = total, budget
        self.b.has_total = total is not None
        self.b.left, self.b.density = total or 0, density
        self.scales.sweeper.budget = min(budget, MAX_BUDGET)
        self.scales.sweeper.joint_budget = max(6 * self.scales.sweeper.budget, JOINT_BUDGET)

    def __dealloc__(self):
        destroy_board(&self.b)
        destroy_scales(&self.scales)

    @property
    def undecided(self):
        return self.b.undecided

    @property
    def mines_left(self):
        return self.b.left if self.b.has_total else None

    @property
    def revision(self):
        """It grows with all that the grid is told."""
        return self.b.trail.count

    @property
    def work(self):
        return self.scales.sweeper.work

    def share_budget(self):
        """From now on, all the components together may cost only what one may."""
        self.scales.sweeper.joint_budget = self.scales.sweeper.budget

    def load(self, bytes symbols not None):
        """A whole position: a digit is a clue, * a mine, s safe, / a wall, the rest hidden."""
        if len(symbols) != self.b.width * self.b.height or self.b.trail.count:
            raise ValueError("load() needs an empty grid and one symbol a cell")
        load(&self.b, symbols)

    def symbols(self):
        cdef int row, column, width = self.b.width
        cdef bytes symbols = PyBytes_FromStringAndSize(NULL, width * self.b.height)
        cdef char* text = symbols
        cdef const char* spelling = b"/////////?????????*********sssssssss012345678"
        cdef Square* square
        for row in range(self.b.height):
            square = self.b.at + (row + 1) * self.b.stride + 1
            for column in range(width):  # by table, since branches here would be unpredictable
                text[column] = spelling[9 * square[column].state + square[column].number]
            text += width
        return symbols.decode("ascii")

    def is_mine(self, int index):
        return self.b.at[cell_at(&self.b, index)].state == MINE

    def tell(self, bytes clues not None):
        """Take in opened cells, each packed as index * 16 + number."""
        cdef Board* b = &self.b
        cdef int i, clue, cell
        for i in range(len(clues) // <int>sizeof(int)):
            clue = int_at(clues, i)
            cell = cell_at(b, clue >> 4)
            require(b.at[cell].state not in (MINE, WALL) and clue & 15 <= 8)
            if b.at[cell].state != OPEN:
                show(b, cell, clue & 15)

    def learn(self, Facts facts not None):
        learn_cells(&self.b, facts.safe, SAFE)
        learn_cells(&self.b, facts.mines, MINE)

    def propagate(self):
        """Learn all that single clues settle. Returns those Facts, or None if there are none."""
        cdef Board* b = &self.b
        cdef int i, cell, start = b.trail.count
        cdef Findings found
        require(propagate(b))
        if start == b.trail.count:
            return None
        found = room_for(b.trail.count - start)
        for i in range(start, b.trail.count):
            cell = b.trail.at[i] // 2
            append(&found.mines if b.at[cell].state == MINE else &found.safe, cell)
        return found.facts(b)

    def settling_clue(self):
        """Of the clues that settle their cells, the one that has waited longest; or None."""
        cdef int clue = oldest_settling_clue(&self.b)
        require(not self.b.broken)
        return constraint_at(&self.b, clue) if clue else None

    def components(self, bint unexamined_only):
        """For each component, its constraints in reading order."""
        cdef Board* b = &self.b
        cdef Component* part
        cdef int p, i
        refresh(b)
        require(not b.broken)
        components = []
        for p in range(b.top.part_count):
            part = parts_of(b)[p]
            if not (unexamined_only and part.examined):
                components.append([constraint_at(b, part.clues[i]) for i in range(part.clue_count)])
        return components

    def boxes(self, int clue):
        """The cells of a clue's component, grouped by the clues that they touch."""
        cdef Component* part = component_at(&self.b, clue)
        cdef int i, cell
        return [
            [unpadded(&self.b, cell) for cell in part.boxes[i].cells[:part.boxes[i].size]]
            for i in range(part.box_count)
        ]

    def mark_examined(self, int clue):
        component_at(&self.b, clue).examined = True

    def interior(self):
        """The undecided cells that touch no clue."""
        cdef Board* b = &self.b
        cdef int cell
        return [unpadded(b, cell) for cell in range(b.size) if is_interior(b, cell)]
