"""The boards that a sheet could be. Every line, label and header must be accounted for."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from enum import IntEnum
from itertools import takewhile
from typing import NamedTuple

from minesat.board import COVERED, DIGITS, FLAG, MINE, Geometry, Position, check_size
from minesat.errors import BadInput
from minesat.formats.board_file import SYMBOL_SETTINGS, BoardFile, Reading
from minesat.formats.layouts import layout_under
from minesat.formats.typed.lines import BLANK, Sheet, is_comment
from minesat.formats.typed.symbols import (
    DOUBTFUL,
    SURE,
    ZERO,
    Spelling,
    name_of,
    question_about,
    spellings,
)
from minesat.terms import Part, Phrase, Setting

_LAYOUT_MINES = {"*", "💣", "x", "X", "-1"}


class CandidateBoard(NamedTuple):
    board: BoardFile
    sheet: Sheet
    spelling: Spelling

    @property
    def needs_asking(self) -> bool:
        return self.sheet.unsure or bool(self.spelling.boldest)


class Stage(IntEnum):
    FAR_FETCHED, SYMBOLS, SHAPE, MEANING, HEADER = range(5)


class Complaint(NamedTuple):
    """Of all that failed, the reading that got furthest has the likeliest complaint."""

    progress: tuple[Stage, float]
    phrase: Phrase


def candidates_in(
    sheet: Sheet, symbols: set[str], reading: Reading
) -> Iterator[CandidateBoard | Complaint]:
    typed = [cell for row in sheet.rows for cell in row.cells]
    used = Counter(typed)
    known = sum(count for cell, count in used.items() if cell in symbols and cell != BLANK) / max(
        len(typed), 1
    )
    # Spaces that only part cells or pad short rows are seldom meant as cells.
    gaps = sheet.loose and BLANK in used and BLANK not in reading.symbols
    far_fetched = gaps and (
        known <= 0.6 or not any(BLANK in "".join(row.cells).rstrip() for row in sheet.rows)
    )

    def complaint(stage: Stage, phrase: Phrase) -> Complaint:
        return Complaint((Stage.FAR_FETCHED if far_fetched else stage, known), phrase)

    stage = Stage.SYMBOLS
    try:
        _check_symbols(sheet, symbols)
        stage = Stage.SHAPE
        geometry = _geometry_of(sheet, symbols)
    except BadInput as error:
        yield complaint(stage, error.phrase)
        return
    ways: list[Spelling | None] = [*spellings(set(used), reading.symbols, sheet.loose)]
    if _may_be_layout(set(used), reading):
        ways.insert(0, None)
    if not ways:
        doubtful = [
            symbol for symbol in DOUBTFUL if symbol in used and symbol not in reading.symbols
        ]
        yield complaint(Stage.MEANING, question_about(doubtful[0]))
    for spelling in ways:
        try:
            stage = Stage.MEANING
            if spelling:
                board = _position(sheet, geometry, typed, spelling, reading)
            else:
                board = _layout(geometry, typed, reading)
            stage = Stage.HEADER
            yield CandidateBoard(
                _under_header(board, geometry, sheet), sheet, spelling or Spelling({}, {})
            )
        except BadInput as error:
            yield complaint(stage, error.phrase)
        if spelling is None and (stage == Stage.HEADER or reading.expect == "layout"):
            return


def _check_symbols(sheet: Sheet, symbols: set[str]) -> None:
    for row in sheet.rows:
        if not symbols.issuperset(row.cells):
            column, symbol = next((n, s) for n, s in enumerate(row.cells, 1) if s not in symbols)
            settings: list[Part] = [
                part for name in SYMBOL_SETTINGS for part in (", ", Setting(name))
            ]
            raise BadInput(
                f"line {row.number}, cell {column}: unknown symbol {symbol!r:.20}; "
                "say what it is with ",
                *settings[1:-2],
                " or ",
                settings[-1],
            )


def _geometry_of(sheet: Sheet, symbols: set[str]) -> Geometry:
    width = Counter(len(row.cells) for row in sheet.rows).most_common(1)[0][0]
    usual = next(row for row in sheet.rows if len(row.cells) == width)
    for row in sheet.rows:
        if len(row.cells) != width:
            raise BadInput(
                f"line {row.number} has {len(row.cells)} cells, but line {usual.number} has {width}"
            )
    for count in sheet.label_counts:
        if count != width:
            raise BadInput(f"there are {count} column labels, but {width} columns")
    for line in sheet.passed_over:
        start, end = (
            "".join(takewhile(symbols.issuperset, w)) for w in (line.words, line.words[::-1])
        )
        if len(start) == len("".join(line.words)):
            if start.startswith("#") and len(start) == width:
                raise BadInput(
                    f"line {line.number} may be a comment or a row: ", *question_about("#")
                )
            continue
        # A title may end in a number, but seldom after a colon and exactly as wide as the grid.
        in_title = end.isdigit() and not (len(end) == width and ":" in line.text)
        longest = max(len(start), 0 if in_title else len(end))
        spoilt = len(line.words) >= width < 2 * sum(word in symbols for word in line.words)
        if (longest >= max(width, 3) or (spoilt and width > 2)) and not is_comment(line, symbols):
            raise BadInput(
                f"line {line.number} is like a row, but has words in it: put # before a remark"
            )
    return Geometry(width, len(sheet.rows))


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
    for zero in (symbol for symbol, ours in spelling.guessed.items() if ours == ZERO):
        _check_zeros(position, sheet, typed, zero)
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


def _check_zeros(position: Position, sheet: Sheet, typed: list[str], zero: str) -> None:
    """A game opens all round a zero, so what is only taken for one touches no hidden cell."""
    covered = [found.start() for found in re.finditer(f"[{re.escape(COVERED)}]", position.cells)]
    if not covered:
        raise BadInput(*question_about(zero))
    for index in covered:
        for near in position.around(index):
            if typed[near] == zero:
                row, column = position.cell(near)
                raise BadInput(
                    f"line {sheet.rows[row].number}, cell {column + 1} is {name_of(zero)} beside a "
                    "hidden cell: put it right, or use ",
                    Setting("zero", zero),
                    " or ",
                    Setting("hidden", zero),
                )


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
