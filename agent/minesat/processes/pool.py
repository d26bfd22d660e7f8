"""A pool of worker processes that leave Ctrl-C to their parent, and never outlive it."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, Pipe
from typing import Any

from minesat.errors import AgentFault

MOST_WINDOWS_WORKERS = 60  # its pools take no more
FAREWELL_SECONDS = 5

Job = Callable[[], Any]


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@contextmanager
def open_pool(workers: int, on_exit: Job | None = None) -> Iterator[Callable[[Job], Job]]:
    """Gives what submits a job. Call what that returns to wait for the job's result.

    Each worker process is given time to call `on_exit` at the end. One worker is this process.
    """
    if workers == 1:
        yield lambda job: job
        return
    from loky import ProcessPoolExecutor  # slow to import

    if sys.platform != "win32":
        resource_tracker.ensure_running()  # now, since starting it lets Ctrl-C through again
    workers = min(workers, MOST_WINDOWS_WORKERS) if sys.platform == "win32" else workers
    lifeline, theirs = Pipe()  # we hang up to end them
    all_done, done = Pipe()  # and they hang up once `on_exit` has run
    # A worker is told who its parent is, since that may die before the worker can ask.
    told = os.getpid(), theirs, done, on_exit
    pool = ProcessPoolExecutor(workers, initializer=_start, initargs=told)

    def submit(job: Job) -> Job:
        with _ctrl_c_held():
            wait_for: Job = pool.submit(job).result
        return wait_for

    try:
        yield submit
    except BrokenExecutor:
        raise AgentFault("a worker process died. It may have run out of memory") from None
    finally:
        with _ctrl_c_held(), all_done:
            for end in (lifeline, theirs, done):
                end.close()
            _wait_for_hangup(all_done, FAREWELL_SECONDS if on_exit else 0)
            pool.shutdown(kill_workers=True)


def _wait_for_hangup(end: Connection, seconds: float | None) -> None:
    with suppress(BrokenPipeError):  # which is how Windows says that the other end has closed
        end.poll(seconds)


def _start(parent: int, lifeline: Connection, done: Connection, on_exit: Job | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.setpgrp()
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)

    def outlive_nobody() -> None:
        _wait_for_hangup(lifeline, None)
        deadline = time.monotonic() + 2 * FAREWELL_SECONDS
        with done:
            if on_exit:
                on_exit()
        while os.getppid() == parent and time.monotonic() < deadline:  # it will end us itself
            time.sleep(0.02)
        with suppress(OSError):
            if sys.platform != "win32":  # with any solver that it has started
                os.killpg(os.getpid(), signal.SIGKILL)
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
