"""Grids as people and programs type them, our own spelling and .mine files among them.

The reader lists every board that the text could be, and only then chooses.

1. tables.py, margins.py and cells.py list the ways to cut the text into cells, and arrays.py those
   for an array. Each way is a `TextGrid`.
2. symbols.py lists what a sheet's symbols could mean. Each way is a `Spelling`.
3. candidates.py makes a board of each sheet in each spelling, or says why it cannot.
4. choice.py keeps the boards that some layout fits, and lets a few rules choose among them.
5. If more than one is left, objections.py asks the user.
"""

from contextlib import suppress
from dataclasses import replace

from minesat.board import HIDDEN, Position
from minesat.board.position import DOUBT_LINE
from minesat.errors import BadInput
from minesat.formats.board_file import BoardFile, Reading
from minesat.formats.consistency import fits
from minesat.formats.typed.writing import write_mine, write_text
from minesat.limits import MAX_LINES

__all__ = ["read", "write_mine", "write_text"]


def read(text: str, reading: Reading) -> BoardFile:
    if len(text) > MAX_LINES:
        from minesat.formats.typed.arrays import require_within_limits  # slow to import

        require_within_limits(text)
    named = Position.cut_named_in(text)
    reading = replace(reading, cut=(*reading.cut, *named))
    if own := _as_we_write_it(text, reading):
        return BoardFile(own)
    from minesat.formats.typed.choice import choose  # slow to import

    board = choose(DOUBT_LINE.sub("", text), reading)
    if board.position and named:
        board.position = board.amended(board.position, None, False, named)
    board.position = board.position and board.position.with_doubts_named_in(text)
    return board


def _as_we_write_it(text: str, reading: Reading) -> Position | None:
    """That needs no guesswork."""
    if reading.symbols or reading.header is not None or reading.expect == "layout":
        return None
    with suppress(BadInput):
        own = Position.parse(text)
        exactly = str(own).splitlines() == text.strip("\r\n").splitlines()
        if exactly and HIDDEN in own.cells and fits(own, reading.cut):
            return own
    return None
