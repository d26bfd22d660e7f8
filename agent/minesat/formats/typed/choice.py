"""Choosing among the boards that a text could be. Where no rule does, the user is asked."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from minesat.board import DIGITS, HIDDEN, MINE, Position
from minesat.errors import BadInput
from minesat.formats.board_file import SYMBOL_SETTINGS, BoardFile, Reading
from minesat.formats.consistency import fits
from minesat.formats.typed.arrays import arrays_in
from minesat.formats.typed.candidates import Candidate, ParseFailure, candidates_in
from minesat.formats.typed.lines import (
    BLANK,
    TextGrid,
    TextLine,
    is_markdown_rule,
    limit_passed_by,
    lines_of,
    normalised,
    require_small,
)
from minesat.formats.typed.objections import (
    Answer,
    Objection,
    doubt_about,
    notes_on,
    objection_between,
    objection_to,
)
from minesat.formats.typed.symbols import DOUBTFUL, SURE, ZERO
from minesat.formats.typed.tables import tables_in

MOST_CELLS = 2_000_000  # over all the ways to cut one text
LONGEST_TRIED = 10_000  # characters; for a longer text, answers are offered without being tried

Finding = tuple[BoardFile | None, Objection | None]  # with both, no layout fits that board


def choose(text: str, reading: Reading) -> BoardFile:
    given = {normalised(theirs): ours for theirs, ours in reading.symbols.items()}
    text, reading = normalised(text), replace(reading, symbols=given)
    board, objection = _finding(text, reading)
    if objection and len(text) <= LONGEST_TRIED:  # only what works is suggested
        works = [answer for answer in objection.answers if _leads_to_board(answer, text, reading)]
        objection = objection._replace(answers=tuple(works))
    if board and objection:
        return replace(board, notes=[objection.phrase], doubt=objection.phrase)
    if objection:
        raise BadInput(*objection.phrase)
    assert board is not None
    return board


def _leads_to_board(answer: Answer, text: str, reading: Reading) -> bool:
    if isinstance(answer, str):
        if re.match(r"\d+x\d+\s", text):  # each can be answered only once
            return False
        text = f"{answer}\n{text}"
    elif answer.value in reading.symbols or (
        answer.name == "header" and reading.header is not None
    ):
        return False
    elif answer.name == "header":
        reading = replace(reading, header=bool(answer.value))
    else:
        named = {str(answer.value): SYMBOL_SETTINGS[answer.name]}
        reading = replace(reading, symbols=reading.symbols | named)
    _, objection = _finding(text, reading)
    return not objection or any(_leads_to_board(one, text, reading) for one in objection.answers)


def _finding(text: str, reading: Reading) -> Finding:
    candidates, complaints = _candidates(text, reading)
    fitting = _fitting(candidates, reading)
    if unrefuted := _unrefuted(fitting):
        return _verdict_on(unrefuted, candidates)
    # No layout fits. If the reading is plain, it is the position that is at fault.
    likeliest = next((one for one in candidates if not one.sheet.unsure), None)
    if likeliest and not likeliest.needs_asking:
        doubt = doubt_about(likeliest.sheet, likeliest.spelling, [one.sheet for one in fitting])
        return _noted(likeliest), doubt
    if likeliest and likeliest.spelling.boldest != BLANK:
        return None, objection_to(likeliest.spelling.boldest)
    if complaints:
        return None, max(complaints, key=lambda one: (one.stage, one.known)).objection
    return None, Objection(("there is no grid in it",))


def _candidates(text: str, reading: Reading) -> tuple[list[Candidate], list[ParseFailure]]:
    """Each board once, those that need no asking first."""
    symbols = {*SURE, *DOUBTFUL, *reading.symbols}
    found = [
        one
        for sheet in _sheets(text, symbols, reading)
        for one in candidates_in(sheet, symbols, reading)
    ]
    boards: dict[object, Candidate] = {}
    candidates = (one for one in found if isinstance(one, Candidate))
    for one in sorted(candidates, key=lambda one: (one.needs_asking, one.sheet.spaced_out)):
        boards.setdefault((one.board.position, one.board.layout), one)
    distinct = [_doubting_labels(one, boards.values()) for one in boards.values()]
    return distinct, [one for one in found if isinstance(one, ParseFailure)]


def _doubting_labels(one: Candidate, rivals: Iterable[Candidate]) -> Candidate:
    """That a board is impossible is an answer, and no reason to take its clues for labels."""
    plain = (rival.sheet for rival in rivals if not rival.needs_asking)
    unsized = one.sheet.like_clues and len(one.sheet.header) < 2
    if unsized and any(not sheet.set_aside and sheet.header == one.sheet.header for sheet in plain):
        return one._replace(sheet=one.sheet._replace(unsure=True))
    return one


def _sheets(text: str, symbols: set[str], reading: Reading) -> list[TextGrid]:
    lines = [line for line in lines_of(text, symbols) if not Position.is_cut_line(line.text)]
    sheets, cells = [sheet for sheet in arrays_in(lines, symbols, reading) if sheet.rows], 0
    if sheets and limit_passed_by(text):  # only an array can be so long
        return sheets
    require_small(text)
    for sheet in tables_in(lines, symbols, reading):
        cells += 100 + sum(len(row.cells) for row in sheet.rows)
        if cells > MOST_CELLS:
            raise BadInput("it can be read in too many ways: take away all but the grid")
        sheets += [sheet] if sheet.rows else []
    return sheets


def _fitting(candidates: list[Candidate], reading: Reading) -> list[Candidate]:
    fitting = [one for one in candidates if fits(one.board.position, reading.cut, with_total=True)]
    if all(one.sheet.unsure for one in fitting):  # perhaps only the total is wrong
        fitting = [one for one in candidates if fits(one.board.position, reading.cut)]
    return fitting


def _unrefuted(fitting: list[Candidate]) -> list[Candidate]:
    """Those that no rule sets aside. A reading whose labels may be clues cannot stand alone."""
    for gives_way in RULES:
        fitting = [one for one in fitting if not any(gives_way(one, rival) for rival in fitting)]
    return [] if all(one.sheet.unsure for one in fitting) else fitting


def _verdict_on(unrefuted: list[Candidate], candidates: list[Candidate]) -> Finding:
    first, *others = unrefuted
    # A last row that makes the position impossible is not thereby a frame.
    others = others or [one for one in candidates if _keeps_an_end_of(one, first)][:1]
    if others:
        return None, objection_between([(one.sheet, one.spelling) for one in (first, *others)])
    if first.needs_asking:
        return None, objection_to(first.spelling.boldest)
    return _noted(first), None


def _noted(candidate: Candidate) -> BoardFile:
    return replace(candidate.board, notes=notes_on(candidate.sheet, candidate.spelling))


def _keeps_an_end_of(keeping: Candidate, other: Candidate) -> bool:
    """The other strikes out a first or a last line, which is no frame, and underlines nothing."""
    sheet, kept = other.sheet, _rows_struck_out(other, keeping)
    if len(kept) != 1 or keeping.needs_asking:
        return False
    below_something = sheet.header or sheet.label_counts or sheet.passed_over[0].number < kept[0]
    return kept[0] > max(sheet.numbers) or (kept[0] < min(sheet.numbers) and not below_something)


def _rows_struck_out(one: Candidate, rival: Candidate) -> list[int]:
    """The lines that only the rival takes as rows, if it has all the rows of this one too."""
    more = rival.sheet.numbers - one.sheet.numbers
    struck = {n.number for n in one.sheet.struck_out if n.words and not _is_title_or_rule(n)}
    return sorted(more) if rival.sheet.numbers > one.sheet.numbers and more <= struck else []


def _is_title_or_rule(line: TextLine) -> bool:
    """By a form that a row would hardly have by chance."""
    return is_markdown_rule(line) or bool(re.search(r"20\d\d-\d\d-\d\d", line.text))


# The rules. Each says whether one reading gives way to a rival; some layout fits both.


def _hides_proved_mines(one: Candidate, rival: Candidate) -> bool:
    """It takes * as hidden, where the clues would prove each to be the mine that the rival says."""
    position = one.board.position
    if position is None or one.spelling.guessed.get("*") != HIDDEN:
        return False
    clues = map(position.index, position.find(DIGITS))
    touched = {position.cell(near) for clue in clues for near in position.around(clue)}
    as_mines = position.swapped(HIDDEN, MINE)
    return rival.board.position == as_mines and touched.issuperset(position.find(HIDDEN))


def _takes_x_for_a_mine(one: Candidate, rival: Candidate) -> bool:
    return one.spelling.boldest not in ("", BLANK) and not rival.needs_asking


def _passes_over_a_row(one: Candidate, rival: Candidate) -> bool:
    """A line that can be a row is one. Only a pair above and below may as well be a frame."""
    if rival.needs_asking:
        return False
    ours, theirs = one.sheet.numbers, rival.sheet.numbers
    if len(one.sheet.header) == 1 and not rival.sheet.header:
        return theirs > ours  # a number that is as wide as the grid is no total
    kept = _rows_struck_out(one, rival)
    framed = len(kept) == 2 and kept[0] < min(ours) and kept[1] > max(ours)
    return bool(kept) and not (framed and rival.unopened_zero)


def _takes_spacing_for_cells(one: Candidate, rival: Candidate) -> bool:
    return one.sheet.spaced_out and not (rival.sheet.spaced_out or rival.needs_asking)


def _leaves_a_zero_unopened(one: Candidate, rival: Candidate) -> bool:
    """No game does, so that is the less likely. But it is no reason to lose a row."""
    return one.unopened_zero and not (rival.unopened_zero or _rows_struck_out(rival, one))


def _takes_a_square_for_zero(one: Candidate, rival: Candidate) -> bool:
    """Beside a dot or a blank, it is the square that is hidden. A blue one may be a game's zero."""
    squares = "⬜🟦" if one.unopened_zero else "⬜"
    ours, theirs = one.spelling.guessed, rival.spelling.guessed
    swapped = any(ours.get(square) == ZERO and theirs.get(square) == HIDDEN for square in squares)
    return swapped and any(theirs.get(mark) == ZERO for mark in "._-· ")


RULES: tuple[Callable[[Candidate, Candidate], bool], ...] = (
    _hides_proved_mines,
    _takes_x_for_a_mine,
    _passes_over_a_row,
    _takes_spacing_for_cells,
    _leaves_a_zero_unopened,
    _takes_a_square_for_zero,
)
