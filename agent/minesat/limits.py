"""Budgets, counted in work and never in seconds so that answers repeat; and cancellation."""

import subprocess
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from minesat.errors import Cancelled

COUNT_BUDGET = 4_000_000  # edges or multiplications in one component's sweep
APPROXMC_CELLS = 24  # the largest component that `auto` hands to ApproxMC
ENUMERATION_BUDGET = 50_000  # models of one component
SAT_CONFLICTS = 20_000  # for one query on the clues
TOTAL_CONFLICTS = 2_000  # for one query under the total, where SAT is weak
TOTAL_CELLS = 200  # the largest frontier for which the total is encoded at all
PROOF_QUERIES = 4_000  # to show that one proof is the smallest
MAX_FILE_BYTES = 4 * 2**20

_cancellation: ContextVar[threading.Event | None] = ContextVar("cancellation", default=None)


@contextmanager
def cancelled_by(event: threading.Event) -> Iterator[None]:
    """Work in this block raises Cancelled soon after another thread sets the event."""
    token = _cancellation.set(event)
    try:
        yield
    finally:
        _cancellation.reset(token)


def checkpoint() -> None:
    event = _cancellation.get()
    if event is not None and event.is_set():
        raise Cancelled("cancelled")


def run_child(command: Sequence[str], text: str = "") -> subprocess.CompletedProcess[str]:
    """Run a program to its end, killing it on cancellation or Ctrl-C."""
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=pipe, text=True, errors="replace"
    ) as child:
        unsent: str | None = text
        try:
            while True:
                try:
                    output, errors = child.communicate(unsent, timeout=0.05)
                except subprocess.TimeoutExpired:
                    unsent = None
                    checkpoint()
                else:
                    return subprocess.CompletedProcess(command, child.returncode, output, errors)
        finally:
            child.kill()
