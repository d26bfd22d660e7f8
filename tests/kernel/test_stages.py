"""The kernel's objects can be used in any order, and check what they are given."""

import os
import subprocess
import sys

import pytest

from minesat import Position
from minesat.board import pack
from minesat.solver._kernel.candidates import candidates
from minesat.solver._kernel.count import Count, count_exactly, graph_of, is_possible
from minesat.solver._kernel.endgame import search_board, search_region
from minesat.solver._kernel.grid import Facts, Grid
from minesat.solver._kernel.lookahead import Lookahead
from minesat.solver._kernel.outlook import outcomes
from minesat.solver._kernel.safest import safest, safest_by
from minesat.solver._kernel.tosses import Tosses
from minesat.solver._kernel.weighted import weigh_at
from minesat.solver.strategy.weights import fitted

STUCK = Position.parse("??1???\n???1??\n?2????", mines=4)


def grid_of(position, total="its own"):
    grid = Grid(position.width, position.height, position.mines if total else None, 10**6)
    grid.load(position.cells.encode())
    return grid


def answers(count, tosses, look):
    return [
        (count.risks, count.symbols, count.log_layouts, count.certain()),
        (safest(count, 10**6), outcomes(count, 0)),
        (search_board(count, 1_000, 10**7, 3), search_region(count, 1_000, 10**7, 3)),
        (tosses.free_guess, candidates(tosses, 0.2, 8), look.judge(0, 2), look.inputs(1)),
    ]


@pytest.mark.parametrize(
    "meanwhile",
    [
        is_possible,
        lambda grid: weigh_at(grid, 0.25),
        count_exactly,
        lambda grid: safest_by(grid, bytes(8 * STUCK.size)),
        lambda grid: grid.learn(Facts(b"", pack([1]))),
        lambda grid: grid.tell(pack([0 << 4 | 1, 17 << 4 | 3])),
    ],
)
def test_each_stage_keeps_its_answers_whatever_happens_to_the_grid(meanwhile):
    grid = grid_of(STUCK)
    count = count_exactly(grid)
    tosses = Tosses(count, 0.003, 10**7)
    look = Lookahead(tosses, fitted(), 4, 0.01)
    before = answers(count, tosses, look)
    meanwhile(grid)
    known = grid.symbols()
    assert answers(count, tosses, look) == before
    assert grid.symbols() == known


def test_the_kernel_checks_what_it_is_given():
    grid = grid_of(STUCK)
    count = count_exactly(grid)
    tosses = Tosses(count, 0.003, 10**7)
    for call in (
        lambda: Grid(256, 1, 0, 1),
        lambda: Grid(3, 3, 1, -1),
        lambda: Grid(3, 3, 10, 1),
        lambda: Grid(3, 3, 1, 1).load(b"??"),
        lambda: grid.tell(pack([18 << 4])),
        lambda: grid.learn(Facts(b"", pack([-1]))),
        lambda: graph_of(grid, 0),
        lambda: safest_by(grid, b""),
        lambda: outcomes(count, 2),
        lambda: Lookahead(tosses, fitted(), 7, 0.01),
        lambda: Lookahead(tosses, fitted(), 4, 0.01).judge(0, 5),
        lambda: Grid(3, 3, None, 1, 1.5),
        lambda: Tosses(count_exactly(grid_of(Position.parse("1???", 2))), 0.003, 1),
        lambda: safest(count_exactly(grid_of(Position.parse("00", 0)))),
        Count,
        lambda: safest(Count.__new__(Count)),
    ):
        with pytest.raises((ValueError, IndexError, TypeError)):
            call()


@pytest.mark.unsanitized
@pytest.mark.skipif(sys.platform != "linux", reason="needs an address-space limit")
def test_running_out_of_memory_is_an_exception():
    script = """
import resource
from minesat.solver._kernel.count import count_exactly
from minesat.solver._kernel.grid import Grid
grid = Grid(61, 61, None, 10**9)
grid.load(bytes(ord("?4"[row % 2 * column % 2]) for row in range(61) for column in range(61)))
resource.setrlimit(resource.RLIMIT_AS, (300 << 20, 300 << 20))
try:
    count_exactly(grid)
except MemoryError as error:
    del grid
    print(error)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "the counting kernel ran out of memory\n")


@pytest.mark.skipif("ASAN_OPTIONS" not in os.environ, reason="only under make sanitize")
def test_the_sanitizers_would_notice_a_leak_in_the_kernel():
    script = """
import ctypes
from minesat.solver._kernel.grid import Grid
grid = Grid(9, 9, 10, 1)
ctypes.pythonapi.Py_IncRef(ctypes.py_object(grid))  # so that it is never freed
address = id(grid)
del grid
ctypes.memset(address + 16, 0, Grid.__basicsize__ - 16)  # and has lost its memory
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode and "LeakSanitizer" in done.stderr and "_kernel" in done.stderr
