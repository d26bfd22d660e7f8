"""Which of the numbers round a board is its mine counter, rather than a timer or a score."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from PIL import Image

from minesat.formats.pictures.lettering import (
    CLOCK_ICON,
    FLAG_ICON,
    MINE_ICON,
    Lettering,
    spelt_alone,
)
from minesat.formats.pictures.networks import Floats
from minesat.formats.pictures.text_regions import gaps_between

SURE = 0.95  # the least chance at which a symbol is taken as read
HEADER = 5  # cells above the board within which the classic displays stand
REACH = 2.5  # heights of a label within which its number stands

FIGURE = re.compile(r"-?[a-z]*\d(?:[\da-z%]|(?:[:.-]| ?/ ?)\d)*")
COUNT = re.compile(r"(-?\d{1,4})(?: ?/ ?(\d{1,4}))?")
DISPLAY = re.compile(r"[-\d]\d\d")
LABEL = re.compile(rf"[{FLAG_ICON}{MINE_ICON}{CLOCK_ICON}]|\b[a-z]{{3,}}(?: [a-z]+\b)*:?")
OF_FLAGS = re.compile(rf"{FLAG_ICON}|\b(flag|mark)")
OF_MINES = re.compile(rf"[{FLAG_ICON}{MINE_ICON}]|\b(min[ea][sn]?|bombs?|flags?|remaining)\b")
OF_OTHERS = re.compile(rf"{CLOCK_ICON}|tim|sec|score|level|best|move|total|max|\w+ \w+ \w+ ")


@dataclass(eq=False)
class Figure:
    text: str
    box: Floats
    chance: float  # of its least clear symbol
    line: Lettering
    labels: list[str] = field(default_factory=list)

    def is_labelled(self, as_what: re.Pattern[str]) -> bool:
        return any(map(as_what.search, self.labels))

    @property
    def may_be_stray(self) -> bool:
        """At most an icon speaks for it, and a game's icon can stand near any number."""
        return not DISPLAY.fullmatch(self.text) and all(len(label) == 1 for label in self.labels)

    def is_worth_rereading(self, image: Image.Image) -> bool:
        """The text reader can be sure and wrong, but seldom twice in the same way."""
        left, top, right, bottom = self.line.box
        leeway = (bottom - top) / 4
        box = max(left, self.box[0] - leeway), top, min(right, self.box[2] + leeway), bottom
        again = FIGURE.findall(spelt_alone(image, np.array(box, int)))
        return self.text.lstrip("-") in (text.lstrip("-") for text in again)

    def total(self, flags: int) -> int | None:
        """If it is the counter, which shows the mines less the flags, or either out of all."""
        count = COUNT.fullmatch(self.text)
        if not count or self.chance < SURE:
            return None
        shown = int(count[1])
        if count[2]:
            return int(count[2]) if flags in (shown, int(count[2]) - shown) else None
        return None if shown == flags and self.is_labelled(OF_FLAGS) else shown + flags


def likely_counters(
    lines: Sequence[Lettering],
    board: tuple[float, ...],
    pitch: float,
    flags: int,
    usual: int | None,
) -> list[Figure]:
    """The best kind that there is. Unless they agree on a total, it is in doubt."""
    figures = [
        figure
        for figure in _labelled_figures(lines)
        if COUNT.fullmatch(figure.text) and not figure.is_labelled(OF_OTHERS)
    ]
    named = [figure for figure in figures if figure.is_labelled(OF_MINES)]
    shares = [figure for figure in figures if "/" in figure.text and figure.total(flags)]
    displays = _displays(figures, board, pitch)
    # Some games have the timer on the left. Where the size tells, it decides between the two.
    as_usual = [figure for figure in displays or figures if usual and figure.total(flags) == usual]
    named_displays = [figure for figure in displays if figure in named]
    return shares or as_usual or named_displays or _on_the_left(displays, board) or named


def _displays(figures: list[Figure], board: tuple[float, ...], pitch: float) -> list[Figure]:
    """Those of three places, just above the board, that are not said to be something else."""
    left, top, right, _ = board
    header = np.array([left - pitch, top - HEADER * pitch, right + pitch, top + pitch / 2])
    return [
        figure
        for figure in figures
        if DISPLAY.fullmatch(figure.text)
        and (figure.is_labelled(OF_MINES) or not figure.labels)
        and (figure.box[:2] >= header[:2]).all()
        and (figure.box[2:] <= header[2:]).all()
    ]


def _on_the_left(displays: list[Figure], board: tuple[float, ...]) -> list[Figure]:
    """One that is alone must be padded, as a score or a level would not be."""
    return [
        figure
        for figure in displays
        if figure.box[::2].mean() < np.mean(board[::2]) and (displays[1:] or figure.text[0] in "-0")
    ]


def _labelled_figures(lines: Sequence[Lettering]) -> list[Figure]:
    figures = [figure for line in lines for figure in _found(FIGURE, line)]
    boxes = np.array([figure.box for figure in figures])
    for label in (label for line in lines for label in _found(LABEL, line) if figures):
        height = label.box[3] - label.box[1]
        gaps = gaps_between(boxes, label.box) / height
        # A label mostly leads its number, and always if it ends in a colon.
        before = (boxes[:, 2] < label.box[::2].mean()) | (boxes[:, 3] < label.box[1])
        gaps[before] = np.inf if label.text.endswith(":") else 2 * gaps[before] + 0.5
        if not (OF_MINES.search(label.text) or OF_OTHERS.search(label.text)):
            # A word that is not known, such as one in a menu, names only what is in its own row.
            gaps[(boxes[:, 1] >= label.box[3]) | (boxes[:, 3] <= label.box[1])] = np.inf
        if gaps.min() < REACH and (label.chance > SURE or len(label.text) > 1):
            # A number may be in two lines, as when it has a box round it.
            for index in np.flatnonzero(gaps_between(boxes, boxes[gaps.argmin()]) == 0):
                figures[index].labels.append(label.text)
    return figures


def _found(pattern: re.Pattern[str], line: Lettering) -> Iterator[Figure]:
    """Less any that runs into the line's margin, since it may go on beyond."""
    left, top, right, bottom = line.box
    half = (bottom - top) / 4  # of a symbol's width
    for match in pattern.finditer(line.text):
        first, last = line.places[match.start()], line.places[match.end() - 1]
        if (
            left - half / 2 < line.places[match.start() + match[0].startswith("-")]
            and last < right + half / 2
        ):
            box = np.array([first - half, top, last + half, bottom])
            yield Figure(match[0], box, min(line.chances[slice(*match.span())]), line)
