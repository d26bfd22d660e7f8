"""Grids written as arrays: in JSON, Python, NumPy, Rust or MiniZinc."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from minesat.board import MAX_SIDE
from minesat.formats.board_file import Reading
from minesat.formats.typed.lines import (
    BLANK,
    Row,
    TextGrid,
    TextLine,
    header_numbers,
    is_prose,
    require_small,
)
from minesat.formats.typed.tables import tables_in
from minesat.limits import MAX_GRID_CHARACTERS, MAX_LINES

MOST_TOKENS = 4 * MAX_SIDE**2
MOST_CELLS_WRITTEN = MAX_SIDE**2 + MAX_LINES  # with room for brackets and remarks
_WRAPPED = re.compile(r"\b[A-Za-z][\w.:]{0,30}\(([^()\[\],]{1,9})\)")  # Some(1), np.int8(1)
_WHOLE_FLOAT = re.compile(r"""^(-?\d+)\.0*$|^['"](-?\d)\.0['"]$""")
_TOKEN = re.compile(r"""\[ \]|"[^"]*"|'[^']*'|[][()|]|[^][()|,;\s]+""")
_DIMENSIONS = re.compile(r"array2d\(\s*(\d+)\s*\.\.\s*(\w+)\s*,\s*(\d+)\s*\.\.\s*(\w+)\s*,\s*\[")


class Token(NamedTuple):
    line: int
    text: str

    @property
    def cell(self) -> str:
        return _WHOLE_FLOAT.sub(r"\1\2", self.text).strip("'\"") or BLANK


Nested = list["Token | Nested"]


def require_within_limits(text: str) -> None:
    """At a glance. Only an array may have a line for each cell, or all its cells on one line."""
    opened, closed = text.find("["), text.rfind("]")
    inside = text[opened:closed] if 0 <= opened < closed else ""
    could_be_array = (
        len(inside) <= 2 * MAX_GRID_CHARACTERS
        and max(len(inside.splitlines()), *map(inside.count, ",["), len(inside.split()) // 2)
        <= MOST_CELLS_WRITTEN
    )
    require_small(text.replace(inside, "", 1) if could_be_array else text)


def arrays_in(
    lines: list[TextLine], symbols: Collection[str], reading: Reading
) -> Iterator[TextGrid]:
    code = [line for line in lines if not line.text.lstrip().startswith(("%", "#", "//"))]
    arrays, outside = _parse(code)
    if not arrays or (header := _header_among(outside, symbols)) is None:
        return
    sheet = TextGrid([], header=header)
    if tables := [array for array in arrays if any(isinstance(part, list) for part in array)]:
        for table in tables:
            yield from _sheet_of_lists(table, sheet)
    elif len(arrays) > 1:  # a list on each line, or brackets round each cell
        yield from _sheet_of(_by_line([token for array in arrays for token in array]), sheet)
    elif rows := _as_strings(arrays[0]):
        for found in tables_in(rows, symbols, replace(reading, header=False)):
            yield found._replace(header=sheet.header)
    else:
        yield from _sheet_of(_flat_rows(arrays[0], "\n".join(line.text for line in code)), sheet)


def _header_among(outside: list[TextLine], symbols: Collection[str]) -> tuple[int, ...] | None:
    """None if those lines hold anything but code, remarks and at most one header."""
    if len(outside) > MAX_LINES:
        return None
    headers = [header_numbers([n]) for n in outside if n.words and not _is_code(n, symbols)]
    return None if len(headers) > 1 or () in headers else next(iter(headers), ())


def _sheet_of_lists(table: Nested, sheet: TextGrid) -> Iterator[TextGrid]:
    rows = [row for row in table if isinstance(row, list)]
    if len(rows) == len(table):
        yield from _sheet_of(rows, sheet)


def _as_strings(array: Nested) -> list[TextLine]:
    """The rows, if the array is one of strings that each hold a whole row."""
    tokens = [token for token in array if isinstance(token, Token)]
    quoted = all(token.text[0] in "'\"" for token in tokens)
    if not (quoted and any(len(token.cell) > 1 for token in tokens)):
        return []
    return [TextLine(number, token.text) for number, token in enumerate(tokens, tokens[0].line)]


def _is_code(line: TextLine, symbols: Collection[str]) -> bool:
    return is_prose(line, symbols) or "=" in line.text or not line.text.strip(" );")


def _parse(lines: list[TextLine]) -> tuple[list[Nested], list[TextLine]]:
    """The outermost arrays, and the lines that hold no part of one."""
    stack: list[Nested] = [[]]
    outside, count = [], 0
    for line in lines:
        if len(stack) == 1 and "[" not in line.text:
            outside.append(line)
            continue
        for text in _TOKEN.findall(_WRAPPED.sub(r"\1", line.text.replace("vec!", ""))):
            count += 1
            if count > MOST_TOKENS or len(stack) > 3:
                return [], outside
            if text == "[ ]":
                stack[-1].append([Token(line.number, "''")])
            elif text == "[" or (text == "(" and len(stack) > 1):
                stack.append([])
            elif len(stack) > 1 and text in "])":
                finished = stack.pop()
                stack[-1].append(finished)
            elif len(stack) > 1:
                stack[-1].append(Token(line.number, text))
    arrays = [array for array in stack[0] if isinstance(array, list) and array]
    return (arrays if len(stack) == 1 else []), outside


def _by_line(tokens: Nested) -> list[Nested]:
    flat = [token for token in tokens if isinstance(token, Token)]
    return [list(row) for _, row in groupby(flat, lambda token: token.line)]


def _flat_rows(tokens: Nested, text: str) -> list[Nested]:
    """MiniZinc parts its rows with bars, or gives the dimensions. Failing that, a row is a line."""
    if any(isinstance(token, Token) and token.text == "|" for token in tokens):
        runs = groupby(tokens, lambda token: isinstance(token, Token) and token.text == "|")
        return [list(run) for is_bar, run in runs if not is_bar]
    if found := _DIMENSIONS.search(text):
        named = re.search(rf"\b{found[4]}\s*=\s*(\d+)", text)
        last = named[1] if named else found[4]
        if last.isdecimal() and len(last + found[3]) < 9 and int(last) >= int(found[3]):
            width = int(last) - int(found[3]) + 1
            return [tokens[start : start + width] for start in range(0, len(tokens), width)]
    return _by_line(tokens)


def _sheet_of(rows: list[Nested], sheet: TextGrid) -> Iterator[TextGrid]:
    cells = [[token for token in row if isinstance(token, Token)] for row in rows]
    if all(cells) and list(map(len, cells)) == list(map(len, rows)):
        yield sheet._replace(rows=[Row(row[0].line, [t.cell for t in row]) for row in cells])
