"""Running another program in a way that can be stopped."""

import subprocess
import tempfile
from collections.abc import Callable, Sequence

from minesat.limits import checkpoint


def run_child(
    command: Sequence[str],
    text: str = "",
    folder: str | None = None,
    watch: Callable[[bytes], object] = lambda printed: None,
) -> subprocess.CompletedProcess[str]:
    """Run a program to its end, killing it on cancellation or Ctrl-C.

    `watch` is given all that it has printed so far, again and again.
    """
    with tempfile.TemporaryFile("w+") as given:  # a pipe could fill before the program reads it
        given.write(text)
        given.seek(0)
        pipe = subprocess.PIPE
        with subprocess.Popen(
            command, stdin=given, stdout=pipe, stderr=pipe, cwd=folder, text=True, errors="replace"
        ) as child:
            try:
                while True:
                    try:
                        streams = child.communicate(timeout=0.05)
                        return subprocess.CompletedProcess(command, child.returncode, *streams)
                    except subprocess.TimeoutExpired as running:
                        watch(running.stdout or b"")
                    checkpoint()
            finally:
                child.kill()
