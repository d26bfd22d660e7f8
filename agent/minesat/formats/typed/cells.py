"""The ways in which rows of text could be cut into cells, within any labels and frame."""

import csv
import math
import re
from collections.abc import Iterator
from itertools import pairwise, product

from minesat.errors import BadInput
from minesat.formats.board_file import Reading
from minesat.formats.typed.lines import BLANK, Row, Sheet, TextLine, counts_up

Cut = tuple[list[TextLine], Sheet]

WIDEST_PITCH = 4  # characters from one cell to the next
_MINUS_ONE = "\0"  # stands for -1, which must fit one column
_LABEL = r"""["'*]{0,2}(?P<label>[RrCc]?\d{1,3}|[A-Za-z]{1,2})["'*]{0,2}"""
_LEFT_LABEL = re.compile(rf" *\|? *{_LABEL}(?: *[|,;\t]|(?P<colon> *[:)] ?|\. )| |$)")
_RIGHT_LABEL = re.compile(rf"(?:[|,;\t] *| ){_LABEL} *\|? *$")


def without_row_labels(lines: list[TextLine], sheet: Sheet) -> Iterator[Cut]:
    yield lines, sheet._replace(unsure=2 in sheet.label_counts)
    filled = [line for line in lines if line.text.strip(" \t,;")]
    lefts = _labels([_LEFT_LABEL.match(line.text) for line in filled])
    rights = _labels([_RIGHT_LABEL.search(line.text) for line in filled])
    for left, right in product([lefts, []] if lefts else [[]], [rights, []] if rights else [[]]):
        if not (left or right):
            continue
        starts = _aligned(filled, [mark.end() for mark in left]) if left else [0] * len(filled)
        stops = [mark.start() for mark in right] or [len(line.text) for line in filled]
        rows = [n._replace(text=n.text[a:b]) for n, a, b in zip(filled, starts, stops, strict=True)]
        # A short run of numbers could be clues, unless something else shows that it is not.
        shown = sheet.label_counts or (left and left[0]["colon"])
        shown = shown or (left or right)[0]["label"][0] in "AaRr"
        few = len(rows) + any(re.search(r"\d", row.text) for row in rows) < 4
        if shown or len(rows) > 1:
            yield rows, sheet._replace(set_aside=("labels",), unsure=few and not shown)


def _labels(marks: list[re.Match[str] | None]) -> list[re.Match[str]]:
    found = [mark for mark in marks if mark]
    if len({mark[0].lstrip().startswith("|") for mark in found if mark.start() == 0}) > 1:
        return []  # behind a bar on some lines only, they are not one column
    return found if len(found) == len(marks) and counts_up([m["label"] for m in found]) else []


def _aligned(lines: list[TextLine], starts: list[int]) -> list[int]:
    """Labels such as 9 and 10 may be padded on their right."""
    furthest = max(starts)
    padded = all(not line.text[at:furthest].strip() for line, at in zip(lines, starts, strict=True))
    return [furthest] * len(starts) if padded else starts


def without_frame(lines: list[TextLine], sheet: Sheet, reading: Reading) -> Iterator[Cut]:
    filled = [line for line in lines if line.text.strip()]
    texts = [line.text.strip() for line in filled]
    mark = next((m for m in "|!\"'`" if texts and m in texts[0][0] + texts[0][-1]), None)
    left = mark is not None and all(text[0] == mark for text in texts)
    right = mark is not None and all(text[-1] == mark for text in texts)
    parts_cells = mark is not None and any(mark in text.strip(mark) for text in texts)
    alone = set(texts) == {mark}  # one bar cannot be both sides of a frame
    if alone or mark in reading.symbols or not (left or right if mark == "|" else left and right):
        yield lines, sheet._replace(loose=True)
        return
    if mark != "|" and (parts_cells or mark == "!"):  # quoted cells, or perhaps flags
        yield lines, sheet._replace(loose=True)
    if mark == "!":
        sheet = sheet._replace(set_aside=(*sheet.set_aside, "a frame of '!'"))
    elif mark != "|" and parts_cells:
        return
    # A bar at one side alone, or with a space outside it, may part off a blank cell instead.
    lefts, rights = [left], [right]
    parts_cells = parts_cells or BLANK in reading.symbols
    if mark == "|" and left and (not right or all(n.text[0] == BLANK for n in filled)):
        lefts += [False] if parts_cells or not right else []
    if mark == "|" and right and (not left or all(n.text[-1] == BLANK for n in filled)):
        rights += [False] if parts_cells or not (left or sheet.set_aside) else []
    for cut_left, cut_right in product(lefts, rights):
        inner = [line.text.lstrip()[1:] if cut_left else line.text for line in filled]
        inner = [text.rstrip()[:-1] if cut_right else text for text in inner]
        rows = [line._replace(text=text) for line, text in zip(filled, inner, strict=True)]
        yield rows, sheet._replace(loose=not (right and (left or sheet.set_aside)))


def cut_into_cells(lines: list[TextLine], sheet: Sheet, reading: Reading) -> Iterator[Sheet]:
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
    for rows in _by_column(lines, sheet, reading):
        yield sheet._replace(rows=rows)


def _by_delimiter(
    lines: list[TextLine], mark: str, sheet: Sheet, reading: Reading
) -> Iterator[Sheet]:
    rows = []
    for line in (line for line in lines if line.text.strip(" ")):
        try:
            fields = next(csv.reader([line.text], delimiter=mark, skipinitialspace=True))
        except csv.Error as error:
            raise BadInput(f"line {line.number}: its quoting cannot be followed: {error}") from None
        rows.append(Row(line.number, list(map(_cell_in, fields))))
    yield sheet._replace(rows=rows, loose=False)
    # A spreadsheet pads a table with empty rows and columns, and programs end rows with a comma.
    filled = [Row(number, cells) for number, cells in rows if set(cells) != {BLANK}]
    used = [[n for n, cell in enumerate(cells) if cell != BLANK] for _, cells in filled]
    first = min((places[0] for places in used), default=0)
    bare = [Row(n, cells[first : u[-1] + 1]) for (n, cells), u in zip(filled, used, strict=True)]
    if BLANK not in reading.symbols and not any(BLANK in row.cells for row in bare):
        margins = ("empty margins",) if bare != rows else ()
        for inner in (bare, *_with_some_margins(rows, filled, first)) if margins else ():
            yield sheet._replace(rows=inner, set_aside=sheet.set_aside + margins, loose=False)
    if all(len(row.cells) == 1 for row in bare) and any(len(row.cells[0]) > 1 for row in bare):
        edges = f"{mark}\"'"
        whole_rows = [
            n._replace(text=n.text.strip(edges).replace(mark, "␣")) for n in lines if n.words
        ]
        yield from cut_into_cells(whole_rows, sheet._replace(loose=True), reading)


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


def _by_column(lines: list[TextLine], sheet: Sheet, reading: Reading) -> Iterator[list[Row]]:
    """With spaces as cells, every so many characters."""
    named = BLANK in reading.symbols
    if (
        not any(re.search(r"-(?!1)|\S-|-1\S", line.text) for line in lines)
        and "-" not in reading.symbols
    ):
        lines = [n._replace(text=n.text.replace("-1", f" {_MINUS_ONE}")) for n in lines]
    used = sorted({n for line in lines for n, mark in enumerate(line.text) if mark != BLANK})
    spacing = math.gcd(*(column - used[0] for column in used)) if used else 0
    length = max((len(line.text) for line in lines), default=0)
    for pitch in _pitches(lines, spacing):
        start = used[0] % pitch if used else 0
        width = len(range(start, length, pitch))
        if len(sheet.header) > 1 and sheet.loose:  # blanks at the end may have been trimmed
            width = max(width, min(sheet.header[0], 256))
        inked = range(used[0] // pitch, used[-1] // pitch + 1) if used else range(width)
        for span in _spans(width, inked, sheet, named):
            cells = {
                n: list(n.text[start::pitch].ljust(width)[span.start : span.stop]) for n in lines
            }
            has_blanks = named or any(BLANK in cells[n] for n in lines if len(n.text) > start)
            for rows in _with_empty_lines(lines, sheet) if has_blanks else ():
                yield [Row(n.number, [c.replace(_MINUS_ONE, "-1") for c in cells[n]]) for n in rows]


def _pitches(lines: list[TextLine], spacing: int) -> list[int]:
    """Empty columns may be blank cells, unless symbols stand side by side in neighbouring rows."""
    side_by_side = re.compile(rf"\S( {{{max(spacing - 1, 0)}}}\S){{3}}")
    dense = [bool(side_by_side.search(line.text)) for line in lines]
    if spacing and any(above and below for above, below in pairwise(dense)):
        return [spacing]
    return [pitch for pitch in range(WIDEST_PITCH, 0, -1) if spacing % pitch == 0]


def _spans(width: int, inked: range, sheet: Sheet, named: bool) -> list[range]:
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


def _with_empty_lines(lines: list[TextLine], sheet: Sheet) -> Iterator[list[TextLine]]:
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
