"""One budget for all the work of a request, so that no position can take for ever.

The unit is about a tenth of a microsecond. Whatever runs out of it says so: odds become estimates,
cells stay unproved, and proofs are not shown to be the smallest. Outside a request, only the limits
on single queries and components apply.
"""

import math
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from minesat.errors import OutOfBudget
from minesat.limits import COUNT_BUDGET, REQUEST_WORK, REQUEST_WORK_A_CELL
from minesat.messages import Setting


@dataclass
class _Budget:
    """The work that a request has left."""

    left: float


_current: ContextVar[_Budget | None] = ContextVar("budget", default=None)


def work_left() -> float:
    budget = _current.get()
    return math.inf if budget is None else budget.left


def in_request() -> bool:
    return _current.get() is not None


def spend(work: float) -> None:
    """For work that is done, or that cannot be left undone."""
    if budget := _current.get():
        budget.left -= work


def afford(work: float) -> None:
    """Spend on work that is about to be done, or raise OutOfBudget."""
    if work_left() < work:
        raise OutOfBudget(
            "the work allowed for one request is spent: raise ", Setting("count_budget")
        )
    spend(work)


@contextmanager
def _within(budget: _Budget | None) -> Iterator[None]:
    token, allowed = _current.set(budget), work_left()
    try:
        yield
    finally:
        _current.reset(token)
        if budget:
            spend(allowed - budget.left)


def request(
    cells: int, count_budget: int = COUNT_BUDGET, share: float = 1.0
) -> AbstractContextManager[None]:
    """A share of what is left of the budget, or of a new one if no request is under way."""
    outer = _current.get()
    scale = min(max(count_budget, COUNT_BUDGET), 2**62) / COUNT_BUDGET
    whole = outer.left if outer else scale * (REQUEST_WORK + REQUEST_WORK_A_CELL * cells)
    return _within(_Budget(share * whole))


def off_budget() -> AbstractContextManager[None]:
    """For a slow method that was asked for by name, and has a limit of its own."""
    return _within(None)
