"""A process and all that it starts: their CPU time, and their end."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil

MARK = "MINESAT_AGENT"  # in their environment, which even a daemon inherits
LOOK_EVERY = 0.05  # seconds. Looking for children takes longer than many a game
# It outlives us if we are killed, sees its input end, and kills the group.
REAPER = 'read _; kill -KILL "-$0" 2>/dev/null'


class ProcessTree:
    """Precondition: the leader heads a session of its own, and has `mark` as its MARK."""

    def __init__(self, leader: int, mark: str) -> None:
        self._leader, self._mark = psutil.Process(leader), mark
        self._members = [self._leader]
        self._looked_at = self._seconds = 0.0
        self._reaper: subprocess.Popen[bytes] | None = None
        if sys.platform != "win32":
            command = ["/bin/sh", "-c", REAPER, str(leader)]
            self._reaper = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, start_new_session=True
            )

    def cpu_seconds(self) -> float:
        """Of all their threads, with that of the children that they have waited for."""
        if time.monotonic() > self._looked_at + LOOK_EVERY:
            with suppress(psutil.Error):
                self._members = [self._leader, *self._leader.children(recursive=True)]
            self._looked_at = time.monotonic()
        self._seconds = max(self._seconds, sum(map(_cpu_of, self._members)))
        return self._seconds

    def kill(self) -> None:
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._leader.pid, signal.SIGKILL)
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process in self._members or process.environ().get(MARK) == self._mark:
                    process.kill()
        if self._reaper:
            with self._reaper:
                self._reaper.kill()


def _cpu_of(process: psutil.Process) -> float:
    try:
        spent = process.cpu_times()
        own = spent.user + spent.system
        if sys.platform == "linux":  # its clock_getcpuclockid, which is finer than those ticks
            own = time.clock_gettime(~process.pid << 3 | 2)
    except (psutil.Error, OSError):
        return 0.0
    return float(own + spent.children_user + spent.children_system)
