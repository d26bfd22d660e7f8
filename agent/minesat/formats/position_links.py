"""Links that hold a position: JSMinesweeper's, minesweepr's and puzz.link's."""

import re
import string
from itertools import groupby

from minesat.board import DIGITS, FLAG, HIDDEN, MINE, WALL, Geometry, Position, check_size
from minesat.errors import BadInput
from minesat.formats.board_file import BoardFile
from minesat.terms import Setting

BASE_62 = string.ascii_lowercase + string.ascii_uppercase + string.digits
# Each symbol writes the length of its runs in digits of its own. H and I are hidden, F and O flags.
RUN_DIGITS = {
    "0": "abcdefghij", "1": "klmnopq", "2": "rstuv", "3": "wxyzA", "4": "BCDE", "5": "FGH",
    "6": "IJK", "7": "L", "8": "M", "I": "NOPQ", "H": "RSTUVWXYZ0", "F": "12345678", "O": "9",
}  # fmt: skip
_OWNER = {digit: symbol for symbol, digits in RUN_DIGITS.items() for digit in digits}
_MINESWEEPR = {".": "0", "x": HIDDEN, "o": HIDDEN, "f": FLAG, "!": FLAG} | {d: d for d in DIGITS}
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
            raise BadInput("the link's clue at ", board.place(index), f" comes to {clue}")
        cells.append(str(clue))
    return BoardFile(Position(width, height, "".join(cells), total))


def read_minesweepr(fields: dict[str, str]) -> BoardFile:
    if fields.get("topo", "grid") != "grid":
        raise BadInput(f"the link has topo={fields['topo']:.20}, which is another kind of grid")
    if re.fullmatch(r"0?\.\d+", fields.get("mines", "")):
        raise BadInput(
            f"the link has mines={fields['mines']:.20}, which is a density and not a total"
        )
    for name in ("w", "h", "mines") if "mines" in fields else ("w", "h"):
        if not re.fullmatch(r"[0-9]{1,9}", fields.get(name, "")):
            raise BadInput(f"the link's {name}= must be a whole number")
    board = Geometry(int(fields["w"]), int(fields["h"]))
    check_size(board.width, board.height)
    if unknown := next((symbol for symbol in fields["board"] if symbol not in _MINESWEEPR), None):
        raise BadInput(f"the link's board= has {unknown!r}, which is not one of . 0-8 x o f !")
    _require_cells(len(fields["board"]), board)
    cells = "".join(map(_MINESWEEPR.__getitem__, fields["board"]))
    return BoardFile(Position.on(board, cells, int(fields["mines"]) if "mines" in fields else None))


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


def link_to(position: Position) -> str:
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
    start = _spelled(width, BASE_62, 2) + _spelled(height, BASE_62, 2) + _spelled(total, BASE_62, 4)
    runs = "".join(_spelled(len(list(run)), RUN_DIGITS[symbol]) for symbol, run in groupby(cells))
    return f"?board={width}x{height}x{total}&analysis={start}{runs}"
