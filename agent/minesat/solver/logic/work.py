"""What the SAT solvers do, counted or recorded for whoever asks."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

SAT_MEASURES = ("queries", "variables", "clauses", "conflicts", "decisions", "propagations")
SEARCH_MEASURES = SAT_MEASURES[3:]


class Question(NamedTuple):
    """A query that had no model: could this cell be a mine, or be safe?"""

    cell: int
    mined: bool
    number: int  # among its solver's queries, from 1
    variables: int  # in the solver's formula at the time
    clauses: int | None
    last_sum: tuple[int, int, int]  # that it was told: so many cells hold at least, at most


class SatWork:
    """A measure is None once a solver has not told it."""

    def __init__(self) -> None:
        self.counts: dict[str, int | None] = dict.fromkeys(SAT_MEASURES, 0)
        self.gave_up = 0  # queries that ran out of their budget

    def add(self, before: dict[str, int], now: dict[str, int]) -> None:
        """One query, from a solver's running totals."""
        for name, count in self.counts.items():
            more = (
                1 if name == "queries" else now[name] - before.get(name, 0) if name in now else None
            )
            self.counts[name] = None if count is None or more is None else count + more


_work: ContextVar[SatWork | None] = ContextVar("work", default=None)


@contextmanager
def counted_in(work: SatWork | None) -> Iterator[None]:
    token = _work.set(work)
    try:
        yield
    finally:
        _work.reset(token)


counting_in = _work.get
