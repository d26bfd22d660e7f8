"""A place in a history, and the view of it that a screen draws."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from minesat import Agent
from minesat.board import Cell, Position
from minesat.explanations import History, Line, explain_step, headline, rungs_skipped
from minesat.game import PLAYER, Action
from minesat.limits import checkpoint
from minesat.solver.step import Guess, Rung


class Ending(NamedTuple):
    mines: list[Cell]
    exploded: Cell | None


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
    at_end: bool = False
    ending: Ending | None = None
    verdicts: Mapping[int, str] = field(default_factory=dict)


class Session:
    history: History | None
    has_own_work = False  # a person's moves or edits

    def __init__(self, agent: Agent) -> None:
        self.agent = agent
        self.index = 0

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
        while self.history:
            self.move(1)
            actions = self.history.record.actions
            if self.index == len(actions) or actions[self.index].by in rungs:
                return

    def proof_of_mark(self, cell: Cell) -> list[Line]:
        """The earlier step that settled a cell, if one did."""
        assert self.history is not None
        for index, action in enumerate(self.history.record.actions[: max(self.index, 0)]):
            if action.by != PLAYER and cell in action.mark + action.open:
                first, *rest = explain_step(self.history.step(index))
                return [first._replace(text=f"Proved at step {index + 1}. {first.text}"), *rest]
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
            lines=explain_step(step),
            actions=tuple(record.actions[: index + 1]),
            rung=step.rung,
            skipped=rungs_skipped(position, self.agent),
            guess=step.guess,
            verdicts=verdicts,
        )
