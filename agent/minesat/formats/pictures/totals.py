"""How many mines a pictured board has: by its counter, or else by its size."""

from dataclasses import replace

from minesat.board import FLAG, Position
from minesat.formats.board_file import MOST_CROSSED_OUT, BoardFile
from minesat.formats.fitting import fits
from minesat.formats.pictures.counter import likely_counters
from minesat.formats.pictures.edges import USUAL_TOTALS
from minesat.formats.pictures.lettering import lettering_round
from minesat.formats.pictures.search import Sighting
from minesat.terms import Setting

DENSITIES = 0.02, 0.4  # a counter that gives a total outside these has been misread


def take_total(board: BoardFile, position: Position, seen: Sighting, flags_sure: bool) -> None:
    usual, flags = USUAL_TOTALS.get((position.width, position.height)), position.cells.count(FLAG)
    lines = lettering_round(seen.sheet.image, *seen.place)
    counters = likely_counters(lines, *seen.place, flags, usual)
    totals = {total: figure for figure in counters if (total := figure.total(flags))}
    if len(totals) == 1 and not board.objection:
        ((total, figure),) = totals.items()
        text, is_share = figure.text, "/" in figure.text
        # One that shows the usual total, with flags down, may well be a label that never changes.
        telling = is_share or (flags_sure and total - flags != usual)
        if usual and _one_digit_apart(text, str(usual if is_share else usual - flags)):
            telling = False
        trusted = total == usual or (telling and figure.bears_a_second_look(seen.sheet.image))
        if trusted and _is_likely(position, total):
            board.position, board.total_from = replace(position, mines=total), "counter"
            how = f"{text}, so" if is_share else f"{total - flags}, so with the flags"
            said = f"the counter shows {how} the total is {total}"
            board.notes.append((f"{said} (see ", Setting("left"), ")"))
            return
    if counters:
        doubt = "the counter could not be read for sure, and is not used: give it as "
        board.notes.append((doubt, Setting("left")))
    _take_usual_total(board, position)


def _one_digit_apart(read: str, expected: str) -> bool:
    """On a standard size, that is more often a misreading than a custom game."""
    read = read.rpartition("/")[2].strip()
    return sum(a != b for a, b in zip(read.zfill(4), expected.zfill(4), strict=False)) == 1


def _take_usual_total(board: BoardFile, position: Position) -> None:
    usual = USUAL_TOTALS.get((position.width, position.height))
    size = f"{position.width}x{position.height}"
    if not usual:
        return
    if board.objection or _is_likely(position, usual):
        board.position, board.total_from = replace(position, mines=usual), "size"
        said = f"the total is taken to be {usual}, as is usual for {size}"
    else:
        said = f"the {usual} mines that are usual for {size} do not fit, so there is no total"
    board.notes.append((f"{said} (see ", Setting("mines"), ")"))


def take_total_of_loss(board: BoardFile, position: Position, shown: int) -> None:
    """The usual one, unless the mines that are shown belie it. Some games show only the one hit."""
    usual = USUAL_TOTALS.get((position.width, position.height), 0)
    flags = position.cells.count(FLAG)
    agrees = shown == 1 or shown - MOST_CROSSED_OUT <= usual <= shown + flags
    if agrees and _is_likely(position, usual):
        _take_usual_total(board, position)


def _is_likely(position: Position, total: int) -> bool:
    least, most = DENSITIES
    if not least <= total / position.size <= most:
        return False
    return fits(replace(position, mines=total), with_total=True)
