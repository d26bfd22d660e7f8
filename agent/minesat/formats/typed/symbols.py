"""What a sheet's symbols could mean."""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from minesat.board import DIGITS, FLAG, HIDDEN, MINE, WALL
from minesat.formats.board_file import SYMBOL_SETTINGS
from minesat.formats.typed.lines import BLANK
from minesat.terms import Phrase, Setting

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
_IN_WORDS = {HIDDEN: "hidden", ZERO: "zero", MINE: "a mine", FLAG: "a flag", WALL: "a wall"}
_SETTING_FOR = {ours: name for name, ours in SYMBOL_SETTINGS.items()}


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
        ways = {(symbol.lower(), meaning) for symbol, meaning in guessed.items()}
        claims = [*taken, *(meaning for _, meaning in ways if meaning in (HIDDEN, ZERO))]
        crossed = next((s for s, meaning in guessed.items() if s != "*" and meaning == MINE), "")
        # Walls are never guessed, nor mines where nothing else is hidden: hidden claims less.
        if len(set(claims)) < len(claims) or WALL in meanings or (crossed and HIDDEN not in claims):
            continue
        meaning = sure | guessed
        if guessed.get("*") == MINE:
            del guessed["*"]  # that is our own spelling
            if guessed.get("-") == ZERO and "?" in used:  # but Tatham's Mines copies a flag so
                guessed["*"] = FLAG
        if crossed and guessed.get(BLANK) == HIDDEN:  # too far-fetched even to ask about
            continue
        bold = crossed or (BLANK if loose and guessed.get(BLANK) == HIDDEN else "")
        yield Spelling(meaning | guessed, guessed, bold)


def name_of(symbol: str) -> str:
    return "a blank" if symbol == BLANK else repr(symbol)


def assumptions(spelling: Spelling) -> list[str]:
    return [f"{name_of(s)} is read as {_IN_WORDS[ours]}" for s, ours in spelling.guessed.items()]


def question_about(symbol: str) -> Phrase:
    one, other = sorted(DOUBTFUL[symbol], key=lambda meaning: meaning != HIDDEN)
    return (
        f"{name_of(symbol)} may be {_IN_WORDS[one]} or {_IN_WORDS[other]}: use ",
        Setting(_SETTING_FOR[one], symbol),
        " or ",
        Setting(_SETTING_FOR[other], symbol),
    )
