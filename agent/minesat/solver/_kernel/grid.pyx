"""The kernel's face to Python: checks what comes in, and packs what goes out.

Here a cell is its index, row * width + column. Batches of cells are bytes of native ints.
A Grid must be used by one thread at a time.
"""

from libc.float cimport DBL_EPSILON, DBL_MIN  # no-cython-lint: these serve the included files
from libc.limits cimport INT_MAX  # no-cython-lint
from libc.math cimport M_LN2, M_PI, fabs, ldexp, log, sqrt  # no-cython-lint
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t  # no-cython-lint
from libc.stdlib cimport calloc, free, qsort, realloc  # no-cython-lint
from libc.string cimport memcmp, memcpy, memset  # no-cython-lint

from minesat.errors import ImpossiblePosition

cdef extern from *:
    const uint64_t SOURCE_DIGEST  # set by the build

BUILT_FROM = SOURCE_DIGEST

cdef enum:
    MAX_SIDE = 255
    MAX_BUDGET = 500_000_000  # keeps every index within an int

include "wide.pxi"
include "records.pxi"
include "board.pxi"
include "components.pxi"
include "sweep.pxi"
include "weigh.pxi"
include "estimate.pxi"
include "tosses.pxi"
include "outlook.pxi"
include "judge.pxi"
include "endgame.pxi"
include "knowing.pxi"
include "counting.pxi"
include "guessing.pxi"
