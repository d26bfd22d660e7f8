"""The ways in which lines of text could be a table: which are rows, a header or labels."""

import re
from collections.abc import Collection, Iterator
from itertools import combinations, product

from minesat.board import MAX_SIDE
from minesat.errors import BadInput
from minesat.formats.board_file import Reading
from minesat.formats.typed.cells import cut_into_cells, without_frame, without_row_labels
from minesat.formats.typed.lines import (
    Sheet,
    TextLine,
    column_labels,
    header_numbers,
    is_comment,
    is_date,
    is_prose,
    is_rule,
    labels_under_tens,
)

MOST_LINES = LONGEST_LINE = 5_000
MOST_DOUBTFUL_LINES = 4  # past that, they are kept or passed over all together


def tables_in(lines: list[TextLine], symbols: Collection[str], reading: Reading) -> Iterator[Sheet]:
    if len(lines) > MOST_LINES or any(len(line.text) > LONGEST_LINE for line in lines):
        raise BadInput(f"the grid is past the limit of {MAX_SIDE}x{MAX_SIDE}")
    for body, sheet in _bodies(lines, symbols, reading):
        for rows, labelled in without_row_labels(body, sheet):
            for inside, framed in without_frame(rows, labelled, reading):
                yield from cut_into_cells(inside, framed, reading)


def _bodies(
    lines: list[TextLine], symbols: Collection[str], reading: Reading
) -> Iterator[tuple[list[TextLine], Sheet]]:
    """The lines that are rows, with a sheet that says what the others were."""
    comments = {line for line in lines if is_comment(line, symbols)}
    lines = [line for line in lines if line not in comments and not _is_drawn(line, symbols)]
    doubtful = _may_be_decoration(lines, symbols)
    sizes = range(len(doubtful) + 1) if len(doubtful) <= MOST_DOUBTFUL_LINES else (0, len(doubtful))
    for dropped in (set(some) for size in sizes for some in combinations(doubtful, size)):
        kept = [line for line in lines if line not in dropped]
        for header, rest in _headers(kept, symbols, reading.header):
            for counts, body, prose in _without_column_labels(rest, symbols, reading.header):
                passed_over = tuple(sorted([*comments, *dropped, *prose]))
                aside = ("labels",) if counts else ()
                blocks = re.findall(
                    r"\.{2,}", "".join("." if n.text.strip() else " " for n in body)
                )
                yield body, Sheet([], passed_over, header, counts, aside, parted=len(blocks) > 1)


def _is_drawn(line: TextLine, symbols: Collection[str]) -> bool:
    """A rule or a border that could not be a row of cells."""
    fields = [word for word in line.words if word not in symbols]
    between_bars = len(fields) > 1 and line.text.strip(" |").count("|") > 0
    return is_rule(line) and (between_bars or any(mark not in symbols for mark in "".join(fields)))


def _may_be_decoration(lines: list[TextLine], symbols: Collection[str]) -> list[TextLine]:
    """Lines made of cells' symbols, that might be a date, a rule or a bare comment instead."""
    filled = [line for line in lines if line.text.strip() and not is_prose(line, symbols)]
    others = [line.text.strip() for line in filled if not is_rule(line)]
    parted = bool(others) and all(re.search(r"[ \t,;|]", text) for text in others)
    in_cells = {mark for text in others if not text.startswith("# ") for mark in text}

    def is_doubtful(place: int, line: TextLine) -> bool:
        text = line.text.strip()
        if text.startswith("# ") or text == "#":
            return text == "#" or "#" not in in_cells
        if not is_rule(line):
            return is_date(line) or text == ";"
        under_heading = place == 1 and set(text) <= set("-| ") and "|" in text.strip("|")
        solid = len(set(text)) == 1 and len(text) > 1
        among_rows = 1 < place < len(filled) - 1 and all(len(row) == len(text) for row in others)
        return under_heading or (solid and (parted or not (text[0] in in_cells or among_rows)))

    doubtful = [line for place, line in enumerate(filled) if is_doubtful(place, line)]
    # A row of empty cells may be a spreadsheet's spacing under a title, or a table's blank heading.
    by_number = {line.number: line for line in lines}
    for line in filled[:1] + filled[1:][-1:]:
        beside = [by_number.get(line.number + step) for step in (-1, 1)]
        if not line.words and any(
            near and is_prose(near, symbols) and "```" not in near.text for near in beside
        ):
            doubtful.append(line)
    numbers = [line.number for line in filled[:3]]
    if (
        filled[1:]
        and not filled[0].words
        and numbers[1] - numbers[0] == 2 > numbers[-1] - numbers[1]
    ):
        doubtful.append(filled[0])
    return list(dict.fromkeys(doubtful))


def _headers(
    lines: list[TextLine], symbols: Collection[str], wanted: bool | None
) -> Iterator[tuple[tuple[int, ...], list[TextLine]]]:
    first = [line for line in lines if line.words and not is_prose(line, symbols)][:3]
    if not wanted:
        yield (), lines
    for count in range(1, len(first) + 1) if wanted is not False else ():
        if header := header_numbers(first[:count]):
            yield header, [line for line in lines if line not in first[:count]]
    if wanted and first and not header_numbers(first[:1]):
        yield (), [line for line in lines if line != first[0]]


def _without_column_labels(
    lines: list[TextLine], symbols: Collection[str], header: bool | None
) -> Iterator[tuple[tuple[int, ...], list[TextLine], list[TextLine]]]:
    """The labels' counts, the lines between them, and the prose outside."""
    places = [n for n, line in enumerate(lines) if line.words and not is_prose(line, symbols)]
    places = places or [n for n, line in enumerate(lines) if line.text and not line.words]
    if not places:
        return

    def ends(edge: int, step: int) -> Iterator[tuple[int, int]]:
        """The last line that may be a row, going outwards, and the labels beyond it."""
        end = edge
        while 0 <= end + step < len(lines) and not is_prose(lines[end + step], symbols):
            end += step
        beyond = column_labels(lines[end + step]) if 0 <= end + step < len(lines) else 0
        if beyond:
            yield end, beyond
        if beyond < 3:
            yield end, 0
        if len(lines) > 1 and (header is not False or step > 0):
            if count := column_labels(lines[edge]):
                yield edge - step, count
            elif (
                step < 0
                and places[1:]
                and (count := labels_under_tens(lines[edge], lines[edge + 1]))
            ):
                yield edge + 2, count

    for (start, above), (stop, below) in product(ends(places[0], -1), ends(places[-1], 1)):
        prose = [line for line in lines[:start] + lines[stop + 1 :] if is_prose(line, symbols)]
        counts = tuple(count for count in (above, below) if count)
        yield counts, lines[start : stop + 1], [n for n in prose if column_labels(n) not in counts]
