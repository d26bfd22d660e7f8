"""A run from end to end. However its games finish, they are counted in order."""

import time
from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from itertools import chain

from minesat.errors import MinesatError, Unavailable
from minesat.game import Layout
from minesat.players import repeats
from minesat.runs.executors import Executor, Parallelism, open_executor, played_in_chunks
from minesat.runs.games import Played, stop_external_agents
from minesat.runs.plan import Plan
from minesat.runs.results import Outage, Result, Round, Unplayed
from minesat.runs.resuming import require_repeated, rounds_to_recheck
from minesat.runs.store import Store
from minesat.runs.summary import Summary

MOST_UNPLAYED, LONGEST_OUTAGE = 5, 600  # games in a row, and seconds


def run(
    plan: Plan,
    games: int,
    summary: Summary,
    parallelism: Parallelism,
    *,
    layouts: Sequence[Layout] | None = None,
    store: Store | None = None,
    recheck: bool = True,
) -> Generator[Round, None, None]:
    """Yield each round, once it is in the summary.

    Precondition: the summary has the settings that continued() gives for the store.
    """
    plan = replace(plan, record=summary.settings.record)
    reached = min(store.games_reached(), games) if store else 0
    again = {number for number in (store.unplayed() if store else ()) if number < games}
    ahead = store.ahead() if store else []
    arms_ahead = Counter(result.game for result in ahead)
    with ExitStack() as stack:
        stack.callback(stop_external_agents, plan)

        @cache
        def executor() -> Executor:
            workers = min(parallelism.workers, max(games - reached + len(again), 1))
            return stack.enter_context(open_executor(plan, parallelism._replace(workers=workers)))

        def fresh_rounds() -> Iterator[Round]:
            if store:
                store.begin(summary.settings)
            numbers = [sorted(again), range(reached, games)]
            players = executor()
            if store and not all(repeats(external.settings()) for external in plan.external_agents):
                # Their games may be slow and costly, so each is stored as it ends. The workers of a
                # cluster cannot reach the file, and send each game back instead.
                path = None if parallelism.scheduler else store.path.resolve()
                players = players._replace(largest_chunk=1, store=path)
            yield from _RoundCollector(plan, store, ahead).rounds(players, numbers, layouts)

        if store and reached and recheck and plan.external_agents:
            _replay_some(executor(), plan, store.rounds(0, reached), store, layouts)
        kept = store.rounds(0, reached) if store and reached else ()
        stored, fresh = (each for each in kept if each[0].game not in again), fresh_rounds()
        patience = _OutageLimit()
        for number in range(games):
            is_stored = number < reached and number not in again
            summary.add(played := next(stored if is_stored else fresh))
            summary.resumed += is_stored or arms_ahead.get(number) == len(plan.arms)
            yield played
            if summary.settled:
                return
            patience.note(played)


class _OutageLimit:
    """A service that stays down would otherwise be waited for in every game that is left."""

    def __init__(self) -> None:
        self._unplayed, self._since = 0, time.monotonic()

    def note(self, played: Round) -> None:
        if not isinstance(played, Unplayed):
            self._unplayed, self._since = 0, time.monotonic()
            return
        self._unplayed += 1
        if self._unplayed >= MOST_UNPLAYED and time.monotonic() - self._since > LONGEST_OUTAGE:
            raise Unavailable(
                f"the last {self._unplayed} games were all left unplayed, so the run stops: "
                f"{played.outages[0].reason}. A stored run can be resumed"
            )


class _RoundCollector:
    """Games come back in any order, and are gathered into rounds."""

    def __init__(self, plan: Plan, store: Store | None, ahead: Iterable[Result] = ()) -> None:
        self._plan, self._store = plan, store
        self._at_once = bool(plan.external_agents or plan.record)  # too costly to lose
        self._finished: dict[int, list[Result | Outage]] = {}
        self._faults: dict[int, MinesatError] = {}
        for result in ahead:
            self._finished.setdefault(result.game, []).append(result)

    def rounds(
        self, executor: Executor, numbers: Sequence[Sequence[int]], layouts: Sequence[Layout] | None
    ) -> Iterator[Round]:
        arms, order = range(len(self._plan.arms)), chain(*numbers)
        had = {
            (ending.game, ending.arm) for endings in self._finished.values() for ending in endings
        }
        # A board is quicker to play the second time, so the arms' order alternates.
        orders = arms, arms[::-1]
        turns = ((n, arm) for n in chain(*numbers) for arm in orders[n % 2] if (n, arm) not in had)
        left = sum(map(len, numbers)) * len(arms)
        chunks = played_in_chunks(executor, self._plan, turns, left, layouts)
        due = next(order, None)
        while due is not None:
            ready = []
            while due is not None and len(self._finished.get(due, ())) == len(arms):
                ready.append(_round_of(self._finished.pop(due)))
                due = next(order, None)
            if self._store and ready:
                self._store.add(ready, self._at_once)
            yield from ready
            if due in self._faults:
                raise self._faults[due]
            if due is not None:
                self._take(next(chunks), kept=executor.store is not None)

    def _take(self, chunks: list[Played], kept: bool) -> None:
        endings = [ending for played in chunks for ending in played.endings]
        if self._store and self._at_once and not kept:
            saved = {turn: text for played in chunks for turn, text in played.saved.items()}
            self._store.keep([each for each in endings if isinstance(each, Result)], saved)
        for ending in endings:
            self._finished.setdefault(ending.game, []).append(ending)
        self._faults |= dict(played.fault for played in chunks if played.fault)


def _round_of(endings: list[Result | Outage]) -> Round:
    if len(endings) == 1 and isinstance(endings[0], Result):  # most runs have one agent
        return [endings[0]]
    results = [ending for ending in endings if isinstance(ending, Result)]
    if len(results) == len(endings):
        return sorted(results)
    return Unplayed(sorted(ending for ending in endings if isinstance(ending, Outage)))


def _replay_some(
    executor: Executor,
    plan: Plan,
    rounds: Iterable[list[Result]],
    store: Store,
    layouts: Sequence[Layout] | None,
) -> None:
    """An agent's weights can change while its code does not, and only its play will show it."""
    lenient, telling = replace(plan, on_illegal="lose", record=False), rounds_to_recheck(rounds)
    numbers = [results[0].game for results in telling]
    replayed = _RoundCollector(lenient, None).rounds(executor, [numbers], layouts)
    for stored, again in zip(telling, replayed, strict=True):
        require_repeated(store, plan, stored, again)


def add_stored(summary: Summary, store: Store) -> Iterator[Round]:
    """Yield each round that was played, once it is in the summary."""
    last = store.games_reached()
    for results in store.rounds():
        summary.add(results)
        yield results
        if summary.settled:
            last = results[0].game
            break
    for number, unplayed in store.unplayed().items():
        if number < last:
            summary.add(unplayed)
