"""Budgets, counted in work and not in seconds so that answers repeat; cancellation; progress."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from minesat.errors import Cancelled

REQUEST_WORK = 40_000_000  # for all of one request, in the units of solver/budget.py
REQUEST_WORK_A_CELL = 100  # and this much more for each cell of the board
COUNT_BUDGET = 4_000_000  # edges or multiplications in one component's sweep
LAST_COUNT_BUDGET = 24_000_000  # for a request's second try at an exact count; memory sets it
LAST_COUNT_CELLS = 2_500  # in the components that are over budget; with more, it is hopeless
WINDOW_BUDGET = 1_000_000  # edges in the sweep of one window of an estimate
ENDGAME_LAYOUTS = 1_000  # the most that the default strategy searches in full
SEARCH_WORK = 50_000_000  # for one such search
ENUMERATION_BUDGET = 50_000  # models of one component
SAT_CONFLICTS = 20_000  # for one query on the clues
TOTAL_CONFLICTS = 2_000  # for one query under the total, where SAT is weak
RACE_CONFLICTS = 100_000  # for one query on a position of a hard family
TOTAL_CELLS = 200  # the largest frontier on which SAT looks for cells that the total forces
LARGEST_SUM = 3_000  # cells in any one constraint on the total, whose clauses grow fast
PROOF_QUERIES = 4_000  # to show that one proof is the smallest
POSITION_QUERIES = 100_000  # the same, for all the proofs of a position together
TOTAL_PROOF_WORK = 150_000_000  # of counting, for all its proofs that use the total
HAZARD_WORK = 2_000_000  # of counting, to find the dead cells; and again for the coin tosses
OUTCOME_WORK = 15_000_000  # of counting, for all the numbers that one cell could show
CLICKS_WORK = 2_000_000_000  # comparisons of two states, to prove the fewest clicks
REVIEWED_CLICKS_CELLS = 1_000  # on a larger board, a review's plan is a quick one
MAX_FILE_BYTES = 4 * 2**20
MAX_GAMES_BYTES = 64 * 2**20  # a file of layouts, or a saved game
MAX_LINES = 5_000  # of a typed grid, with its remarks; and the characters in any one of them
MAX_GRID_CHARACTERS = 1_000_000  # a third of them symbols or letters; twice as many in an array
MAX_REPLAY_CLICKS = 50_000  # presses of a button; an Expert game takes a few hundred
MAX_NOTE = 100_000  # characters of an agent's note, of which the last are kept
MAX_PICTURE_BYTES = 160 * 2**20  # a BMP of MAX_PIXELS
MAX_PIXELS = 40_000_000  # a 6K display has 20 million, and an 8K one 33

_cancellation: ContextVar[threading.Event | None] = ContextVar("cancellation", default=None)
_progress: ContextVar[Callable[[str], object] | None] = ContextVar("progress", default=None)


@contextmanager
def cancelled_by(event: threading.Event) -> Iterator[None]:
    """Work in this block raises Cancelled soon after another thread sets the event."""
    token = _cancellation.set(event)
    try:
        yield
    finally:
        _cancellation.reset(token)


def cancellation() -> threading.Event | None:
    """For another thread to watch, where this one is about to block."""
    return _cancellation.get()


def checkpoint() -> None:
    event = _cancellation.get()
    if event is not None and event.is_set():
        raise Cancelled("cancelled")


@contextmanager
def progress_to(listener: Callable[[str], object]) -> Iterator[None]:
    """Long counts in this block say, in a few words, how far they have come."""
    token = _progress.set(listener)
    try:
        yield
    finally:
        _progress.reset(token)


def report_progress(words: str) -> None:
    if listener := _progress.get():
        listener(words)


def pause(seconds: float) -> None:
    """A sleep that cancellation cuts short."""
    (_cancellation.get() or threading.Event()).wait(seconds)
    checkpoint()
