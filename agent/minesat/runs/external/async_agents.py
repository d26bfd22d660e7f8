"""Python agents that are async, or that take positions in batches. They share one event loop."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import suppress
from inspect import isawaitable
from typing import Any

from minesat.board import Position

GATHERING_SECONDS = 0.05  # for which a batch waits for the games that are still being graded

_loops: list[asyncio.AbstractEventLoop] = []
_starting = threading.Lock()


def under_way(work: Awaitable[Any]) -> Future[Any]:
    """The loop has a thread of its own, so this works inside a notebook's loop too."""

    async def awaited() -> Any:
        try:
            return await work
        except (SystemExit, asyncio.CancelledError) as error:  # the first would end the loop
            if (task := asyncio.current_task()) and task.cancelling():
                raise
            raise RuntimeError(repr(error)) from error

    with _starting:
        if not _loops:
            _loops.append(asyncio.new_event_loop())
            threading.Thread(target=_loops[0].run_forever, daemon=True).start()
    return asyncio.run_coroutine_threadsafe(awaited(), _loops[0])


class Batcher:
    """One object for all the games, which is asked once every game under way is waiting for it."""

    def __init__(self, maker: Callable[[], Any]) -> None:
        self.games: set[object] = set()  # that are under way
        self._maker = maker
        self._agent: Any = None
        self._positions: list[Position] = []
        self._full = asyncio.Event()
        self._moves: asyncio.Task[list[Any]] | None = None

    async def decide(self, position: Position) -> Any:
        if self._moves is None:
            self._moves = asyncio.create_task(self._gathered())
            # Every game may have timed out by the time that it fails.
            self._moves.add_done_callback(lambda task: task.cancelled() or task.exception())
        place, moves = len(self._positions), self._moves
        self._positions.append(position)
        if len(self._positions) >= len(self.games):
            self._full.set()
        return (await asyncio.shield(moves))[place]

    async def _gathered(self) -> list[Any]:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._full.wait(), GATHERING_SECONDS)
        positions, self._positions, self._moves = self._positions, [], None
        self._full.clear()
        try:
            self._agent = self._maker() if self._agent is None else self._agent
            found = self._agent.decide_batch(list(positions))
            moves = list(await found if isawaitable(found) else found)
        except SystemExit as error:
            raise RuntimeError(repr(error)) from error
        if len(moves) != len(positions):
            raise ValueError(f"decide_batch gave {len(moves)} moves for {len(positions)} positions")
        return moves
