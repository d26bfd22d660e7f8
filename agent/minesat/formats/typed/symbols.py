"""A typed grid's symbols: which mean hidden, which zero, and when that cannot be told."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from minesat.board import DIGITS, FLAG, HIDDEN, MINE, Position, check_size
from minesat.errors import BadInput
from minesat.formats.board_file import BoardFile, Reading
from minesat.formats.layouts import layout_under
from minesat.formats.typed.lines import BLANK, TextLine, with_spaces_as_cells
from minesat.formats.typed.table import TypedGrid, find_table
from minesat.terms import Phrase, Setting

PLAIN = {digit: digit for digit in DIGITS} | {"F": FLAG, "f": FLAG, "!": FLAG, "*": MINE}
SURELY_HIDDEN = set("?Hh#Mm")
HIDDEN_OR_MINE = set("xX")
HIDDEN_OR_ZERO = set("._-" + BLANK)
SYMBOLS = {*PLAIN, *SURELY_HIDDEN, *HIDDEN_OR_MINE, *HIDDEN_OR_ZERO}


def read(text: str, reading: Reading) -> BoardFile:
    board = _read(text, reading)
    blocks = [block for block in re.split(r"\n\s*\n", text.strip()) if "\n" in block]
    if sum(set(block) <= SYMBOLS | set("\r\n\t,;|") for block in blocks) > 1:
        board.notes.append(("the rows above and below the blank line are read as one board",))
    return board


def _read(text: str, reading: Reading) -> BoardFile:
    if not reading.symbols and reading.header is None and reading.expect != "layout":
        with suppress(BadInput):  # our own spelling needs no guesswork
            position = Position.parse(text)
            if HIDDEN in position.cells or reading.expect == "position":
                return BoardFile(position)
    table = find_table(text, (SYMBOLS | reading.symbols.keys()).__contains__, reading.header)
    readings: list[BoardFile] = []
    errors: list[BadInput] = []
    for rows in (_trimmed(table), with_spaces_as_cells(table.rows)):
        try:
            readings += [_interpret(table, rows, reading)] if rows else []
        except BadInput as error:
            errors.append(error)
    if not readings:
        spaced = any(
            " " in row.text.strip() and len(max(row.cells, key=len)) > 1 for row in table.rows
        )
        raise errors[-1 if spaced else 0]
    if len(readings) == 2 and BLANK not in reading.symbols:
        raise BadInput(
            "the spaces may separate cells, or stand for zeros: space the cells evenly, or use ",
            Setting("zero", BLANK),
        )
    return readings[-1]


def _trimmed(table: TypedGrid) -> list[TextLine]:
    """Without the empty columns that indenting or a spreadsheet leaves at the sides."""
    rows = table.rows
    blanks_inside = any(BLANK in "".join(row.cells).strip() for row in rows)
    for side, rest in ((-1, slice(None, -1)), (0, slice(1, None))):
        while all(len(row.cells) > 1 and row.cells[side] == BLANK for row in rows):
            if len(rows[0].cells) <= table.size[0] if table.size else blanks_inside:
                break
            rows = [row._replace(cells=row.cells[rest]) for row in rows]
    return rows


def _with_blank_rows(table: TypedGrid, rows: list[TextLine]) -> list[TextLine]:
    """Where blanks are cells, an empty line is a row of them, unless all are double-spaced."""
    double_spaced = len(rows) > 2 and all(row.number + 1 in table.empty_lines for row in rows[:-1])
    if double_spaced or not any(BLANK in row.cells for row in rows):
        return rows
    inside = [number for number in table.empty_lines if rows[0].number < number < rows[-1].number]
    return sorted(rows + [TextLine(number, "", [BLANK] * len(rows[0].cells)) for number in inside])


def _check_shape(table: TypedGrid, rows: list[TextLine], reading: Reading) -> int:
    for row in rows:
        for column, symbol in enumerate(row.cells, 1):
            if symbol not in SYMBOLS and symbol not in reading.symbols:
                raise BadInput(
                    f"line {row.number}, cell {column}: unknown symbol {symbol!r:.20}; "
                    "say what it is with ",
                    Setting("hidden"),
                    ", ",
                    Setting("zero"),
                    ", ",
                    Setting("flag"),
                    " or ",
                    Setting("mine"),
                )
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    usual = next(row for row in rows if len(row.cells) == width)
    for row in rows:
        if len(row.cells) != width:
            raise BadInput(
                f"line {row.number} has {len(row.cells)} cells, but line {usual.number} has {width}"
            )
    if table.size and table.size != (width, len(rows)):
        raise BadInput(
            f"the header says {table.size[0]} columns and {table.size[1]} rows, "
            f"but the grid has {width} columns and {len(rows)} rows"
        )
    check_size(width, len(rows))
    return width


def _interpret(table: TypedGrid, rows: list[TextLine], reading: Reading) -> BoardFile:
    rows = _with_blank_rows(table, rows)
    width, notes = _check_shape(table, rows, reading), list(table.notes)
    if rows[0].text == table.rows[0].text and width < len(table.rows[0].cells):
        notes.append(("an empty column at the side is left out",))
    typed = [symbol for row in rows for symbol in row.cells]
    used = set(typed)
    blank = Position(width, len(rows), HIDDEN * len(typed), table.total)
    if _is_layout(used, reading):
        mines = HIDDEN_OR_MINE | {MINE} | {s for s, ours in reading.symbols.items() if ours == MINE}
        solution = "".join(MINE if s in mines else s if s in DIGITS else "." for s in typed)
        layout = layout_under(blank, solution)
        if table.total not in (None, layout.mines):
            raise BadInput(f"the header says {table.total} mines, but the grid has {layout.mines}")
        return BoardFile(layout=layout, notes=notes)
    meaning = _meanings(used, reading, notes)
    position = replace(blank, cells="".join(meaning[symbol] for symbol in typed))
    if meaning.get(BLANK) == "0" and BLANK not in reading.symbols:
        _check_blanks_are_zeros(position, typed, rows)
    board = BoardFile(position, notes=notes)
    # Tools that know the layout write its mines as M or m. The position never shows them.
    solution = "".join(MINE if s in ("M", "m", "*", "F") else meaning[s] for s in typed)
    if table.total == solution.count(MINE) and (used & {"M", "m"} or not table.total):
        with suppress(BadInput):
            board.layout = layout_under(position, solution)
    return board


def _is_layout(used: set[str], reading: Reading) -> bool:
    if reading.expect == "position" or used & (SURELY_HIDDEN | set("Ff!")) - reading.symbols.keys():
        return False
    if reading.expect == "layout":
        return bool(used & {MINE, *HIDDEN_OR_MINE, *reading.symbols}) or used == {"."}
    return MINE in used and (used <= {MINE, "."} or used <= {MINE, *DIGITS}) and not reading.symbols


def _name(symbol: str) -> str:
    return "a blank" if symbol == BLANK else repr(symbol)


def _meanings(used: set[str], reading: Reading, notes: list[Phrase]) -> dict[str, str]:
    meaning = PLAIN | dict.fromkeys(SURELY_HIDDEN, HIDDEN) | reading.symbols

    def some_mean(ours: str) -> bool:
        return any(meaning.get(symbol) == ours for symbol in used)

    if crosses := sorted(used & HIDDEN_OR_MINE - meaning.keys()):
        if some_mean(HIDDEN):
            raise BadInput(
                f"{crosses[0]!r} may be a hidden cell or a mine: use ",
                Setting("hidden", crosses[0]),
                " or ",
                Setting("mine", crosses[0]),
            )
        meaning |= dict.fromkeys(crosses, HIDDEN)
        notes.append((f"{crosses[0]!r} is read as hidden",))
    doubtful = sorted(used & HIDDEN_OR_ZERO - meaning.keys())
    if doubtful and (len(doubtful) > 1 or (some_mean(HIDDEN) and some_mean("0"))):
        symbol = doubtful[0]
        raise BadInput(
            f"{_name(symbol)} may be a hidden cell or a zero: use ",
            Setting("hidden", symbol),
            " or ",
            Setting("zero", symbol),
        )
    for symbol in doubtful:
        if symbol == BLANK and not some_mean(HIDDEN):
            raise BadInput(
                "a blank may be a hidden cell or a zero: use ",
                Setting("hidden", BLANK),
                " or ",
                Setting("zero", BLANK),
            )
        meaning[symbol] = "0" if some_mean(HIDDEN) else HIDDEN
        notes.append(
            (f"{_name(symbol)} is read as {'zero' if meaning[symbol] == '0' else 'hidden'}",)
        )
    if meaning.get("-") == "0" and used >= {"?", "-", MINE} and MINE not in reading.symbols:
        meaning[MINE] = FLAG
        notes.append(
            (
                "'*' is read as a flag, as Tatham's Mines writes it (see ",
                Setting("mine"),
                ")",
            )
        )
    return meaning


def _check_blanks_are_zeros(position: Position, typed: list[str], rows: list[TextLine]) -> None:
    """A game opens all round a zero. A gap beside a hidden cell is likelier a slip of the hand."""
    for index, symbol in enumerate(typed):
        if symbol == BLANK and any(position.cells[i] not in DIGITS for i in position.around(index)):
            row, column = position.cell(index)
            raise BadInput(
                f"line {rows[row].number}, cell {column + 1} is blank beside a hidden cell: "
                "fill it in, or use ",
                Setting("zero", BLANK),
                " or ",
                Setting("hidden", BLANK),
            )
