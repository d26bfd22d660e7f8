"""A sign of life on a terminal, for work that passes a second."""

import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from minesat.solver import progress_to

QUIET_SECONDS = 1.0
FRAMES = "|/-\\"


@contextmanager
def showing_progress(doing: str) -> Iterator[None]:
    """Nothing else may print in this block. The line is wiped at its end."""
    if not sys.stderr.isatty():
        yield
        return
    done, started, news = threading.Event(), time.monotonic(), deque([doing], 1)

    def draw() -> None:
        line, pause = "", QUIET_SECONDS
        while not done.wait(pause):
            seconds, pause = time.monotonic() - started, 0.25
            frame = FRAMES[int(4 * seconds) % 4]
            line = f"{frame} {news[0]}: {seconds:.0f} s (Ctrl-C stops)".ljust(len(line))
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)

    thread = threading.Thread(target=draw, daemon=True)
    thread.start()
    try:
        with progress_to(news.append):
            yield
    finally:
        done.set()
        thread.join()


@contextmanager
def progress_bar(total: int | None) -> Iterator[Callable[[int, Callable[[], str]], None]]:
    """Gives what to call with the number done, and with what words the news when they are due."""
    if not sys.stderr.isatty():
        yield lambda done, news: None
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.BarColumn(bar_width=24),
        progress.MofNCompleteColumn() if total else progress.TextColumn("{task.completed:,}"),
        progress.TextColumn("{task.description}", markup=False),
        *((progress.TimeRemainingColumn(), progress.TextColumn("left")) if total else ()),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task, due = bar.add_task("", total=total), 0.0

        def show(done: int, news: Callable[[], str]) -> None:
            nonlocal due
            if time.monotonic() >= due:
                bar.update(task, completed=done, description=news())
                due = time.monotonic() + 0.1

        yield show
