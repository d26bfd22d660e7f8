"""The one reader: tell what kind of file it is, and hand it to the code for that kind."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from minesat.errors import BadInput
from minesat.formats import layouts, saved
from minesat.formats.board_file import BoardFile, Reading
from minesat.formats.files import Source
from minesat.formats.typed import read_typed
from minesat.game import Layout

MAX_LAYOUTS_BYTES = 64 * 2**20
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


@contextmanager
def _naming(place: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{place}: ", *error.phrase) from None


def read_board(source: Source, reading: Reading) -> BoardFile:
    with _naming(source.name):
        board = _read(source, reading)
        if reading.expect == "layout" and board.layout is None:
            raise BadInput("this is a position, which does not say where the mines are")
        return board


def _read(source: Source, reading: Reading) -> BoardFile:
    text = source.text
    if source.name.lower().endswith((".mbf", ".abf")) or _NOT_TEXT.search(text):
        return BoardFile(layout=layouts.read_hex_mbf(text) or layouts.read_mbf(source.data))
    if layouts.has_mbf_length(source.data):
        with suppress(BadInput):  # a long text may have that length by chance
            return BoardFile(layout=layouts.read_mbf(source.data))
    if not text.strip():
        raise BadInput("it is empty")
    if text.lstrip().startswith("{"):
        return _read_json(text, reading.line)
    if found := layouts.read_tatham(text) or layouts.read_discord(text):
        return found
    if layout := (len(text.split()) == 1 and layouts.read_link(text)) or layouts.read_hex_mbf(text):
        return BoardFile(layout=layout)
    return read_typed(text, reading)


def _json_lines(text: str) -> list[str] | None:
    """The lines, if it is JSON Lines rather than one object."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    return lines if lines and lines[0].startswith("{") and lines[0].endswith("}") else None


def _read_json(text: str, line: int | None) -> BoardFile:
    lines = _json_lines(text) or [text]
    if line is None and len(lines) > 1:
        raise BadInput(f"it holds {len(lines)} boards: choose one with --line")
    if line is not None and not 1 <= line <= len(lines):
        raise BadInput(f"--line is {line}, but its boards run from 1 to {len(lines)}")
    return saved.read_object(saved.parse_json(lines[(line or 1) - 1]))


def read_layouts(source: Source, reading: Reading) -> Iterator[BoardFile]:
    """Every layout in a file of JSON Lines, or the one in a file of any other kind."""
    lines = _json_lines(source.text)
    if lines is None:
        yield read_board(source, reading)
        return
    for number, line in enumerate(source.text.splitlines(), 1):
        if line.strip():
            with _naming(f"{source.name}, line {number}"):
                board = saved.read_object(saved.parse_json(line))
                if not isinstance(board.layout, Layout):
                    raise BadInput("a layout has only * and . in its rows")
            yield board
