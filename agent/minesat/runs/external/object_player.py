"""An agent that is a Python object in this process."""

import os
import signal
import sys
import threading
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from minesat.board import Position
from minesat.errors import Crash, Unavailable, described, too_slow
from minesat.players import Move
from minesat.players.usage import tokens_counted_in
from minesat.runs.external.agent import ExternalAgent, move_of


class _Alarm(BaseException):
    """Not an Exception, so that an agent's own handlers let it through."""


_thinking: set["ObjectPlayer"] = set()  # they share this process's CPU clock


def takes_batches(agent: Any, concurrency: int) -> bool:
    return hasattr(agent, "decide_batch") and (concurrency > 1 or not hasattr(agent, "decide"))


class ObjectPlayer(ExternalAgent):
    """`maker` gives each game's object, which has `decide`, and may have `start` and `finish`.

    Any of them may be async. With `batches`, it gives one object, which has `decide_batch`.
    `identity` is what a run stores of the agent besides its name.
    """

    def __init__(
        self,
        name: str,
        maker: Callable[[], Any],
        move_timeout: float | None,
        batches: bool = False,
        identity: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(name, move_timeout)
        self._maker, self._identity, self._batcher = maker, dict(identity or {}), None
        self._agent: Any = None
        if batches:
            from minesat.runs.external.async_agents import Batcher  # slow to import

            self._batcher = Batcher(maker)

    def settings(self) -> dict[str, Any]:
        return super().settings() | self._identity

    def start(self, game: int, random: int) -> None:
        self._agent = self._batcher
        if self._batcher:
            self._batcher.games.add(self)
            return
        self._agent = self._run(self._maker)
        if hasattr(self._agent, "start"):
            self._run(lambda: self._agent.start(random))

    def decide(self, position: Position) -> Move:
        return move_of(self._run(lambda: self._agent.decide(position)), position)

    def finish(self, won: bool) -> None:
        agent, self._agent = self._agent, None
        if hasattr(agent, "finish"):
            self._run(lambda: agent.finish(won))

    def rest(self) -> None:
        if self._batcher:
            self._batcher.games.discard(self)

    def _run(self, their_code: Callable[[], Any]) -> Any:
        wall, cpu, limit = time.perf_counter(), _cpu_with_children(), self.move_timeout
        _thinking.add(self)
        sharing = len(_thinking)
        try:
            with _alarm_after(limit), tokens_counted_in(self.usage):
                result = _completed(their_code(), limit)
        except _Alarm:
            raise too_slow(limit or 0) from None
        except Unavailable:
            raise
        except (Exception, SystemExit) as error:
            raise Crash(f"it raised {described(error)}") from error
        finally:
            self._wall += (taken := time.perf_counter() - wall)
            self._cpu += (_cpu_with_children() - cpu) / max(sharing, len(_thinking))
            _thinking.discard(self)
        if limit and taken > limit:
            raise too_slow(limit)
        return result


def _completed(result: Any, seconds: float | None) -> Any:
    """A coroutine or a generator has yet to do its work, and may yet raise."""
    if isinstance(result, Awaitable):
        from concurrent.futures import wait

        from minesat.runs.external.async_agents import under_way

        future = under_way(result)
        try:
            if not wait([future], seconds).done:
                raise _Alarm
            result = future.result()
        finally:
            future.cancel()
    is_move = isinstance(result, Iterator) and not hasattr(result, "decide")
    return list(result) if is_move else result


def _cpu_with_children() -> float:
    spent = os.times()
    return time.process_time() + spent.children_user + spent.children_system


@contextmanager
def _alarm_after(seconds: float | None) -> Iterator[None]:
    """Only the main thread can be interrupted. Elsewhere a slow move is noticed when it ends."""
    on_main = threading.current_thread() is threading.main_thread()
    if not (seconds and on_main) or sys.platform == "win32":
        yield
        return

    def ring(*_: object) -> None:
        raise _Alarm

    usual = signal.signal(signal.SIGALRM, ring)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, usual)
