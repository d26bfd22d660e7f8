"""Where chunks are played: in this process, in a local pool, or on a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection, wait
from typing import Any, NamedTuple

from minesat.arena.cluster import open_cluster
from minesat.arena.games import Chunk, Played, dismiss_guests, play_chunk
from minesat.arena.plan import Plan
from minesat.errors import AgentFault

MOST_WINDOWS_WORKERS = 61  # its pools take no more
FAREWELL_SECONDS = 5
WORKER_DIED = (
    "a worker process died. It may have run out of memory, or been started by a script "
    'that has no `if __name__ == "__main__":`'
)


class Executor(NamedTuple):
    submit: Callable[[Chunk], Callable[[], Played]]  # call what it returns to wait for the games
    slots: int  # how many chunks to keep under way


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def open_executor(
    plan: Plan, workers: int, scheduler: str | None
) -> AbstractContextManager[Executor]:
    return _cluster(scheduler, plan) if scheduler else _local(workers, plan)


def _kill_group(leader: int) -> None:
    with suppress(OSError):
        if sys.platform != "win32":
            os.killpg(leader, signal.SIGKILL)


def _start_worker(lifeline: Connection, farewell: Callable[[], None] | None) -> None:
    """Leave Ctrl-C to the parent, and end when it lets go, taking any solver processes along."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if farewell:  # once one worker has gone the pool ends the rest, which may not have finished
        signal.signal(signal.SIGTERM, lambda *_: None)
    if sys.platform != "win32":
        os.setpgrp()
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)

    def outlive_nobody() -> None:
        wait([lifeline])
        if farewell:
            farewell()
        _kill_group(os.getpid())
        os._exit(1)

    threading.Thread(target=outlive_nobody, daemon=True).start()


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A worker inherits this, so Ctrl-C cannot catch it while it is still starting."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _local(workers: int, plan: Plan) -> Iterator[Executor]:
    with open_pool(workers, partial(dismiss_guests, plan) if plan.guests else None) as submit:
        slots = 1 if workers == 1 else 4 * workers
        yield Executor(lambda chunk: submit(partial(play_chunk, chunk)), slots)


@contextmanager
def open_pool(
    workers: int, farewell: Callable[[], None] | None = None
) -> Iterator[Callable[[Callable[[], Any]], Callable[[], Any]]]:
    """Gives what submits a job. Call what that returns to wait for the job's result.

    Each worker process is given time to call `farewell` at the end.
    """
    if sys.platform == "win32":
        workers = min(workers, MOST_WINDOWS_WORKERS)
    if workers == 1:
        yield lambda job: job
        return
    others = set(multiprocessing.active_children())
    context = multiprocessing.get_context("spawn")
    their_end, lifeline = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(workers, context, _start_worker, (their_end, farewell))

    def submit(job: Callable[[], Any]) -> Callable[[], Any]:
        with _ctrl_c_held():
            return pool.submit(job).result

    try:
        yield submit
    except BrokenExecutor:
        raise AgentFault(WORKER_DIED) from None
    finally:
        with _ctrl_c_held():
            ours = set(multiprocessing.active_children()) - others
            lifeline.close()
            their_end.close()
            for worker in ours:
                assert worker.pid is not None
                if farewell:
                    wait([worker.sentinel], FAREWELL_SECONDS)
                _kill_group(worker.pid)
                worker.kill()
            # A worker killed halfway through sending would leave the pool waiting for the rest.
            pool._result_queue._writer.close()  # type: ignore[attr-defined]
            pool.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str, plan: Plan) -> Iterator[Executor]:
    with open_cluster(address, plan) as (submit, threads):
        yield Executor(submit, 4 * max(threads, 2))
