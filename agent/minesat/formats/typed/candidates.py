"""Every way to parse a typed grid as a board, with all its lines, labels and headers used."""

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
from minesat.formats.typed.lines import (
    BLANK,
    TextGrid,
    TextLine,
    column_labels,
    header_numbers,
    is_comment,
)
from minesat.formats.typed.objections import Objection, name_of, objection_to
from minesat.formats.typed.symbols import DOUBTFUL, SURE, ZERO, Spelling, spellings
from minesat.messages import Part, Setting

_LAYOUT_MINES = {"*", "💣", "x", "X", "-1"}


class Candidate(NamedTuple):
    board: BoardFile
    sheet: TextGrid
    spelling: Spelling
    unopened_zero: bool = False  # a symbol that is only taken for zero touches a hidden cell

    @property
    def needs_asking(self) -> bool:
        return self.sheet.unsure or bool(self.spelling.boldest)


class ParseStage(IntEnum):
    """How far a sheet got towards being a board."""

    FAR_FETCHED, SYMBOLS, SHAPE, MEANING, HEADER = range(5)


class ParseFailure(NamedTuple):
    """Of all the sheets that failed, the one that got furthest has the likeliest complaint."""

    stage: ParseStage
    objection: Objection
    known: float = 0.0  # the share of its cells that are symbols


def candidates_in(
    sheet: TextGrid, symbols: set[str], reading: Reading
) -> Iterator[Candidate | ParseFailure]:
    typed = [cell for row in sheet.rows for cell in row.cells]
    known = sum(cell in symbols and cell != BLANK for cell in typed) / max(len(typed), 1)
    # Spaces that only part cells or pad short rows are seldom meant as cells.
    gaps = sheet.loose and BLANK in typed and BLANK not in reading.symbols
    inner_gaps = gaps and any(BLANK in "".join(row.cells).rstrip() for row in sheet.rows)
    far_fetched = gaps and (known <= 0.6 or not inner_gaps)
    far_fetched = far_fetched or _starts_with_heading(sheet)
    for found in _boards_in(sheet, typed, symbols, reading):
        if isinstance(found, ParseFailure):
            found = ParseFailure(
                ParseStage.FAR_FETCHED if far_fetched else found.stage, found.objection, known
            )
        yield found


def _starts_with_heading(sheet: TextGrid) -> bool:
    """Its first row is likelier a size or labels, so another sheet knows the true fault."""
    cells = sheet.rows[0].cells
    lines = [TextLine(0, between.join(cells)) for between in ("", " ")]
    sized = any(header_numbers([line])[1:2] == (len(sheet.rows) - 1,) for line in lines)
    return not (sheet.header or sheet.label_counts) and (sized or column_labels(lines[1]) > 3)


def _boards_in(
    sheet: TextGrid, typed: list[str], symbols: set[str], reading: Reading
) -> Iterator[Candidate | ParseFailure]:
    if objection := _unknown_symbol(sheet, symbols):
        yield ParseFailure(ParseStage.SYMBOLS, objection)
        return
    if objection := _uneven_rows(sheet) or _row_passed_over(sheet, symbols):
        yield ParseFailure(ParseStage.SHAPE, objection)
        return
    used = set(typed)
    if _may_be_layout(used, reading):
        yield (found := _candidate(sheet, typed, None, reading))
        if (
            isinstance(found, Candidate)
            or found.stage == ParseStage.HEADER
            or reading.expect == "layout"
        ):
            return
    ways = list(spellings(used, reading.symbols, sheet.loose))
    for spelling in ways:
        yield _candidate(sheet, typed, spelling, reading)
    if not ways:
        symbol = next(s for s in DOUBTFUL if s in used and s not in reading.symbols)
        yield ParseFailure(ParseStage.MEANING, objection_to(symbol))


def _candidate(
    sheet: TextGrid, typed: list[str], spelling: Spelling | None, reading: Reading
) -> Candidate | ParseFailure:
    """With no spelling, the sheet is taken as a layout."""
    geometry = Geometry(len(sheet.rows[0].cells), len(sheet.rows))
    try:
        if spelling:
            board = _position(sheet, geometry, typed, spelling, reading)
        else:
            board, spelling = _layout(geometry, typed, reading), Spelling({}, {})
            if mine := _mine_among(set(typed), reading):
                spelling = Spelling({}, {mine: MINE})
    except BadInput as error:
        return ParseFailure(ParseStage.MEANING, Objection(error.phrase))
    zero = next((symbol for symbol, ours in spelling.guessed.items() if ours == ZERO), None)
    doubted = zero or (BLANK if spelling.meaning.get(BLANK) == ZERO else None)  # may be spacing
    unopened = board.position and doubted and _unopened_zero(board.position, typed, doubted)
    if zero == BLANK and unopened:  # likelier a slip of the hand
        where = f"line {sheet.rows[unopened[0]].number}, cell {unopened[1] + 1}"
        cause = f"{where} is {name_of(zero)} beside a hidden cell"
        return ParseFailure(ParseStage.MEANING, objection_to(zero)._replace(cause=(cause,)))
    if zero and HIDDEN not in spelling.meaning.values():  # something must be hidden
        return ParseFailure(ParseStage.MEANING, objection_to(zero))
    try:
        return Candidate(_under_header(board, geometry, sheet), sheet, spelling, bool(unopened))
    except BadInput as error:
        return ParseFailure(ParseStage.HEADER, Objection(error.phrase))


def _unknown_symbol(sheet: TextGrid, symbols: set[str]) -> Objection | None:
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


def _uneven_rows(sheet: TextGrid) -> Objection | None:
    widths = [len(row.cells) for row in sheet.rows]
    width = Counter(widths).most_common(1)[0][0]
    usual = sheet.rows[widths.index(width)].number
    for place, (number, cells) in enumerate(sheet.rows, 1):
        if len(cells) != width:
            odd, other = f"line {number}", f"line {usual}"
            if number == usual:  # an array on one line
                odd, other = f"row {place}", f"row {widths.index(width) + 1}"
            return Objection((f"{odd} has {len(cells)} cells, but {other} has {width}",))
    for count in sheet.label_counts:
        if count != width:
            return Objection((f"there are {count} column labels, but {width} columns",))
    return None


def _row_passed_over(sheet: TextGrid, symbols: set[str]) -> Objection | None:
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
    if reading.expect == "layout" and _mine_among(used, reading):
        return True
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


def _mine_among(used: set[str], reading: Reading) -> str | None:
    """A symbol that elsewhere is a clue or a hidden cell, but here can only be the mines'."""
    if reading.symbols:
        return None
    if used == {"0", "1"}:
        return "1"
    letters = used & {"M", "m"}
    return min(letters) if len(letters) == 1 and used - letters <= {*DIGITS, "."} else None


def _layout(geometry: Geometry, typed: list[str], reading: Reading) -> BoardFile:
    check_size(geometry.width, geometry.height)
    used = set(typed)
    mine = _mine_among(used, reading)
    if mine == "1" and typed.count("1") > typed.count("0"):
        either = Setting("mine", "1"), " or ", Setting("mine", "0")
        raise BadInput("most of its cells are 1, which may be a mine or not: use ", *either)
    named = {mine: MINE} if mine else reading.symbols
    # Where a digit stands for a mine, no digit is a clue.
    clues = "" if any(named.get(digit) == MINE for digit in DIGITS) and len(used) <= 2 else DIGITS
    meaning = {digit: digit for digit in clues} | dict.fromkeys(_LAYOUT_MINES, MINE) | named
    solution = "".join(meaning.get(symbol, ".") for symbol in typed)
    return BoardFile(layout=layout_under(Position.blank(geometry, None), solution))


def _position(
    sheet: TextGrid, geometry: Geometry, typed: list[str], spelling: Spelling, reading: Reading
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


def _under_header(board: BoardFile, geometry: Geometry, sheet: TextGrid) -> BoardFile:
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
