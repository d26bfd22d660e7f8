"""One question after another: a drill, or a second try at one mistake."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace

from minesat.agent import Agent
from minesat.board import FLAG, Cell, Position
from minesat.coach.drills import USUAL_TOPICS, Drill
from minesat.coach.lessons import TOPICS
from minesat.coach.questions import Question, Reply
from minesat.game import Setup
from minesat.sessions.base import Preferences, Session, action
from minesat.sessions.stopwatch import Stopwatch
from minesat.sessions.view import Clock, Figures, View
from minesat.words import Line, plural

USUAL_COUNT = 10
HOW = "Move with the arrows and press Enter, or click. f flags, and i shows the answer."


class QuizSession(Session):
    def __init__(
        self, agent: Agent, preferences: Preferences, title: str, question: Question
    ) -> None:
        super().__init__(agent, preferences)
        self.title = title
        self._put(question)

    def _put(self, question: Question) -> None:
        self.question, self.showing_solution = question, False
        self.flags: set[Cell] = set()  # they are only notes, and count for nothing
        self.answer: Cell | None = None
        self.reply: Reply | None = None
        if not (self.cursor and question.position.contains(self.cursor)):
            self.cursor = question.position.height // 2, question.position.width // 2

    @property
    def position(self) -> Position:
        return self.question.position.changed(dict.fromkeys(self.flags, FLAG))

    @property
    def settled(self) -> bool:
        """Nothing more is asked in this position."""
        return self.showing_solution or bool(self.reply and self.reply.right)

    @abstractmethod
    def _heading(self) -> str: ...

    @abstractmethod
    def _onward(self) -> str:
        """What the keys do now."""

    @abstractmethod
    def go_on(self) -> Session | None: ...

    def _board_view(self) -> View:
        question, as_solver = self.question, self.preferences.as_solver
        lines = [Line(question.prompt), Line(HOW)]
        if self.showing_solution:
            lines = [*question.solution(self.answer or (0, 0), as_solver), Line(self._onward())]
        elif self.answer and self.reply:
            reply = question.reply(self.answer, True) if as_solver else self.reply
            lines = [*reply.lines, Line(self._onward())]
        return View(self.title, 0, self.position, self._heading(), lines)

    def view(self) -> View:
        return replace(super().view(), cursor=None) if self.settled else super().view()

    @action("moves")
    def choose(self, cell: Cell | None = None) -> Session | None:
        """Answer with that cell, or the one under the cursor. Once that is settled, go on."""
        self.point(cell or self.cursor or (0, 0))
        if self.settled:
            return self.go_on()
        if self.cursor in self.flags and self.question.topic != "all-mines":
            self.notices.append("That cell is flagged. Take the flag off first.")
        elif self.cursor and self.question.takes(self.cursor):
            self.answer, self.reply = self.cursor, self.question.reply(self.cursor)
            if self.reply.then:
                flags = set(filter(self.reply.then.takes, self.flags))
                self._put(self.reply.then)
                self.flags = flags
            else:
                self._answered(self.reply.right)
        return None

    @action("moves")
    def flag(self, cell: Cell | None = None) -> None:
        """Or take the flag off."""
        self.point(cell := cell or self.cursor or (0, 0))
        if self.question.takes(cell) and not self.settled:
            self.flags ^= {cell}

    @action("moves")
    def show_solution(self) -> None:
        if not self.settled:
            self._answered(False)
        self.showing_solution = True

    def _answered(self, right: bool) -> None:
        """A drill keeps the score."""


class RetrySession(QuizSession):
    kind = "retry"

    def __init__(self, review: Session, title: str, question: Question, cursor: Cell) -> None:
        super().__init__(review.agent, review.preferences, title, question)
        self.review, self.cursor = review, cursor

    def _heading(self) -> str:
        return "Try again"

    def _onward(self) -> str:
        return "Enter goes back to the review." if self.settled else "Try another, or press i."

    @action("looks")
    def go_on(self) -> Session:
        return self.review


class DrillSession(QuizSession):
    """Only the first answer to each question counts, and asking for the answer is a miss."""

    kind = "drill"
    own = 0  # of its first questions, which are from the person's games

    def __init__(self, title: str, drill: Drill, count: int, preferences: Preferences) -> None:
        super().__init__(Agent(), preferences, title, drill.next_question())
        self.drill, self.count, self.a_round, self.finished = drill, count, count, False
        self.stopwatch = Stopwatch()
        self.stopwatch.start()

    @classmethod
    def of(
        cls, run: Setup, kinds: Sequence[str], own: Sequence[Question], count: int | None = None
    ) -> "DrillSession":
        """The kinds are those of the person's `own` mistakes, unless they are given."""
        topics = kinds or sorted({question.topic for question in own}) or USUAL_TOPICS
        count = count or (min(2 * len(own), USUAL_COUNT) if own else USUAL_COUNT)
        session = cls(f"Drill, seed {run.seed}", Drill(run, topics, own), count, Preferences())
        session.own = len(own)
        if own:
            first = min(len(own), count)
            come = "comes" if first == 1 else "come"
            session.notices.append(
                f"{first} of the {plural(count, 'question')} {come} from your own games."
            )
        return session

    @property
    def settled(self) -> bool:
        return self.showing_solution or self.reply is not None

    def _answered(self, right: bool) -> None:
        self.stopwatch.stop()
        self.drill.record(self.question, right, self.stopwatch.seconds)

    @action("moves")
    def go_on(self) -> None:
        if self.finished:  # another round, in which what was missed still comes back
            self.count += self.a_round
        self.finished = len(self.drill.answers) >= self.count
        if not self.finished:
            self._put(self.drill.next_question())
            self.stopwatch = Stopwatch()
            self.stopwatch.start()

    def _heading(self) -> str:
        number = len(self.drill.answers) + (not self.settled)
        whose = ", from your games" if number <= self.own else ""
        return f"Question {number} of {self.count}{whose}: {TOPICS[self.question.topic]}"

    def _onward(self) -> str:
        missed = self.reply and not self.reply.right and not self.showing_solution
        return f"{'i shows a right answer, and ' if missed else ''}Enter goes on."

    def _board_view(self) -> View:
        if not self.finished:
            return super()._board_view()
        lines = [*self.drill.summary(), "Enter starts another round."]
        return View(self.title, 0, self.position, "Result", list(map(Line, lines)))

    def clock(self, view: View) -> Clock:
        return Clock(self.stopwatch.seconds, self.stopwatch.running)

    def figures(self, view: View) -> Figures:
        drill, now = self.drill, self.stopwatch.seconds
        spent = sum(seconds for *_, seconds in drill.answers)
        return [
            ("Right", f"{drill.right} of {len(drill.answers)}"),
            ("Time", f"{now:.1f} s" if self.settled else f"{now:.0f} s"),
            ("In all", f"{spent + (0 if self.settled else now):.0f} s"),
        ]
