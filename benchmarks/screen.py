"""The terminal UI, timed from outside on a pseudo-terminal of 160x50."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import termios
import time
from statistics import median

from common import row, table

QUIET = 0.15  # seconds with no output, after which the screen is taken as drawn


def drawn_at(terminal: int, wanted: bytes) -> float:
    """When the last of the output came, once `wanted` has been among it."""
    seen, last = b"", time.perf_counter()
    while select.select([terminal], [], [], QUIET if wanted in seen else 30)[0]:
        seen, last = seen + os.read(terminal, 1 << 16), time.perf_counter()
    assert wanted in seen
    return last


def measure(board: str) -> tuple[float, list[float]]:
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 50, 160, 0, 0))
    command = [sys.executable, "-m", "minesat_tui", "step", "--seed", "1", *board.split()]
    started = time.perf_counter()
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        first_frame, steps = drawn_at(ours, b"Step 1:") - started, []
        for step in range(2, 102):
            started = time.perf_counter()
            os.write(ours, b"\x1b[C")
            steps.append(1000 * (drawn_at(ours, b"Step %d:" % step) - started))
        process.kill()
    return first_frame, sorted(steps)


if __name__ == "__main__":
    table("Screen", "First frame, s", "Key to redrawn step, median ms", "95th percentile")
    for name, board in (
        ("Expert", "--level expert"),
        ("100x100/1500", "--size 100x100 --mines 1500"),
    ):
        first_frame, steps = measure(board)
        row(name, first_frame, median(steps), steps[94])
