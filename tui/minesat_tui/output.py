"""Exit statuses, and remarks on standard error."""

import os
import sys
from contextlib import suppress

DONE, IMPOSSIBLE, BAD_INPUT, OUT_OF_BUDGET, INTERRUPTED = 0, 1, 2, 3, 130


def warn(text: str) -> None:
    """One line on standard error. No text from a file can break it or drive the terminal."""
    from minesat.explanations.words import printable  # not before Ctrl-C is in hand

    print(printable(text), file=sys.stderr)


def terminal_width() -> int:
    """As shutil finds it, which is too slow to import for every command."""
    with suppress(ValueError, OSError):
        return int(os.environ.get("COLUMNS") or 0) or os.get_terminal_size().columns or 80
    return 80
