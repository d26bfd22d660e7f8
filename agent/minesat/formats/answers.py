"""The move in a free-text answer: its final choice, and not a cell that it mentions on the way.

Each way of naming a cell is first put into one spelling. The words round each mention then say
whether it is an answer, a choice or an aside. Whatever could be read two ways is refused.
"""

import re
from typing import Literal, NamedTuple
from unicodedata import normalize

from minesat.board import Cell, cell_name
from minesat.errors import BadInput
from minesat.messages import joined

LONGEST_READ = 20_000  # characters, from the end

_N = r"(\d{1,3})(?!\d|\.\d|\s?%)"
_ROW, _COLUMN = rf"\b(?:row|r)\W{{0,4}}{_N}", rf"(?<![a-z])(?:column|col|c)\W{{0,4}}{_N}"
_BETWEEN = r"\W{0,4}(?:(?:and|of|in|at) )?"
_SPELLINGS = (  # each with the order of its row and its column
    (_ROW + _BETWEEN + _COLUMN, r"<\1,\2>"),
    (_COLUMN + _BETWEEN + rf"(?<![a-z])(?:row|r)\W{{0,4}}{_N}", r"<\2,\1>"),
    (
        rf"\b{_N}(?:st|nd|rd|th) row\W{{1,3}}(?:and )?(?:the )?{_N}(?:st|nd|rd|th) column",
        r"<\1,\2>",
    ),
    (rf"\[{_N}\]\[{_N}\]", r"<\1,\2>"),
    (rf"[(\[] ?{_N} ?[,;] ?{_N} ?[)\]]", r"<\1,\2>"),
    (rf"(?<![\w<.\-])(?<!\d,)(?<!\d, ){_N} ?, ?{_N}(?!>|, ?\d+(?!\d| ?, ?\d))", r"<\1,\2>"),
)
_CELL = r"<\d+,\d+>"
# Cells go together only in a list that ends its clause, or in one that leaves them undecided.
_MENTION = re.compile(
    rf"{_CELL}(?:(?:(?:[ ,&\[\]]|\band\b)+{_CELL})+(?= ?(?:[.!\n\]}}]|$|are\b))"
    rf"|(?:[ ,]*(?:\bor\b|/) ?(?:maybe |perhaps )?{_CELL})+)?"
)
_THINKING = r"think|thinking|thought|reasoning|scratchpad"
_CLAUSE_END = re.compile(
    r"[.!?;]|\n(?=[^\n]*\w)|\b(?:so|but|therefore|thus|however|because|since)\b"
)
_OPENS = r"open|click|reveal|uncover|choose|pick|select|play|guess|dig|recommend|go with|go for"
_FLAGS = (
    r"flag(?:ging|cell)?|(?:un|toggle|place|set) ?flag|right[- ]?click(?:ing)?|mark ?mine|chord"
)
_KEYS = r"answer|cells?|square|tile|position|pos|target|location|coord\w*|move|mine"
_BUTTON = re.compile(rf"\b([lomrf]) ?(?={_CELL})")  # left, open; middle, right, flag
# A verb that ends the clause of some cells, or that a key such as `action` gives them.
_VERB_AFTER = re.compile(
    rf"(?P<cells>{_CELL}(?:[ ,\[\]]+{_CELL})*)"
    r"(?:[\s,;\]}]+(?:action|type|move|op|operation|command|button|kind) ?[:=] ?|[ ,:=(\]\-–—→]+)"
    rf"(?:(?P<flag>flag|mark|right|f|mine)|{_OPENS}|left(?:[- ]?click)?)(?: it|: ?true)?"
    r"(?= ?(?:[.!;\n)}]|$|, ?\w+ ?:))"
)
_FILLER = (
    r"(?:[\s:=,\-–—(\[{}]|\b(?:is|be|will|would|should|must|to|on|the|a|at|cell|cells|square|"
    r"tile|corner|hidden|safe|position|either|therefore|then|thus|i|i'll|i'd|text|boxed|"
    rf"{_OPENS})\b){{0,30}}$"
)
# What comes just before a mention:
_ANSWERS = re.compile(
    rf"\b(?:answer|boxed|final (?:move|choice)|my (?:move|choice)|action)\b{_FILLER}"
)
_CHOOSES = re.compile(rf"\b(?:{_OPENS}|move|(?:best|safest) (?:cell|choice|option))\b{_FILLER}")
_POINTS_AT = re.compile(
    r"(?:\b(?:than|of|from|near|beside|next to|around|round|touch(?:es|ing)?|over|not|flag|mark|"
    r"\d at|mines? (?:is |are )?(?:at|in|on))|\bmines?:)"
    r"(?: \w+ing| the| cells?)*[ \[]*$"
)
# What comes anywhere before it in its clause:
_NOT_MEANT = re.compile(
    r"n't\b|\b(?:not|never|cannot|avoid|if|suppose|assum\w+|could|might|whether|unless|after|"
    r"before|unsafe|risky|foolish|dangerous|worst|bad|wrong|naive|tempting|previous|example|eg|"
    r"format|alternative\w*|another|other|one option|possible|backup|fallback|next|later|which)\b"
)
# A flag is never an open. It may be asked for before the cell, after it, or by a key of its object.
_FLAG_KEY = r"\b(?:action|type|move|op|operation|command) ?[:=] ?(?:flag|mark)"
_FLAG_BEFORE = re.compile(
    rf"\bflag(?:: ?true)?(?:[ ,:=\[]|\b(?:{_KEYS}|a|at|on|the|to)\b)*$"
    rf"|{_FLAG_KEY}\W*(?:{_KEYS})\W*$|\{{[^{{}}<]*{_FLAG_KEY}[^{{}}<]*$"
)
_FLAG_AFTER = re.compile(
    r"(?:[ ,(\-–—]+\w+){0,2}[ ,(\-–—]+flag\b(?!: ?false|[^.;\n]*<)"
    rf"|[^{{}}<]*{_FLAG_KEY}[^{{}}<]*}}"
)
# What comes just after it:
_IS_CHOSEN = re.compile(
    r" ?(?:it is\b|(?:is|must be|are) (?:\w+ly )?(?:safe\b|better|best|the (?:best|safest)|my ))"
)
_IS_AN_ASIDE = re.compile(
    r" ?(?:\?|would\b|and (?:you|i|we) (?:lose|die|\w+ lose)|as (?:a|the) (?:\w+ )?mine|has an? \d|"
    r"(?:is|are|must be|can be|might be) (?:not|flagged|(?:\w+ ){0,2}(?:mines?|risky|riskier)\b))"
)
_TAKES_BACK = re.compile(
    r"\b(?:wait|oops|scratch that|second thought|correction|sorry|i meant|miscounted|hmm+|"
    r"reconsider\w*|changed? my)\b|\binstead\b(?! of)"
)
_DOUBTS = re.compile(r"\b(?:actually|wrong|mistake|better|rather|but|however|no)\b")
_DENIES = re.compile(
    r"\b(?:that|this|it)(?: is|'s| was) (?:\w+ )?(?:wrong|a mine|a mistake|not safe|too risky)|"
    r"\bwait,? no\b|\bno,? wait\b|\b(?:scratch|ignore) that\b|\boops\b"
)
_CONCLUDES = re.compile(r"\b(?:final|finally|best|so|therefore|thus)\b")
_ANSWER_LINE = re.compile(r"(?:^\W*(?:my |the )?answer|\bfinal answer)\b ?(?::|is\b)", re.MULTILINE)
_OTHER_COUNTING = re.compile(
    r"(?<!not )\b(?:0|zero)[- ](?:based|indexed)|\( ?(?:x ?, ?y|col(?:umn)? ?, ?row) ?\)"
)


class Mention(NamedTuple):
    kind: Literal["answer", "choice", "aside", "unclear"]
    cells: str
    start: int
    end: int


def cells_chosen_in(text: str) -> tuple[Cell, ...]:
    said = _in_one_spelling(text)
    mentions = [_sorted(found) for found in _MENTION.finditer(said)]
    if not mentions:
        raise _unclear("it names no cell by its row and column")
    if _OTHER_COUNTING.search(said):
        raise _unclear("it may not give the row first, counting from 1")
    choice = _last_word(said, mentions, _leading(said, mentions)).cells
    pairs = re.findall(r"(\d+),(\d+)", choice)
    cells = tuple(dict.fromkeys((int(row) - 1, int(column) - 1) for row, column in pairs))
    if len(cells) > 1 and re.search(r"\bor\b|/", choice):
        named = joined(list(map(cell_name, cells)), between=" ")
        raise _unclear(f"it ends undecided between {named}")
    return cells


def _unclear(why: str) -> BadInput:
    return BadInput(f"cannot tell which cell the answer opens: {why}")


def _in_one_spelling(text: str) -> str:
    """With no markup, and none of the thinking that some models put before their answer."""
    said = re.split(rf"[<\[]/(?:{_THINKING})[>\]]", text.lower())[-1]
    said = re.split(rf"[<\[](?:{_THINKING})[>\]]", said)[0][-LONGEST_READ:]
    said = re.sub(r"~~[^~\n]*~~", "", said).replace("e.g.", "eg").replace("’", "'")
    said = re.sub(r"</?[a-z_]+>", lambda tag: " answer: " if tag[0] == "<answer>" else " ", said)
    said = re.sub(r"```\w*|\\(?:left|right|[,; ()\[\]])|[*_`\"$<>\\]", "", said)
    said = re.sub(r"[^\S\n]+", " ", normalize("NFKC", said))
    for pattern, spelling in _SPELLINGS:
        said = re.sub(pattern, spelling, said)
    return _with_verbs_first(said)


def _with_verbs_first(said: str) -> str:
    """Each action is put just before its cells, as `open` or as `flag`."""
    said = re.sub(rf"\b(?:{_FLAGS})\b|🚩", "flag", said)
    said = _BUTTON.sub(lambda found: "open " if found[1] in "lo" else "flag ", said)
    return _VERB_AFTER.sub(
        lambda found: f"{'flag' if found['flag'] else 'open'} {found['cells']}", said
    )


def _sorted(found: re.Match[str]) -> Mention:
    before, after = found.string[: found.start()][-300:], found.string[found.end() :]
    # An answer may stand on the line below its heading.
    clause = _CLAUSE_END.split(before.rstrip() if _ANSWERS.search(before) else before)[-1]
    stands_alone = not re.search(r"\w", before.rpartition("\n\n")[2] + after)
    if _FLAG_BEFORE.search(before) or _FLAG_AFTER.match(after[:1000]):
        return Mention("aside", found[0], *found.span())
    if _NOT_MEANT.search(clause) or _POINTS_AT.search(clause) or _IS_AN_ASIDE.match(after):
        return Mention("aside", found[0], *found.span())
    if _ANSWERS.search(before) or stands_alone:
        return Mention("answer", found[0], *found.span())
    chosen = _CHOOSES.search(clause) or _IS_CHOSEN.match(after)
    return Mention("choice" if chosen else "unclear", found[0], *found.span())


def _leading(said: str, mentions: list[Mention]) -> Mention:
    """The last answer. With none, the last choice, if it is the only one or is led up to."""
    answers, choices = ([m for m in mentions if m.kind == kind] for kind in ("answer", "choice"))
    if _ANSWER_LINE.search(said, answers[-1].end if answers else 0):
        raise _unclear("its last answer is not a cell to open")
    if answers:
        return answers[-1]
    if not choices:
        raise _unclear("it mentions cells, but does not say which to open")
    last = choices[-1]
    if earlier := [each for each in choices if each.cells != last.cells]:
        lead_in = said[earlier[-1].end : last.start]
        if not (_TAKES_BACK.search(lead_in) or _CONCLUDES.search(lead_in)):
            raise _unclear("it speaks of opening several, and ends on none")
    return last


def _last_word(said: str, mentions: list[Mention], leading: Mention) -> Mention:
    """What follows may take the leading cell back, and may put another in its place."""
    rest = said[leading.end :]
    following = [mention for mention in mentions if mention.start > leading.start]
    later = [mention for mention in following if mention.kind != "aside"]
    rivals = [mention for mention in later if mention.cells != leading.cells]
    taken_back = _TAKES_BACK.search(rest) or _DENIES.search(rest)
    if not rivals:
        if _DENIES.search(rest) or _denied(said, following, leading):
            raise _unclear("it has second thoughts, and makes no new choice")
        return leading
    if taken_back and len({rival.cells for rival in rivals}) == 1 and later[-1] in rivals:
        is_last = not re.search(r"\w", said[rivals[-1].end :])
        if rivals[-1].kind == "choice" or is_last:
            return rivals[-1]
    if (
        taken_back
        or leading.kind == "choice"
        or _DOUBTS.search(said, leading.end, rivals[-1].end + 20)
    ):
        raise _unclear("it goes on to another cell, and does not say which to open")
    return leading


def _denied(said: str, mentions: list[Mention], leading: Mention) -> bool:
    """Whether one of these names the leading cell again, to say that it is not safe."""
    denial = re.compile(r" ?(?:is|must be) (?:not safe|(?:\w+ ){0,2}mine\b)")
    return any(denial.match(said, each.end) for each in mentions if each.cells == leading.cells)
