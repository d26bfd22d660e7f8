"""Exiting when the terminal closes. Under make no signal says so, and Textual would spin."""

import os
import signal
import time


def end_with_the_terminal() -> None:
    """For a thread of its own, since the app's loop may be stuck writing."""
    while os.isatty(0):
        time.sleep(1)
    os._exit(128 + signal.SIGHUP)  # the signal itself may be ignored, as it is under nohup
