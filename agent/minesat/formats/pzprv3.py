"""The files that puzz.link saves: a size, the clues, and then the player's marks."""

import re

from minesat.board import DIGITS, FLAG, HIDDEN, WALL, Position, check_size
from minesat.errors import BadInput
from minesat.formats.board_file import BoardFile, Reading
from minesat.formats.files import Source, lines_in

_CLUES = {".": HIDDEN, "-": WALL, "?": WALL} | {digit: digit for digit in DIGITS}
SHADED = "#"


def read(source: Source, reading: Reading) -> BoardFile | None:
    if not source.text.lstrip().startswith("pzprv3"):
        return None
    lines = [line.split() for line in lines_in(re.sub(r"[\r\n/]+", "\n", source.text.strip()))]
    if lines[1:2] != [["mines"]]:
        kind = " ".join(lines[1]) if len(lines) > 1 else "nothing"
        raise BadInput(f"this pzprv3 file holds a puzzle of {kind:.30}, not of mines")
    size = [word for line in lines[2:4] for word in line]
    if len(size) != 2 or not all(re.fullmatch(r"[0-9]{1,9}", word) for word in size):
        raise BadInput("lines 3 and 4 of a pzprv3 file must be its height and its width")
    height, width = map(int, size)
    check_size(width, height)
    clues, marks = lines[4 : 4 + height], lines[4 + height : 4 + 2 * height]
    position = _clues_of(clues, width, height)
    shaded = [
        (r, c)
        for r, row in enumerate(marks)
        for c, mark in enumerate(row[:width])
        if mark == SHADED
    ]
    return BoardFile(position.changed({cell: FLAG for cell in shaded if position[cell] == HIDDEN}))


def _clues_of(clues: list[list[str]], width: int, height: int) -> Position:
    if len(clues) < height:
        raise BadInput(f"it has {len(clues)} rows of clues, but its height is {height}")
    for number, row in enumerate(clues, 5):
        if len(row) != width:
            raise BadInput(f"line {number} has {len(row)} cells, but the width is {width}")
        if unknown := next((symbol for symbol in row if symbol not in _CLUES), None):
            raise BadInput(f"line {number}: {unknown!r:.20} is not a clue")
    return Position(width, height, "".join(_CLUES[symbol] for row in clues for symbol in row))
