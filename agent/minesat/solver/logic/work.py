"""What the SAT solvers do, counted or recorded for whoever asks."""

from collections.abc import Callable, Iterator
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
    """A solver is asked what it has done only when another takes over, since asking is slow."""

    def __init__(self) -> None:
        self._counts: dict[str, int | None] = dict.fromkeys(SAT_MEASURES[1:], 0)
        self._uncounted: Callable[[], dict[str, int]] | None = None
        self._queries = 0
        self.gave_up = 0  # queries that ran out of their budget

    def note_query(self, uncounted: Callable[[], dict[str, int]]) -> None:
        """`uncounted` gives what that solver has done since it was last called."""
        self._queries += 1
        if uncounted != self._uncounted:
            self.counts()
            self._uncounted = uncounted

    def counts(self) -> dict[str, int | None]:
        """A measure is None once a solver has not told it."""
        if self._uncounted:
            more, self._uncounted = self._uncounted(), None
            for name, count in self._counts.items():
                self._counts[name] = (
                    count + more[name] if name in more and count is not None else None
                )
        return {"queries": self._queries, **self._counts}


_work: ContextVar[SatWork | None] = ContextVar("work", default=None)


@contextmanager
def counted_in(work: SatWork | None) -> Iterator[None]:
    token = _work.set(work)
    try:
        yield
    finally:
        _work.reset(token)


counting_in = _work.get
