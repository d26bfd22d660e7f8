"""One page's WebSocket: its requests in, and its App's views out."""

import asyncio
import logging
import math
import time
from concurrent.futures import Future
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from minesat import BadInput, MinesatError
from minesat.app import App, command_named
from minesat.schemas.views import Request, arguments_for, request_in, view_json
from minesat.worker import Cancelled, Update, Worker

FAULT = "minesat has a fault here. The terminal that runs it has the details."


class Connection:
    def __init__(self, socket: WebSocket, worker: Worker) -> None:
        self._socket, self._worker, self._loop = socket, worker, asyncio.get_running_loop()
        self._outbox: asyncio.Queue[dict[str, object]] = asyncio.Queue()
        self._clock_offset = math.inf  # ours less the page's, by its quickest request so far
        self._seen = 0  # the number of the page's last request that has been taken up

    async def run(self) -> None:
        self._worker.attach(self._show)
        sending = asyncio.create_task(self._send())
        try:
            while (message := await self._socket.receive())["type"] == "websocket.receive":
                try:
                    self._take(request_in(message.get("text") or ""))
                except BadInput as error:
                    self._complain(error)
        finally:
            sending.cancel()
            self._worker.detach(self._show)

    def _take(self, request: Request) -> None:
        self._clock_offset = min(self._clock_offset, time.monotonic() - request.at)
        moment = request.at + self._clock_offset

        def work(app: App) -> None:
            self._seen = request.n
            if request.key:
                app.press(request.key, moment)
            elif request.do and (command := command_named(request.do, app.state)):
                app.run(request.do, *arguments_for(command, request.arguments), moment=moment)

        def report(done: Future[None]) -> None:
            self._complain(done.exception(), request.about)

        if request.do == "stop" or request.key == "Escape":
            self._worker.interrupt()
        self._worker.submit(work).add_done_callback(report)

    def _show(self, update: Update) -> None:
        if update.progress:
            self._post({"progress": update.progress})
            return
        self._complain(update.error)
        view = update.view and view_json(update.view, time.monotonic())
        self._post({"seen": self._seen, "view": view, "notices": update.notices})

    def _complain(self, error: BaseException | None, about: str = "") -> None:
        if error and not isinstance(error, Cancelled):
            self._post({"problem": problem_with(error), "about": about})

    def _post(self, message: dict[str, object]) -> None:
        """Any thread may call it."""
        with suppress(RuntimeError):  # the server has stopped
            self._loop.call_soon_threadsafe(self._outbox.put_nowait, message)

    async def _send(self) -> None:
        with suppress(WebSocketDisconnect):
            while True:
                await self._socket.send_json(await self._outbox.get())


def problem_with(error: BaseException) -> str:
    if isinstance(error, MinesatError):
        return error.for_screens()
    if isinstance(error, MemoryError):
        return "out of memory"
    logging.getLogger(__name__).error("a command failed", exc_info=error)
    return FAULT
