"""Someone else's agent, of any kind. It only names cells, and we work out what each one risks."""

import json
import operator
import re
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields
from random import SystemRandom
from typing import Any

from minesat.board import HIDDEN, Cell, Position, cell_name
from minesat.errors import BadInput, IllegalMove, Unavailable
from minesat.limits import COUNT_BUDGET, MAX_NOTE, pause
from minesat.players import ExternalPlayer, Move
from minesat.players.usage import Usage
from minesat.solver.analysis import odds_of
from minesat.solver.evidence import with_evidence
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.methods import Methods
from minesat.solver.step import Guess, NotedStep, Step

USUAL_RETRIES = 8
FIRST_WAIT, LONGEST_WAIT, LONGEST_ASKED_FOR = 0.25, 30.0, 300.0  # seconds
_GRADER = Methods()
_DICE = SystemRandom()  # and not the shared ones, which an agent may have seeded


class ExternalAgent(ExternalPlayer):
    """Each game is a start(), any number of decide()s, and a finish(). Any may raise a Forfeit."""

    count_budget = COUNT_BUDGET
    retries = USUAL_RETRIES  # of one move, while it is unavailable

    def __init__(self, name: str, move_timeout: float | None) -> None:
        self.name, self.move_timeout = name, move_timeout
        self._wall = self._cpu = 0.0
        self.usage = Usage()  # in the game under way

    @abstractmethod
    def decide(self, position: Position) -> Move:
        """Its cells are hidden ones of this position."""

    def rest(self) -> None:
        """No game is due for now, and the next may be played by a copy of this object."""

    def settings(self) -> dict[str, Any]:
        return {"name": self.name}

    def cpu_seconds(self) -> float:
        """In the agent alone, and not in grading its clicks."""
        return self._cpu

    def wall_seconds(self) -> float:
        return self._wall

    def cross_check_agent(self) -> None:
        return None

    def think(self, knowledge: KnowledgeBase, explain: bool) -> Iterator[Step]:
        """A step for each click, which counts as a guess unless its cell is provably safe."""
        while True:
            position = knowledge.position()
            move = self._decide_with_retries(position)
            odds = odds_of(position, _GRADER)
            for number, cell in enumerate(move.open):
                position = knowledge.position() if number else position
                if position[cell] != HIDDEN:  # an earlier click of this move has opened it
                    continue
                if number and odds.risk(cell):  # what the move has shown may have made it safe
                    odds = odds_of(position, _GRADER)
                if risk := odds.risk(cell):
                    guess = Guess(cell, risk, odds, "replayed")
                    step = Step.guessing(guess, knowledge.geometry, move.certain)
                else:
                    step = Step("checked", knowledge.geometry, position.batch([cell]))
                    step = with_evidence(step, position, _GRADER) if explain else step
                yield _noted(step, move.note) if move.note and not number else step

    def _decide_with_retries(self, position: Position) -> Move:
        for failures in range(self.retries):
            try:
                return self.decide(position)
            except Unavailable as outage:
                if outage.permanent:
                    raise
                self.usage.retries += 1
                # The waits are uneven, so that games which failed together do not ask together.
                wait = min(FIRST_WAIT * 2 ** min(failures, 20), LONGEST_WAIT) * _DICE.uniform(
                    1, 1.25
                )
                pause(max(wait, min(seconds_in(outage.retry_after), LONGEST_ASKED_FOR)))
        return self.decide(position)


def _noted(step: Step, note: str) -> Step:
    return NotedStep(**{field.name: getattr(step, field.name) for field in fields(Step)}, note=note)


def seconds_in(given: object) -> float:
    """As an agent gives them, perhaps as the text of a header. Nonsense is none."""
    with suppress(ValueError, OverflowError):
        if isinstance(given, str | int | float) and float(given) > 0:
            return float(given)
    return 0.0


def parts_of(name: str) -> tuple[str, dict[str, str]]:
    """An agent's name without its options, and those. A command has none."""
    path, *options = [name] if name.startswith("exec:") else re.split(r",(?=[\w-]+=)", name)
    pairs = [option.split("=", 1) for option in options]
    return path, {key.replace("-", "_"): value for key, value in pairs}


def run_settings_of(agent: object) -> dict[str, Any]:
    """What an agent declares of itself, for a run to store, as it will come back from JSON."""
    try:
        declared = dict(getattr(agent, "run_settings", None) or {})
        return {"settings": json.loads(json.dumps(declared, allow_nan=False))} if declared else {}
    except (TypeError, ValueError):
        raise BadInput("has run_settings that are not a dictionary of JSON values") from None


def note_of(given: object) -> str | None:
    return None if given is None else str(given)[-MAX_NOTE:]


def move_of(move: Any, position: Position) -> Move:
    """From what a Python agent returns: a Move, a cell, or a list of cells."""
    try:
        wanted = list(getattr(move, "open", move))
        if wanted and not hasattr(wanted[0], "__iter__"):
            wanted = [wanted]
        cells = [(operator.index(row), operator.index(column)) for row, column in wanted]
    except (TypeError, ValueError):
        raise IllegalMove(f"decide returned {move!r:.60}, which is not a move or a cell") from None
    if not cells:
        raise IllegalMove("decide returned no cell to open")
    for cell in cells:
        if problem := problem_with(cell, position):
            raise IllegalMove(f"illegal move: {cell}, or {cell_name(cell)} from 1, is {problem}")
    note = note_of(getattr(move, "note", None))
    return Move(tuple(cells), bool(getattr(move, "certain", False)), note)


def problem_with(cell: Cell, position: Position) -> str | None:
    if not position.contains(cell):
        return "off the board"
    return None if position[cell] == HIDDEN else "already open"
