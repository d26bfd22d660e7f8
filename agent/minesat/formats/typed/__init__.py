"""Grids as people and programs type them, our own spelling and .mine files among them.

Nothing is decided early. tables.py and arrays.py list the ways in which the text could be cut into
cells, symbols.py lists what the cells could mean, and choice.py lets the game pick among them.
"""

from contextlib import suppress
from dataclasses import replace

from minesat.board import HIDDEN, Position
from minesat.errors import BadInput
from minesat.formats.board_file import BoardFile, Reading
from minesat.formats.fitting import fits
from minesat.formats.typed.writing import write_mine, write_text

__all__ = ["read", "write_mine", "write_text"]


def read(text: str, reading: Reading) -> BoardFile:
    named = Position.cut_named_in(text)
    reading = replace(reading, cut=(*reading.cut, *named))
    if own := _as_we_write_it(text, reading):
        return BoardFile(own)
    from minesat.formats.typed.choice import choose  # slow to import

    board = choose(text, reading)
    if board.position and named:
        board.position = board.amended(board.position, None, False, named)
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
