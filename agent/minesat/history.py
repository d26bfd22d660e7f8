"""A game, or the deductions of a position, as a list of turns that can be gone back over."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from minesat.agent import Agent
from minesat.board import DIGITS, FLAG, HIDDEN, MINE, SAFE, Cell, Geometry, Position, pack, unpack
from minesat.errors import OutOfBudget
from minesat.game import Game, Layout
from minesat.play import play, resume
from minesat.solver.analysis import analyze
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.ladder import Ladder
from minesat.solver.step import Rung, Step

SNAPSHOT_EVERY = 64  # turns; the positions between are rebuilt from each turn's changes


@dataclass(frozen=True)
class Action:
    """What was done in a turn: all that a saved game keeps of it."""

    rung: Rung | None  # None for a player's own move
    open: tuple[Cell, ...] = ()
    mark: tuple[Cell, ...] = ()  # the agent's proved mines, or the flags that a player toggles

    @classmethod
    def of(cls, step: Step) -> "Action":
        return cls(step.rung, tuple(step.open), tuple(step.mark))


@dataclass(frozen=True)
class Turn:
    action: Action
    changes: tuple[tuple[int, str], ...]
    step: Step | None = None  # the agent's evidence, unless the turn was replayed


class History:
    """Turn n is made in position n. Subclasses say where the agent's next step comes from."""

    def __init__(self, start: Position, agent: Agent) -> None:
        self.start, self.agent = start, agent
        self.turns: list[Turn] = []
        self._snapshots = [start]
        self._steps: Iterator[Step] | None = None

    @property
    def finished(self) -> bool:
        raise NotImplementedError

    def position(self, number: int) -> Position:
        snapshot, since = divmod(number, SNAPSHOT_EVERY)
        cells = bytearray(self._snapshots[snapshot].cells, "ascii")
        for turn in self.turns[number - since : number]:
            for index, symbol in turn.changes:
                cells[index] = ord(symbol)
        return replace(self.start, cells=cells.decode())

    @property
    def latest(self) -> Position:
        return self.position(len(self.turns))

    def step(self, number: int) -> Step | None:
        step = self.turns[number].step
        if step and step.proof:
            return replace(step, proof=replace(step.proof, position=self.position(number)))
        return step

    def advance(self) -> None:
        """Let the agent take a turn. Precondition: not finished."""
        steps, self._steps = self._steps or self._agent_steps(), None  # spent if it raises
        step = next(steps)
        self._steps = steps
        if step.proof:  # a position for every turn of a large game would fill memory
            step = replace(step, proof=replace(step.proof, position=self.start))
        changes = [(index, MINE) for index in unpack(step.to_mark)] + self._opened_by(step)
        self._add(Turn(Action.of(step), tuple(changes), step))

    def _add(self, turn: Turn) -> None:
        if (len(self.turns) + 1) % SNAPSHOT_EVERY == 0:
            changes = {self.start.cell(index): symbol for index, symbol in turn.changes}
            self._snapshots.append(self.latest.changed(changes))
        self.turns.append(turn)

    def _agent_steps(self) -> Iterator[Step]:
        raise NotImplementedError

    def _opened_by(self, step: Step) -> list[tuple[int, str]]:
        raise NotImplementedError


class Deductions(History):
    """A position from elsewhere. Nothing can be opened, so it ends where a guess would be due."""

    def __init__(self, start: Position, agent: Agent) -> None:
        super().__init__(start, agent)
        self.analysis = analyze(start, agent)

    @property
    def finished(self) -> bool:
        settled = self.analysis.odds.safe + self.analysis.odds.mines
        latest = self.latest
        return all(latest[cell] in MINE + SAFE for cell in settled)

    def _agent_steps(self) -> Iterator[Step]:
        ladder = Ladder(KnowledgeBase.of(self.latest, self.agent.count_budget), self.agent)
        while step := ladder.climb_with_proof():
            yield step
        raise OutOfBudget("the rest of what is certain cannot be reached step by step in budget")

    def _opened_by(self, step: Step) -> list[tuple[int, str]]:
        return [(index, SAFE) for index in unpack(step.to_open)]


class GameHistory(History):
    """The mines are dealt at the first click, which is `first` if the agent makes it."""

    def __init__(
        self, shape: Geometry, mines: int, first: Cell, deal: Callable[[Cell], Layout], agent: Agent
    ) -> None:
        super().__init__(Position(shape.width, shape.height, HIDDEN * shape.size, mines), agent)
        self.first, self.deal = first, deal
        self.game: Game | None = None

    @property
    def finished(self) -> bool:
        return self.game is not None and self.game.over

    def act(self, action: Action) -> None:
        """Make a player's move, or replay a saved one."""
        self._steps, latest = None, self.latest
        changes = [
            (
                latest.index(cell),
                MINE if action.rung else FLAG if latest[cell] == HIDDEN else HIDDEN,
            )
            for cell in action.mark
            if latest[cell] not in DIGITS
        ]
        if action.open:
            self.game = self.game or Game(self.deal(action.open[0]))
            changes += _as_changes(self.game.open(action.open))
        self._add(Turn(action, tuple(changes)))

    def replay(self, actions: Sequence[Action]) -> None:
        for action in actions:
            self.act(action)

    def rewind(self, number: int) -> None:
        """Forget turn `number` and all after it."""
        if number == len(self.turns):
            return
        del self.turns[number:], self._snapshots[number // SNAPSHOT_EVERY + 1 :]
        self._steps = None
        opened = [cell for turn in self.turns for cell in turn.action.open]
        self.game = Game(self.game.layout) if self.game and opened else None
        if self.game:
            self.game.open(opened)

    def _agent_steps(self) -> Iterator[Step]:
        if self.game:
            return resume(self.game, self.agent, self.latest, explain=True)
        self.game = Game(self.deal(self.first))
        return play(self.game, self.agent, self.first, explain=True)

    def _opened_by(self, step: Step) -> list[tuple[int, str]]:
        assert self.game is not None
        return _as_changes(self.game.field.last_revealed)


def _as_changes(clues: bytes) -> list[tuple[int, str]]:
    return [(clue >> 4, DIGITS[clue & 15]) for clue in unpack(clues)]


def bare_step(action: Action, shape: Geometry) -> Step:
    assert action.rung is not None
    to_open, to_mark = (pack(map(shape.index, cells)) for cells in (action.open, action.mark))
    return Step(action.rung, shape.geometry, to_open, to_mark)
