"""Links that hold a position: JSMinesweeper's, minesweepr's and puzz.link's."""

import math
import re
import string
from itertools import groupby

from minesat.board import DIGITS, FLAG, HIDDEN, MINE, WALL, Geometry, Position, check_size
from minesat.errors import BadInput
from minesat.formats.board_file import BoardFile
from minesat.messages import Setting

BASE_62 = string.ascii_lowercase + string.ascii_uppercase + string.digits
# Each symbol writes the length of its runs in digits of its own. H and I are hidden, F and O flags.
RUN_DIGITS = {
    "0": "abcdefghij", "1": "klmnopq", "2": "rstuv", "3": "wxyzA", "4": "BCDE", "5": "FGH",
    "6": "IJK", "7": "L", "8": "M", "I": "NOPQ", "H": "RSTUVWXYZ0", "F": "12345678", "O": "9",
}  # fmt: skip
_OWNER = {digit: symbol for symbol, digits in RUN_DIGITS.items() for digit in digits}
_MINESWEEPR = {".": "0", "x": HIDDEN, "o": HIDDEN, "f": FLAG, "!": FLAG, "m": MINE}
_MINESWEEPR |= {digit: digit for digit in DIGITS}
LONGEST_SKIP = 20  # g to z, in puzz.link


def _number(text: str, digits: str) -> int:
    if len(digits) == 1:
        return len(text)
    if len(text) > 20:
        raise BadInput("the link's analysis= has a run that is longer than any board")
    return sum(digits.index(digit) * len(digits) ** place for place, digit in enumerate(text[::-1]))


def _spelled(number: int, digits: str, places: int = 1) -> str:
    if len(digits) == 1:
        return digits * number
    text = ""
    while number or len(text) < places:
        number, digit = divmod(number, len(digits))
        text = digits[digit] + text
    return text


def _require_cells(count: int, board: Geometry) -> None:
    if count != board.size:
        raise BadInput(
            f"the link has {count} cells, but {board.width}x{board.height} takes {board.size}"
        )


def read_jsminesweeper(code: str) -> BoardFile:
    if not re.fullmatch(r"[A-Za-z0-9]{9,}", code):
        raise BadInput("the link's analysis= must be nine or more letters and digits")
    width, height, total = (_number(part, BASE_62) for part in (code[:2], code[2:4], code[4:8]))
    check_size(width, height)
    board = Geometry(width, height)
    if len(code) > 2 * board.size + 100:
        raise BadInput(f"the link's analysis= is far too long for {width}x{height}")
    runs = [
        (s, _number("".join(run), RUN_DIGITS[s]))
        for s, run in groupby(code[8:], _OWNER.__getitem__)
    ]
    _require_cells(sum(length for _, length in runs), board)
    written, cells = "".join(symbol * length for symbol, length in runs), []
    for index, symbol in enumerate(written):
        if symbol not in DIGITS:
            cells.append(HIDDEN if symbol in "HI" else FLAG)
            continue
        clue = int(symbol) + sum(written[near] in "FI" for near in board.around(index))
        if clue > 8:
            raise BadInput("the link's clue at ", board.name_of(index), f" comes to {clue}")
        cells.append(str(clue))
    return BoardFile(Position(width, height, "".join(cells), total))


def read_minesweepr(fields: dict[str, str]) -> BoardFile:
    if fields.get("topo", "grid") != "grid":
        raise BadInput(f"the link has topo={fields['topo']:.20}, which is another kind of grid")
    for name in ("w", "h"):
        if not re.fullmatch(r"[0-9]{1,9}", fields.get(name, "")):
            raise BadInput(f"the link's {name}= must be a whole number")
    board = Geometry(int(fields["w"]), int(fields["h"]))
    check_size(board.width, board.height)
    total = _minesweepr_total(fields["mines"], board) if "mines" in fields else None
    written = fields["board"].replace(":", "").lower()  # colons part the rows, or fall anywhere
    if unknown := next((symbol for symbol in written if symbol not in _MINESWEEPR), None):
        raise BadInput(f"the link's board= has {unknown!r}, which is not one of . 0-8 x o f ! m")
    _require_cells(len(written), board)
    return BoardFile(Position.on(board, "".join(map(_MINESWEEPR.__getitem__, written)), total))


def _minesweepr_total(mines: str, board: Geometry) -> int:
    if re.fullmatch(r"[0-9]{1,9}", mines):
        return int(mines)
    if re.fullmatch(r"([0-9]{1,3}(\.[0-9]{0,20})?|\.[0-9]{1,20})%", mines):
        return math.floor(float(mines[:-1]) * board.size / 100 + 0.5)  # a half is rounded up
    if re.fullmatch(r"0?\.[0-9]+", mines):
        raise BadInput(f"the link has mines={mines:.20}, which is a density and not a total")
    raise BadInput("the link's mines= must be a whole number or a percentage")


def read_puzzlink(path: str) -> BoardFile:
    """`path` is what follows the kind of puzzle."""
    found = re.fullmatch(r"(?:[a-z:]+/)*(\d{1,9})/(\d{1,9})(?:/([^/]*))?/?", path, re.ASCII)
    if not found:
        raise BadInput("a puzz.link address must go on mines/WIDTH/HEIGHT/CELLS")
    board, code = Geometry(int(found[1]), int(found[2])), found[3] or ""
    check_size(board.width, board.height)
    if unknown := re.search(r"[^0-8.g-z]", code):
        raise BadInput(f"the link has {unknown[0]!r}, which is not one of 0-8 . g-z")
    cells = re.sub("[g-z]", lambda skip: HIDDEN * (ord(skip[0]) - ord("f")), code).replace(
        ".", WALL
    )
    cells = cells.ljust(board.size, HIDDEN)
    _require_cells(len(cells), board)
    return BoardFile(Position.on(board, cells, None))


def position_link(position: Position) -> str:
    """JSMinesweeper's query if there is a total, and otherwise puzz.link's."""
    width, height, total = position.width, position.height, position.mines
    if position.cut:
        raise BadInput("no link can hold cut edges: write it as text")
    if total is None:
        if position.find(FLAG + MINE):
            raise BadInput(
                "a link with flags in it states the total: give it with ", Setting("mines")
            )
        skips = re.sub(
            rf"\?{{1,{LONGEST_SKIP}}}", lambda run: chr(ord("f") + len(run[0])), position.cells
        )
        return f"p?mines/{width}/{height}/{skips.replace(WALL, '.')}"
    if WALL in position.cells:
        raise BadInput("no link can hold both walls and a total: write it as text")
    cells = position.cells.translate(str.maketrans({HIDDEN: "H", FLAG: "O", MINE: "O"}))
    if cells[0] == "O" and "0" not in (cells[near] for near in position.around(0)):
        cells = _with_other_flag_first(cells, position.geometry)
    start = _spelled(width, BASE_62, 2) + _spelled(height, BASE_62, 2) + _spelled(total, BASE_62, 4)
    runs = "".join(_spelled(len(list(run)), RUN_DIGITS[symbol]) for symbol, run in groupby(cells))
    if cells[0] == "O":  # beside a zero, which cannot be written one lower: start with an empty run
        runs = RUN_DIGITS["0"][0] + runs
    return f"?board={width}x{height}x{total}&analysis={start}{runs}"


def _with_other_flag_first(cells: str, board: Geometry) -> str:
    """JSMinesweeper ignores a link whose cells start with O. An F is taken off the clues by it."""
    written = ["F", *cells[1:]]
    for near in board.around(0):
        if written[near] in DIGITS:
            written[near] = str(int(written[near]) - 1)
    return "".join(written)
