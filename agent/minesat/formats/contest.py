"""A programming contest's input: `ROWS COLUMNS` above each grid, and `0 0` at the end."""

import re
from dataclasses import replace

from minesat.errors import BadInput
from minesat.formats import typed
from minesat.formats.board_file import BoardFile, Reading
from minesat.formats.files import Source
from minesat.messages import Setting

_SIZE = re.compile(r"([1-9][0-9]{0,2})[ \t]+([1-9][0-9]{0,2})")


def read(source: Source, reading: Reading) -> BoardFile | None:
    if not (grids := grids_in(source)):
        return None
    if reading.line is None and len(grids) > 1:
        raise BadInput(f"it holds {len(grids)} boards: choose one with ", Setting("line"))
    board = typed.read(reading.chosen_from(grids), replace(reading, header=None))
    return replace(board, one_of_several=len(grids) > 1)


def grids_in(source: Source) -> list[str]:
    """Each in our own spelling. A single grid with no closing zeros is just a typed grid."""
    if not _SIZE.match(source.text.lstrip()):
        return []
    numbered = enumerate(map(str.strip, source.text.splitlines()), 1)
    numbers, lines = zip(*((number, line) for number, line in numbered if line), strict=True)
    closed = lines[-1].split() == ["0", "0"]
    grids, at, end = list[str](), 0, len(lines) - closed
    while at < end and (size := _SIZE.fullmatch(lines[at])):
        height, width = int(size[1]), int(size[2])
        rows = lines[at + 1 : min(at + 1 + height, end)]
        if len(rows) < height or any(re.search(r"[\s,;|]", row) for row in rows):
            return []
        for number, row in zip(numbers[at + 1 :], rows, strict=False):
            if len(row) != width and (closed or grids):
                raise BadInput(f"line {number} has {len(row)} cells, but its grid is {width} wide")
        grids.append("\n".join([f"{width}x{height}", *rows]))
        at += 1 + height
    # With digits alone, the sizes and the closing zeros may be sparse clues.
    has_cells = not "".join(source.text.split()).isdecimal()
    return grids if at == end and has_cells and (closed or len(grids) > 1) else []
