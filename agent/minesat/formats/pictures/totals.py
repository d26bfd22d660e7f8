"""How many mines a pictured board has: by its counter, by the mines on show, or by its size."""

from collections.abc import Sequence

from minesat.board import FLAG, HIDDEN, SAFE, Cell, Position
from minesat.formats.board_file import MOST_CROSSED_OUT, TOTAL_ASSUMED, BoardFile
from minesat.formats.consistency import fits
from minesat.formats.pictures.edges import USUAL_TOTALS
from minesat.formats.pictures.lettering import lettering_round
from minesat.formats.pictures.mine_counter import likely_counters
from minesat.formats.pictures.search import FoundBoard
from minesat.messages import OptionHint, Setting

DENSITIES = 0.02, 0.4  # a counter that gives a total outside these has been misread


def take_total(board: BoardFile, position: Position, seen: FoundBoard, flags_sure: bool) -> None:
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
        trusted = total == usual or (telling and figure.is_worth_rereading(seen.sheet.image))
        if trusted and _is_likely(position, total):
            board.position, board.total_from_counter = position.with_total(total), True
            how = f"{text}, so" if is_share else f"{total - flags}, so with the flags"
            said = f"the counter shows {how} the total is {total}"
            board.notes.append((said, OptionHint(Setting("left"))))
            return
    if counters:
        doubt = "the counter could not be read for sure, and is not used"
        board.notes.append((doubt, OptionHint(Setting("left"), ": give it as ", "")))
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
        board.position = position.with_total(usual, assumed=True)
        said = f"{TOTAL_ASSUMED} {usual}, as is usual for {size}"
    else:
        said = f"the {usual} mines that are usual for {size} do not fit, so there is no total"
    board.notes.append((said, OptionHint(Setting("mines"))))


def take_total_of_loss(board: BoardFile, position: Position, shown: Sequence[Cell]) -> None:
    """Most games show every mine that has no flag. Some show only the one that was hit."""
    usual = USUAL_TOTALS.get((position.width, position.height), 0)
    counted = _mines_in_sight(position, shown) if len(shown) > 1 else None
    # A wrong flag that touches no clue cannot be told from a mine, so the count may be too high.
    fewest = len(shown) - MOST_CROSSED_OUT
    if counted is not None and not fewest <= usual < counted:
        board.position = position.with_total(counted)
        said = f"the total is {counted}, by the mines and the flags that are in sight"
        board.notes.append((said, OptionHint(Setting("mines"))))
    elif usual >= fewest and _is_likely(position, usual):
        _take_usual_total(board, position)


def _mines_in_sight(position: Position, shown: Sequence[Cell]) -> int | None:
    """The most of the mines and flags that the clues allow. None if the clues need other mines."""
    marked = [*shown, *position.find(FLAG)]
    only_those = position.swapped(HIDDEN, SAFE).changed(dict.fromkeys(marked, HIDDEN))
    totals = range(len(marked), len(shown) - MOST_CROSSED_OUT - 1, -1)
    return next((total for total in totals if _is_likely(only_those, total)), None)


def _is_likely(position: Position, total: int) -> bool:
    least, most = DENSITIES
    if not least <= total / position.size <= most:
        return False
    return fits(position.with_total(total), with_total=True)
