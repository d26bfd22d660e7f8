"""Under make, no signal tells that the terminal has closed, and Textual would spin for ever."""

import os
import signal
import time


def end_with_the_terminal() -> None:
    """For a thread of its own, since the app's loop may be stuck writing."""
    while os.isatty(0):
        time.sleep(1)
    os._exit(128 + signal.SIGHUP)  # the signal itself may be ignored, as it is under nohup
