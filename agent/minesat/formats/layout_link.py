"""Share links of the form ?b=SIZE&m=MINES, from LlamaSweeper and JSMinesweeper."""

import re

from minesat.board import LEVELS, check_size
from minesat.errors import BadInput
from minesat.formats.layouts import layout_of_bits
from minesat.game import Layout

BASE_32 = "0123456789abcdefghijklmnopqrstuv"
_LEVEL_SIZES = {str(number): level[:2] for number, level in enumerate(LEVELS.values(), 1)}


def layout_of(size: str, mines: str) -> Layout:
    mines = mines.lower()
    if size in _LEVEL_SIZES:
        width, height = _LEVEL_SIZES[size]
    elif re.fullmatch(r"[0-9]{2,6}", size):  # only the height is padded
        width, height = int(size[: len(size) // 2]), int(size[len(size) // 2 :])
    else:
        raise BadInput("the link's b= must be 1, 2 or 3, or a width and then a height")
    check_size(width, height)
    if unknown := mines.strip(BASE_32):
        raise BadInput(f"the link's m= has {unknown[0]!r}, which is not one of 0-9 a-v")
    if len(mines) != (wanted := -(-width * height // 5)):
        raise BadInput(
            f"the link's m= has {len(mines)} digits, but {width}x{height} takes {wanted}"
        )
    bits = "".join(f"{int(digit, 32):05b}" for digit in mines)
    return layout_of_bits(width, height, bits, "link")


def link_to(layout: Layout) -> str:
    """The query alone, to be put after either tool's address."""
    size, digits = (layout.width, layout.height), len(str(max(layout.width, layout.height)))
    custom = f"{layout.width:0{digits}}{layout.height:0{digits}}"
    board = next((code for code, level in _LEVEL_SIZES.items() if level == size), custom)
    bits = "".join(map(str, layout.mined))
    fives = (bits[start : start + 5].ljust(5, "0") for start in range(0, len(bits), 5))
    return f"?b={board}&m={''.join(BASE_32[int(five, 2)] for five in fives)}"
