"""One question after another: a drill, or a second try at one mistake."""

from minesat import Agent
from minesat.board import Cell, Position
from minesat.explanations import Line
from minesat.explanations.lessons import TOPICS
from minesat.puzzles.drills import Drill
from minesat.puzzles.questions import Question, Reply
from minesat_tui.sessions.base import Session, View
from minesat_tui.sessions.stopwatch import Stopwatch

HOW = "Move with the arrows and press Enter, or click. i shows the answer."


class QuizSession(Session):
    history = None

    def __init__(self, agent: Agent, title: str, question: Question | None = None) -> None:
        super().__init__(agent)
        self.title, self.question, self.stopwatch = title, question, Stopwatch()
        self.answer: Cell | None = None
        self.reply: Reply | None = None
        self.showing_solution = False

    @property
    def settled(self) -> bool:
        """Nothing more is asked in this position."""
        return self.showing_solution or bool(self.reply and self.reply.right)

    def choose(self, cell: Cell) -> None:
        if self.settled or not (self.question and self.question.takes(cell)):
            return
        self.answer, self.reply = cell, self.question.reply(cell)
        if self.reply.then:
            self.question, self.answer, self.reply = self.reply.then, None, None

    def show_solution(self) -> None:
        self.showing_solution = True

    def heading(self) -> str:
        return "Try again"

    def onward(self) -> str:
        """What the keys do now."""
        return "Enter goes back to the review." if self.settled else "Try another, or press i."

    def view(self) -> View:
        question = self.question
        if question is None:
            return View(
                self.title, 0, Position(1, 1, "?"), "Drill", [Line("There is no question.")]
            )
        lines = [Line(question.prompt), Line(HOW)]
        if self.showing_solution:
            lines = question.solution(self.answer or (0, 0), self.as_solver)
        elif self.answer and self.reply:
            lines = question.reply(self.answer, True).lines if self.as_solver else self.reply.lines
        if self.showing_solution or self.reply:
            lines = [*lines, Line(self.onward())]
        return View(self.title, 0, question.position, self.heading(), lines)


class DrillSession(QuizSession):
    """Only the first answer to each question counts, and asking for the answer is a miss."""

    def __init__(self, agent: Agent, title: str, drill: Drill, count: int) -> None:
        super().__init__(agent, title)
        self.drill, self.count, self.a_round = drill, count, count
        self.finished = False

    @property
    def settled(self) -> bool:
        return self.showing_solution or self.reply is not None

    def choose(self, cell: Cell) -> None:
        if not self.settled:
            super().choose(cell)
            if self.reply:
                self._score(self.reply.right)

    def show_solution(self) -> None:
        if not self.settled:
            self._score(False)
        super().show_solution()

    def _score(self, right: bool) -> None:
        self.stopwatch.stop()
        if self.question:
            self.drill.record(self.question, right, self.stopwatch.seconds)

    def next_question(self) -> None:
        if self.finished:  # another round, in which what was missed still comes back
            self.count += self.a_round
        self.finished = len(self.drill.answers) >= self.count
        if self.finished:
            return
        self.question = self.drill.next_question()
        self.answer, self.reply, self.showing_solution = None, None, False
        self.stopwatch = Stopwatch()
        self.stopwatch.start()

    def heading(self) -> str:
        assert self.question is not None
        number = len(self.drill.answers) + (not self.settled)
        return f"Question {number} of {self.count}: {TOPICS[self.question.topic]}"

    def onward(self) -> str:
        missed = self.reply and not self.reply.right and not self.showing_solution
        return f"{'i shows a right answer, and ' if missed else ''}Enter goes on."

    def view(self) -> View:
        if not (self.finished and self.question):
            return super().view()
        lines = [*self.drill.summary(), "Enter starts another round, and q quits."]
        return View(self.title, 0, self.question.position, "Result", list(map(Line, lines)))
