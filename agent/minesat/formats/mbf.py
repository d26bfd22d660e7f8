"""MBF and ABF: a width, a height, a count, and each mine's place. Binary, or pasted as hex."""

import re
import struct
from contextlib import suppress

from minesat.board import MAX_SIDE, Geometry, check_size
from minesat.errors import BadInput
from minesat.formats.board_file import BoardFile, Reading
from minesat.formats.files import Source
from minesat.game import Layout
from minesat.messages import CellName

_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def read_binary(source: Source, reading: Reading) -> BoardFile | None:
    if source.name.lower().endswith((".mbf", ".abf")) or _NOT_TEXT.search(source.text):
        return read_hex(source, reading) or BoardFile(layout=_layout_of(source.data))
    if _length_matches(source.data):
        with suppress(BadInput):  # a long text may have that length by chance
            return BoardFile(layout=_layout_of(source.data))
    return None


def read_hex(source: Source, reading: Reading) -> BoardFile | None:
    layout = _layout_of_hex(source.text)
    # With no mines it is eight digits that end in zeros, as one row of a typed grid may be.
    if layout is None or not (layout.mines or reading.expect == "layout"):
        return None
    return BoardFile(layout=layout)


def _length_matches(data: bytes) -> bool:
    return len(data) >= 4 and len(data) == 4 + 2 * int.from_bytes(data[2:4], "big")


def _layout_of(data: bytes) -> Layout:
    if len(data) < 4:
        raise BadInput(f"truncated MBF: {len(data)} bytes, where the header alone takes 4")
    width, height, count = struct.unpack(">BBH", data[:4])
    if not _length_matches(data):
        problem = "truncated MBF" if len(data) < 4 + 2 * count else "not text, and too long for MBF"
        raise BadInput(f"{problem}: {count} mines take {4 + 2 * count} bytes, not {len(data)}")
    check_size(width, height)
    shape, mines = Geometry(width, height), set()
    for number, (column, row) in enumerate(struct.iter_unpack("BB", data[4:]), 1):
        mine = f"MBF mine {number}, at ", CellName(row, column)
        if not shape.contains((row, column)):
            raise BadInput(*mine, f", is off the {width}x{height} board")
        if shape.index((row, column)) in mines:
            raise BadInput(*mine, ", is listed twice")
        mines.add(shape.index((row, column)))
    return Layout.of_mines(shape, mines)


def write(board: BoardFile) -> bytes:
    layout = board.required_layout("mbf")
    pairs = (bytes(layout.cell(index)[::-1]) for index in layout.mine_indices)
    return struct.pack(">BBH", layout.width, layout.height, layout.mines) + b"".join(pairs)


def _layout_of_hex(text: str) -> Layout | None:
    """None unless it is plainly hex: a grid of digits and flags is made of hex digits too."""
    if len(text) > 14 * MAX_SIDE**2:  # more than any board's mines take, however they are spaced
        return None
    words = re.sub(r"\b0[xX]|,", " ", text).split()
    digits = "".join(words)
    if len(digits) < 8 or not re.fullmatch(r"[0-9a-fA-F]+", digits):
        return None
    in_pairs = all(len(word) == 2 for word in words) and len(text.strip().split("\n")[0]) > 7
    data = bytes.fromhex(digits[: len(digits) // 2 * 2])
    whole = _length_matches(data) and len(digits) % 2 == 0 and all(data[:2])
    if in_pairs or (len(words) == 1 and (whole or re.search(r"[9a-eA-E]", digits))):
        return _layout_of(data)
    return _layout_of(data) if whole and re.search(r"[9a-eA-E]", digits) else None
