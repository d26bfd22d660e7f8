"""Ctrl-C that cannot get lost.

Python raises KeyboardInterrupt wherever the main thread happens to be. In a finalizer it is
printed and dropped, and in a ctypes call it becomes another error. Z3 is full of both.
"""

import _thread
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def orderly_termination() -> Iterator[None]:
    """So that workers and temporary files are cleared on the way out."""

    def on_termination(number: int, _: object) -> None:
        raise SystemExit(128 + number)

    if threading.current_thread() is not threading.main_thread():
        yield
        return
    usual = signal.signal(signal.SIGTERM, on_termination)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, usual)


@contextmanager
def dependable_ctrl_c() -> Iterator[None]:
    if signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    pressed = threading.Event()

    def on_signal(*_: object) -> None:
        pressed.set()
        sys.unraisablehook = on_dropped  # for good: half-made objects will complain as they go
        raise KeyboardInterrupt

    def on_dropped(dropped: "sys.UnraisableHookArgs") -> None:
        if "KeyboardInterrupt" in repr(dropped.exc_value):
            threading.Timer(0.01, _thread.interrupt_main).start()

    signal.signal(signal.SIGINT, on_signal)
    try:
        yield
    except Exception:
        if pressed.is_set():
            raise KeyboardInterrupt from None
        raise
    finally:
        signal.signal(
            signal.SIGINT, signal.SIG_IGN if pressed.is_set() else signal.default_int_handler
        )
