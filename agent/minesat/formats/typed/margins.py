"""What may stand at the sides of the rows: their labels, and a frame."""

import re
from collections.abc import Iterator
from itertools import product

from minesat.formats.board_file import Reading
from minesat.formats.typed.lines import BLANK, TextGrid, TextLine, counts_up, may_be_clues

Cut = tuple[list[TextLine], TextGrid]
Labels = list[re.Match[str]]  # one for each row, or none

_LABEL = r"""["'*]{0,2}(?P<label>[RrCc]?\d{1,3}|[A-Za-z]{1,2})["'*]{0,2}"""
_LEFT_LABEL = re.compile(rf" *\|? *{_LABEL}(?: *[|,;\t]|(?P<colon> *[:)] ?|\. )| |$)")
_RIGHT_LABEL = re.compile(rf"(?:[|,;\t] *| ){_LABEL} *\|? *$")


def without_row_labels(lines: list[TextLine], sheet: TextGrid, reading: Reading) -> Iterator[Cut]:
    sized = len(sheet.header) > 1  # which settles how many of the rows and columns are labels
    yield lines, sheet._replace(unsure=2 in sheet.label_counts and not sized)
    filled = [line for line in lines if line.text.strip(" \t,;")]
    lefts = _labels([_LEFT_LABEL.match(line.text) for line in filled])
    rights = _labels([_RIGHT_LABEL.search(line.text) for line in filled])
    for left, right in product(_taken_or_not(lefts), _taken_or_not(rights)):
        if not (left or right):
            continue
        rows = _between(filled, left, right)
        shown = bool(sheet.label_counts) or _cannot_be_clues(left, right, rows)
        few = len(rows) + any(re.search(r"\d", row.text) for row in rows) < 4
        if shown or len(rows) > 1:
            unsure = few and not (shown or sized or _is_packed(rows, reading))
            like_clues = (sheet.like_clues or not shown) and _are_like_clues(left, right)
            labelled = sheet._replace(set_aside=("labels",), row_labels=True, unsure=unsure)
            yield rows, labelled._replace(like_clues=like_clues)


def _are_like_clues(left: Labels, right: Labels) -> bool:
    return not (left and right) and may_be_clues([mark["label"] for mark in left or right])


def _taken_or_not(labels: Labels) -> list[Labels]:
    return [labels, []] if labels else [[]]


def _cannot_be_clues(left: Labels, right: Labels, rows: list[TextLine]) -> bool:
    """They are letters, or are set off by a mark that does not part the cells."""
    spaced = all(re.fullmatch(r" *[^ |]+( +[^ |]+)+ *\|? *", row.text) for row in rows)
    set_off = left and (left[0]["colon"] or (spaced and left[0][0].endswith("|")))
    return bool(set_off) or (left or right)[0]["label"][0] in "AaRr"


def _is_packed(rows: list[TextLine], reading: Reading) -> bool:
    """Then a number that is set off by a space is not one of the cells."""
    packed = (re.fullmatch(r" *\|?[^\s,;|]{3,}\|? *", row.text) for row in rows)
    return all(packed) and BLANK not in reading.symbols


def _between(lines: list[TextLine], left: Labels, right: Labels) -> list[TextLine]:
    starts = _aligned(lines, [mark.end() for mark in left]) if left else [0] * len(lines)
    stops = [mark.start() for mark in right] or [len(line.text) for line in lines]
    return [n._replace(text=n.text[a:b]) for n, a, b in zip(lines, starts, stops, strict=True)]


def _labels(marks: list[re.Match[str] | None]) -> Labels:
    found = [mark for mark in marks if mark]
    if len({mark[0].lstrip().startswith("|") for mark in found if mark.start() == 0}) > 1:
        return []  # behind a bar on some lines only, they are not one column
    return found if len(found) == len(marks) and counts_up([m["label"] for m in found]) else []


def _aligned(lines: list[TextLine], starts: list[int]) -> list[int]:
    """Labels such as 9 and 10 may be padded on their right."""
    furthest = max(starts)
    padded = all(not line.text[at:furthest].strip() for line, at in zip(lines, starts, strict=True))
    return [furthest] * len(starts) if padded else starts


def without_frame(lines: list[TextLine], sheet: TextGrid, reading: Reading) -> Iterator[Cut]:
    filled = [line for line in lines if line.text.strip()]
    texts = [line.text.strip() for line in filled]
    mark, left, right = _frame_of(texts)
    if sheet.row_labels and set(texts) == {"|"}:  # the left side went with the labels
        mark, left = "|", False
    parts_cells = any(mark in text.strip(mark) for text in texts)
    if not mark or mark in reading.symbols:
        yield lines, sheet._replace(loose=True)
    elif mark == "|":
        yield from _without_bars(
            filled, sheet, left, right, parts_cells or BLANK in reading.symbols
        )
    elif mark == "!":
        yield lines, sheet._replace(loose=True)  # they may be flags
        aside = (*sheet.set_aside, "a frame of '!'")
        yield _trimmed(filled, True, True), sheet._replace(set_aside=aside, loose=False)
    else:  # the cells are quoted one by one, or each row is
        yield (
            lines if parts_cells else _trimmed(filled, True, True),
            sheet._replace(loose=parts_cells),
        )


def _frame_of(texts: list[str]) -> tuple[str, bool, bool]:
    """Its mark, or nothing; and whether it stands at the left, and at the right."""
    mark = next((m for m in "|!\"'`" if texts and m in texts[0][0] + texts[0][-1]), "")
    left, right = (all(text[end] == mark for text in texts) for end in (0, -1))
    alone = set(texts) <= {mark}  # one bar cannot be both sides of a frame
    is_frame = not alone and (left or right if mark == "|" else left and right)
    return mark if is_frame else "", left, right


def _without_bars(
    lines: list[TextLine], sheet: TextGrid, left: bool, right: bool, parts_cells: bool
) -> Iterator[Cut]:
    """A bar at one side alone, or with a space outside it, may part off a blank cell instead."""
    space_left, space_right = (all(line.text[end] == BLANK for line in lines) for end in (0, -1))
    parts_cells = parts_cells or (space_left and space_right)
    may_keep_left = not right or (space_left and parts_cells)
    may_keep_right = (space_right or not left) and (parts_cells or not (left or sheet.set_aside))
    lefts = [True, False] if left and may_keep_left else [left]
    rights = [True, False] if right and may_keep_right else [right]
    closed = right and (left or bool(sheet.set_aside))
    for cut_left, cut_right in product(lefts, rights):
        yield _trimmed(lines, cut_left, cut_right), sheet._replace(loose=not closed)


def _trimmed(lines: list[TextLine], left: bool, right: bool) -> list[TextLine]:
    texts = (line.text.lstrip()[1:] if left else line.text for line in lines)
    texts = (text.rstrip()[:-1] if right else text for text in texts)
    return [line._replace(text=text) for line, text in zip(lines, texts, strict=True)]
