"""Numbers and cells as a person would say them."""

import math
from collections.abc import Sequence

from minesat.board import Cell, cell_name
from minesat.messages import joined

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def percent(chance: float) -> str:
    """Never 0% or 100% unless it is exactly that."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    margin = min(chance, 1 - chance)
    if margin < 1e-7:
        return "<0.00001%" if chance < 0.5 else ">99.99999%"
    return f"{chance:.{max(1, -1 - math.floor(math.log10(margin)))}%}"


def power_of_ten(log10: float, decimals: int = 1) -> str:
    figure, carried = f"{10 ** (log10 % 1):.{decimals}e}".split("e")
    return f"{figure}e{math.floor(log10) + int(carried)}"


def plural(number: int, one: str, many: str = "") -> str:
    figure = f"{number:,}" if number < 10**15 else power_of_ten(math.log10(number))
    return f"{figure} {one if number == 1 else many or one + 's'}"


def in_words(number: int) -> str:
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else f"{number:,}"


def count_of(number: int, one: str, many: str = "") -> str:
    return f"{in_words(number)} {one if number == 1 else many or one + 's'}"


def cell_list(cells: Sequence[Cell], most: int = 8) -> str:
    """With spaces between, since a cell's name has a comma of its own."""
    shown = cells if len(cells) <= most else cells[: most - 1]
    more = [f"{len(cells) - len(shown)} more"] if len(shown) < len(cells) else []
    return joined([*map(cell_name, shown), *more], between=" ")


def among(cells: Sequence[Cell], most: int = 8) -> str:
    return f"{'at' if len(cells) == 1 else 'among'} {cell_list(cells, most)}"


def are(cells: Sequence[Cell], mined: bool, most: int = 8) -> str:
    if len(cells) == 1:
        return f"{cell_list(cells)} is {'a mine' if mined else 'safe'}"
    return f"{cell_list(cells, most)} are {'mines' if mined else 'safe'}"


def sentence(text: str) -> str:
    return text[0].upper() + text[1:]
