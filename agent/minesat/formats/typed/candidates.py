"""The boards that a sheet could be. Every line, label and header must be accounted for."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from enum import IntEnum
from itertools import takewhile
from typing import NamedTuple

from minesat.board import COVERED, DIGITS, FLAG, HIDDEN, MINE, Cell, Geometry, Position, check_size
from minesat.errors import BadInput
from minesat.formats.board_file import SYMBOL_SETTINGS, BoardFile, Reading
from minesat.formats.layouts import layout_under
from minesat.formats.typed.lines import BLANK, Sheet, TextLine, is_comment
from minesat.formats.typed.objections import Objection, name_of, objection_to
from minesat.formats.typed.symbols import DOUBTFUL, SURE, ZERO, Spelling, spellings
from minesat.terms import Part, Setting

_LAYOUT_MINES = {"*", "💣", "x", "X", "-1"}


class Candidate(NamedTuple):
    board: BoardFile
    sheet: Sheet
    spelling: Spelling
    unopened_zero: bool = False  # a symbol that is only taken for zero touches a hidden cell

    @property
    def needs_asking(self) -> bool:
        return self.sheet.unsure or bool(self.spelling.boldest)


class Stage(IntEnum):
    """How far a sheet got towards being a board."""

    FAR_FETCHED, SYMBOLS, SHAPE, MEANING, HEADER = range(5)


class Complaint(NamedTuple):
    """Of all the sheets that failed, the one that got furthest has the likeliest complaint."""

    stage: Stage
    objection: Objection
    known: float = 0.0  # the share of its cells that are symbols


def candidates_in(
    sheet: Sheet, symbols: set[str], reading: Reading
) -> Iterator[Candidate | Complaint]:
    typed = [cell for row in sheet.rows for cell in row.cells]
    known = sum(cell in symbols and cell != BLANK for cell in typed) / max(len(typed), 1)
    # Spaces that only part cells or pad short rows are seldom meant as cells.
    gaps = sheet.loose and BLANK in typed and BLANK not in reading.symbols
    inner_gaps = gaps and any(BLANK in "".join(row.cells).rstrip() for row in sheet.rows)
    far_fetched = gaps and (known <= 0.6 or not inner_gaps)
    for found in _boards_in(sheet, typed, symbols, reading):
        if isinstance(found, Complaint):
            found = Complaint(
                Stage.FAR_FETCHED if far_fetched else found.stage, found.objection, known
            )
        yield found


def _boards_in(
    sheet: Sheet, typed: list[str], symbols: set[str], reading: Reading
) -> Iterator[Candidate | Complaint]:
    if objection := _unknown_symbol(sheet, symbols):
        yield Complaint(Stage.SYMBOLS, objection)
        return
    if objection := _uneven_rows(sheet) or _row_passed_over(sheet, symbols):
        yield Complaint(Stage.SHAPE, objection)
        return
    used = set(typed)
    if _may_be_layout(used, reading):
        yield (found := _candidate(sheet, typed, None, reading))
        if (
            isinstance(found, Candidate)
            or found.stage == Stage.HEADER
            or reading.expect == "layout"
        ):
            return
    ways = list(spellings(used, reading.symbols, sheet.loose))
    for spelling in ways:
        yield _candidate(sheet, typed, spelling, reading)
    if not ways:
        symbol = next(s for s in DOUBTFUL if s in used and s not in reading.symbols)
        yield Complaint(Stage.MEANING, objection_to(symbol))


def _candidate(
    sheet: Sheet, typed: list[str], spelling: Spelling | None, reading: Reading
) -> Candidate | Complaint:
    """With no spelling, the sheet is taken as a layout."""
    geometry = Geometry(len(sheet.rows[0].cells), len(sheet.rows))
    try:
        if spelling:
            board = _position(sheet, geometry, typed, spelling, reading)
        else:
            board, spelling = _layout(geometry, typed, reading), Spelling({}, {})
    except BadInput as error:
        return Complaint(Stage.MEANING, Objection(error.phrase))
    zero = next((symbol for symbol, ours in spelling.guessed.items() if ours == ZERO), None)
    doubted = zero or (BLANK if spelling.meaning.get(BLANK) == ZERO else None)  # may be spacing
    unopened = board.position and doubted and _unopened_zero(board.position, typed, doubted)
    if zero == BLANK and unopened:  # likelier a slip of the hand
        where = f"line {sheet.rows[unopened[0]].number}, cell {unopened[1] + 1}"
        cause = f"{where} is {name_of(zero)} beside a hidden cell"
        return Complaint(Stage.MEANING, objection_to(zero)._replace(cause=(cause,)))
    if zero and HIDDEN not in spelling.meaning.values():  # something must be hidden
        return Complaint(Stage.MEANING, objection_to(zero))
    try:
        return Candidate(_under_header(board, geometry, sheet), sheet, spelling, bool(unopened))
    except BadInput as error:
        return Complaint(Stage.HEADER, Objection(error.phrase))


def _unknown_symbol(sheet: Sheet, symbols: set[str]) -> Objection | None:
    row = next((row for row in sheet.rows if not symbols.issuperset(row.cells)), None)
    if row is None:
        return None
    column, symbol = next((n, s) for n, s in enumerate(row.cells, 1) if s not in symbols)
    cause = f"line {row.number}, cell {column}: unknown symbol {symbol!r:.20}"
    if _uneven_rows(sheet) or BLANK in symbol:  # then no meaning would mend it
        return Objection((cause,))
    *some, last = map(Setting, SYMBOL_SETTINGS)
    listed: list[Part] = [part for setting in some for part in (", ", setting)]
    return Objection((f"{cause}; say what it is with ", *listed[1:], " or ", last))


def _uneven_rows(sheet: Sheet) -> Objection | None:
    width = Counter(len(row.cells) for row in sheet.rows).most_common(1)[0][0]
    usual = next(row.number for row in sheet.rows if len(row.cells) == width)
    for number, cells in sheet.rows:
        if len(cells) != width:
            return Objection(
                (f"line {number} has {len(cells)} cells, but line {usual} has {width}",)
            )
    for count in sheet.label_counts:
        if count != width:
            return Objection((f"there are {count} column labels, but {width} columns",))
    return None


def _row_passed_over(sheet: Sheet, symbols: set[str]) -> Objection | None:
    width = len(sheet.rows[0].cells)
    for line in sheet.passed_over:
        text = "".join(line.words)
        if all(map(symbols.issuperset, line.words)):
            if text.startswith("#") and len(text) == width:
                return objection_to("#").after(f"line {line.number} may be a comment or a row: ")
        elif _is_like_a_row(line, width, symbols) and not is_comment(line, symbols):
            advice = "is like a row, but has words in it: put # before a remark"
            return Objection((f"line {line.number} {advice}",))
    return None


def _is_like_a_row(line: TextLine, width: int, symbols: set[str]) -> bool:
    words = line.words
    start, end = ("".join(takewhile(symbols.issuperset, way)) for way in (words, words[::-1]))
    # A title may end in a number, but seldom after a colon and exactly as wide as the grid.
    in_title = end.isdigit() and not (len(end) == width and ":" in line.text)
    longest = max(len(start), 0 if in_title else len(end))
    spoilt = len(words) >= width < 2 * sum(word in symbols for word in words)
    return longest >= max(width, 3) or (spoilt and width > 2)


def _may_be_layout(used: set[str], reading: Reading) -> bool:
    meanings = {symbol: reading.symbols.get(symbol) or SURE.get(symbol) for symbol in used}
    covered = {s for s, ours in meanings.items() if ours and ours not in DIGITS + MINE} | (
        {"#"} & used - reading.symbols.keys()
    )
    fillers = used & (DOUBTFUL.keys() | {ZERO}) - _LAYOUT_MINES - reading.symbols.keys()
    if reading.expect == "position" or covered or (BLANK in fillers and len(fillers) > 1):
        return False
    if reading.expect == "either":
        plain = used <= {MINE, "."} or used <= {MINE, *DIGITS}
        return MINE in used and plain and not reading.symbols
    return bool(used & {*_LAYOUT_MINES, *reading.symbols}) or used == {"."}


def _layout(geometry: Geometry, typed: list[str], reading: Reading) -> BoardFile:
    check_size(geometry.width, geometry.height)
    meaning = (
        {digit: digit for digit in DIGITS} | dict.fromkeys(_LAYOUT_MINES, MINE) | reading.symbols
    )
    solution = "".join(meaning.get(symbol, ".") for symbol in typed)
    return BoardFile(layout=layout_under(Position.blank(geometry, None), solution))


def _position(
    sheet: Sheet, geometry: Geometry, typed: list[str], spelling: Spelling, reading: Reading
) -> BoardFile:
    position = Position(
        geometry.width, geometry.height, "".join(map(spelling.meaning.__getitem__, typed))
    )
    board = BoardFile(position)
    # Tools that know the layout write its mines as M, and those shown after a loss as ?.
    shown = "?" if reading.expect == "layout" or "H" in spelling.meaning else ""
    mined = {
        symbol
        for symbol, ours in spelling.meaning.items()
        if symbol in ("M", "m", shown) or ours in MINE + FLAG
    }
    solution = "".join(
        MINE if s in mined else ours for s, ours in zip(typed, position.cells, strict=True)
    )
    told = mined & {"M", "m"} or not mined or reading.expect not in ("position", "either")
    if told and len(sheet.header) % 2 and sheet.header[-1] == solution.count(MINE):
        with suppress(BadInput):
            board.layout = layout_under(position, solution)
    return board


def _unopened_zero(position: Position, typed: list[str], zero: str) -> Cell | None:
    """A game opens all round a zero, though a person who types a pattern may not."""
    for covered in re.finditer(f"[{re.escape(COVERED)}]", position.cells):
        for near in position.around(covered.start()):
            if typed[near] == zero:
                return position.cell(near)
    return None


def _under_header(board: BoardFile, geometry: Geometry, sheet: Sheet) -> BoardFile:
    header = sheet.header
    if len(header) > 1 and header[:2] != (geometry.width, geometry.height):
        raise BadInput(
            f"the header says {header[0]} columns and {header[1]} rows, "
            f"but the grid has {geometry.width} columns and {geometry.height} rows"
        )
    total = header[-1] if len(header) % 2 else None
    if board.position:
        board.position = Position(geometry.width, geometry.height, board.position.cells, total)
    elif board.layout and total not in (None, board.layout.mines):
        raise BadInput(f"the header says {total} mines, but the grid has {board.layout.mines}")
    return board
