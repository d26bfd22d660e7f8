"""One page's socket: its requests in, and its table's views out."""

import asyncio
import json
import math
import time
from contextlib import suppress
from functools import partial

from starlette.websockets import WebSocket, WebSocketDisconnect

from minesat.wire import Json, arguments_for
from minesat_web.table import GameTable, Job, Page


class PageLink:
    """A request is `{"n": 7, "at": 12.5, "do": "step", "with": [1], "about": "total"}`.

    `n` counts them, and comes back as `seen`. `at` is the time on the page's own clock.
    """

    def __init__(self, socket: WebSocket, table: GameTable) -> None:
        self._socket, self._table = socket, table
        self._outbox: asyncio.Queue[Json] = asyncio.Queue()
        loop = asyncio.get_running_loop()
        self._page = Page(lambda message: loop.call_soon_threadsafe(self._post, message))
        self._clock_offset = math.inf  # ours less the page's, by its quickest request so far

    async def run(self) -> None:
        self._table.seat(self._page)
        sending = asyncio.create_task(self._send())
        try:
            while (message := await self._socket.receive())["type"] == "websocket.receive":
                try:
                    self._take(**json.loads(message["text"]))
                except (ValueError, TypeError, KeyError, RecursionError, OverflowError):
                    self._post({"problem": "that is not a request", "about": ""})
        finally:
            sending.cancel()
            self._table.unseat(self._page)

    def _post(self, message: Json) -> None:
        self._outbox.put_nowait(message)

    async def _send(self) -> None:
        with suppress(WebSocketDisconnect):
            while True:
                await self._socket.send_json(await self._outbox.get())

    def _take(self, n: int, at: float, do: str, about: str = "", **rest: object) -> None:
        if not math.isfinite(at):
            raise ValueError(at)
        self._clock_offset = min(self._clock_offset, time.monotonic() - at)
        if do == "stop":
            self._table.stop()
        work = partial(self._act, str(do), rest.get("with", []), at + self._clock_offset)
        self._table.ask(Job(work, self._page, int(n), str(about)))

    def _act(self, name: str, sent: object, moment: float) -> None:
        desk = self._table.desk
        session, name = desk.session, "dismiss" if name == "stop" else name
        if name in ("next_seed", "back"):
            getattr(desk, name)()
        elif name in session.actions():  # it may have been meant for a game that has just ended
            arguments = arguments_for(getattr(session, name), sent)
            if name == "click":
                arguments.arguments["moment"] = moment
            desk.act(name, *arguments.args, **arguments.kwargs)
            if name == "click" and desk.session is not session:  # its review takes a while
                self._table.tell({"ending": desk.session.position.rows})
