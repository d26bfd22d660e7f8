"""Messages about a typed grid: what was assumed, or how to make an ambiguous one clear."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from minesat.board import FLAG, HIDDEN, MINE, WALL
from minesat.formats.board_file import SYMBOL_SETTINGS
from minesat.formats.typed.lines import BLANK, TextGrid
from minesat.formats.typed.symbols import DOUBTFUL, ZERO, Spelling
from minesat.messages import Part, Phrase, Setting, joined, ranges

MOST_SIZES = 4  # to be offered
_IN_WORDS = {HIDDEN: "hidden", ZERO: "zero", MINE: "a mine", FLAG: "a flag", WALL: "a wall"}
_SETTING_FOR = {ours: name for name, ours in SYMBOL_SETTINGS.items()}

Answer = Setting | str  # an option to give, or a size to put above the grid


class Objection(NamedTuple):
    """Why there is no board, and any answers that would settle it."""

    cause: Phrase
    answers: tuple[Answer, ...] = ()

    @property
    def phrase(self) -> Phrase:
        if not self.answers:
            return self.cause
        sized = isinstance(self.answers[0], str)
        parts: list[Part] = [part for answer in self.answers for part in (" or ", answer)]
        advice = ": put the size on a line above the grid, " if sized else ": use "
        return (*self.cause, advice, *parts[1:])

    def after(self, words: str) -> "Objection":
        return self._replace(cause=(words, *self.cause))


def name_of(symbol: str) -> str:
    return "a blank" if symbol == BLANK else repr(symbol)


def objection_to(symbol: str) -> Objection:
    meanings = sorted(DOUBTFUL[symbol], key=lambda meaning: meaning != HIDDEN)
    cause = f"{name_of(symbol)} may be {' or '.join(_IN_WORDS[ours] for ours in meanings)}"
    return Objection((cause,), tuple(Setting(_SETTING_FOR[ours], symbol) for ours in meanings))


def objection_between(readings: Sequence[tuple[TextGrid, Spelling]]) -> Objection:
    """What would settle which of them is meant."""
    sheets, meanings = [sheet for sheet, _ in readings], [each.meaning for _, each in readings]
    for symbol in (symbol for _, spelling in readings for symbol in spelling.guessed):
        if len({meaning[symbol] for meaning in meanings if symbol in meaning}) > 1:
            return objection_to(symbol)
    numbers = [sheet.numbers for sheet in sheets]
    disputed = min(set.union(*numbers) - set.intersection(*numbers), default=None)
    if disputed and len({sheet.header for sheet in sheets}) > 1:
        either = Setting("header", True), Setting("header", False)
        return Objection((f"line {disputed} may be a header or a row",), either)
    return _objection_to_size(sheets, disputed, any(BLANK in meaning for meaning in meanings))


def _objection_to_size(sheets: list[TextGrid], disputed: int | None, has_blanks: bool) -> Objection:
    sizes = tuple(dict.fromkeys(sheet.size for sheet in sheets))
    if len(sizes) == 1:
        return Objection(
            ("it can be read as two boards: keep one grid, with commas between its cells",)
        )
    if disputed:
        cause = f"line {disputed} may be a row or not"
    elif has_blanks:
        cause = "some blanks may be cells or only spacing"
    else:
        cause = "a column may be cells or labels"
    within = "".join(f" within {thing}" for thing in sheets[0].set_aside if "frame" in thing)
    return Objection((cause + within,), sizes[:MOST_SIZES])


def doubt_about(
    sheet: TextGrid, spelling: Spelling, others: Sequence[TextGrid]
) -> Objection | None:
    """For a reading that no layout fits. None if it rests on nothing, so the board is at fault.

    `others` would fit, but take so few numbers for labels that they may be clues.
    """
    said = "no layout fits, which may be because "
    if others:
        sizes = tuple(dict.fromkeys(other.size for other in others))
        return Objection((f"{said}labels are read as cells",), sizes[:MOST_SIZES])
    if symbol := next(iter(spelling.guessed), None):
        return objection_to(symbol).after(f"{said}{_assumed(sheet, spelling)[0]}, though ")
    if notes := notes_on(sheet, spelling):
        return Objection((f"{said}of what was assumed ({notes[0][0]})",))
    return None


def notes_on(sheet: TextGrid, spelling: Spelling) -> list[Phrase]:
    """At most one line for what was assumed, and one for what was passed over."""
    notes = list[Phrase]()
    if assumed := _assumed(sheet, spelling):
        notes.append(("; ".join(assumed),))
    aside = list(sheet.set_aside)
    if numbers := [line.number for line in sheet.passed_over]:
        aside.append(f"{'line' if len(numbers) == 1 else 'lines'} {ranges(numbers, 'and', most=4)}")
    if aside:
        notes.append((f"passed over: {joined(aside)}",))
        if len(sheet.header) % 2 == 0 and any("mines" in n.text.lower() for n in sheet.passed_over):
            notes[-1] += ("; a total goes in ", Setting("mines"))
    return notes


def _assumed(sheet: TextGrid, spelling: Spelling) -> list[str]:
    meaning, guessed, _ = spelling
    assumed = [
        f"{name_of(symbol)} is read as {_IN_WORDS[ours]}" for symbol, ours in guessed.items()
    ]
    if meaning.get("m") == "?" or (meaning.get("M") == "?" and len(sheet.header) < 3):
        letter = "m" if "m" in meaning else "M"
        assumed.append(f"{letter!r} is read as hidden, though some programs mean a known mine")
    if len(sheet.header) == 1:
        assumed.append(f"{sheet.header[0]} is taken as the total")
    if sheet.has_gap and any(b.number - a.number > 1 for a, b in pairwise(sheet.rows)):
        assumed.append("the rows above and below the blank line are read as one board")
    return assumed
