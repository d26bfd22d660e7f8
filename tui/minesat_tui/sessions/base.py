"""A place in a history, and the view of it that a screen draws."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from minesat import Agent
from minesat.board import Cell, Position
from minesat.explanations import Line, explain_step, headline, is_trivial, rungs_skipped
from minesat.explanations.course import Point
from minesat.explanations.history import History
from minesat.game import PLAYER, Action, Scores
from minesat.limits import checkpoint
from minesat.solver.counting.odds import Odds
from minesat.solver.step import Guess, Proof, Rung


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
    scores: Scores | None = None  # of a person's game


class Session:
    history: History | None
    has_own_work = False  # a person's moves or edits

    def __init__(self, agent: Agent) -> None:
        self.agent = agent
        self.index = 0
        self.as_solver = False  # proofs are told as the solver finds them

    def view(self) -> View:
        raise NotImplementedError

    def go(self, index: int) -> None:
        history = self.history
        while history and len(history.record) <= index and not history.finished:
            checkpoint()
            history.advance()
            self.index = len(history.record) - 1
        self.index = max(min(index, len(history.record) if history else 0), 0)

    def move(self, by: int) -> None:
        self.go(self.index + by)

    def seek(self, *rungs: Rung) -> None:
        """To the next step on one of these rungs, or else to the end."""
        self._seek(1, lambda action: action.by in rungs)

    def seek_idea(self, by: int) -> None:
        """To the next step that is not trivial, or with -1 to the one before."""
        self._seek(by, lambda action: action.by != PLAYER and not self._is_trivial(self.index))

    def _seek(self, by: int, wanted: Callable[[Action], bool]) -> None:
        while self.history:
            checkpoint()
            self.move(by)
            actions = self.history.record.actions
            if self.index == len(actions) or (by < 0 and self.index <= 0):
                return
            if wanted(actions[self.index]):
                return

    def _is_trivial(self, index: int) -> bool:
        assert self.history is not None
        by = self.history.record.actions[index].by
        return by in ("start", "clue") or (by != "guess" and is_trivial(self.history.step(index)))

    def proof_of_mark(self, cell: Cell) -> list[Line]:
        """The earlier step that settled a cell, if one did."""
        assert self.history is not None
        for index, action in enumerate(self.history.record.actions[: max(self.index, 0)]):
            if action.by != PLAYER and cell in action.mark + action.open:
                lines = explain_step(self.history.step(index), self.as_solver)
                first, *rest = (line.unlettered() for line in lines)
                return [first.prefixed(f"Proved at step {index + 1}. "), *rest]
        return []

    def _agent_step(self, title: str, verdicts: Mapping[int, str]) -> View:
        assert self.history is not None
        index, record = self.index, self.history.record
        step, position = self.history.step(index), record.position(index)
        return View(
            title,
            index,
            position.inside,
            heading=f"Step {index + 1}: {headline(record.actions[index])}",
            lines=explain_step(step, self.as_solver),
            actions=tuple(record.actions[: index + 1]),
            rung=None if step.guess and step.guess.odds.safe else step.rung,  # no ladder led here
            skipped=rungs_skipped(position, self.agent),
            guess=step.guess,
            proof=step.proof,
            trivial=is_trivial(step),
            odds=step.guess.odds if step.guess else None,
            verdicts=verdicts,
        )
