"""Choosing among the readings of a typed grid: the game rejects those that cannot be."""

from dataclasses import replace

from minesat.board import DIGITS, HIDDEN, MINE, Position
from minesat.errors import BadInput
from minesat.formats.board_file import BoardFile, Reading
from minesat.formats.fitting import fits
from minesat.formats.typed.arrays import arrays_in
from minesat.formats.typed.candidates import CandidateBoard, Complaint, candidates_in
from minesat.formats.typed.lines import BLANK, Sheet, TextLine, lines_of, normalised
from minesat.formats.typed.notes import doubt_about, notes_on, question_between
from minesat.formats.typed.symbols import DOUBTFUL, SURE, question_about
from minesat.formats.typed.tables import LONGEST_LINE, tables_in

MOST_CELLS = 2_000_000  # over all the ways to cut one text


def choose(text: str, reading: Reading) -> BoardFile:
    symbols_given = {normalised(theirs): ours for theirs, ours in reading.symbols.items()}
    reading = replace(reading, symbols=symbols_given)
    symbols = {*SURE, *DOUBTFUL, *reading.symbols}
    lines = [
        line for line in lines_of(normalised(text), symbols) if not Position.is_cut_line(line.text)
    ]
    found = [
        one
        for sheet in _sheets(lines, symbols, reading)
        for one in candidates_in(sheet, symbols, reading)
    ]
    # Of those that give the same board, the first is kept.
    boldest_last = sorted(
        (c for c in found if isinstance(c, CandidateBoard)), key=lambda c: c.needs_asking
    )
    boards = {(one.board.position, one.board.layout): one for one in reversed(boldest_last)}
    candidates = [
        one for one in boldest_last if boards[one.board.position, one.board.layout] is one
    ]
    return _the_one(candidates, [one for one in found if isinstance(one, Complaint)], reading)


def _sheets(lines: list[TextLine], symbols: set[str], reading: Reading) -> list[Sheet]:
    sheets, cells = [sheet for sheet in arrays_in(lines, symbols, reading) if sheet.rows], 0
    if sheets and max(len(line.text) for line in lines) > LONGEST_LINE:
        return sheets
    for sheet in tables_in(lines, symbols, reading):
        cells += 100 + sum(len(row.cells) for row in sheet.rows)
        if cells > MOST_CELLS:
            raise BadInput("it can be read in too many ways: take away all but the grid")
        sheets += [sheet] if sheet.rows else []
    return sheets


def _the_one(
    candidates: list[CandidateBoard], complaints: list[Complaint], reading: Reading
) -> BoardFile:
    fitting = [one for one in candidates if fits(one.board.position, reading.cut, with_total=True)]
    if all(one.sheet.unsure for one in fitting):  # perhaps only the total is wrong
        fitting = [one for one in candidates if fits(one.board.position, reading.cut)]
    fitting = [one for one in fitting if not _only_claims_less(one, fitting)]
    if all(one.sheet.unsure for one in fitting):
        fitting = []
    if any(
        not one.needs_asking for one in fitting
    ):  # then there is no need to think of x as a mine
        fitting = [one for one in fitting if one.spelling.boldest in ("", BLANK)]
    sure = [one for one in candidates if not one.sheet.unsure]
    if len(fitting) > 1:
        raise BadInput(*question_between(fitting[0], fitting[1]))
    if fitting and not fitting[0].needs_asking:
        return replace(fitting[0].board, notes=notes_on(fitting[0]))
    if fitting:
        raise BadInput(*question_about(fitting[0].spelling.boldest))
    if sure and not sure[0].needs_asking:
        doubt = doubt_about(sure[0], had_rivals=len(candidates) > 1)
        return replace(sure[0].board, notes=[doubt] if doubt else notes_on(sure[0]), doubt=doubt)
    if sure and sure[0].spelling.boldest != BLANK:
        raise BadInput(*question_about(sure[0].spelling.boldest))
    if complaints:
        raise BadInput(*max(complaints, key=lambda complaint: complaint.progress).phrase)
    raise BadInput("there is no grid in it")


def _only_claims_less(candidate: CandidateBoard, rivals: list[CandidateBoard]) -> bool:
    """It takes * as hidden, where the clues would prove each to be the mine that a rival says."""
    position = candidate.board.position
    if position is None or candidate.spelling.guessed.get("*") != HIDDEN:
        return False
    clues = map(position.index, position.find(DIGITS))
    touched = {position.cell(near) for clue in clues for near in position.around(clue)}
    as_mines = position.swapped(HIDDEN, MINE)
    return touched.issuperset(position.find(HIDDEN)) and any(
        rival.board.position == as_mines for rival in rivals
    )
