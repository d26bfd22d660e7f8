"""Where a run's games are played, and how many at once."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from queue import SimpleQueue
from typing import NamedTuple

from minesat.game import Layout
from minesat.limits import cancelled_by
from minesat.processes.pool import open_pool
from minesat.runs.cluster import open_cluster
from minesat.runs.games import Chunk, Played, Turn, play_chunk, stop_external_agents
from minesat.runs.plan import Plan, identity

CHUNK_SECONDS = 0.2  # long enough to hide the cost of sending; results never depend on it
LARGEST_CHUNK = 1_000

Awaited = Callable[[], Played]


class Parallelism(NamedTuple):
    """Who does the playing. None of this changes a result."""

    workers: int = 1
    scheduler: str | None = None
    concurrency: int = 1  # above 1, the games are threads of this process


class Executor(NamedTuple):
    submit: Callable[[Chunk], Awaited]  # call what it returns to wait for the games
    slots: int  # how many chunks to keep under way
    largest_chunk: int = LARGEST_CHUNK
    store: Path | None = None  # in which its workers keep each game themselves


@contextmanager
def open_executor(plan: Plan, parallelism: Parallelism) -> Iterator[Executor]:
    """In this process, in a local pool, or on a Dask cluster."""
    if parallelism.concurrency > 1:
        stopping = threading.Event()

        def play(chunk: Chunk) -> Played:
            with cancelled_by(stopping):
                return play_chunk(chunk)

        try:
            yield Executor(lambda chunk: partial(play, chunk), parallelism.concurrency, 1)
        finally:
            stopping.set()
    elif parallelism.scheduler:
        with open_cluster(parallelism.scheduler, plan) as (send, threads):
            yield Executor(send, 4 * max(threads, 2))
    else:
        on_exit = partial(stop_external_agents, plan) if plan.external_agents else None
        with open_pool(parallelism.workers, on_exit) as submit:
            slots = 1 if parallelism.workers == 1 else 4 * parallelism.workers
            yield Executor(lambda chunk: submit(partial(play_chunk, chunk)), slots)


class _InOrder:
    def __init__(self) -> None:
        self._waiting: deque[Awaited] = deque()
        self.put = self._waiting.append

    def take(self) -> list[Played]:
        return [self._waiting.popleft()()]


class _AsTheyFinish:
    """A thread waits for each. They are daemons, since an agent may never answer."""

    def __init__(self) -> None:
        self._finished: SimpleQueue[Played | BaseException] = SimpleQueue()

    def put(self, awaited: Awaited) -> None:
        threading.Thread(target=self._wait, args=[awaited], daemon=True).start()

    def _wait(self, awaited: Awaited) -> None:
        try:
            self._finished.put(awaited())
        except BaseException as error:
            self._finished.put(error)

    def take(self) -> list[Played]:
        """All that are ready, and at least one."""
        found: list[Played] = []
        while not (found and self._finished.empty()):
            if isinstance(played := self._finished.get(), Played):
                found.append(played)
            elif found:  # those are stored first
                self._finished.put(played)
                break
            else:
                raise played
        return found


def played_in_chunks(
    executor: Executor,
    plan: Plan,
    turns: Iterable[Turn],
    left: int,
    layouts: Sequence[Layout] | None,
) -> Iterator[list[Played]]:
    """`left` is about how many turns there are. After a fault, no more are begun."""
    waiting = _AsTheyFinish() if plan.external_agents and executor.slots > 1 else _InOrder()
    turns, size, under_way = iter(turns), 1, 0
    while True:
        # Chunks shrink towards the end, so that the workers finish together.
        while under_way < executor.slots and (
            some := list(islice(turns, min(size, max(left, 0) // executor.slots + 1)))
        ):
            boards = {number: layouts[number] for number, _ in some} if layouts else None
            waiting.put(executor.submit(Chunk(plan, some, boards, identity(), executor.store)))
            under_way, left = under_way + 1, left - len(some)
        if not under_way:
            return
        yield (finished := waiting.take())
        under_way -= len(finished)
        if any(played.fault for played in finished):
            turns = iter(())
        pace = len(finished[0].endings) / max(finished[0].seconds, 1e-6)
        size = max(min(int(pace * CHUNK_SECONDS), 2 * size, executor.largest_chunk), 1)
