"""A running program that answers a line with a line. It may hang, die or flood without harm."""

import atexit
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import IO, cast

from minesat.errors import Cancelled, Crash, IllegalMove, MinesatError, too_slow
from minesat.limits import cancellation
from minesat.messages import printable
from minesat.processes.process_tree import MARK, ProcessTree

LONGEST_LINE = 2**21  # bytes, which is room for every cell of the largest board
MOST_RELAYED = 2**18  # bytes of its standard error, for each game
START_SECONDS = 5.0  # for which a move's clock waits for a new program to begin reading
LEAVING_SECONDS = 1.0  # in which it may end by itself, once its input has ended
WATCH_EVERY = 0.02
SILENCE_SECONDS = 10.0  # without a first answer, before that is mentioned
SILENT = "it has answered nothing yet: it may be slow to start, or not flush its output"

_running: set["AgentProcess"] = set()


class AgentProcess:
    """Reading and writing simply block. A watchdog thread frees them, by killing the program."""

    def __init__(
        self, owner: str, command: str | Sequence[str], folder: str, variables: Mapping[str, str]
    ) -> None:
        self.owner, self.answers, mark = owner, 0, os.urandom(8).hex()
        self._process = subprocess.Popen(
            command,
            shell=isinstance(command, str),
            cwd=folder if os.path.isdir(folder) else None,  # a cluster's workers may lack it
            env={**os.environ, **variables, MARK: mark},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
        self._input = cast(IO[bytes], self._process.stdin)
        self._output = cast(IO[bytes], self._process.stdout)
        self.tree = ProcessTree(self._process.pid, mark)
        self._born, self._last_words, self._relayed = time.monotonic(), "", 0
        self._wait: tuple[float, float | None, threading.Event | None] | None = None
        self._stopped_for: MinesatError | None = None
        self._stopping, self._stopped = threading.Lock(), threading.Event()
        self._relay = threading.Thread(target=self._relay_errors, daemon=True)
        _running.add(self)
        self._relay.start()
        threading.Thread(target=self._watch, daemon=True).start()

    @property
    def status(self) -> int | None:
        return self._process.returncode

    def new_game(self) -> None:
        self._relayed = 0

    def tell(self, line: str, timeout: float | None) -> None:
        """If it has gone, the next question will say so."""
        self._wait = time.monotonic(), timeout, cancellation()
        with suppress(OSError, ValueError):
            self._input.write(f"{line}\n".encode())
            self._input.flush()
        self._wait = None

    def ask(self, line: str, timeout: float | None) -> bytes:
        """After any error the program is gone."""
        try:
            asked = time.monotonic()
            self.tell(line, timeout)
            self._wait = asked, timeout, cancellation()
            answer = self._line()
            self._wait = None
            if timeout and self.answers and time.monotonic() - asked > timeout:
                raise too_slow(timeout)
        except BaseException:
            self.stop()
            raise
        self.answers += 1
        return answer

    def _line(self) -> bytes:
        """Blank lines are passed over."""
        text, length = b"", 0
        while b"\n" not in text:
            if not (more := os.read(self._output.fileno(), 2**16)):
                raise self._end()
            text, length = (text + more).lstrip(), length + len(more)
            if length > LONGEST_LINE:
                raise IllegalMove("it flooded its output, with no end to the line")
        answer, _, rest = text.partition(b"\n")
        if rest.strip():
            raise IllegalMove(f"it wrote more than one line for a move: {excerpt(text)}")
        return answer

    def _end(self) -> MinesatError:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(LEAVING_SECONDS)
        status, reason = self.status, self._stopped_for
        self.stop()
        said = f", after saying: {self._last_words[:200]}" if self._last_words else ""
        return reason or Crash(f"it {_exit_description(status)}{said}")

    def _watch(self) -> None:
        clock_start, mentioned = self._born, False
        while not self._stopped.wait(WATCH_EVERY):
            if (wait := self._wait) is None:
                continue
            (asked, timeout, cancelled), now = wait, time.monotonic()
            if not self.answers and now < self._born + START_SECONDS and _is_unread(self._input):
                clock_start = now
            if not (self.answers or mentioned or timeout) and now > asked + SILENCE_SECONDS:
                mentioned = True
                sys.stderr.write(f"minesat: waiting for the agent; {SILENT}\n")
            if cancelled and cancelled.is_set():
                self._stopped_for = Cancelled("cancelled")
            elif timeout and now > max(asked, clock_start) + timeout:
                self._stopped_for = too_slow(timeout, *([] if self.answers else ["; ", SILENT]))
            elif self._process.poll() is None:  # if it has gone, its children may hold the pipe
                continue
            self.stop()

    def _relay_errors(self) -> None:
        with cast(IO[bytes], self._process.stderr) as errors:
            while line := errors.readline(2**12):
                if self._relayed > MOST_RELAYED:
                    continue
                self._relayed += len(line)
                text = printable(line.decode(errors="replace").rstrip().expandtabs())
                self._last_words = text.strip() or self._last_words
                if self._relayed > MOST_RELAYED:
                    text += "\nminesat: the rest of what the agent says in this game is left out"
                with suppress(OSError, ValueError):
                    sys.stderr.write(f"{text}\n")

    def stop(self, patience: float = 0) -> None:
        """From any thread."""
        with self._stopping:
            if self._stopped.is_set():
                return
            if patience and self._wait is None:
                with suppress(OSError, subprocess.TimeoutExpired):
                    self._input.close()
                    self._process.wait(patience)
            self.tree.cpu_seconds()  # for the last time
            self.tree.kill()
            self._process.wait()
            with suppress(OSError):
                self._input.close()
            self._relay.join(LEAVING_SECONDS)
            self._stopped.set()
            _running.discard(self)

    def __del__(self) -> None:
        if hasattr(self, "_output"):  # not in stop(), when another thread may be reading it
            self._output.close()


@atexit.register
def stop_programs(owner: str | None = None) -> None:
    """Those in this process: all of them, or one player's."""
    for program in _running.copy():
        if owner in (None, program.owner):
            program.stop(LEAVING_SECONDS)


def excerpt(text: bytes) -> str:
    return repr(text[:60].decode(errors="replace")) + ("..." if len(text) > 60 else "")


def _is_unread(pipe: IO[bytes]) -> bool:
    if sys.platform != "linux":  # only there can the writer tell
        return True
    from fcntl import ioctl
    from termios import FIONREAD

    try:
        return any(ioctl(pipe, FIONREAD, bytes(4)))
    except (OSError, ValueError):
        return False


def _exit_description(status: int | None) -> str:
    if status is None:
        return "closed its output"
    with suppress(ValueError):
        killer = signal.Signals(-status if status < 0 else status - 128)  # as a shell gives it
        return f"was ended by {killer.name} ({str(signal.strsignal(killer)).lower()})"
    return f"exited with status {status}"
