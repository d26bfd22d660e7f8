"""Exit statuses, and remarks on standard error."""

import sys

DONE, IMPOSSIBLE, BAD_INPUT, OUT_OF_BUDGET, INTERRUPTED = 0, 1, 2, 3, 130


def remark(text: str) -> None:
    """One line on standard error. No text from a file can break it or drive the terminal."""
    print("".join(c if c.isprintable() else repr(c)[1:-1] for c in text), file=sys.stderr)
