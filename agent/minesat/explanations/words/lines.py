"""An argument is a list of lines: each some words, and what the board shows while they are read."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from types import MappingProxyType
from typing import Literal, NamedTuple, cast

from minesat.board import Cell

Role = Literal[
    "plus",  # the clues that a sum adds, and their groups
    "minus",  # those that it takes away
    "clue",  # a clue that is spoken of outside a sum
    "outlined",  # a headline's group of cells, and the clue that says how many mines it holds
    "compared",  # the clues that a headline sets against its groups
    "group",  # cells spoken of together, with nothing settled about each
    "safe",  # what this line proves
    "mine",
    "known safe",  # what earlier lines proved
    "known mine",
    "taken",  # a known mine that is taken off a clue's number
    "shows",  # a cell with the number that it might show, as its letter
    "if safe",  # what holds only under a supposition
    "if mine",
    "guess",
    "rival",
    "dead",
    "toss",
    "hit",  # the mine that ended a game
    "mistake",  # what a mistake opened, however that turned out
    "wrong",  # a flag with no mine under it
    "open",  # what a click opens
    "flag",  # a flag that is placed
    "chord",  # a number that is chorded
    "unsure",  # a cell of a screenshot that is in doubt
]
SAFE_SIGN, MINE_SIGN, TOSS_SIGN, TAKEN_SIGN = "✓", "◉", "½", "⊖"
DEAD_SIGN = "∅"
BASIC_PATTERNS = ("full", "all-mines")  # one clue is all that they take


class Mark(NamedTuple):
    role: Role
    letter: str = ""  # a capital for a clue or a guess, and a small one for a clue's group
    need: int | None = (
        None  # what a clue still needs; or, on one cell of a group, the group's mines
    )
    group: int | None = None  # which outline the cell is in, or the clue goes with


Marks = Mapping[Cell, Mark]
Span = tuple[str, Role | None]


class Line(NamedTuple):
    """`text` stands alone. `lettered`, where there is one, is for reading beside the marks.

    It has each letter or sign in braces, so that a client can draw it as it draws the cell. Any
    other words take a role's colours as `{role:words}`.
    """

    text: str
    marks: Marks = MappingProxyType({})
    lettered: str = ""
    depth: int = 0
    supposed: bool = False  # it holds only within the argument
    pattern: str = ""  # the name of the one that it uses
    headline: "Line | None" = None  # on an argument's first line: all of it, at a glance
    detail: bool = False  # it is shown only with the whole argument

    def spans(self, shown: Marks | None = None) -> Iterator[Span]:
        """The words, with the role of each letter or sign among them.

        They are the plain ones if the board, which has the marks `shown`, lacks those letters.
        """
        shown = self.marks if shown is None else shown
        named = {c: m for c, m in self.marks.items() if m.letter or m.role in ("safe", "mine")}
        if not (self.lettered and named.items() <= shown.items()):
            yield self.text, None
            return
        roles: dict[str, Role] = {SAFE_SIGN: "safe", MINE_SIGN: "mine", TAKEN_SIGN: "taken"}
        roles |= {mark.letter: mark.role for mark in self.marks.values()}
        for number, piece in enumerate(re.split(r"[{}]", self.lettered)):
            role, colon, words = piece.partition(":")
            if number % 2 and colon:
                yield words, cast(Role, role)
            else:
                yield piece, roles[piece] if number % 2 else None

    def prefixed(self, words: str) -> "Line":
        return self._replace(
            text=words + self.text,
            lettered=self.lettered and words + self.lettered,
            headline=self.headline and self.headline.prefixed(words),
        )

    def over(self, marks: Marks) -> "Line":
        """With those marks too, wherever it has none of its own."""
        headline = self.headline and self.headline.over(marks)
        return self._replace(marks={**marks, **self.marks}, headline=headline)

    def with_role(self, cell: Cell, role: Role) -> "Line":
        """That cell has the role, whatever else the line says of it."""
        mark = self.marks.get(cell, Mark(role))._replace(role=role)
        headline = self.headline and self.headline.with_role(cell, role)
        return self._replace(marks={**self.marks, cell: mark}, headline=headline)

    def unlettered(self) -> "Line":
        """For a board on which its groups may since have been opened."""
        marks = {c: m._replace(letter="") for c, m in self.marks.items() if not m.letter.islower()}
        return self._replace(marks=marks, lettered="", headline=None, detail=False)

    def with_aside(self, words: str) -> "Line":
        """In brackets, within the last sentence."""
        text, lettered = (said and f"{said[:-1]} ({words})." for said in (self.text, self.lettered))
        return self._replace(text=text, lettered=lettered)


def coloured(words: str, marks: Marks) -> Line:
    """From words that have some of them as `{role:words}`."""
    return Line(re.sub(r"{[a-z ]+:(.*?)}", r"\1", words), marks, words)


def headed(headline: Line, argument: Sequence[Line]) -> list[Line]:
    (first, *rest), headline = argument, headline._replace(pattern=pattern_in(argument))
    return [first._replace(headline=headline), *(line._replace(detail=True) for line in rest)]


def at_a_glance(lines: Sequence[Line]) -> list[Line]:
    """With each argument's headline in its place."""
    shown = [line.headline or line for line in lines if not line.detail]
    return [line for line in shown if line.text or line.marks is marks_of(shown)]


def wrapped(spans: Iterable[Span], width: int) -> list[list[Span]]:
    from textwrap import wrap  # a hundredth of a short command's time

    letters = [(letter, role) for text, role in spans for letter in text]
    text, start, rows = "".join(letter for letter, _ in letters), 0, []
    for row in wrap(text, width, break_on_hyphens=False):
        start = text.index(row, start)
        runs = groupby(letters[start : start + len(row)], key=itemgetter(1))
        rows.append([("".join(letter for letter, _ in run), role) for role, run in runs])
        start += len(row)
    return rows


def marked(role: Role, cells: Iterable[Cell]) -> dict[Cell, Mark]:
    return dict.fromkeys(cells, Mark(role))


def key_line(lines: Sequence[Line]) -> int | None:
    """The one whose marks stand for the whole argument: the last that supposes nothing."""
    drawn = [number for number, line in enumerate(lines) if line.marks and not line.supposed]
    return drawn[-1] if drawn else None


def marks_of(lines: Sequence[Line], link: int | None = None) -> Marks:
    """Those of one line, or of the whole argument."""
    number = key_line(lines) if link is None else link
    return {} if number is None else lines[number].marks


def pattern_in(lines: Sequence[Line]) -> str:
    """The last that takes several clues, or else the last. It may be none."""
    names = [line.pattern for line in reversed(lines) if line.pattern]
    return min(names, key=lambda name: name in BASIC_PATTERNS, default="")
