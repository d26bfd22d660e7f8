"""The ways in which rows of text could be cut into cells."""

import csv
import math
import re
from collections.abc import Iterator
from itertools import pairwise, product

from minesat.errors import BadInput
from minesat.formats.board_file import Reading
from minesat.formats.typed.lines import BLANK, Row, TextGrid, TextLine

WIDEST_PITCH = 4  # characters from one cell to the next
# Blank columns between all the written ones are taken as spacing if chance would hardly leave them
# so: where that many symbols are written, or a few that have no other blanks among them.
SPACED_SYMBOLS, SPACED_IN_A_ROW = 6, 3
_MINUS_ONE = "\0"  # stands for -1, which must fit one column


def cut_into_cells(lines: list[TextLine], sheet: TextGrid, reading: Reading) -> Iterator[TextGrid]:
    """Blank cells are kept. A reading without them is listed too, unless the user names them."""
    marks = [mark for mark in "|\t;," if mark not in reading.symbols]
    delimiter = next((mark for mark in marks if any(mark in line.text for line in lines)), None)
    if delimiter:
        yield from _by_delimiter(lines, delimiter, sheet, reading)
        return
    written = [line for line in lines if line.words or (sheet.set_aside and line.text)]
    if BLANK not in reading.symbols or not any(BLANK in line.text for line in lines):
        spaced = [Row(n.number, [w.strip("'\"`") for w in n.text.split()]) for n in written]
        packed = [Row(n.number, list(n.text.strip().replace(BLANK, "␣"))) for n in written]
        yield from (sheet._replace(rows=rows) for rows in (spaced, packed))
    yield from _by_column(lines, sheet, reading)


def _by_delimiter(
    lines: list[TextLine], mark: str, sheet: TextGrid, reading: Reading
) -> Iterator[TextGrid]:
    rows = [_fields_of(line, mark) for line in lines if line.text.strip(" ")]
    yield sheet._replace(rows=rows, loose=False)
    # A spreadsheet pads a table with empty rows and columns, and programs end rows with a comma.
    filled = [row for row in rows if set(row.cells) != {BLANK}]
    used = [[n for n, cell in enumerate(cells) if cell != BLANK] for _, cells in filled]
    first = min((places[0] for places in used), default=0)
    bare = [Row(n, cells[first : u[-1] + 1]) for (n, cells), u in zip(filled, used, strict=True)]
    loses_a_label = sheet.row_labels and filled != rows
    if bare != rows and not (BLANK in reading.symbols or _has_blanks(bare) or loses_a_label):
        aside = (*sheet.set_aside, "empty margins")
        for inner in (bare, *_with_some_margins(rows, filled, first)):
            yield sheet._replace(rows=inner, set_aside=aside, loose=False)
    if _holds_whole_rows(bare):
        edges = f"{mark}\"'"
        whole_rows = [
            n._replace(text=n.text.strip(edges).replace(mark, "␣")) for n in lines if n.words
        ]
        yield from cut_into_cells(whole_rows, sheet._replace(loose=True), reading)


def _has_blanks(rows: list[Row]) -> bool:
    return any(BLANK in row.cells for row in rows)


def _holds_whole_rows(rows: list[Row]) -> bool:
    """A packed grid was pasted into one column of a spreadsheet."""
    return all(len(row.cells) == 1 for row in rows) and any(len(row.cells[0]) > 1 for row in rows)


def _fields_of(line: TextLine, mark: str) -> Row:
    try:
        fields = next(csv.reader([line.text], delimiter=mark, skipinitialspace=True))
    except csv.Error as error:
        raise BadInput(f"line {line.number}: its quoting cannot be followed: {error}") from None
    return Row(line.number, list(map(_cell_in, fields)))


def _cell_in(field: str) -> str:
    """A table with gaps in it is often saved with every number as a float."""
    cell = field.strip().strip("'\"`") or BLANK
    return cell[:-2] if cell.endswith(".0") and cell[:-2].lstrip("-").isdigit() else cell


def _with_some_margins(rows: list[Row], filled: list[Row], first: int) -> Iterator[list[Row]]:
    """One margin may be padding while another holds cells."""
    ends = {max(n for n, cell in enumerate(row.cells, 1) if cell != BLANK) for row in filled}
    for kept, start, stop in product((rows, filled), {0, first}, (None, -1, *ends)):
        if len(ends) == 1 and all(
            set(row.cells[stop or len(row.cells) :]) <= {BLANK} for row in kept
        ):
            yield [Row(number, cells[start:stop]) for number, cells in kept]


def _by_column(lines: list[TextLine], sheet: TextGrid, reading: Reading) -> Iterator[TextGrid]:
    """With spaces as cells, every so many characters."""
    named = BLANK in reading.symbols
    narrowed = lines if "-" in reading.symbols else _with_narrow_minus_ones(lines)
    yield from _at_any_pitch(narrowed, sheet, named)
    # Hard against a quote or a frame, a dash and a 1 may as well be two cells.
    if narrowed != lines and not sheet.loose and any(n.text.startswith("-1") for n in lines):
        yield from _at_any_pitch(lines, sheet, named)


def _at_any_pitch(lines: list[TextLine], sheet: TextGrid, named: bool) -> Iterator[TextGrid]:
    used = sorted({n for line in lines for n, mark in enumerate(line.text) if mark != BLANK})
    spacing = math.gcd(*(column - used[0] for column in used)) if used else 0
    lined_up = _is_lined_up(lines, used, spacing, named)
    for pitch in _pitches(lines, spacing):
        spaced_out = spacing > pitch and lined_up
        if used == [1] and not (sheet.loose or named) and len(lines[0].text) == 3:
            spaced_out = pitch == 1  # one column, padded on both sides within its frame
        for start in [used[0] % pitch] if used else range(min(pitch, 2)):
            for rows in _at_pitch(lines, used, start, pitch, sheet, named):
                yield sheet._replace(rows=rows, spaced_out=spaced_out)


def _is_lined_up(lines: list[TextLine], used: list[int], spacing: int, named: bool) -> bool:
    """Whether too many symbols keep to one spacing for that to be chance."""
    if named and len(used) <= SPACED_IN_A_ROW:
        return False
    counts = [len(line.text.replace(BLANK, "")) for line in lines if line.words]
    gapless = len(used) >= SPACED_IN_A_ROW and {(used[-1] - used[0]) // spacing + 1} == {*counts}
    return gapless or sum(counts) >= SPACED_SYMBOLS


def _with_narrow_minus_ones(lines: list[TextLine]) -> list[TextLine]:
    if any(re.search(r"-(?!1)|\S-|-1\S", line.text) for line in lines):  # a dash is a cell here
        return lines
    return [line._replace(text=line.text.replace("-1", f" {_MINUS_ONE}")) for line in lines]


def _at_pitch(
    lines: list[TextLine], used: list[int], start: int, pitch: int, sheet: TextGrid, named: bool
) -> Iterator[list[Row]]:
    """`used` are the columns of text in which anything is written."""
    width = len(range(start, max((len(line.text) for line in lines), default=0), pitch))
    if len(sheet.header) > 1 and sheet.loose:  # blanks at the end may have been trimmed
        width = max(width, min(sheet.header[0], 256))
    inked = range(used[0] // pitch, used[-1] // pitch + 1) if used else range(width)
    for span in _spans(width, inked, sheet, named):
        cells = {n: list(n.text[start::pitch].ljust(width)[span.start : span.stop]) for n in lines}
        if named or any(BLANK in cells[line] for line in lines if len(line.text) > start):
            for rows in _with_empty_lines(lines, sheet):
                yield [Row(n.number, [c.replace(_MINUS_ONE, "-1") for c in cells[n]]) for n in rows]


def _pitches(lines: list[TextLine], spacing: int) -> list[int]:
    """Empty columns may be blank cells, unless symbols stand side by side in neighbouring rows."""
    side_by_side = re.compile(rf"\S( {{{max(spacing - 1, 0)}}}\S){{3}}")
    dense = [bool(side_by_side.search(line.text)) for line in lines]
    if spacing and any(above and below for above, below in pairwise(dense)):
        return [spacing]
    return [pitch for pitch in range(WIDEST_PITCH, 0, -1) if spacing % pitch == 0]


def _spans(width: int, inked: range, sheet: TextGrid, named: bool) -> list[range]:
    """The columns that may be cells. Blank ones at the sides may be indenting or padding."""
    declared = sheet.label_counts[:1] or (sheet.header[:1] if len(sheet.header) > 1 else ())
    if declared and (sheet.loose or declared[0] != width):
        shifts = range(max(inked.stop - declared[0], 0), min(inked.start, width - declared[0]) + 1)
        return [range(shift, shift + declared[0]) for shift in shifts] or [range(width)]
    starts, stops = {0}, {width}
    if sheet.loose and (not named or sheet.set_aside):
        starts, stops = {0, inked.start}, {width, inked.stop}
    spans = [range(start, stop) for start in sorted(starts) for stop in sorted(stops, reverse=True)]
    if not (sheet.loose or named) and inked.start > 0 and inked.stop < width:
        spans.append(range(1, width - 1))
    return spans


def _with_empty_lines(lines: list[TextLine], sheet: TextGrid) -> Iterator[list[TextLine]]:
    """Where spaces are cells, an empty line may be a row whose spaces were trimmed."""
    written = [place for place, line in enumerate(lines) if line.text]
    if not written:
        return
    lengths = {len(lines[place].text) for place in written}
    padded = any(line.text.endswith(BLANK) for line in lines)
    untrimmed = len(lengths) == 1 and (padded or bool(sheet.passed_over))  # or they set off a title
    if untrimmed or (written[2:] and written == list(range(written[0], written[-1] + 1, 2))):
        yield [lines[place] for place in written]
    for start, stop in () if untrimmed else product({0, written[0]}, {len(lines), written[-1] + 1}):
        yield lines[start:stop]
