"""A place in a history, and the view of it that a screen draws."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from minesat import Agent, coach, explanations
from minesat.board import FLAG, HIDDEN, Cell, Position
from minesat.explanations import Line
from minesat.history import History, Turn
from minesat.limits import checkpoint
from minesat.solver.step import Guess, Rung, Step


class Ending(NamedTuple):
    mines: list[Cell]
    exploded: Cell | None


@dataclass(frozen=True)
class View:
    """The board before turn `index`, with the reasons for that turn."""

    title: str
    index: int
    position: Position
    heading: str
    lines: list[Line]
    turns: tuple[Turn, ...] = ()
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
        while history and len(history.turns) <= index and not history.finished:
            checkpoint()
            history.advance()
            self.index = len(history.turns) - 1
        self.index = max(min(index, len(history.turns) if history else 0), 0)

    def move(self, by: int) -> None:
        self.go(self.index + by)

    def seek(self, *rungs: Rung) -> None:
        """To the next turn on one of these rungs, or else to the end."""
        while self.history:
            self.move(1)
            turns = self.history.turns
            if self.index == len(turns) or turns[self.index].action.rung in rungs:
                return

    def step_at(self, index: int) -> Step:
        assert self.history is not None
        action = self.history.turns[index].action
        step = self.history.step(index)
        return step or coach.evidence_for(action, self.history.position(index), self.agent)

    def proof_of_mark(self, cell: Cell) -> list[Line]:
        """The earlier step that settled a cell, if one did."""
        for index, turn in enumerate(
            self.history.turns[: max(self.index, 0)] if self.history else []
        ):
            if turn.action.rung and cell in turn.action.mark + turn.action.open:
                first, *rest = explanations.explain_step(self.step_at(index))
                return [first._replace(text=f"Proved at step {index + 1}. {first.text}"), *rest]
        return []

    def _agent_turn(self, title: str, verdicts: Mapping[int, str]) -> View:
        assert self.history is not None
        step, position = self.step_at(self.index), self.history.position(self.index)
        skipped: tuple[Rung, ...] = ("sat", "total") if self.agent.prover == "count" else ()
        if step.rung in ("count", "guess") and not skipped:
            in_endgame = self.agent.gives_sat_the_total(
                position.size, len(position.find(HIDDEN + FLAG))
            )
            skipped = () if in_endgame and position.mines is not None else ("total",)
        heading = (
            f"Step {self.index + 1}: {explanations.headline(self.history.turns[self.index].action)}"
        )
        lines, turns = explanations.explain_step(step), tuple(self.history.turns[: self.index + 1])
        return View(
            title,
            self.index,
            position,
            heading,
            lines,
            turns,
            step.rung,
            skipped,
            step.guess,
            verdicts=verdicts,
        )
