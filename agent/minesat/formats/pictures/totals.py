"""How many mines a game under way has: by its counter, or by its size."""

import math
from functools import cached_property
from typing import NamedTuple

from minesat.board import Position
from minesat.formats.board_file import TOTAL_ASSUMED
from minesat.formats.consistency import log_chance
from minesat.formats.pictures.edges import USUAL_TOTALS
from minesat.formats.pictures.lettering import Lettering, lettering_round
from minesat.formats.pictures.mine_counter import likely_counters
from minesat.formats.pictures.search import FoundBoard
from minesat.messages import OptionHint, Phrase, Setting

DENSITIES = 0.02, 0.4  # a total outside these has been misread
# How a counter that is clear, and one that is not, weigh against the total that is usual.
CLEAR, UNCLEAR = math.log(5), math.log(0.05)
PLAIN = 0.999  # the text reader's chance that it takes to be one digit away from the usual total


class Total(NamedTuple):
    mines: int | None
    note: Phrase = ()
    from_counter: bool = False
    is_sure: bool = False
    belief: float = 0.0  # the log of its weight, before the clues are heard


class MineCounter:
    """The writing round a board is slow to read, so that is done once, and only if it is needed."""

    def __init__(self, seen: FoundBoard) -> None:
        self._seen = seen
        self.usual = USUAL_TOTALS.get((len(seen.extent.columns), len(seen.extent.rows)))

    @cached_property
    def _lines(self) -> list[Lettering]:
        return lettering_round(self._seen.sheet.image, *self._seen.place)

    def total(self, flags: int, flags_sure: bool) -> Total | None:
        """None if no counter is in sight. Its mines are None if it cannot be read."""
        counters = likely_counters(self._lines, *self._seen.place, flags, self.usual)
        totals = {total: figure for figure in counters if (total := figure.total(flags))}
        if len(totals) != 1:
            return Total(None) if counters else None
        ((total, figure),), usual = totals.items(), self.usual
        is_share = "/" in figure.text
        # One that shows the usual total, with flags down, may well be a label that never changes.
        telling = is_share or (flags_sure and total - flags != usual and not figure.may_be_stray)
        is_usual = total == usual and bool(is_share or figure.labels or not figure.may_be_stray)
        is_clear = is_usual or (telling and figure.is_worth_rereading(self._seen.sheet.image))
        is_slip = usual and _one_digit_apart(figure.text, str(usual if is_share else usual - flags))
        how = f"{figure.text}, so" if is_share else f"{total - flags}, so with the flags"
        note = f"the counter shows {how} the total is {total}", OptionHint(Setting("left"))
        belief = CLEAR if is_clear and not (is_slip and figure.chance < PLAIN) else UNCLEAR
        return Total(total, note, True, is_clear and not is_slip, belief)


def _one_digit_apart(read: str, expected: str) -> bool:
    """On a standard size, that may be a misreading as well as a custom game."""
    read = read.rpartition("/")[2].strip()
    return sum(a != b for a, b in zip(read.zfill(4), expected.zfill(4), strict=False)) == 1


def usual_total(position: Position) -> Total:
    usual = USUAL_TOTALS.get((position.width, position.height))
    said = f"{TOTAL_ASSUMED} {usual}, as is usual for {position.width}x{position.height}"
    return Total(usual, (said, OptionHint(Setting("mines"))))


def chance_of_total(position: Position, total: int | None) -> float:
    """The log of how likely the clues are with it."""
    least, most = DENSITIES
    if total is None or not least <= total / position.size <= most:
        return -math.inf
    chance = log_chance(position.likeliest.with_total(total))
    return 0.0 if math.isnan(chance) else chance


def weigh_totals(position: Position, counted: Total | None) -> tuple[Total, list[Phrase]]:
    """The likeliest, and the notes on it."""
    usual, size = usual_total(position), f"{position.width}x{position.height}"
    scores = {
        total: total.belief + chance_of_total(position, total.mines)
        for total in filter(None, (counted, usual))
    }
    fitting = [total for total in scores if scores[total] > -math.inf]
    best = max(fitting, key=lambda total: (total.is_sure, scores[total]), default=Total(None))
    notes = [best.note] if best.note else []
    if counted and best is not counted:
        doubt = "the counter could not be read for sure, and is not used"
        notes.insert(0, (doubt, OptionHint(Setting("left"), ": give it as ", "")))
    if usual.mines and not best.mines:
        said = f"the {usual.mines} mines that are usual for {size} do not fit, so there is no total"
        notes.append((said, OptionHint(Setting("mines"))))
    return best, notes
