"""The moves of a game, and the position before each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter, itemgetter
from typing import Any

from minesat.board import (
    DIGITS,
    FLAG,
    HIDDEN,
    MINE,
    SAFE,
    Cell,
    Click,
    Geometry,
    OnBoard,
    Position,
    unpack,
)

PLAYER = "player"  # who made a move, where it was a person and not a rung of the agent's
SNAPSHOT_EVERY = 64  # moves; the positions between are rebuilt from what each move changed


@dataclass(frozen=True)
class Action:
    """One move, and what it showed."""

    geometry: Geometry
    by: str
    to_open: bytes
    to_mark: bytes  # the agent's proved mines, or the flags that a person toggles
    shown: bytes | None  # the new clues; None in a position with no game behind it
    chorded: Cell | None = None  # the clue that was clicked
    # Of a person's move, where they are known:
    time: float | None = None  # seconds from the first click
    clicks: int | None = None  # so far in the game, wasted ones too
    shut: bytes = b""  # flagged cells that its flood left shut, as in the program that recorded it
    idle: tuple[Click, ...] = ()  # the clicks since the move before, which changed nothing
    # Of the efficient style:
    cleared: bytes = b""  # proved safe, and left shut
    flagged: bytes = b""  # proved mines that it put flags on
    note: str | None = None  # what an outside agent said with it

    @property
    def open(self) -> tuple[Cell, ...]:
        return self.geometry.cells_in(self.to_open)

    @property
    def mark(self) -> tuple[Cell, ...]:
        return self.geometry.cells_in(self.to_mark)

    @property
    def cell(self) -> Cell:
        """Where it was made."""
        first = self.to_open or self.to_mark or self.cleared
        return self.chorded or self.geometry.cells_in(first)[0]

    @property
    def clicks_made(self) -> int:
        """By an agent. A chord is one, however many cells it opens."""
        return len(unpack(self.flagged)) + (1 if self.chorded else len(unpack(self.to_open)))


class Record:
    """Move n is made in position n."""

    skips_trivial = False  # the game itself makes the moves that one clue gives

    def __init__(self, board: OnBoard, mines: int | None, cells: str | None = None) -> None:
        self.geometry, self.mines = board.geometry, mines
        self._snapshots = [cells or HIDDEN * board.size]
        self._actions: list[Action] = []
        # A batch run makes millions of moves and reads none, so Actions are made when asked for.
        self.unread: list[tuple[Any, ...]] = []  # each has an Action's fields, after its geometry

    def add(self, by: str, to_open: bytes, to_mark: bytes, shown: bytes | None) -> None:
        self.unread.append((by, to_open, to_mark, shown))

    @property
    def actions(self) -> Sequence[Action]:
        self._actions += [Action(self.geometry, *move) for move in self.unread]
        self.unread.clear()
        return self._actions

    def note_efficient_step(self, chorded: Cell | None, cleared: bytes, flagged: bytes) -> None:
        """As `annotate` would, but without reading the move that has just been made."""
        self.unread[-1] += chorded, None, None, b"", (), cleared, flagged

    def annotate(self, **known: Any) -> None:
        """Fill in fields of the last move."""
        self.replace_last(replace(self.actions[-1], **known))

    def replace_last(self, move: Action) -> None:
        self._actions[len(self) - 1] = move

    @property
    def cells_chosen(self) -> int:
        """All that its moves asked to open."""
        batches = [*map(itemgetter(1), self.unread), *map(attrgetter("to_open"), self._actions)]
        return len(memoryview(b"".join(batches)).cast("i"))

    def is_agents(self, action: Action) -> bool:
        """Whether an agent made that move, and neither a person nor the game itself."""
        return action.by != PLAYER and not (self.skips_trivial and action.by == "clue")

    def __len__(self) -> int:
        return len(self.actions)

    def rewind(self, number: int) -> None:
        """Forget move `number` and all after it."""
        self._actions = list(self.actions[:number])
        del self._snapshots[number // SNAPSHOT_EVERY + 1 :]

    def flags(self, number: int) -> set[int]:
        """The cells that have been given a flag by then, whether or not it has been proved."""
        flags: set[int] = set()
        for action in self.actions[:number]:
            if action.flagged or action.by == PLAYER:
                flags.symmetric_difference_update(unpack(action.flagged or action.to_mark))
        return flags

    def position(self, number: int) -> Position:
        snapshots, wanted = self._snapshots, number // SNAPSHOT_EVERY
        while len(snapshots) <= wanted:
            end = len(snapshots) * SNAPSHOT_EVERY
            snapshots.append(_after(snapshots[-1], self.actions[end - SNAPSHOT_EVERY : end]))
        cells = _after(snapshots[wanted], self.actions[wanted * SNAPSHOT_EVERY : number])
        return Position.on(self.geometry, cells, self.mines)

    def agents_position(self, number: int) -> Position:
        """With the cells marked that the efficient style has proved safe, and has yet to open."""
        position, cleared = self.position(number), b""
        for action in reversed(self.actions[:number]):
            if action.by == PLAYER or (action.to_open and action.by != "click"):
                break
            cleared += action.cleared
        waiting = [cell for cell in position.cells_in(cleared) if position[cell] in HIDDEN + FLAG]
        return position.changed(dict.fromkeys(waiting, SAFE)) if waiting else position


def _after(before: str, actions: Iterable[Action]) -> str:
    cells = bytearray(before, "ascii")
    for action in actions:
        for index in unpack(action.to_mark):
            if (symbol := chr(cells[index])) in DIGITS:
                continue
            flagged = FLAG if symbol == HIDDEN else HIDDEN
            cells[index] = ord(flagged if action.by == PLAYER else MINE)
        if action.shown is None:
            for index in unpack(action.to_open):
                cells[index] = ord(SAFE)
        else:
            for clue in unpack(action.shown):
                cells[clue >> 4] = ord("0") + (clue & 15)
    return cells.decode()
