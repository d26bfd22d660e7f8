"""A game, played again from a recording by the rules of the program that made it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Literal, NamedTuple

from minesat.board import DIGITS, FLAG, HIDDEN, Cell, Click, ClickKind, pack, unpack
from minesat.errors import BadInput
from minesat.formats.board_file import BoardFile
from minesat.formats.replays.mouse import ButtonEvent, Mouse
from minesat.game import PLAYER, Game, GameInfo, Layout, Setup

Ending = Literal["won", "lost", "unfinished"]


class Recording(NamedTuple):
    layout: Layout
    events: Sequence[ButtonEvent]
    endings: Sequence[Ending] = ()  # whatever the file says of how the game ended
    question_marks: bool = False  # right clicks go round: a flag, a question mark, a blank
    left_chords: bool = False  # SuperClick: a plain click on a number chords
    right_flags_round: bool = False  # SuperFlag: a right click on a number flags its neighbours
    clock_runs_early: bool = False  # its times count from before the first cell was opened
    played: datetime | None = None
    no_guess: bool = False


def rebuilt(recording: Recording) -> BoardFile:
    table, mouse = _Replayer(recording), Mouse()
    for kind, cell, time in recording.events:
        if table.game.over:
            break
        if kind == "mt":
            table.question_marks = not table.question_marks
        elif click := mouse.click_of(kind):
            table.click(click, cell, time)
        elif kind in ("rr", "r"):
            table.count_idle_press()
    game = table.game
    ending = "won" if game.won else "lost" if game.over else "unfinished"
    if said := next((said for said in recording.endings if said != ending), None):
        raise BadInput(
            f"the replay is damaged, or of other rules: it says that the game was {said}, "
            f"but by its clicks it is {ending}"
        )
    first = game.layout.first if game.layout else None
    layout = replace(recording.layout, first=first)
    info = GameInfo(date=recording.played, kind="no-guess" if recording.no_guess else None)
    return BoardFile(None, layout, tuple(game.record.actions), info=info)


class _Replayer:
    """The board as that program shows it. There a flag protects its cell, even from a flood."""

    def __init__(self, recording: Recording) -> None:
        self._rules, self._layout = recording, recording.layout
        self.game, self._numbers = Game.of(Setup.of_layout(self._layout)), self._layout.numbers
        self.question_marks = recording.question_marks
        self._cells = [HIDDEN] * self._layout.size
        self._questioned: set[int] = set()  # a question mark protects nothing, so they are HIDDEN
        self._flags: set[int] = set()
        self._clicks = 0
        self._idle: list[Click] = []  # since the last move
        self._idle_press = False  # of the right button; it is no click if a chord comes of it
        self._start = None if recording.clock_runs_early else 0.0

    def click(self, click: ClickKind, cell: Cell, time: float) -> None:
        if self.game.layout is None and not self._flags:  # clicks on a blank board do not count
            self._clicks, self._idle = 0, []
        if not self._layout.contains(cell):
            self._clicks += click == "open"
            self._idle_press = click == "flag"
            return
        index, opened, toggled, clue = self._layout.index(cell), [], [], None
        if click == "flag":
            toggled = self._toggled_by(index)
        elif click == "chord" or (self._rules.left_chords and self._cells[index] in DIGITS):
            opened, clue = self._chorded_by(index), cell
        elif self._cells[index] == HIDDEN:
            opened = [index]
        self._idle_press = click == "flag" and not toggled
        self._clicks += not self._idle_press
        if opened or toggled:  # one that changes nothing is no move
            self._make(opened, toggled)
            stamps = {"time": self._timed(time), "clicks": self._clicks, "idle": tuple(self._idle)}
            self.game.record.annotate(chorded=clue, **stamps)
            self._idle = []
        elif not self._idle_press:
            self._idle.append(Click("chord" if clue else "open", cell))

    def count_idle_press(self) -> None:
        self._clicks += self._idle_press
        self._idle_press = False

    def _toggled_by(self, index: int) -> list[int]:
        symbol = self._cells[index]
        if symbol in DIGITS:
            near = [n for n in self._layout.around(index) if self._cells[n] not in DIGITS]
            flags_them = self._rules.right_flags_round and len(near) <= int(symbol)
            return [n for n in near if self._cells[n] == HIDDEN] if flags_them else []
        if index in self._questioned:
            self._questioned.remove(index)
            return []
        if symbol == FLAG and self.question_marks:
            self._questioned.add(index)
        return [index]

    def _chorded_by(self, index: int) -> list[int]:
        near = self._layout.around(index)
        flags = sum(self._cells[n] == FLAG for n in near)
        if self._cells[index] != str(flags):
            return []
        return [n for n in near if self._cells[n] == HIDDEN]

    def _make(self, opened: list[int], toggled: list[int]) -> None:
        floods = any(self._numbers[index] == "0" for index in opened)
        shut = pack(self._flags) if floods else b""
        for clue in unpack(self.game.make(PLAYER, pack(opened), pack(toggled), shut)):
            self._cells[clue >> 4] = DIGITS[clue & 15]
        for index in toggled:
            self._cells[index] = FLAG if self._cells[index] == HIDDEN else HIDDEN
        self._flags.symmetric_difference_update(toggled)
        self._questioned.difference_update(self._flags.intersection(toggled))

    def _timed(self, time: float) -> float:
        if self._start is None and self.game.layout:
            self._start = time
        return 0.0 if self._start is None else round(max(time - self._start, 0.0), 3)
