"""Playing chunks on a Dask cluster, and noticing when it has gone."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any
from weakref import WeakSet

from minesat.errors import AgentFault, BadInput
from minesat.messages import Setting
from minesat.runs.games import Chunk, Played, play_chunk, stop_external_agents
from minesat.runs.plan import Plan, identity

PATIENCE_SECONDS = 10  # for the scheduler to answer, or for a worker to come

Submit = Callable[[Chunk], Callable[[], Played]]


@contextmanager
def open_cluster(address: str, plan: Plan) -> Iterator[tuple[Submit, int]]:
    """With the number of threads that its workers have."""
    try:
        import distributed
    except ImportError:
        raise BadInput(
            Setting("scheduler"), " needs the cluster extra: pip install '.[cluster]'"
        ) from None
    dask: Any = distributed
    for name in ("distributed", "tornado", "asyncio"):  # they log a traceback for a lost connection
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL + 1)
    try:
        client = dask.Client(address, timeout=PATIENCE_SECONDS)
    except (OSError, ValueError) as error:
        raise BadInput(f"cannot reach a Dask scheduler at {address}: {error}") from None

    futures: WeakSet[Any] = WeakSet()

    def submit(chunk: Chunk) -> Callable[[], Played]:
        with _failures_of(client, address):
            future = client.submit(play_chunk, chunk, pure=False)
            futures.add(future)
        return partial(_wait_for, future, client, address)

    try:
        with _failures_of(client, address):
            _check_workers(client, address)
            threads = sum(client.nthreads().values())
        yield submit, threads
    finally:
        if plan.external_agents and client.status == "running":
            with suppress(Exception):  # whatever went wrong before is the thing to report
                client.cancel(list(futures))
                client.run(stop_external_agents, plan, callback_timeout=PATIENCE_SECONDS)
        with suppress(OSError):
            client.close(timeout=2)


def _check_workers(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=PATIENCE_SECONDS)
    except TimeoutError:
        raise BadInput(f"the scheduler at {address} has no workers") from None
    for worker, theirs in client.run(identity, on_error="return").items():
        if theirs != identity():
            has = f"minesat {theirs}" if isinstance(theirs, str) else "no usable minesat"
            raise BadInput(f"the worker {worker} has {has}, but this is {identity()}")


def _wait_for(future: Any, client: Any, address: str) -> Played:
    last_seen = time.monotonic()
    while time.monotonic() - last_seen < PATIENCE_SECONDS:
        with _failures_of(client, address):
            try:
                played: Played = future.result(timeout=1)
                return played
            except TimeoutError:
                if client.sync(client.scheduler.ncores, callback_timeout=PATIENCE_SECONDS):
                    last_seen = time.monotonic()
    raise AgentFault(f"the cluster at {address} has had no workers for {PATIENCE_SECONDS} s")


@contextmanager
def _failures_of(client: Any, address: str) -> Iterator[None]:
    from distributed.scheduler import KilledWorker

    try:
        yield
    except KilledWorker:
        raise AgentFault(f"workers at {address} keep dying; they may be out of memory") from None
    except Exception as error:  # a client that has lost its scheduler raises all kinds
        if client.status == "running" and not isinstance(error, OSError | CancelledError):
            raise
        raise AgentFault(f"the scheduler at {address} no longer answers") from None
