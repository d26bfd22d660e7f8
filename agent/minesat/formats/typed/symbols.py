"""What the symbols of a typed grid could mean."""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from minesat.board import DIGITS, FLAG, HIDDEN, MINE, WALL
from minesat.formats.typed.lines import BLANK

ZERO = "0"
SURE = {
    **{digit: digit for digit in DIGITS},
    **dict.fromkeys([*"?HhMm", "None", "null", "nan", "NaN", "<>"], HIDDEN),
    **dict.fromkeys("Ff!🚩", FLAG),
    "💣": MINE,
    "/": WALL,
}
DOUBTFUL: dict[str, tuple[str, ...]] = {  # the likelier meaning first
    **dict.fromkeys(["x", "X", "-1"], (HIDDEN, MINE)),
    "#": (HIDDEN, WALL),
    **dict.fromkeys("._-·□■⬜⬛🟦🟩", (HIDDEN, ZERO)),
    BLANK: (ZERO, HIDDEN),
    "*": (MINE, HIDDEN),
}


class Spelling(NamedTuple):
    meaning: dict[str, str]  # of every symbol used
    guessed: dict[str, str]  # those that neither the user nor our own spelling settles
    boldest: str = ""  # a symbol whose guess is too bold to take unasked, even if nothing else fits


def spellings(used: set[str], given: Mapping[str, str], loose: bool) -> Iterator[Spelling]:
    """A board has one way to write a hidden cell, and one to write a zero."""
    sure = {symbol: meaning for symbol, meaning in (SURE | dict(given)).items() if symbol in used}
    taken = {HIDDEN, ZERO} & {*sure.values(), *({ZERO} & set(given.values()))}
    doubtful = [symbol for symbol in DOUBTFUL if symbol in used and symbol not in sure]
    for meanings in product(*(DOUBTFUL[symbol] for symbol in doubtful)):
        guessed = dict(zip(doubtful, meanings, strict=True))
        crossed = next((s for s, meaning in guessed.items() if s != "*" and meaning == MINE), "")
        if not _is_plausible(guessed, taken, crossed):
            continue
        meaning = sure | guessed
        if guessed.get("*") == MINE:
            del guessed["*"]  # that is our own spelling
            if guessed.get("-") == ZERO and "?" in used:  # but Tatham's Mines copies a flag so
                guessed["*"] = FLAG
        bold = crossed or (BLANK if loose and guessed.get(BLANK) == HIDDEN else "")
        yield Spelling(meaning | guessed, guessed, bold)


def _is_plausible(guessed: dict[str, str], taken: set[str], crossed: str) -> bool:
    """`crossed` is an x or a -1 that is guessed to be a mine."""
    ways = {(symbol.lower(), meaning) for symbol, meaning in guessed.items()}
    claims = [*taken, *(meaning for _, meaning in ways if meaning in (HIDDEN, ZERO))]
    if len(set(claims)) < len(claims) or WALL in guessed.values():  # walls are never guessed
        return False
    # Nor are mines, where nothing else is hidden or only blanks are: hidden claims less.
    return not crossed or (HIDDEN in claims and guessed.get(BLANK) != HIDDEN)
