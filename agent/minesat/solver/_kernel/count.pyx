"""What counting can say of a grid."""

from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.ref cimport Py_INCREF, PyObject
from libc.stdint cimport uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from .board cimport (
    COUNTED, HIDDEN, IMPOSSIBLE, MINE, OPEN, OVER_BUDGET, SAFE, WALL, Box, Component, Edge, Square,
    is_interior, parts_of, unpadded,
)
from .components cimport Walk, frontier, next_cell, refresh
from .grid cimport Findings, component_at, require, room_for
from .memory cimport allocate_unset, append
from .sweep cimport last_edge, sweep, sweep_all
from .weigh cimport count_components, weigh
from .wide cimport logarithm

from .results import Layer

cdef enum:
    SHARED = 64  # floats that rows_of() keeps at hand

cdef object _KEY = object()  # so that no Count is ever handed out uncounted


cdef bytes risks_by_index(Board* b, Weighing* weighed):
    cdef bytes risks = PyBytes_FromStringAndSize(NULL, b.width * b.height * sizeof(double))
    cdef char* out = risks
    cdef double by_state[5]
    cdef Walk walk = frontier(b)
    cdef Square* square
    cdef int row, column, cell, width = b.width
    by_state[WALL] = by_state[SAFE] = by_state[OPEN] = 0.0
    by_state[MINE], by_state[HIDDEN] = 1.0, weighed.interior_risk
    for row in range(b.height):
        square = b.at + (row + 1) * b.stride + 1
        for column in range(width):
            memcpy(out, &by_state[square[column].state], sizeof(double))
            out += sizeof(double)
    out = risks
    while cell := next_cell(&walk):
        memcpy(out + unpadded(b, cell) * sizeof(double), &weighed.risk[cell], sizeof(double))
    return risks


def least_risk(bytes risks not None, str symbols not None):
    """Among the cells that are still to be opened or decided."""
    cdef const char* packed = risks
    cdef Py_ssize_t index
    cdef Py_UCS4 symbol
    cdef double risk, least = 1.0
    if len(risks) != len(symbols) * <Py_ssize_t>sizeof(double):
        raise ValueError("it takes a risk for every cell")
    for index, symbol in enumerate(symbols):
        memcpy(&risk, packed + index * sizeof(double), sizeof(double))
        least = min(least, risk + (symbol <= "8"))  # a digit, a wall or a known mine
    return least


def rows_of(bytes risks not None, int width):
    """Packed risks as lists. Most cells repeat a few values, so they share those floats."""
    cdef Py_ssize_t row, column, height = len(risks) // (width * sizeof(double))
    cdef const char* packed = risks
    cdef uint64_t bits, slot
    cdef double risk
    cdef uint64_t kept_bits[SHARED]
    cdef PyObject* kept[SHARED]  # borrowed from the lists
    cdef list line, rows = []
    cdef object fresh
    memset(kept_bits, 255, sizeof(kept_bits))  # no risk has these bits
    for row in range(height):
        line = PyList_New(width)
        for column in range(width):
            memcpy(&bits, packed + (row * width + column) * sizeof(double), sizeof(double))
            slot = (bits * 0x9E3779B97F4A7C15ULL >> 32) % SHARED
            if kept_bits[slot] != bits:
                memcpy(&risk, &bits, sizeof(double))
                fresh = risk
                kept_bits[slot], kept[slot] = bits, <PyObject*>fresh
            Py_INCREF(<object>kept[slot])
            PyList_SET_ITEM(line, column, <object>kept[slot])
        rows.append(line)
    return rows


cdef class Count:
    """The layouts and risks of one position. count_exactly() makes it."""

    def __cinit__(self, Grid grid not None, object key):
        if key is not _KEY:
            raise TypeError("a Count comes from count_exactly()")
        self.grid, self.revision = grid, grid.b.trail.count
        self.weighed.risk = <double*>allocate_unset(grid.b.size, sizeof(double))

    def __dealloc__(self):
        free(self.weighed.risk)

    cdef Grid counted_grid(self):
        """A grid that holds the position. If the first one has moved on, another is made."""
        cdef Grid grid = self.grid
        if grid.b.trail.count != self.revision:
            grid = Grid(grid.b.width, grid.b.height, grid.total, grid.budget, grid.b.density)
            grid.load(self.symbols.encode())
            count_components(&grid.b, &grid.scales)
            self.grid, self.revision = grid, grid.b.trail.count
        return grid

    cdef Count with_total(self):
        if not self.grid.b.has_total:
            raise ValueError("this needs the total")
        return self

    @property
    def log_layouts(self):
        return logarithm(self.weighed.layouts)

    @property
    def log_weight(self):
        """Two positions of one board are as likely as their weights."""
        return logarithm(self.weighed.weight)

    def certain(self):
        """The Facts among the undecided cells, or None."""
        cdef Board* b = &self.counted_grid().b
        cdef Findings found = room_for(b.undecided)
        cdef Walk walk = frontier(b)
        cdef double risk
        cdef int cell
        while cell := next_cell(&walk):
            risk = self.weighed.risk[cell]
            if risk == 0.0 or risk == 1.0:
                append(&found.mines if risk else &found.safe, cell)
        risk = self.weighed.interior_risk
        if self.weighed.interior and (risk == 0.0 or risk == 1.0):
            for cell in range(b.size):
                if is_interior(b, cell):
                    append(&found.mines if risk else &found.safe, cell)
        return found.facts(b)


def count_exactly(Grid grid not None):
    """A Count; None if a component is over budget."""
    cdef Count count = Count.__new__(Count, grid, _KEY)
    cdef int status
    with nogil:
        status = weigh(&grid.b, &grid.scales, &count.weighed)
    require(status != IMPOSSIBLE)
    if status == OVER_BUDGET:
        return None
    count.symbols, count.risks = grid.symbols(), risks_by_index(&grid.b, &count.weighed)
    return count


def is_possible(Grid grid not None):
    """Whether any layout fits; None if a component is over budget."""
    cdef Weighing weighed
    cdef int status
    weighed.risk = NULL
    with nogil:
        status = weigh(&grid.b, &grid.scales, &weighed)
    return None if status == OVER_BUDGET else status == COUNTED


cdef void find_forced(Component* part, Findings found) noexcept:
    cdef Box* box
    cdef int i, j
    for i in range(part.box_count):
        box = &part.boxes[i]
        if box.most == 0 or box.fewest == box.size:
            for j in range(box.size):
                append(&found.mines if box.most else &found.safe, box.cells[j])


def forced_by_clues(Grid grid not None):
    """The Facts that the clues alone force, in the components within budget; or None."""
    cdef Board* b = &grid.b
    cdef Findings found
    cdef Component* part
    cdef bint possible
    cdef int p, cells = 0
    with nogil:
        refresh(b)
        possible = not b.broken and sweep_all(b, &grid.scales.sweeper) != IMPOSSIBLE
        for p in range(b.top.part_count):
            part = parts_of(b)[p]
            cells += 0 if part.examined else part.cell_count
    require(possible)
    found = room_for(cells)
    for p in range(b.top.part_count):
        if parts_of(b)[p].has_ranges and not parts_of(b)[p].examined:
            find_forced(parts_of(b)[p], found)
    facts = found.facts(b)
    if facts is None:
        for p in range(b.top.part_count):
            parts_of(b)[p].examined |= parts_of(b)[p].has_ranges
    return facts


def is_counted(Grid grid not None, int clue):
    """Whether a clue's component is within budget."""
    cdef Board* b = &grid.b
    cdef Component* part = component_at(b, clue)
    require(not b.broken and sweep(b, &grid.scales.sweeper, part) != IMPOSSIBLE)
    return part.status == COUNTED


def graph_of(Grid grid not None, int clue):
    """The sweep of a clue's component, as a Layer for each box; None if it is over budget."""
    cdef Board* b = &grid.b
    cdef Component* part = component_at(b, clue)
    cdef int i, j, first
    if not is_counted(grid, clue):
        return None
    layers = []
    for i in range(part.box_count):
        cells = [unpadded(b, part.boxes[i].cells[j]) for j in range(part.boxes[i].size)]
        first = part.boxes[i].first_edge
        edges = (<char*>(part.edges + first))[:(last_edge(part, i) - first) * sizeof(Edge)]
        layers.append(Layer(tuple(cells), edges))
    return layers
