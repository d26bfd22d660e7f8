"""The one thread that runs an App for a client, so that no screen waits for the solver."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple, TypeVar

from minesat.app import App, View
from minesat.errors import Cancelled as Cancelled
from minesat.limits import cancelled_by, progress_to

T = TypeVar("T")
BUSY_SECONDS = 0.1  # a board that is solved sooner is never shown as being solved
PROGRESS_SECONDS = 0.2  # between reports of progress


class Update(NamedTuple):
    done: int  # the jobs that have been carried out
    view: View | None  # None if it could not be made
    notices: list[str]
    error: Exception | None = None  # of a tick or a view; a job's own goes to its future
    progress: str = ""  # of a long count. Such an update holds nothing else


Listener = Callable[[Update], object]  # any thread may call it


class _Job(NamedTuple):
    work: Callable[[App], object]
    future: Future[Any]
    stopped: threading.Event


class Worker:
    """Jobs are done in order, and none is skipped. A view is made once they are all done."""

    def __init__(self, app: App) -> None:
        self.app, self.listeners = app, list[Listener]()
        self.submitted = self._done = 0
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._stopped, self._outdated = threading.Event(), threading.Event()
        self._lock = threading.Lock()  # so that a view is never begun with a job unnoticed
        self._busy_timer: threading.Timer | None = None
        self._progress_due = 0.0
        self._thread = threading.Thread(target=self._run, daemon=True)  # quitting never waits
        self._thread.start()

    def submit(self, work: Callable[[App], T]) -> Future[T]:
        future: Future[T] = Future()
        future.set_running_or_notify_cancel()
        with self._lock:
            self.submitted += 1
            self._jobs.put(_Job(work, future, self._stopped))
            self._outdated.set()
        return future

    def interrupt(self) -> None:
        """Cut short all that has been asked for so far."""
        stopped, self._stopped = self._stopped, threading.Event()
        stopped.set()

    def attach(self, listener: Listener) -> None:
        def work(app: App) -> None:
            self.listeners.append(listener)
            app.run("enter")

        self.submit(work)

    def detach(self, listener: Listener) -> None:
        def work(app: App) -> None:
            self.listeners.remove(listener)
            if not self.listeners:
                app.run("leave")

        self.submit(work)

    def close(self, wait: float = 0.0) -> None:
        self.interrupt()
        self._outdated.set()
        self._jobs.put(None)
        self._thread.join(wait)

    def _run(self) -> None:
        with progress_to(self._send_progress):
            self._serve()

    def _send_progress(self, words: str) -> None:
        if (now := time.monotonic()) > self._progress_due:
            self._progress_due = now + PROGRESS_SECONDS
            self._send(Update(self._done, None, [], progress=words))

    def _serve(self) -> None:
        view: View | None = None
        while True:
            error = None
            try:
                if (job := self._jobs.get(timeout=view.delay if view else None)) is None:
                    return
                self._carry_out(job)
            except Empty:
                # Any job cuts solving short, since an edit may have made it pointless.
                error = self._tick(self._outdated if view and view.busy else self._stopped)
            with self._lock:
                wanted = self._jobs.empty() and self.listeners
                if wanted:
                    self._outdated.clear()
            view = self._publish(error) if wanted else None

    def _carry_out(self, job: _Job) -> None:
        try:
            with cancelled_by(job.stopped):
                job.future.set_result(job.work(self.app))
        except Exception as error:
            job.future.set_exception(error)
        self._done += 1

    def _tick(self, stopped: threading.Event) -> Exception | None:
        try:
            with cancelled_by(stopped):
                self.app.run("tick")
        except Cancelled:
            pass
        except Exception as error:
            return error
        return None

    def _publish(self, error: Exception | None) -> View | None:
        try:
            with cancelled_by(self._outdated):
                view = self.app.view()
        except Cancelled:
            return None
        except Exception as failure:
            view, error = None, failure
        if self._busy_timer:
            self._busy_timer.cancel()
            self._busy_timer.join()  # so that an older view never comes after this one
        if view and view.busy and not error:
            self._busy_timer = threading.Timer(
                BUSY_SECONDS, self._send, [Update(self._done, view, [])]
            )
            self._busy_timer.daemon = True
            self._busy_timer.start()
        else:
            self._send(Update(self._done, view, self.app.take_notices(), error))
        return None if error and view and view.busy else view

    def _send(self, update: Update) -> None:
        for listener in tuple(self.listeners):
            listener(update)
