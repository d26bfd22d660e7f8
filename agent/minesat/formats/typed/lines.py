"""Typed text as lines, each cut into cells."""

import ast
import csv
import re
import unicodedata
from itertools import pairwise
from typing import NamedTuple

from minesat.board import MAX_SIDE
from minesat.errors import BadInput

BLANK = " "
MOST_LINES = 5_000
LONGEST_LINE = 5_000

_SPELLINGS = str.maketrans(
    dict.fromkeys("\ufe0f\ufe0e\u20e3\u200b\u200e\u200f\u2060\ufeff\x1a", "")
    | dict.fromkeys("⬜🟦", "?")
    | dict.fromkeys("–—−", "-")
    | dict.fromkeys("“”", '"')
    | dict.fromkeys("‘’", "'")
    | {"🚩": "F", "💣": "*", "·": ".", "│": "|", "×": "x"}
)
_TRAILING_COMMENT = re.compile(r"(?<=\S)\s+(#|//)\s*[A-Za-z]{2}(?<![xXhHfFmM]{2}).*")


class TextLine(NamedTuple):
    number: int
    text: str
    cells: list[str]

    @property
    def is_numbers(self) -> bool:
        return bool(re.fullmatch(r"\d{1,9}( \d{1,9}){0,2}", self.words, re.ASCII))

    @property
    def words(self) -> str:
        return " ".join(re.sub(r"[,;|\"']", " ", self.text).split())


def cut(text: str) -> list[str]:
    """A line's cells. Between delimiters a cell may be blank; spaces only separate."""
    text = text.strip(" ")
    delimiter = next((mark for mark in "|\t;," if mark in text), None)
    if delimiter == "|":
        text = text.strip().removeprefix("|").removesuffix("|")
    if delimiter:
        fields = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
        fields = [part.strip().strip("'\"`") or BLANK for part in fields]
    else:
        fields = [word.strip("'\"`") for word in text.split()]
    filled = [part for part in fields if part != BLANK]
    if len(filled) == 1 and len(filled[0]) > 1:  # one field holds the whole row
        return list(filled[0].replace(" ", ""))
    return fields


def lines_of(text: str) -> list[TextLine]:
    text = unicodedata.normalize("NFKC", text).translate(_SPELLINGS)
    raw = _listed_rows(text) or text.splitlines()
    if len(raw) > MOST_LINES or max(map(len, raw), default=0) > LONGEST_LINE:
        raise BadInput(f"the grid is past the limit of {MAX_SIDE}x{MAX_SIDE}")
    lines = []
    for number, line in enumerate(raw, 1):
        line = re.sub(r"^\s*> ?", "", _TRAILING_COMMENT.sub("", line))
        if not line.lstrip().startswith(("```", "~~~", "//", "sep=")):
            lines.append(TextLine(number, line, cut(line)))
    return lines


def _listed_rows(text: str) -> list[str] | None:
    """The lines, with a Python or JSON list of rows written out as plain ones."""
    start, end = text.find("["), text.rfind("]")
    if not 0 <= start < end or end - start > 8 * MAX_SIDE**2:
        return None
    try:
        rows = ast.literal_eval(re.sub(r"\b(null|None)\b", "'?'", text[start : end + 1]))
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        return None
    before = text[:start].splitlines()[: text.count("\n", 0, start)]
    if not isinstance(rows, list) or not rows:
        return None
    if all(isinstance(row, str) for row in rows) and max(map(len, rows)) > 1:
        return before + rows
    if not all(isinstance(row, list | tuple) for row in rows):
        return None if before else [",".join(map(str, rows))]
    return before + [",".join(map(str, row)) for row in rows]


def with_spaces_as_cells(rows: list[TextLine]) -> list[TextLine] | None:
    """The other reading of a grid with gaps in it: each gap is a cell."""
    if any(re.search(r"[|\t;,]", row.text) for row in rows):
        return None
    texts = [row.text.rstrip() for row in rows]
    indent = min(len(text) - len(text.lstrip()) for text in texts)
    texts = [text[indent:].ljust(max(map(len, texts)) - indent) for text in texts]
    used = [column for column in range(len(texts[0])) if any(t[column] != BLANK for t in texts)]
    pitch = min((after - before for before, after in pairwise(used)), default=1)
    if any(column % pitch for column in used) or not any(
        t[c] == BLANK for t in texts for c in used
    ):
        return None
    return [row._replace(cells=list(text[::pitch])) for row, text in zip(rows, texts, strict=True)]
