"""The move in a free-text answer: its final choice, and not a cell that it mentions on the way.

Each way of naming a cell is first put into one spelling. A choice is then some cells that follow
a word such as "answer", or else a verb such as "open". Whatever could be read two ways is refused.
"""

import re

from minesat.board import Cell, cell_name
from minesat.errors import BadInput
from minesat.terms import joined

LONGEST_READ = 20_000  # characters, from the end

_N = r"(\d{1,3})(?!\d|\.\d|\s?%)"
_ROW, _COLUMN = rf"\b(?:row|r)\W{{0,4}}{_N}", rf"(?<![a-z])(?:column|col|c)\W{{0,4}}{_N}"
_BETWEEN = r"\W{0,4}(?:(?:and|of|in|at) )?"
_SPELLINGS = (  # each with the order of its row and its column
    (_ROW + _BETWEEN + _COLUMN, r"<\1,\2>"),
    (_COLUMN + _BETWEEN + rf"(?<![a-z])(?:row|r)\W{{0,4}}{_N}", r"<\2,\1>"),
    (rf"\[{_N}\]\[{_N}\]", r"<\1,\2>"),
    (rf"[(\[] ?{_N} ?[,;] ?{_N} ?[)\]]", r"<\1,\2>"),
    (rf"(?<![\w<.\-])(?<!\d,)(?<!\d, ){_N} ?, ?{_N}(?!>|, ?\d+(?!\d| ?, ?\d))", r"<\1,\2>"),
)
_CELL = r"<\d+,\d+>"
_CELLS = rf"(?P<cells>{_CELL}(?:(?:[ ,;&/\[\]]|\band\b|\bor\b|\bthen\b)+{_CELL})*)"
_OPENS = r"open|click|reveal|uncover|choose|pick|select|play|guess|try|dig|go with|go for"
_FILLER = (
    r"(?:[\s:=,\-–—>(\[{]|\b(?:is|be|will|would|should|must|to|on|the|a|at|cell|cells|square|tile|"
    rf"hidden|safe|position|either|therefore|then|thus|i|i'll|i'd|text|boxed|{_OPENS})\b){{0,30}}?"
)
_ANSWER = re.compile(
    rf"\b(?:answer|boxed|final (?:move|choice)|my (?:move|choice)|action)\b{_FILLER}{_CELLS}"
)
_VERB = re.compile(rf"\b(?:{_OPENS}|move|choice)\b{_FILLER}{_CELLS}")
_ANSWER_LINE = re.compile(r"(?:^\W*(?:\w+ ){0,2}answer|\bfinal answer)\b ?(?::|is\b)", re.MULTILINE)
_NOT_MEANT = re.compile(
    r"n't\b|\b(?:not|never|cannot|avoid|if|suppose|could|might|whether|unless|after|before|"
    r"instead of|rather than|unsafe|risky to|dangerous|worst|bad|wrong|previous|last|example)\b"
)
_SECOND_THOUGHT = re.compile(
    r"\b(?:wait|actually|instead|correction|oops|mistake|reconsider|wrong)\b"
)
_CONCLUDING = re.compile(r"\b(?:final|best|so|therefore|thus)\b")
_MINED = re.compile(r"\b(?:mine|mines|bomb|flag|flagged|mark|unsafe)\b")
_OTHER_COUNTING = re.compile(
    r"\b(?:0|zero)[- ](?:based|indexed)|\( ?(?:x ?, ?y|col(?:umn)? ?, ?row) ?\)"
)


def cells_chosen_in(text: str) -> tuple[Cell, ...]:
    said = _in_one_spelling(text)
    if not re.search(_CELL, said):
        raise _unclear("it names no cell by its row and column")
    if _OTHER_COUNTING.search(said):
        raise _unclear("it may not give the row first, counting from 1")
    choice = _final_choice(said) or _only_cell(said)
    cells = tuple(dict.fromkeys(_cells_in(choice)))
    if cells[1:] and re.search(r"\bor\b|/", choice):
        raise _unclear(
            f"it ends undecided between {joined(list(map(cell_name, cells)), between=' ')}"
        )
    return cells


def _unclear(why: str) -> BadInput:
    return BadInput(f"cannot tell which cell the answer opens: {why}")


def _in_one_spelling(text: str) -> str:
    """With no markup, and none of the thinking that some models put before their answer."""
    said = text.lower().rpartition("</think>")[2].partition("<think>")[0][-LONGEST_READ:]
    said = re.sub(r"</?[a-z_]+>", lambda tag: " answer: " if tag[0] == "<answer>" else " ", said)
    said = re.sub(r"\\(?:left|right|[,; ()\[\]])|[*_`\"$<>\\]", "", said.replace("’", "'"))
    said = re.sub(r"[^\S\n]+", " ", said.replace("，", ","))
    for pattern, spelling in _SPELLINGS:
        said = re.sub(pattern, spelling, said)
    return said


def _cells_in(said: str) -> list[Cell]:
    return [(int(row) - 1, int(column) - 1) for row, column in re.findall(r"<(\d+),(\d+)>", said)]


def _is_meant(found: re.Match[str]) -> bool:
    """By the rest of its clause, which may deny it, or only suppose it."""
    before = re.split(r"[.!?\n;:]|\b(?:so|but|therefore|thus)\b", found.string[: found.start()])[-1]
    after = found.string[found.end() :]
    return not (
        _NOT_MEANT.search(before) or re.match(r"\W{0,3}(?:\?|is a mine|is not|would )", after)
    )


def _final_choice(said: str) -> str | None:
    answers = [found for found in _ANSWER.finditer(said) if _is_meant(found)]
    verbs = [found for found in _VERB.finditer(said) if _is_meant(found)]
    last = (answers or verbs)[-1] if answers or verbs else None
    if any(last is None or line.start() >= last.end() for line in _ANSWER_LINE.finditer(said)):
        raise _unclear("its last answer is not a cell to open")
    if last is None:
        return None
    if thought := _SECOND_THOUGHT.search(said, last.end()):
        if revised := [found for found in verbs if found.start() > thought.start()]:
            return revised[-1]["cells"]
        if not re.match(r"\W*instead\b", said[last.end() :]):
            raise _unclear("it has second thoughts, and makes no new choice")
    if not answers:
        _require_a_conclusion(verbs)
    return last["cells"]


def _require_a_conclusion(verbs: list[re.Match[str]]) -> None:
    """Of several different choices, the last counts only if something leads up to it."""
    if len({found["cells"] for found in verbs}) > 1:
        lead_in = verbs[-1].string[verbs[-2].end() : verbs[-1].start()]
        if not (_SECOND_THOUGHT.search(lead_in) or _CONCLUDING.search(lead_in)):
            raise _unclear("it speaks of opening several, and ends on none")


def _only_cell(said: str) -> str:
    """With no word of choosing, a cell counts if it stands alone at the end, or is called safe."""
    ending = said.strip().rpartition("\n\n")[2]
    if alone := re.fullmatch(rf"\W*?{_CELLS}[ .!)\]]*", ending):
        return alone["cells"]
    named: list[str] = re.findall(_CELL, said)
    if (
        len(set(named)) == 1
        and "safe" in said
        and not (_MINED.search(said) or _NOT_MEANT.search(said))
    ):
        return named[0]
    raise _unclear("it mentions cells, but does not say which to open")
