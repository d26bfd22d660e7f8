"""A game, or the deductions of a position, as steps to go back over with their reasons."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from minesat.board import DIGITS, HIDDEN, MINE, SAFE, Cell, Position, surroundings_of
from minesat.errors import AgentFault, OutOfBudget
from minesat.game import Action, Game, Record
from minesat.players import Player, play
from minesat.solver.analysis import analyze
from minesat.solver.evidence import with_evidence
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.ladder import Ladder
from minesat.solver.methods import Methods
from minesat.solver.step import EfficientStep, Rung, Step

_PLACEHOLDER = Position(
    1, 1, HIDDEN
)  # a position for every proof of a large game would fill memory


class History(ABC):
    """A record, and the evidence that came with its moves."""

    def __init__(self, record: Record, methods: Methods) -> None:
        self.record, self.methods = record, methods
        self._taken: dict[int, tuple[Action, Step]] = {}
        self._steps: Iterator[Step] | None = None

    @property
    @abstractmethod
    def finished(self) -> bool: ...

    @abstractmethod
    def _next_steps(self) -> Iterator[Step]:
        """Each is in the record by the time that it is yielded."""

    @property
    def latest(self) -> Position:
        return self.record.position(len(self.record))

    def advance(self) -> None:
        """Take one more step. Precondition: not finished."""
        steps, self._steps = self._steps or self._next_steps(), None  # spent if it raises
        step = next(steps, None)
        if step is None:
            raise AgentFault("the player has no move to make")
        self._steps = steps
        if step.proof:
            step = replace(step, proof=replace(step.proof, position=_PLACEHOLDER))
        self._taken[len(self.record) - 1] = self.record.actions[-1], step

    def step(self, number: int) -> Step:
        """An agent's move. One that was replayed gets whatever can be said for it today."""
        action, position = self.record.actions[number], self.record.agents_position(number)
        made, step = self._taken.get(number, (None, None))
        if step is None or made is not action:  # it has been taken back since
            rung, geometry, safe = cast(Rung, action.by), action.geometry, action.to_open
            if rung == "click":
                return EfficientStep(
                    rung, geometry, safe, to_flag=action.flagged, chord=action.chorded
                )
            bare = Step(rung, geometry, safe or action.cleared, action.to_mark)
            return with_evidence(bare, position, self.methods)
        return replace(step, proof=replace(step.proof, position=position)) if step.proof else step


class Deductions(History):
    """A position from elsewhere. Nothing can be opened, so it ends where a guess would be due."""

    def __init__(self, start: Position, methods: Methods) -> None:
        self.analysis, whole = analyze(start, methods), surroundings_of(start)
        super().__init__(Record(whole, whole.mines, whole.cells), methods)

    @property
    def finished(self) -> bool:
        latest, odds = self.latest, self.analysis.odds
        return all(latest[cell] in MINE + SAFE for cell in odds.safe + odds.mines)

    def _next_steps(self) -> Iterator[Step]:
        latest, odds = self.latest, self.analysis.odds
        knowledge = KnowledgeBase.of(latest, self.methods.count_budget)
        # No step is spent on a cell beyond an edge, or on one that may be open already.
        certain = {*map(latest.index, odds.safe + odds.mines)}
        ladder = Ladder(knowledge, self.methods, wanted=certain if self.analysis.around else None)
        while step := ladder.climb_with_proof():
            self.record.add(step.rung, step.to_open, step.to_mark, None)
            yield step
        raise OutOfBudget("the rest of what is certain cannot be reached step by step in budget")


class GameHistory(History):
    def __init__(self, game: Game, player: Player, methods: Methods) -> None:
        super().__init__(game.record, methods)
        self.game, self.player = game, player

    @property
    def finished(self) -> bool:
        return self.game.over

    def click(self, cell: Cell, flag: bool) -> bool:
        """Open, chord or flag, as the cell allows. Returns whether that made a move."""
        symbol = self.game.position[cell]
        if symbol in DIGITS:
            return self.game.chord(cell)
        return self.game.flag(cell) if flag else symbol == HIDDEN and self.game.open(cell)

    def rewind(self, number: int) -> None:
        """Forget move `number` and all after it."""
        self.game.rewind(number)
        self._steps = None

    def _next_steps(self) -> Iterator[Step]:
        return play(self.game, self.player, explain=True)
