"""RAWVF: a replay as text, with headers, a board, and each press and release of a button."""

import re
from collections.abc import Iterator

from minesat.board import FLAG, HIDDEN, Cell
from minesat.errors import BadInput
from minesat.formats.board_file import BoardFile, Reading
from minesat.formats.files import Source
from minesat.formats.replays.rebuilding import Click, Rebuilding
from minesat.game import Layout

BUTTONS = ("lc", "lr", "rc", "rr", "mc", "mr", "sc")  # sc is the left one, pressed with Shift
ENDINGS = {"won": True, "boom": False, "blast": False, "lost": False}
STANDARD_MODES = ("classic", "standard", "normal", "density", "upk")
_TIME = r"-?\d{1,9}(?:[.,]\d*)?"
_EVENT = re.compile(rf"(?:({_TIME})\s+)?([a-z]+)\b\s*(.*)")
_PLACE = re.compile(r"(?:(-?\d{1,9})\s+(-?\d{1,9})\s*)?(?:\(\s*(-?\d{1,9})\s+(-?\d{1,9})\s*\).*)?")

Lines = Iterator[tuple[int, str]]


def read(source: Source, reading: Reading) -> BoardFile | None:
    named = source.name.lower().endswith(".rawvf")
    if not (named or re.match(r"\s*RawVF_Version\s*:", source.text[:200], re.IGNORECASE)):
        return None
    stripped = enumerate(map(str.strip, re.split(r"\r\n?|\n", source.text)), 1)
    lines = ((number, line) for number, line in stripped if line)
    headers = _headers(lines)
    if (mode := headers.get("mode", "classic")) not in STANDARD_MODES:
        raise BadInput(f"this replay is of the mode {mode!r:.30}, and not of the standard game")
    return _played(lines, _layout(lines, headers), headers)


def _headers(lines: Lines) -> dict[str, str]:
    headers: dict[str, str] = {}
    for _, line in lines:
        key, _, value = (part.strip() for part in line.lower().partition(":"))
        if key == "board":
            return headers
        headers[key] = value
    raise BadInput("the replay is damaged: it has no line Board:")


def _number(headers: dict[str, str], key: str, usual: str = "") -> int:
    if not re.fullmatch(r"\d{1,6}", value := headers.get(key, usual)):
        raise BadInput(f"the replay is damaged: its header {key.title()} is missing or no number")
    return int(value)


def _layout(lines: Lines, headers: dict[str, str]) -> Layout:
    width, height, mines = (_number(headers, key) for key in ("width", "height", "mines"))
    rows = []
    for _, (number, row) in zip(range(height), lines, strict=False):
        if len(row) != width or row.strip("0*"):
            raise BadInput(
                f"the replay is damaged: line {number} is not a row of {width} 0s and *s"
            )
        rows.append(row.replace("0", "."))
    layout = Layout.of_rows(rows) if len(rows) == height else None
    if layout is None or layout.mines != mines:
        raise BadInput(
            f"the replay is damaged: its board is not {width}x{height} with {mines} mines"
        )
    return layout


def _played(lines: Lines, layout: Layout, headers: dict[str, str]) -> BoardFile:
    side, time, ending = max(_number(headers, "squaresize", "16"), 1), 0.0, None
    mouse = Mouse(Rebuilding(layout), *(headers.get(k) == "on" for k in ("marks", "superclick")))
    for number, line in lines:
        event = _EVENT.fullmatch(line.lower())
        when, kind, place = event.groups() if event else (None, "", "")
        time = float(when.replace(",", ".")) if when else time
        ending = ENDINGS.get(kind, ending)
        mouse.marks ^= kind == "mt"
        if kind in BUTTONS or set(BUTTONS) & set(line.split()[:2]):
            if not (place and (found := _PLACE.fullmatch(place))):
                raise BadInput(
                    f"the replay is damaged: line {number} is not a time, button and place"
                )
            column, row, x, y = found.groups()
            cell = (int(row) - 1, int(column) - 1) if row else (int(y) // side, int(x) // side)
            mouse.event(kind, cell, time)
    return mouse.rebuilding.finished() if ending is None else mouse.rebuilding.finished((ending,))


class Mouse:
    """Pressing the right button flags. Letting go of the left opens; with both down, it chords."""

    def __init__(self, rebuilding: Rebuilding, marks: bool, left_chords: bool) -> None:
        self.rebuilding, self.marks, self._left_chords = rebuilding, marks, left_chords
        self._down: set[str] = set()
        self._chording = self._spent = False  # spent: a chord is over, but a button is still down
        self._may_be_chord = False  # the right button went down on nothing that it could flag
        self._questioned: set[Cell] = set()
        self._clicks = 0

    def event(self, kind: str, cell: Cell, time: float) -> None:
        if click := (self._pressed if kind.endswith("c") else self._released)(kind[0], cell):
            self._clicks += 1
            self.rebuilding.click(click, cell, time, self._clicks)

    def _pressed(self, button: str, cell: Cell) -> Click | None:
        self._down.add("l" if button == "s" else button)
        self._chording = button in "sm" or self._down >= {"l", "r"}
        if button != "r" or self._chording:
            return None
        symbol = self.rebuilding.symbol_at(cell)
        if cell in self._questioned:  # with marks on, it goes flag, question mark, blank
            self._questioned.remove(cell)
        elif symbol in (HIDDEN, FLAG):
            self._questioned |= {cell} if self.marks and symbol == FLAG else set()
            return "flag"
        self._may_be_chord = True
        return None

    def _released(self, button: str, cell: Cell) -> Click | None:
        chording, spent, wasted = self._chording or button == "m", self._spent, self._may_be_chord
        self._down.discard(button)
        self._chording = self._may_be_chord = False
        self._spent = bool(self._down) and (chording or spent)
        if chording:
            return "chord"
        self._clicks += wasted
        if button != "l" or spent:
            return None
        return "chord" if self._left_chords and self.rebuilding.is_open(cell) else "open"
