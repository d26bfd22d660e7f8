"""The state of the application: one frozen record for each kind of board.

A state holds all that the person has chosen. What is costly to work out from it is memoised
elsewhere, by the state's `id`, so that two threads never share a memo.
"""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

from minesat.agent import Agent
from minesat.app.draft import Draft
from minesat.board import HIDDEN, Cell, Click, Position
from minesat.coach import Answer, Drill, Question
from minesat.coach.questions import Reply
from minesat.errors import BadInput
from minesat.explanations.words import Line
from minesat.game import Action, GameInfo, Layout, Setup, new_id
from minesat.players import NamedPlayer

if TYPE_CHECKING:
    from minesat.clicks import ClickPlan
    from minesat.runs import Thought

GameKind = Literal["watch", "play", "review"]
Kind = Literal[GameKind, "position", "drill", "retry", "lesson", "clicks", "plan"]
Mode = Literal["watch", "step", "play", "review"]
Status = Literal["solving", "ready", "stopped"]  # the first lasts until the next tick
Client = Literal["terminal", "page"]
OVERVIEW = -1  # the index of a position's findings, which come before its first deduction
SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)


@dataclass(frozen=True)
class Preferences:
    """The only choices that pass from one board to the next."""

    whole_argument: bool = False  # in place of its headline
    solver_view: bool = False  # proofs are told in clauses
    speed: float = 1
    pause_on_guess: bool = False
    wide_knowledge: bool = False  # the knowledge base takes the other panels' room

    @property
    def brief(self) -> bool:
        return not (self.whole_argument or self.solver_view)

    def __post_init__(self) -> None:
        if self.speed not in SPEEDS:
            raise BadInput(f"there is no speed of {self.speed:g}")


class Stopwatch(NamedTuple):
    seconds: float = 0.0  # that it showed at the moment `since`
    since: float = 0.0  # by time.monotonic
    rate: float = 0.0  # 0 while it is stopped

    def at(self, now: float) -> float:
        return self.seconds + max(now - self.since, 0) * self.rate

    def running(self, now: float, rate: float = 1.0) -> "Stopwatch":
        return self if rate == self.rate else Stopwatch(self.at(now), now, rate)

    def stopped(self, now: float) -> "Stopwatch":
        return self.running(now, 0.0)


class Query(NamedTuple):
    """Something that the person asked, whose answer is shown beside the board's own words."""

    about: Literal["hint", "cell", "outcomes", "slow stretch", "knowledge"]
    cell: Cell = (0, 0)
    number: int = 0  # the hint's degree, or which slow stretch


class Thinking(NamedTuple):
    """A search for a better guess that is under way."""

    started: float
    cells: tuple[Cell, ...]  # that are tried besides the agent's own


@dataclass(frozen=True, kw_only=True)
class BaseState:
    kind: Kind
    id: str = field(default_factory=new_id)
    agent: Agent = field(default_factory=Agent)  # that gives reasons and hints
    status: Status = "solving"
    problem: str = ""  # why it is stopped
    index: int = 0  # the move, step or slide on show
    cursor: Cell | None = None
    hover: Cell | None = None  # the cell under the pointer
    fact: int | None = None  # the row of the knowledge base that is pointed at
    query: Query | None = None
    line: int | None = None  # of the argument, while one is picked out
    thinking: Thinking | None = None
    thoughts: "tuple[Thought, ...]" = ()  # the results of thinking, one for each position
    flag_mode: bool = False  # a plain click or tap flags
    # These belong to the whole application, and move to whichever board is on show.
    client: Client = "terminal"
    preferences: Preferences = Preferences()
    earlier: "tuple[State, ...]" = ()  # the other boards, of which the last was left last
    now: float = 0.0  # when the last command was given, by time.monotonic
    notices: tuple[str, ...] = ()  # brief messages from the last command


@dataclass(frozen=True, kw_only=True)
class GameState(BaseState):
    """A game, which can be watched, played and reviewed by turns."""

    kind: GameKind
    mode: Mode  # how it was opened, and so how the next game is
    setup: Setup  # with no moves and hardly any info, which are below
    info: GameInfo
    player: NamedPlayer | None = None  # that plays in the agent's place
    moves: tuple[Action, ...] = field(default=(), hash=False)
    played: int = 0  # of those moves; any others are the agent's, and have only been announced
    batch: int = 1  # the steps from `index` on that are shown together
    running: bool = False
    stopwatch: Stopwatch = field(default_factory=Stopwatch)  # the player's time
    playback: Stopwatch = field(default_factory=Stopwatch)  # the game's own time, in a review
    ended_at: float | None = None  # when the player's last click ended it
    clicks: int = 0
    idle: tuple[Click, ...] = ()  # the clicks since the last move, which changed nothing
    hints: int = 0  # taken in this position
    revealed: frozenset[int] = frozenset()  # the mistakes whose better move has been asked for
    shows_all: bool = False  # in a review: every safe cell, mine and risk
    new_best: bool = False  # it has just been won, in the best time so far
    reopened: bool = False  # it came with moves, which the agent might not make again
    autosave: bool = False  # the person has changed the game, so it is saved
    file: Path | None = None  # in the games folder, if it is carried on from there


@dataclass(frozen=True, kw_only=True)
class PositionState(BaseState):
    """A position from elsewhere. An edit is always kept, even one that makes it impossible."""

    kind: Literal["position"] = "position"
    index: int = OVERVIEW
    drafts: tuple[Draft, ...] = field(hash=False)  # one for each edit
    steps: int = 0  # the deductions that have been reached
    cursor_follows: bool = True  # once it is solved, the cursor goes to the answer or the clash
    wrapped: bool = False  # typing has just taken the cursor to a new row
    picture_hidden: bool = False
    editing: bool = False  # on the page, which otherwise keeps its tools out of the way

    @property
    def draft(self) -> Draft:
        return self.drafts[-1]

    @property
    def can_edit(self) -> bool:
        return self.editing or self.client == "terminal"

    @property
    def awaits_board(self) -> bool:
        """Nothing has been pasted or typed, so there is nothing to analyse."""
        is_blank = {*self.draft.position.cells} == {HIDDEN} and not self.draft.screenshot
        return is_blank and not self.can_edit and len(self.drafts) == 1


@dataclass(frozen=True, kw_only=True)
class QuizState(BaseState):
    """A drill, or a second try at one mistake."""

    kind: Literal["drill", "retry"]
    title: str
    drill: Drill | None = None
    length: int = 1  # the questions to be answered, in all the rounds so far
    answers: tuple[Answer, ...] = ()  # only the first to each question counts
    finished: bool = False  # a round's result is on show
    question: Question | None = None
    flags: frozenset[Cell] = frozenset()  # they are only notes, and count for nothing
    chosen: Cell | None = None
    reply: Reply | None = field(default=None, hash=False)
    solution_shown: bool = False
    stopwatch: Stopwatch = field(default_factory=Stopwatch)

    @property
    def settled(self) -> bool:
        """Whether the question is done with. A second try goes on until it is right."""
        answered = self.reply is not None and (self.reply.right or self.kind == "drill")
        return answered or self.solution_shown or self.finished


class Slide(NamedTuple):
    heading: str
    position: Position
    lines: list[Line]


@dataclass(frozen=True, kw_only=True)
class SlidesState(BaseState):
    """Pages to turn: the lessons, a report on a game's clicks, or its shortest play."""

    kind: Literal["lesson", "clicks", "plan"]
    status: Status = "ready"
    title: str = ""
    last: int  # the index of the last page
    slides: tuple[Slide, ...] = field(default=(), hash=False)  # of a report on clicks
    layout: Layout | None = None
    plan: "ClickPlan | None" = field(default=None, hash=False)


State = GameState | PositionState | QuizState | SlidesState
S = TypeVar("S", bound=BaseState)


def with_board_changed(state: S, **changes: Any) -> S:
    """The state with another board on show, to which what was asked no longer applies."""
    return replace(state, query=None, hover=None, fact=None, line=None, thinking=None, **changes)


def with_notice(state: S, *notices: str) -> S:
    return replace(state, notices=(*state.notices, *notices))
