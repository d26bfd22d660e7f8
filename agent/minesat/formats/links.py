"""Share links of the form ?b=SIZE&m=MINES, from LlamaSweeper and JSMinesweeper."""

import re

from minesat.board import LEVELS, check_size
from minesat.errors import BadInput
from minesat.formats.board_file import BoardFile, Reading
from minesat.formats.files import Source
from minesat.formats.layouts import layout_of_bits
from minesat.game import Layout

BASE_32 = "0123456789abcdefghijklmnopqrstuv"
_LEVEL_SIZES = {str(number): level[:2] for number, level in enumerate(LEVELS.values(), 1)}


def read(source: Source, reading: Reading) -> BoardFile | None:
    text = source.text
    fields = dict(re.findall(r"(?:^|[?&;])([bm])=(\w*)", text.strip(), re.ASCII))
    if not fields or len(text.split()) > 1:
        return None
    size, mines = fields.get("b", ""), fields.get("m", "").lower()
    if size in _LEVEL_SIZES:
        width, height = _LEVEL_SIZES[size]
    elif size.isdecimal() and len(size) in (2, 4, 6):
        width, height = int(size[: len(size) // 2]), int(size[len(size) // 2 :])
    else:
        raise BadInput("the link's b= must be 1, 2 or 3, or a width and height of equal length")
    check_size(width, height)
    if unknown := mines.strip(BASE_32):
        raise BadInput(f"the link's m= has {unknown[0]!r}, which is not one of 0-9 a-v")
    if len(mines) != (wanted := -(-width * height // 5)):
        raise BadInput(
            f"the link's m= has {len(mines)} digits, but {width}x{height} takes {wanted}"
        )
    bits = "".join(f"{int(digit, 32):05b}" for digit in mines)
    return BoardFile(layout=layout_of_bits(width, height, bits, "link"))


def write(board: BoardFile) -> bytes:
    return f"{link_to(board.required_layout('link'))}\n".encode()


def link_to(layout: Layout) -> str:
    """The query alone, to be put after either tool's address."""
    size, digits = (layout.width, layout.height), len(str(max(layout.width, layout.height)))
    custom = f"{layout.width:0{digits}}{layout.height:0{digits}}"
    board = next((code for code, level in _LEVEL_SIZES.items() if level == size), custom)
    bits = "".join(map(str, layout.mined))
    fives = (bits[start : start + 5].ljust(5, "0") for start in range(0, len(bits), 5))
    return f"?b={board}&m={''.join(BASE_32[int(five, 2)] for five in fives)}"
