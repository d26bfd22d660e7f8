"""All that a client draws at one moment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from minesat.app.methods import Choice
from minesat.app.stages import Stage
from minesat.app.state import Kind, Preferences, Stopwatch
from minesat.board import FLAG, MINE, Cell, Position
from minesat.coach import Answer, Point, Stretch, scores_in_words
from minesat.explanations.drawing import Scene
from minesat.explanations.words import Fact, Line, marks_of
from minesat.formats import Screenshot
from minesat.game import PLAYER, Action, Scores
from minesat.solver.counting.odds import Odds
from minesat.solver.step import Guess, Proof, Rung

Figures = Sequence[tuple[str, str]]  # each a name, and its value in words
# How the page shows a command. The first primary one that is enabled sends the others to the menu.
Group = Literal["primary", "button", "menu", "transport", "key"]


class Instruction(str):
    """A sentence that names commands in braces. Each is shown as its key or its button.

    It is a type of its own so that braces in a user's text are never taken for a command.
    """


class Offer(NamedTuple):
    """A command as a client shows it."""

    name: str
    label: str
    about: str
    short: str  # its label in the terminal's footer, if it has one
    keys: tuple[str, ...]
    group: Group
    enabled: bool
    on: bool | None  # for one that toggles
    local: bool  # the client carries it out by itself


class Aside(NamedTuple):
    """The answer to a query."""

    heading: str
    lines: list[Line]


class Ending(NamedTuple):
    """The card at the end of a game."""

    won: bool
    seconds: float | None  # of a person's game
    new_best: bool
    verdict: str  # luck or mistake, in a few words
    mistakes: tuple[tuple[int, str], ...]  # each one's move, and what it missed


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
    stages: tuple[Stage, ...] = ()
    knowledge: tuple[Fact, ...] = ()
    guess: Guess | None = None
    proof: Proof | None = None
    trivial: bool = False
    odds: Odds | None = None  # to show on the board
    at_end: bool = False
    ending: Ending | None = None
    right: bool | None = None  # of the answer to a question
    contents: tuple[str, ...] = ()  # the titles of the lessons
    editing: bool = False
    awaits_board: bool = False
    verdicts: Mapping[int, str] = field(default_factory=dict)
    chances: tuple[Point, ...] = ()  # of winning, so far
    pace: tuple[Stretch, ...] = ()  # of a person's game, from its start to its end
    scores: Scores | None = None  # of a person's game
    answers: tuple[Answer, ...] | None = None  # of a drill
    length: int = 0  # the moves that there are to go back and forth through, so far
    screenshot: Screenshot | None = None  # that the position was read from
    corrected: tuple[Cell, ...] = ()  # the cells that are no longer as it was read
    to_confirm: tuple[str, ...] = ()  # each thing that is in doubt in it
    tip: str = ""  # on what can be done with the cells
    # The rest can change while the board stays as it is.
    kind: Kind = "position"
    board_id: str = ""
    cursor: Cell | None = None
    pointed: Cell | None = None  # the cell whose rows of the knowledge base are lit
    fact: int | None = None  # the row whose cells are lit
    methods: tuple[Choice, ...] = ()
    aside: Aside | None = None
    line: int | None = None  # of the argument, while one is picked out
    has_more: bool = False  # some of the words are headlines, which stand for whole arguments
    mode: str = ""  # in a few words
    clock: Stopwatch | None = None
    busy: bool = False  # the board is still being solved
    thinking: bool = False
    delay: float | None = None  # seconds until the next `tick`
    preferences: Preferences = field(default_factory=Preferences)
    commands: tuple[Offer, ...] = ()
    is_saved: bool = False  # the board would outlast the program
    unsaved: str | None = None  # why a game could not be saved, for as long as it is not

    @property
    def won(self) -> bool | None:
        return self.ending.won if self.ending else None

    @property
    def rivals_of(self) -> Guess | None:
        """The guess whose table is on show."""
        return self.guess if self.thinking or not self.preferences.brief else None

    @property
    def reading(self) -> Aside:
        """The words that the board goes with."""
        return self.aside or Aside(self.heading, self.lines)

    @cached_property
    def scene(self) -> Scene:
        lines = self.reading.lines
        marks = marks_of(lines, self.line) or ({} if self.line else marks_of(self.lines))
        supposed = self.line is not None and lines[self.line].supposed
        flags = (move.flagged for move in self.actions[: max(self.index, 0)] if move.flagged)
        flagged = dict.fromkeys(self.position.cells_in(b"".join(flags)), FLAG)
        position = self.position.changed(flagged) if flagged else self.position
        return Scene(position, marks, None if supposed else self.odds)

    @property
    def focus(self) -> Cell | None:
        """The cell to keep in sight."""
        if lit := self.lit_cells:
            return lit[0]
        if self.line is not None or (self.cursor is None and not self.actions):
            return next(iter(self.scene.marks), None)
        if self.aside is None and 0 <= self.index < len(self.actions):
            return self.actions[self.index].cell
        return self.cursor

    @property
    def mines_left(self) -> int | None:
        position = self.position
        if position.mines is None or self.won is not None:
            return None
        return position.mines - position.cells.count(MINE) - position.cells.count(FLAG)

    @property
    def has_steps(self) -> bool:
        return self.kind in ("watch", "play", "review", "position")

    def figures(self, now: float) -> Figures:
        """The time and the scores, which change while the clock runs."""
        seconds = self.clock.at(now) if self.clock else 0.0
        if self.answers is not None:
            running = bool(self.clock and self.clock.rate)
            in_all = sum(answer.seconds for answer in self.answers) + (seconds if running else 0)
            return [
                ("Right", f"{sum(answer.right for answer in self.answers)} of {len(self.answers)}"),
                ("Time", f"{seconds:.{0 if running else 1}f} s"),
                ("In all", f"{in_all:.0f} s"),
            ]
        if self.scores and self.kind == "play":
            _, *rates = scores_in_words(self.scores._replace(time=max(seconds, 1)))
            return [("Time", f"{int(seconds)} s"), *rates]
        return scores_in_words(self.scores) if self.scores and not self.rung else []

    def key_for(self, name: str) -> str | None:
        """The first key of that command, if it can be used now."""
        return next((c.keys[0] for c in self.commands if c.name == name and c.enabled), None)

    @property
    def lit_cells(self) -> tuple[Cell, ...]:
        """Those of the row of the knowledge base that is pointed at."""
        if self.fact is None:
            return ()
        fact = self.knowledge[self.fact]
        return tuple(filter(self.position.contains, fact.clues + fact.cells))

    def is_lit(self, number: int) -> bool:
        """Whether that row is pointed at, or is about the cell that is."""
        fact = self.knowledge[number]
        if self.fact is not None:
            return number == self.fact
        return self.pointed in fact.cells or self.pointed in fact.clues

    def made_by(self, number: int) -> str:
        """For the log: the rung that made that move, or the verdict on a person's."""
        action = self.actions[number]
        if action.by != PLAYER:
            return action.by
        return self.verdicts.get(number, "you") if action.open else "flag"
