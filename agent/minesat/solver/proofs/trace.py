"""A proof as a SAT solver finds it: assume the opposite, propagate, and meet a conflict.

The clauses are those of the binomial encoding. None is stored, since the one that forces a cell
can be read off the clue: it is made of that cell and the cells that have left it no choice.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from minesat.solver.components import Constraint
from minesat.solver.step import Proof

MOST_CONFLICTS = 8  # past this many, only the way to the first is given
MOST_DECISIONS = 200  # on the way to one conflict


class Event(NamedTuple):
    """`cells` are set to `mined`, because the clue's `causes` are all the other way.

    In a conflict nothing is set, and the causes are one too many. A flip is the other value of a
    decision that has failed.
    """

    kind: Literal["assume", "decide", "flip", "propagate", "conflict"]
    cells: tuple[int, ...]
    mined: bool
    depth: int
    clue: Constraint | None = None
    causes: tuple[int, ...] = ()


class Trace(NamedTuple):
    events: list[Event]
    whole: bool


class _Search:
    def __init__(self, clues: Sequence[Constraint]) -> None:
        self.clues, self.conflicts = clues, 0
        self.first_branch: list[Event] = []

    def refute(self, values: Mapping[int, bool], start: Event) -> list[Event] | None:
        """From the start to a conflict in every branch; None if that takes too many."""
        values, events = {**values, start.cells[0]: start.mined}, [start]
        while event := min(self._forced(values, start.depth), key=_conflicts_first, default=None):
            events.append(event)
            values.update(dict.fromkeys(event.cells, event.mined))
            if event.kind == "conflict":
                break
        if not self.conflicts:
            self.first_branch += events
        if event:
            self.conflicts += 1
            return events if self.conflicts <= MOST_CONFLICTS else None
        if start.depth > MOST_DECISIONS:
            return None
        free = ([cell for cell in clue.cells if cell not in values] for clue in self.clues)
        cell = min(filter(None, free), key=len)[:1]
        mined = self.refute(values, Event("decide", tuple(cell), True, start.depth + 1))
        safe = mined and self.refute(values, Event("flip", tuple(cell), False, start.depth))
        return events + mined + safe if mined and safe else None

    def _forced(self, values: Mapping[int, bool], depth: int) -> Iterator[Event]:
        for clue in self.clues:
            free = tuple(cell for cell in clue.cells if cell not in values)
            for mined, allowed in ((True, clue.need), (False, len(clue.cells) - clue.need)):
                causes = tuple(cell for cell in clue.cells if values.get(cell) is mined)
                if len(causes) > allowed:
                    yield Event("conflict", (), not mined, depth, clue, causes[: allowed + 1])
                elif len(causes) == allowed and free:
                    yield Event("propagate", free, not mined, depth, clue, causes)


def _conflicts_first(event: Event) -> bool:
    return event.kind != "conflict"


def _without_idle_propagation(events: Sequence[Event]) -> list[Event]:
    kept, wanted = [], set[int]()
    for event in reversed(events):
        if event.kind == "propagate":
            event = event._replace(cells=tuple(cell for cell in event.cells if cell in wanted))
            if not event.cells:
                continue
        wanted = wanted.difference(event.cells).union(event.causes)
        kept.append(event)
    return kept[::-1]


def trace_of(proof: Proof) -> Trace:
    search = _Search(proof.premises)
    events = search.refute({}, Event("assume", proof.indices[:1], not proof.mined, 0))
    return Trace(_without_idle_propagation(events or search.first_branch), events is not None)
