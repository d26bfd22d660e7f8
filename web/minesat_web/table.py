"""A desk on a thread of its own, and the pages that show it."""

import asyncio
import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import NamedTuple, TypeVar

from minesat import MinesatError
from minesat.sessions import Cancelled, Desk, cancelled_by
from minesat.wire import Json, view_json

T = TypeVar("T")
FAULT = "minesat has a fault here. The terminal that runs it has the details."


@dataclass(eq=False)
class Page:
    send: Callable[[Json], object]  # any thread may call it
    seen: int = 0  # the number of its last request that has been carried out


class Job(NamedTuple):
    work: Callable[[], object]
    page: Page | None = None  # that is told of any problem
    number: int = 0
    about: str = ""  # the part of the page beside which a problem is shown


class GameTable:
    """Jobs are done in order, and none is skipped. A view is only made once they are all done."""

    def __init__(self, desk: Desk) -> None:
        self.desk, self.pages = desk, list[Page]()
        desk.preferences.technical = False
        self._jobs: SimpleQueue[tuple[Job, threading.Event] | None] = SimpleQueue()
        self._stopped, self._outdated = threading.Event(), threading.Event()
        self._lock = threading.Lock()  # so that a view is never begun with a job unnoticed
        threading.Thread(target=self._serve, daemon=True).start()

    def ask(self, job: Job) -> None:
        with self._lock:
            self._jobs.put((job, self._stopped))
            if not self.desk.session.running:  # to cut its view short would pause it
                self._outdated.set()

    async def answer(self, work: Callable[[], T]) -> T:
        """Of a job, once its turn has come."""
        future: Future[T] = Future()

        def settle() -> None:
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

        future.set_running_or_notify_cancel()
        self.ask(Job(settle))
        return await asyncio.wrap_future(future)

    def stop(self) -> None:
        """Cut short all that has been asked for so far."""
        stopped, self._stopped = self._stopped, threading.Event()
        stopped.set()
        self._outdated.set()

    def close(self) -> None:
        self.stop()
        self._jobs.put(None)

    def seat(self, page: Page) -> None:
        def work() -> None:
            if not self.pages:
                self.desk.resume()
            self.pages.append(page)

        self.ask(Job(work))

    def unseat(self, page: Page) -> None:
        def work() -> None:
            self.pages.remove(page)
            if not self.pages:
                self.desk.pause()

        self.ask(Job(work))

    def tell(self, message: Json) -> None:
        for page in self.pages:
            page.send({"seen": page.seen, **message})

    def _serve(self) -> None:
        delay = None
        while True:
            try:
                asked = self._jobs.get(timeout=delay)
            except Empty:
                asked = Job(lambda: self.desk.act("tick")), self._stopped
            if asked is None:
                return
            job, stopped = asked
            with self._reporting(job), cancelled_by(stopped):
                job.work()
            if job.page:
                job.page.seen = job.number
            with self._lock:
                self._outdated.clear()
                wanted = self._jobs.empty() and self.pages
            delay = self._show() if wanted else None

    def _show(self) -> float | None:
        """Returns the seconds until the next tick, if one is due."""
        view: Json | None = None
        with self._reporting(Job(self._show)), cancelled_by(self._outdated):
            view = view_json(self.desk.session) | {"unsaved": self.desk.unsaved}
        if view or self._jobs.empty():
            self.tell({"view": view})
        return view["delay"] if view else None

    @contextmanager
    def _reporting(self, job: Job) -> Iterator[None]:
        try:
            yield
        except Cancelled:
            pass
        except Exception as error:
            for page in [job.page] if job.page else self.pages:
                page.send({"problem": problem_with(error), "about": job.about})


def problem_with(error: Exception) -> str:
    if isinstance(error, MinesatError):
        return error.for_people()
    if isinstance(error, MemoryError):
        return "out of memory"
    logging.getLogger(__name__).error("an action failed", exc_info=error)
    return FAULT
