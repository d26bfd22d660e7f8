"""Metasweeper's .board files: a layout under [real], what the player sees under [view], or both."""

import re

from minesat.board import DIGITS, FLAG, HIDDEN, MINE, Geometry, Position, check_size
from minesat.errors import BadInput
from minesat.formats.board_file import BoardFile, Reading
from minesat.formats.files import Source, lines_in
from minesat.formats.layouts import layout_under
from minesat.game import Layout

_KEYCAP = str.maketrans("", "", "\ufe0f\u20e3")  # what makes a digit an emoji
_CLUES = {digit: digit for digit in DIGITS}
SECTIONS = {
    "[real]": _CLUES | dict.fromkeys("*💣", MINE),
    "[view]": _CLUES
    | dict.fromkeys("U?⬜❓", HIDDEN)
    | dict.fromkeys("F🚩#❌", FLAG)  # the last two are wrong flags, as a loss shows them
    | dict.fromkeys("X💥@💣", MINE),  # the mine that was hit, and the others
}

Rows = list[tuple[int, str]]  # each with its line's number


def read(source: Source, reading: Reading) -> BoardFile | None:
    if not re.match(r"\s*#\s*MINESWEEPER-BOARD", source.text, re.IGNORECASE):
        return None
    fields, sections = _parts(source.text)
    width, height, mines = (_number(fields, name) for name in ("columns", "rows", "mines"))
    check_size(width, height)
    shape = Geometry(width, height)
    cells = {name: _cells(name, rows, shape) for name, rows in sections.items()}
    if not cells:
        raise BadInput("this .board file has neither a [real] nor a [view]")
    view = Position.on(shape, cells.get("[view]", HIDDEN * shape.size), mines)
    board = BoardFile(view if "[view]" in cells else None)
    if "[real]" in cells:
        board.layout = _layout(cells["[real]"], view)
    if MINE in view.cells:
        board.notes.append(("this game was lost, and the mines that it shows are taken as known",))
    return board


def _parts(text: str) -> tuple[dict[str, str], dict[str, Rows]]:
    fields: dict[str, str] = {}
    sections: dict[str, Rows] = {}
    rows: Rows | None = None
    for number, line in enumerate(map(str.strip, lines_in(text.translate(_KEYCAP))), 1):
        name, colon, value = line.partition(":")
        if line.lower() in SECTIONS:
            rows = sections.setdefault(line.lower(), [])
        elif line.startswith("#") and (rows is None or line.strip("".join(SECTIONS["[view]"]))):
            continue  # a comment, and not a row that starts with a wrong flag
        elif colon:
            fields[name.strip().lower()] = value.strip()
        elif line and rows is not None:
            rows.append((number, line))
    return fields, sections


def _without_comments(rows: Rows, shape: Geometry) -> Rows:
    """A line that starts with # is a row only if it is as wide as one, and the grid needs it."""
    rows = [(number, row) for number, row in rows if row[0] != "#" or len(row) == shape.width]
    unruled = [(number, row) for number, row in rows if row.strip("#")]
    uncommented = [(number, row) for number, row in rows if row[0] != "#"]
    return next((some for some in (rows, unruled, uncommented) if len(some) == shape.height), rows)


def _number(fields: dict[str, str], name: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", fields.get(name, "")):
        raise BadInput(f"this .board file needs a line '{name}:' with a whole number")
    return int(fields[name])


def _cells(section: str, rows: Rows, shape: Geometry) -> str:
    meaning, rows = SECTIONS[section], _without_comments(rows, shape)
    for number, row in rows:
        if unknown := next((symbol for symbol in row if symbol not in meaning), None):
            raise BadInput(f"line {number}: {unknown!r} is not a symbol of a {section}")
        if len(row) != shape.width:
            raise BadInput(f"line {number} has {len(row)} cells, but columns: is {shape.width}")
    if len(rows) != shape.height:
        raise BadInput(f"the {section} has {len(rows)} rows, but rows: is {shape.height}")
    return "".join(meaning[symbol] for _, row in rows for symbol in row)


def _layout(real: str, view: Position) -> Layout:
    layout = layout_under(view, real)
    if layout.mines != view.mines:
        raise BadInput(f"the [real] has {layout.mines} mines, but mines: is {view.mines}")
    for index, (shown, true) in enumerate(zip(view.cells, real, strict=True)):
        if shown not in (HIDDEN, FLAG, true):
            raise BadInput("the [view] and the [real] differ at ", view.geometry.name_of(index))
    return layout
