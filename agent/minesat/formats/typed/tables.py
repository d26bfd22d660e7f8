"""The ways in which lines of text could be a table: which are rows, a header or labels."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import combinations, pairwise, product

from minesat.formats.board_file import Reading
from minesat.formats.typed.cells import cut_into_cells
from minesat.formats.typed.lines import (
    TextGrid,
    TextLine,
    column_labels,
    header_numbers,
    is_comment,
    is_date,
    is_markdown_rule,
    is_prose,
    is_rule,
    labels_after_zero,
    labels_under_tens,
    may_be_clues,
)
from minesat.formats.typed.margins import without_frame, without_row_labels

MOST_DOUBTFUL = 4  # kinds of line; past that, they are kept or struck out all together


def tables_in(
    lines: list[TextLine], symbols: Collection[str], reading: Reading
) -> Iterator[TextGrid]:
    for body, sheet in _bodies(lines, symbols, reading):
        for rows, labelled in without_row_labels(body, sheet, reading):
            for inside, framed in without_frame(rows, labelled, reading):
                for cut in cut_into_cells(inside, framed, reading):
                    if not cut.row_labels or len(cut.rows) >= len(rows):  # each label has its row
                        yield cut


def _bodies(
    lines: list[TextLine], symbols: Collection[str], reading: Reading
) -> Iterator[tuple[list[TextLine], TextGrid]]:
    """The lines that are rows, with a sheet that says what the others were."""
    comments = {line for line in lines if is_comment(line, symbols)}
    drawn = {line for line in lines if _is_drawn(line, symbols)} | _underlines(lines, symbols)
    drawn |= _rule_of_one_column(lines)
    lines = [line for line in lines if line not in comments and line not in drawn]
    doubtful = [*_may_be_decoration(lines, symbols), *_may_be_spacing(lines, symbols)]
    if _dashes_are_cells(lines, drawn, reading):
        doubtful = [line for line in doubtful if not is_markdown_rule(line)]
    for struck_out in _some_of(list(dict.fromkeys(doubtful))):
        kept = [line for line in lines if line not in struck_out]
        for header, rest in _headers(kept, symbols, reading.header):
            for counts, body, prose in _without_column_labels(rest, symbols, reading.header):
                filled = "".join("." if line.text.strip() else " " for line in body)
                sheet = TextGrid(
                    [],
                    passed_over=tuple(sorted([*comments, *struck_out, *prose])),
                    struck_out=tuple(sorted(struck_out)),
                    header=header,
                    label_counts=counts,
                    set_aside=("labels",) if counts else (),
                    like_clues=len(counts) == 1 and _labels_are_like_a_row(rest, body, prose),
                    has_gap=len(re.findall(r"\.{2,}", filled)) > 1,
                )
                yield body, sheet


def _labels_are_like_a_row(
    lines: list[TextLine], body: list[TextLine], prose: list[TextLine]
) -> bool:
    """They could be clues, and no rule or empty line comes between them and the rows."""
    rows = {line.number for line in body if line.words}
    return any(
        rows & {line.number - 1, line.number + 1} and may_be_clues("".join(line.words))
        for line in set(lines).difference(body, prose)
        if line.words
    )


def _some_of(doubtful: list[TextLine]) -> Iterator[set[TextLine]]:
    """Each choice of lines to strike out, the fewest first. Lines that are alike go together."""
    kinds: dict[tuple[str, int], list[TextLine]] = {}
    for line in doubtful:
        kind = (line.text[:2], len(line.text)) if line.words else ("", line.number)
        kinds.setdefault(kind, []).append(line)
    groups = list(kinds.values()) if len(kinds) <= MOST_DOUBTFUL else [doubtful]
    for count in range(len(groups) + 1):
        for chosen in combinations(groups, count):
            yield {line for group in chosen for line in group}


def _is_drawn(line: TextLine, symbols: Collection[str]) -> bool:
    """A rule or a border that could not be a row of cells."""
    fields = [word for word in line.words if word not in symbols]
    between_bars = bool(fields) and line.text.strip(" |").count("|") > 0
    return is_rule(line) and (between_bars or any(mark not in symbols for mark in "".join(fields)))


def _underlines(lines: list[TextLine], symbols: Collection[str]) -> set[TextLine]:
    """Each is as long as the title above it, and as no other line."""
    lengths = Counter(len(line.text.strip()) for line in lines)
    return {
        line
        for title, line in pairwise(lines)
        if len(set(text := line.text.strip())) == 1
        and is_rule(line)
        and len(text) == len(title.text.strip()) > 4
        and lengths[len(text)] == 2 < sum(lengths.values()) - lengths[0]
        and is_prose(title, symbols)
    }


def _rule_of_one_column(lines: list[TextLine]) -> set[TextLine]:
    """Markdown's, which in any wider grid would be three cells."""
    barred = [line for line in lines if line.text.lstrip().startswith("|")]
    wider = {line for line in barred if not re.fullmatch(r"\| ?(\S|-1) ?\|", line.text.strip())}
    is_rule_alone = [line.text.strip() for line in wider] == ["|---|"] and len(barred) > 1
    return wider if is_rule_alone else set()


def _dashes_are_cells(lines: list[TextLine], drawn: set[TextLine], reading: Reading) -> bool:
    """A second row of -|-|- may be Markdown's rule, unless the text shows otherwise."""
    dashed = [line for line in lines if is_markdown_rule(line)]
    if any(re.search("[|+┌]", line.text) for line in drawn):  # it has its rule or border already
        return True
    bare = not any(line.text.lstrip().startswith("|") for line in dashed)
    return bare and (len(dashed) > 1 or "-" in reading.symbols)


def _may_be_decoration(lines: list[TextLine], symbols: Collection[str]) -> list[TextLine]:
    """Lines made of cells' symbols, that might be a date, a rule or a bare comment instead."""
    filled = [line for line in lines if line.text.strip() and not is_prose(line, symbols)]
    others = [line.text.strip() for line in filled if not is_rule(line)]
    has_gap = bool(others) and all(re.search(r"[ \t,;|]", text) for text in others)
    in_cells = {mark for text in others if not text.startswith("# ") for mark in text}

    def may_be_rule(place: int, line: TextLine) -> bool:
        text = line.text.strip()
        if place == 1 and is_markdown_rule(line):
            return True
        if len(set(text)) > 1 or len(text) == 1:
            return False
        among_rows = 1 < place < len(filled) - 1 and all(len(row) == len(text) for row in others)
        return has_gap or not (text[0] in in_cells or among_rows)

    def is_doubtful(place: int, line: TextLine) -> bool:
        text = line.text.strip()
        if text.startswith("# ") or text == "#":
            return text == "#" or "#" not in in_cells
        return may_be_rule(place, line) if is_rule(line) else is_date(line) or text == ";"

    return [line for place, line in enumerate(filled) if is_doubtful(place, line)]


def _may_be_spacing(lines: list[TextLine], symbols: Collection[str]) -> Iterator[TextLine]:
    """A row of empty cells may set a spreadsheet's title off, or be a table's blank heading."""
    filled = [line for line in lines if line.text.strip() and not is_prose(line, symbols)]
    titles = {n.number for n in lines if is_prose(n, symbols) and "```" not in n.text}
    for line in filled[:1] + filled[1:][-1:]:
        if not line.words and titles & {line.number - 1, line.number + 1}:
            yield line
    numbers = [line.number for line in filled[:3]]
    over_rule = len(filled) > 1 and numbers[1] - numbers[0] == 2 > numbers[-1] - numbers[1]
    if over_rule and not filled[0].words:
        yield filled[0]


def _headers(
    lines: list[TextLine], symbols: Collection[str], wanted: bool | None
) -> Iterator[tuple[tuple[int, ...], list[TextLine]]]:
    first = [line for line in lines if line.words and not is_prose(line, symbols)][:3]
    if not wanted:
        yield (), lines
    for count in range(1, len(first) + 1) if wanted is not False else ():
        if (header := header_numbers(first[:count])) and (wanted or not _heads_columns(first)):
            yield header, [line for line in lines if line not in first[:count]]
    if wanted and first and not header_numbers(first[:1]):
        yield (), [line for line in lines if line != first[0]]


def _heads_columns(lines: list[TextLine]) -> bool:
    """A lone 12 or 123 that is set in, to stand over the cells of labelled rows, is no total."""
    indents = [len(line.text) - len(line.text.lstrip()) for line in lines]
    lone = len(lines[0].words) == 1 and bool(column_labels(lines[0]))
    return lone and indents[0] > max(indents[1:], default=indents[0]) + 1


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
            if step < 0 and (count := labels_after_zero(lines[edge])):
                yield edge + 1, count
            if count := column_labels(lines[edge]):
                yield edge - step, count
            elif (
                step < 0
                and len(places) > 1
                and (count := labels_under_tens(lines[edge], lines[edge + 1]))
            ):
                yield edge + 2, count

    for (start, above), (stop, below) in product(ends(places[0], -1), ends(places[-1], 1)):
        prose = [line for line in lines[:start] + lines[stop + 1 :] if is_prose(line, symbols)]
        counts = tuple(count for count in (above, below) if count)
        yield counts, lines[start : stop + 1], [n for n in prose if column_labels(n) not in counts]
