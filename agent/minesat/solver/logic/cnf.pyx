"""A formula in conjunctive normal form. It is compiled, since a game builds so many clauses."""

cimport cython
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SET_ITEM
from libc.stdint cimport uint64_t

cdef extern from *:
    const uint64_t SOURCE_DIGEST  # set by the build

BUILT_FROM = SOURCE_DIGEST

cdef enum:
    CLUE_CELLS = 8


@cython.final
cdef class Cnf:
    cdef public int variables
    cdef public list clauses
    cdef public list at_most  # literals and their bound, for solvers with native cardinality
    cdef readonly dict variable_of  # by cell; true means a mine

    def __cinit__(self):
        self.clauses, self.at_most, self.variable_of = [], [], {}

    cpdef int new_variable(self):
        self.variables += 1
        return self.variables

    cpdef int literal(self, cell, bint mined=True):
        variable = self.variable_of.get(cell)
        if variable is None:
            variable = self.variable_of[cell] = self.new_variable()
        return variable if mined else -<int>variable

    def literals(self, assumptions):
        return [self.literal(cell, mined) for cell, mined in assumptions]

    cpdef add_copy(self, Cnf template, inputs):
        """Its first variables stand for `inputs`, and the rest are made afresh."""
        cdef list names = [0, *inputs]
        while len(names) <= template.variables:
            names.append(self.new_variable())
        for number in range(template.variables, 0, -1):  # a negative literal is then an index too
            names.append(-<int>names[number])
        for clause in template.clauses:
            self.clauses.append(renamed(clause, names))
        for literals, bound in template.at_most:
            self.at_most.append((list(renamed(literals, names)), bound))

    def switch_on_by(self, int selector, int start):
        """Make the clauses from number `start` on hold only while that variable is true."""
        self.clauses[start:] = [(*clause, -selector) for clause in self.clauses[start:]]


@cython.boundscheck(True)
cdef tuple renamed(literals, list names):
    cdef tuple clause = PyTuple_New(len(literals))
    cdef Py_ssize_t place = 0
    for literal in literals:
        name = names[<int>literal]
        Py_INCREF(name)
        PyTuple_SET_ITEM(clause, place, name)
        place += 1
    return clause


@cython.final
cdef class Templates:
    """Encodes each kind of clue once, and copies that from then on."""

    cdef object encode
    cdef dict made

    def __init__(self, encode):
        self.encode, self.made = encode, {}

    def require(self, Cnf cnf not None, cells, int at_least, int at_most):
        cdef int size = len(cells)
        if not 0 <= at_least <= at_most <= size <= CLUE_CELLS:
            return self.encode(cnf, cells=cells, at_least=at_least, at_most=at_most)
        kind = 256 * size + 16 * at_least + at_most
        template = self.made.get(kind)
        if template is None:
            self.encode(template := Cnf(), cells=range(size), at_least=at_least, at_most=at_most)
            self.made[kind] = template
        cnf.add_copy(template, [cnf.literal(cell) for cell in cells])


@cython.final
cdef class Assignment:
    """A solver's model. Called with a cell, it says whether that is a mine."""

    def __init__(self, Cnf cnf not None, list values not None):
        self.variable_of, self.values = cnf.variable_of, values

    def __call__(self, cell):
        return self.is_mine(cell) == 1

    cdef int is_mine(self, cell) except -1:
        cdef Py_ssize_t variable = self.variable_of[cell]
        # A solver leaves out the last variables if they are in no clause.
        return variable <= len(self.values) and <int>self.values[variable - 1] > 0
