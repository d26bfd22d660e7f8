"""Typed text as lines, and what each line could be."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from minesat.board import MAX_SIDE
from minesat.errors import BadInput
from minesat.limits import MAX_GRID_CHARACTERS, MAX_LINES

BLANK = " "

_SAME_CHARACTER = str.maketrans(
    dict.fromkeys("\ufe0f\ufe0e\u20e3\u200b\u200e\u200f\u2060\ufeff\x1a", "")
    | dict.fromkeys("–—−", "-")
    | dict.fromkeys("“”", '"')
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("│┃║", "|")
    | {"×": "x"}
)
_TRAILING_COMMENT = re.compile(r"(?<=\S)\s{1,40}(#|//|%) ?([A-Za-z]{2}).*")
# In a file with an array in it. A $ in quotes, or with a comma or bracket after it, is a cell.
_ESSENCE_COMMENT = re.compile(r"""(?<!["'])\$(?![,\]])[^\r\n]*""")
_FENCE_ON_A_ROW = re.compile(
    r"^```(?!`|\s*$| ?(?![xhfm\d]+\s*$)[a-z][\w+-]*\s*$)|(?<=[^`\s])```\s*$"
)
_FLOAT_FIELD = re.compile(r"(?<![^,;\t])(\d+)\.0(?![^,;\t])")
_RULE = re.compile(r"[-=+|:;~*#_!\s─-╿]+")
_DATE_OR_TIME = re.compile(r"[\s,;]*(\d{1,4}([-/.])\d\d?\2\d{1,4}|\d\d?:\d\d)[\d:T\s,;]*")
# AA, AB and so on
_LONG_LABEL = re.compile(r"^[\W_]{0,9}\b[A-I][A-Z]\b|\b[A-I][A-Z]\b(?=\W{0,9}$)")
_LETTERS = [*ascii_uppercase, *(a + b for a in ascii_uppercase for b in ascii_uppercase)]


class TextLine(NamedTuple):
    number: int
    text: str

    @property
    def words(self) -> list[str]:
        return re.sub(r"[,;|\"']", " ", self.text).split()


class Row(NamedTuple):
    number: int  # of its line
    cells: list[str]


class TextGrid(NamedTuple):
    """One way to cut the text into cells."""

    rows: list[Row]
    passed_over: tuple[TextLine, ...] = ()
    struck_out: tuple[TextLine, ...] = ()  # those of them that are made of cells' symbols
    header: tuple[int, ...] = ()  # a width, a height and perhaps a total; or a total alone
    label_counts: tuple[int, ...] = ()  # of each line of column labels
    set_aside: tuple[str, ...] = ()  # what else was not taken as cells
    row_labels: bool = False
    unsure: bool = False  # its labels are too few to be told from clues
    like_clues: bool = False  # its labels could be clues, and nothing sets them apart
    has_gap: bool = False  # an empty line stands between two blocks of its rows
    loose: bool = False  # its blanks are only spaces, with nothing to mark them as cells
    spaced_out: bool = False  # between any two of its columns it has a column of blanks

    @property
    def numbers(self) -> set[int]:
        """Of the lines that are its rows."""
        return {row.number for row in self.rows}

    @property
    def size(self) -> str:
        return f"{len(self.rows[0].cells)}x{len(self.rows)}"


def limit_passed_by(text: str) -> str | None:
    if len(text) > MAX_GRID_CHARACTERS:
        return f"it has over {MAX_GRID_CHARACTERS:,} characters"
    lines = text.splitlines()
    if len(lines) > MAX_LINES:
        return f"it has over {MAX_LINES:,} lines"
    if long := next((n for n, line in enumerate(lines, 1) if len(line) > MAX_LINES), None):
        return f"line {long} has over {MAX_LINES:,} characters"
    if len(text) - sum(map(text.count, " \t\r\n,;|+-─│")) > MAX_GRID_CHARACTERS // 3:
        return f"it has over {MAX_GRID_CHARACTERS // 3:,} symbols and letters"
    return None


def require_small(text: str) -> None:
    if passed := limit_passed_by(text):
        raise BadInput(f"{passed}, which is the limit for a grid of up to {MAX_SIDE}x{MAX_SIDE}")


def normalised(text: str) -> str:
    """With one character for those that look alike. A user's symbols go through this too."""
    return unicodedata.normalize("NFKC", text).translate(_SAME_CHARACTER)


def lines_of(text: str, symbols: Collection[str]) -> list[TextLine]:
    def unless_cells(remark: re.Match[str]) -> str:
        return remark[0] if all(letter in symbols for letter in remark[2]) else ""

    text = _ESSENCE_COMMENT.sub("", text) if "$" not in symbols and "[" in text else text
    texts = text.splitlines()
    if re.search("#|//|%", text):
        texts = [_TRAILING_COMMENT.sub(unless_cells, line) for line in texts]
    if re.search(r"\.0[,;\t]\d+\.0", text):  # a data frame may write its labels as floats too
        texts = [_FLOAT_FIELD.sub(r"\1", line) for line in texts]
    if ">" in text or "```" in text:  # quoted in a mail, or fenced
        texts = [_FENCE_ON_A_ROW.sub("", re.sub(r"^ *> ?", "", line)) for line in texts]
    return [TextLine(number, line) for number, line in enumerate(texts, 1)]


def is_prose(line: TextLine, symbols: Collection[str]) -> bool:
    """It has words. One strange letter, however often, is likelier a cell that we do not know."""
    unlabelled = line._replace(text=_LONG_LABEL.sub("", line.text))
    text = "".join(word for word in unlabelled.words if word not in symbols)
    strange = {letter for letter in text if letter.isalpha() and letter not in symbols}
    return len(strange) > 1 or (text.startswith(("```", "%")) and text[0] not in symbols)


def is_comment(line: TextLine, symbols: Collection[str]) -> bool:
    spreadsheets_error = re.match(r"#[A-Z/0]{3,6}[!?]?[,;\t]", line.text)  # a cell such as #N/A
    starts_one = line.text.lstrip().startswith(("#", "//", "%")) and not spreadsheets_error
    return starts_one and is_prose(line, symbols)


def is_rule(line: TextLine) -> bool:
    return bool(_RULE.fullmatch(line.text) and line.text.strip(" \t|;"))


def is_markdown_rule(line: TextLine) -> bool:
    text = line.text.strip()
    return "|" in text.strip("|") and "-" in text and set(text) <= set("-| ")


def is_date(line: TextLine) -> bool:
    return bool(_DATE_OR_TIME.fullmatch(line.text))


def counts_up(labels: Sequence[str]) -> bool:
    """1 2 3, 0 1 2, in last digits, or A B C; or backwards, but for 2 1, which are clues."""
    if len({len(label) for label in labels if label.startswith("0") and label[1:]}) > 1:
        return False  # zeros pad labels to one width
    spelled = [re.sub(r"^[RC]?0*(?=\d)", "", label.upper()) for label in labels]
    runs = range(len(labels)), range(1, len(labels) + 1)
    ways = [[str(number % base) for number in run] for run in runs for base in (1000, 10)]
    ways.append(_LETTERS[: len(labels)])
    return spelled in ways or (spelled[::-1] in ways and (len(labels) > 2 or spelled == ["B", "A"]))


def column_labels(line: TextLine) -> int:
    """How many the line holds, perhaps after something in the corner; or 0."""
    words = [word for word in line.words if word != ":="]
    ways = [
        words[skip:]
        for skip in range(3)
        if not any(word.isdigit() or word == "?" for word in words[:skip])
    ]
    ways += [list(words[0])] if len(words) == 1 else []
    return next((len(labels) for labels in ways if len(labels) > 1 and counts_up(labels)), 0)


def labels_after_zero(line: TextLine) -> int:
    """How many column labels follow a 0 in the corner, above the rows' labels; or 0."""
    corner, *labels = line.words or [""]
    return len(labels) if corner == "0" and len(labels) > 1 and counts_up(labels) else 0


def may_be_clues(labels: Sequence[str]) -> bool:
    """Whether a whole open edge could show these counting numbers: its end cells touch two more."""
    return set(labels) <= set("012")


def labels_under_tens(tens: TextLine, units: TextLine) -> int:
    """How many column labels two lines hold, if they are read downwards; or 0."""
    count, digits = column_labels(units), "".join(tens.words).lstrip("0")
    runs = range(10, count), range(10, count + 1)
    return (
        count if digits and any(digits == "".join(str(n // 10) for n in run) for run in runs) else 0
    )


def header_numbers(lines: Sequence[TextLine]) -> tuple[int, ...]:
    """WIDTHxHEIGHT[xTOTAL], ROWS COLUMNS [TOTAL] or TOTAL, as in TextGrid.header; or ()."""
    text = " ".join(word for line in lines for word in line.words)
    if size := re.fullmatch(r"(\d{1,9}) ?[xX] ?(\d{1,9})(?: ?[xX/] ?(\d{1,9}))?", text, re.ASCII):
        return tuple(int(number) for number in size.groups() if number)
    if not all(re.match(r' {0,8}"?\d', line.text) for line in lines):  # or cells come before it
        return ()
    if not re.fullmatch(r"((0|[1-9]\d{0,8})( |$)){1,3}", text, re.ASCII):
        return ()
    numbers = [int(word) for word in text.split()]
    return (*numbers[1::-1], *numbers[2:])
