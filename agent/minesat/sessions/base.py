"""What every session has: named actions, a cursor, things asked on the side, and a view.

An action only changes state. The slow work of explaining waits for `view`, so a client that has
several actions to hand can make them all, and ask for one view.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from typing import ClassVar, Concatenate, Literal, ParamSpec, TypeVar

from minesat.agent import Agent
from minesat.board import Cell, Position
from minesat.coach.recap import scores_in_words
from minesat.sessions.view import Aside, Clock, Figures, View
from minesat.words.cells import describe_knowledge
from minesat.words.lines import pattern_in
from minesat.words.pattern_lessons import LESSONS
from minesat.words.proofs import explain_lesson
from minesat.words.wording import sentence

S = TypeVar("S", bound="Session")
P = ParamSpec("P")
R = TypeVar("R")
Effect = Literal["moves", "looks", "sets"]


def action(
    effect: Effect,
) -> Callable[[Callable[Concatenate[S, P], R]], Callable[Concatenate[S, P], R]]:
    """Marks a method that a client may call by name. It may return the session that comes next.

    One that `moves` changes the board. One that `looks` changes only what is said of it. Both
    pause a game that is running, which one that `sets` does not.
    """

    def marked_as_action(method: Callable[Concatenate[S, P], R]) -> Callable[Concatenate[S, P], R]:
        @wraps(method)
        def act(session: S, /, *arguments: P.args, **options: P.kwargs) -> R:
            session.running = session.running and effect == "sets"
            if effect == "moves":
                session.forget_view()
            return method(session, *arguments, **options)

        act.__dict__["is_action"] = True
        return act

    return marked_as_action


@dataclass
class Preferences:
    """Kept from one session to the next."""

    as_solver: bool = False  # proofs are told as the solver finds them
    speed: float = 1
    pause_on_guess: bool = False
    technical: bool = True  # commands and clauses are given without being asked for


class Session(ABC):
    kind: ClassVar[str]
    running = False  # it moves on by itself

    def __init__(self, agent: Agent, preferences: Preferences, cursor: Cell | None = None) -> None:
        self.agent, self.preferences, self.cursor = agent, preferences, cursor
        self.notices: list[str] = []
        self.forget_view()

    def forget_view(self) -> None:
        self._board: View | None = None
        self._asked: Callable[[], Aside] | None = None
        self._aside: Aside | None = None
        self._link: int | None = None

    @classmethod
    def actions(cls) -> list[str]:
        return [name for name in dir(cls) if hasattr(getattr(cls, name), "is_action")]

    @property
    def adviser(self) -> Agent:
        """The agent whose guess is on show."""
        return self.agent

    @property
    def has_own_work(self) -> bool:
        """Something that a person would want to come back to."""
        return False

    @property
    @abstractmethod
    def position(self) -> Position:
        """The one that is shown. It costs no reasoning."""

    @abstractmethod
    def _board_view(self) -> View: ...

    def enter(self) -> "Session":
        """It comes on show, perhaps not for the first time. Returns the one to show."""
        self.forget_view()
        return self

    def leave(self) -> None:
        self.running = False

    def board_view(self) -> View:
        self._board = self._board or self._board_view()
        return self._board

    def view(self) -> View:
        board = self.board_view()
        if self._asked and self._aside is None:
            asked, self._asked = self._asked, None  # it is not asked again if it fails
            self._aside, self._asked = asked(), asked
        notices, self.notices = tuple(self.notices), []
        return replace(
            board, cursor=self.cursor, aside=self._aside, link=self._link, notices=notices
        )

    def figures(self, view: View) -> Figures:
        """Time and scores as they stand now. Any thread may ask."""
        return scores_in_words(view.scores) if view.scores and not view.rung else []

    def clock(self, view: View) -> Clock | None:
        return Clock(view.scores.time) if view.scores and view.scores.time is not None else None

    def saved(self) -> tuple[str, str]:
        """A name for a file, and its text."""
        return "position.txt", f"{self.position}\n"

    def knowledge(self) -> list[str]:
        return describe_knowledge(self.position, self.agent)

    def _ask(self, asked: Callable[[], Aside] | None) -> None:
        self._asked, self._aside, self._link = asked, None, None

    @action("looks")
    def point(self, cell: Cell) -> None:
        self.position.index(cell)
        self.cursor = cell

    @action("looks")
    def move_cursor(self, down: int, right: int) -> None:
        """With no cursor yet, it appears at whatever is marked."""
        if self.cursor is None:
            self.point(next(filter(self.position.contains, self.view().scene.marks), (0, 0)))
        elif self.position.contains(moved := (self.cursor[0] + down, self.cursor[1] + right)):
            self.point(moved)

    @action("looks")
    def walk(self, by: int) -> None:
        """To the next line of the argument, or the one before."""
        lines = (self._aside or self.board_view()).lines
        if len(lines) > 1:
            link = (-1 if self._link is None else self._link) + by
            self._link = None if link < 0 else min(link, len(lines) - 1)

    @action("looks")
    def pick_line(self, number: int) -> None:
        """Or, if it is picked already, go back to the whole argument."""
        now = -1 if self._link is None else self._link
        self.walk((-1 if number == now else number) - now)

    @action("looks")
    def toggle_solver_view(self) -> None:
        self.preferences.as_solver = not self.preferences.as_solver
        self._board = self._aside = self._link = None

    @action("looks")
    def open_lesson(self) -> "Session":
        """On the pattern that the words name, or else the first of all."""
        lines = (self._aside or self.board_view()).lines
        name = pattern_in(lines if self._link is None else lines[self._link :][:1])
        return LessonSession(self, name or pattern_in(lines) or next(iter(LESSONS)))

    @action("looks")
    def dismiss(self) -> None:
        """Back to the step's own words."""
        self._ask(None)


class LessonSession(Session):
    """A pattern's lesson, in front of whatever session named it."""

    kind = "lesson"

    def __init__(self, behind: Session, name: str) -> None:
        super().__init__(behind.agent, behind.preferences)
        self.behind, self.lesson = behind, LESSONS[name]

    @property
    def has_own_work(self) -> bool:
        return self.behind.has_own_work

    @property
    def position(self) -> Position:
        return self.lesson.position

    def _board_view(self) -> View:
        number, heading = list(LESSONS).index(self.lesson.name) + 1, sentence(self.lesson.title)
        lines = [line._replace(pattern="") for line in explain_lesson(self.lesson)]
        return View(f"Lesson {number} of {len(LESSONS)}", 0, self.position, heading, lines)

    @action("moves")
    def turn(self, by: int) -> None:
        """To the next lesson, or the one before."""
        lessons = list(LESSONS.values())
        self.lesson, self.cursor = lessons[(lessons.index(self.lesson) + by) % len(lessons)], None

    @action("looks")
    def open_lesson(self) -> Session:
        """Again, which closes it."""
        return self.behind
