"""All that a client draws at one moment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from minesat.board import FLAG, MINE, Cell, Position
from minesat.coach.course import Point
from minesat.coach.pace import Stretch
from minesat.drawing import Scene
from minesat.formats import Screenshot
from minesat.game import PLAYER, Action, Scores
from minesat.solver.counting.odds import Odds
from minesat.solver.step import RUNGS, Guess, Proof, Rung
from minesat.words import Line, marks_of

RUNG_JOBS: dict[Rung, str] = {
    "clue": "one clue alone",
    "sat": "SAT on the clues",
    "total": "SAT with the total",
    "count": "model counting",
    "guess": "the strategy",
}
RungState = Literal["answered", "tried", "skipped", ""]
Figures = Sequence[tuple[str, str]]  # each a name, and its value in words


class Aside(NamedTuple):
    """What a person asked for: a hint, or the reasons for one cell."""

    heading: str
    lines: list[Line]


class Clock(NamedTuple):
    seconds: float
    rate: float = 0  # at which it goes on from now


@dataclass(frozen=True)
class View:
    """The board before move `index`, with the reasons for that move."""

    title: str
    index: int
    position: Position
    heading: str
    lines: list[Line]
    actions: tuple[Action, ...] = ()
    rung: Rung | None = None
    skipped: tuple[Rung, ...] = ()
    guess: Guess | None = None
    proof: Proof | None = None
    trivial: bool = False
    odds: Odds | None = None  # to show on the board
    at_end: bool = False
    won: bool | None = None  # at the end of a game
    verdicts: Mapping[int, str] = field(default_factory=dict)
    course: tuple[Point, ...] = ()  # of the chance of winning, so far
    pace: tuple[Stretch, ...] = ()  # of a person's game, from its start to its end
    scores: Scores | None = None  # of a person's game
    length: int = 0  # the moves that there are to go back and forth through, so far
    screenshot: Screenshot | None = None  # that the position was read from
    corrected: tuple[Cell, ...] = ()  # the cells that are no longer as it was read
    # The rest can change while the board stays as it is.
    cursor: Cell | None = None
    aside: Aside | None = None
    link: int | None = None  # the line that is picked out, while an argument is walked
    mode: str = ""  # in a few words
    delay: float | None = None  # seconds after which the client is to ask for `tick`
    notices: tuple[str, ...] = ()  # each is given once

    @property
    def reading(self) -> Aside:
        """The words that the board goes with."""
        return self.aside or Aside(self.heading, self.lines)

    @cached_property
    def scene(self) -> Scene:
        lines = self.reading.lines
        marks = marks_of(lines, self.link) or ({} if self.link else marks_of(self.lines))
        supposed = self.link is not None and lines[self.link].supposed
        flags = (move.flagged for move in self.actions[: max(self.index, 0)] if move.flagged)
        flagged = dict.fromkeys(self.position.cells_in(b"".join(flags)), FLAG)
        position = self.position.changed(flagged) if flagged else self.position
        return Scene(position, marks, None if supposed else self.odds)

    @property
    def focus(self) -> Cell | None:
        """The cell to keep in sight."""
        if self.link is not None or (self.cursor is None and not self.actions):
            return next(iter(self.scene.marks), None)
        if self.aside is None and 0 <= self.index < len(self.actions):
            action = self.actions[self.index]
            return action.cell
        return self.cursor

    @property
    def mines_left(self) -> int | None:
        position = self.position
        if position.mines is None or self.won is not None:
            return None
        return position.mines - position.cells.count(MINE) - position.cells.count(FLAG)

    @property
    def ladder(self) -> list[tuple[Rung, str, RungState]]:
        return [(rung, job, self.state_of(rung)) for rung, job in RUNG_JOBS.items()]

    def state_of(self, rung: Rung) -> RungState:
        if self.rung not in RUNGS or RUNGS.index(rung) > RUNGS.index(self.rung):
            return ""
        return "answered" if rung == self.rung else "skipped" if rung in self.skipped else "tried"

    def made_by(self, number: int) -> str:
        """For the log: the rung that made that move, or the verdict on a person's."""
        action = self.actions[number]
        if action.by != PLAYER:
            return action.by
        return self.verdicts.get(number, "you") if action.open else "flag"
