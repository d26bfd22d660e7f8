"""One game: the deal at the first click, opening, flags, chords and undo."""

import os
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any, Self

from minesat.board import (
    DIGITS,
    FLAG,
    HIDDEN,
    LEVELS,
    MINE,
    Cell,
    Position,
    Rules,
    pack,
    unpack,
)
from minesat.checks import integer, require_choice, require_type
from minesat.display import Pictured
from minesat.errors import BadInput
from minesat.game._field import Field
from minesat.game.layout import Layout, check_seed
from minesat.game.record import PLAYER, Action, Record
from minesat.game.setup import DIFFICULTIES, Difficulty, GameInfo, Setup, drawn_seed


class Game(Pictured):
    """A level, which is expert by default, or a width, a height and a number of mines.

    `first` is where an agent would start. The mines are dealt at the first click, wherever that
    is, unless a `layout` gives them. A move that would change nothing, as any does once the game
    is over, returns False.
    """

    def __init__(
        self,
        level: str | None = None,
        *,
        width: int | None = None,
        height: int | None = None,
        mines: int | None = None,
        rule: str = "classic",
        seed: int | None = None,
        first: Cell | None = None,
        no_guess: bool = False,
        difficulty: Difficulty | None = None,
        layout: Sequence[str] | Mapping[str, Any] | None = None,
        fair: bool = False,
    ) -> None:
        seed = drawn_seed() if seed is None else integer("seed", seed)
        check_seed(seed)
        require_type("no_guess", no_guess, bool, "True or False")
        require_type("fair", fair, bool, "True or False")
        if layout is not None:
            if no_guess or {level, width, height, mines, difficulty} != {None}:
                raise BadInput("a layout is the whole board, so it takes no size, mines or kind")
            info = GameInfo(seed=seed if fair else None)  # by which its layouts are drawn again
            setup = Setup.of_layout(_layout_of(layout, first), info=info)
        else:
            rules = _rules_of(level, width, height, mines, rule)
            setup = Setup(rules, seed, None if first is None else rules.cell(rules.index(first)))
            rules.kept_clear(setup.first_click)
        if no_guess or difficulty is not None:
            from minesat.puzzles import dealt_as  # it imports this module

            require_choice("difficulty", difficulty or "easy", DIFFICULTIES)
            setup = dealt_as(setup, difficulty or "no-guess")
        self._begin(setup._replace(fair=True) if fair else setup)

    @classmethod
    def of(cls, setup: Setup) -> Self:
        game = cls.__new__(cls)
        game._begin(setup)
        for move in setup.moves:
            game.redo(move)
        return game

    def _begin(self, setup: Setup) -> None:
        self.setup = setup
        self.record = Record(setup.rules, setup.rules.mines)
        self.record.skips_trivial = setup.skip_trivial
        self.layout: Layout | None = None
        self.over = False
        self.revision = 0  # it changes with every move, and every move taken back
        self._field: Field | None = None
        self._replaced: list[tuple[int, Layout]] = []  # in a fair game, each by the move that did

    @property
    def seed(self) -> int:
        return self.setup.seed

    @property
    def won(self) -> bool:
        return self.safe_left == 0

    @property
    def safe_left(self) -> int:
        rules = self.setup.rules
        return self._field.safe_left if self._field else rules.size - rules.mines

    @property
    def exploded(self) -> Cell | None:
        index = self._field.exploded if self._field else -1
        return self.record.geometry.cell(index) if index >= 0 else None

    @property
    def position(self) -> Position:
        """What a player sees: the clues, the flags, and the mines that an agent has marked."""
        return self.record.position(len(self.record))

    def open(self, *cells: Cell) -> bool:
        """In order, until one is a mine. A flag is only a claim, and does not protect its cell."""
        position = self.position
        return self._by_hand([cell for cell in cells if position[cell] not in DIGITS], [])

    def flag(self, cell: Cell) -> bool:
        """Put a flag on a hidden cell, or take it off."""
        return self._by_hand([], [cell] if self.position[cell] in HIDDEN + FLAG else [])

    def chord(self, cell: Cell) -> bool:
        position = self.position
        if moved := self._by_hand(chord_cells(position, cell), []):
            self.record.annotate(chorded=position.cell(position.index(cell)))
        return moved

    def stamp(self, time: float | None, clicks: int | None) -> None:
        """Note when the last move was made, and how many clicks the game had taken by then."""
        self.record.annotate(time=time, clicks=clicks)

    def undo(self) -> bool:
        """Take back the last move, whoever made it."""
        moves = len(self.record)
        if moves:
            self.rewind(moves - 1)
            self.setup = self.setup._replace(info=self.setup.info.with_help("undo"))
        return moves > 0

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a saved game, which `minesat.load` and the commands open."""
        from datetime import datetime  # slow to import

        from minesat.formats import atomic_write, saved_game  # they import this module

        require_type("path", path, str | os.PathLike, "a path")
        info, moves = self.setup.full_info(), tuple(self.record.actions)
        self.setup = self.setup._replace(info=info)  # so that every copy has one identity
        if not (info.date and moves == self.setup.moves):
            info = info._replace(date=datetime.now().astimezone(), shown=len(moves))
        layout = self.layout or self.setup.deal(self.setup.first_click)
        text = saved_game.write_game(layout, moves, info)
        with atomic_write(os.fspath(path), saved_game=True) as file:
            file.write(text)

    def redo(self, move: Action) -> None:
        """Make a move that was recorded in this very position, with all its details."""
        layout, opened, survived = self.layout, unpack(move.to_open), False
        if self.setup.fair and layout and not any(layout.mined[index] for index in opened):
            survived = {clue >> 4 for clue in unpack(move.shown or b"")}.issuperset(opened)
        self.make(move.by, move.to_open, move.to_mark, move.shut, judged=survived)
        self.record.replace_last(move)

    def _by_hand(self, cells: list[Cell], flags: list[Cell]) -> bool:
        if self.over or not (cells or flags):
            return False
        geometry = self.record.geometry
        self.make(PLAYER, geometry.batch(cells), geometry.batch(flags))
        return True

    def make(
        self, by: str, to_open: bytes, to_mark: bytes, shut: bytes = b"", *, judged: bool = False
    ) -> bytes:
        """Any move, in batches. Returns the new clues, packed for a knowledge base.

        A zero opens all its neighbours, flagged or not, but for those in `shut`. In a fair game,
        a move that is `judged` already keeps the layout as it is.
        """
        shown = b""
        if to_open:
            field = self._field or self._deal(unpack(to_open)[0])
            if self.setup.fair and not judged and by in (PLAYER, "start", "guess"):
                field = self._made_fair(to_open, field)
            shown = field.reveal_but(to_open, shut) if shut else field.reveal(to_open)
            self.over = field.over
        self.record.unread.append((by, to_open, to_mark, shown))  # add(), without the call
        self.revision += 1
        if shut:
            zeros = (clue >> 4 for clue in unpack(shown) if clue & 15 == 0)
            reached = {near for zero in zeros for near in self.record.geometry.around(zero)}
            self.record.annotate(shut=pack(sorted(reached.intersection(unpack(shut)))))
        return shown

    def rewind(self, number: int) -> None:
        """Take back move `number` and all after it."""
        if number >= len(self.record):
            return
        self.record.rewind(number)
        while self._replaced and self._replaced[-1][0] >= number:
            _, self.layout = self._replaced.pop()
        self.revision += 1
        self._reopen()

    def _deal(self, first: int) -> Field:
        self.layout = self.setup.deal(self.record.geometry.cell(first))
        self._field = self.layout.field()
        return self._field

    def _made_fair(self, to_open: bytes, field: Field) -> Field:
        from minesat.puzzles import fair_layout  # it imports this module

        old = self.layout
        assert old is not None
        self.layout = fair_layout(self.position, old, old.cells_in(to_open), self.seed)
        if self.layout is old:
            return field
        self._replaced.append((len(self.record), old))
        return self._opened_on(self.layout)

    def _opened_on(self, layout: Layout) -> Field:
        self._field = layout.field()
        for action in self.record.actions:
            self._field.reveal_but(action.to_open, action.shut)
        return self._field

    def _reopen(self) -> None:
        if self.layout and any(action.to_open for action in self.record.actions):
            self._opened_on(self.layout)
        else:
            self.layout = self._field = None
        self.over = self._field is not None and self._field.over

    def __copy__(self) -> Self:
        return deepcopy(self)  # two games cannot share a record

    def __getstate__(self) -> dict[str, object]:
        return self.__dict__ | {"_field": None}

    def __setstate__(self, state: dict[str, object]) -> None:
        self.__dict__.update(state)
        self._reopen()

    def __str__(self) -> str:
        return str(self.position)

    def __repr__(self) -> str:
        state = "won" if self.won else "lost" if self.over else "under way"
        return f"<Game {self.setup.title}: {state}, moves={len(self.record)}>"


def _layout_of(given: Sequence[str] | Mapping[str, Any], first: Cell | None) -> Layout:
    """From rows, or from one of the boards of `generate`, whose first click counts from 1."""
    rows, start = (
        (given.get("rows"), given.get("first")) if isinstance(given, Mapping) else (given, ())
    )
    if not isinstance(rows, list | tuple) or not all(isinstance(row, str) for row in rows):
        raise BadInput("a layout is a list of rows of * and ., or one of the boards of generate")
    if first is None and start:
        require_type("a board's first click", start, list | tuple, "a row and a column")
        first = integer("a row", start[0]) - 1, integer("a column", start[-1]) - 1
    layout = Layout.of_rows(rows, first)
    if first is None and 0 in layout.mined:  # so that an agent starts on a safe cell
        first = layout.cell(
            layout.numbers.index("0") if "0" in layout.numbers else layout.mined.index(0)
        )
    return replace(layout, first=first)


def _rules_of(
    level: str | None, width: int | None, height: int | None, mines: int | None, rule: str
) -> Rules:
    if width is None and height is None:
        level = "expert" if level is None else level
        require_choice("level", level, LEVELS)
        width, height, usual = LEVELS[level]
        mines = usual if mines is None else mines
    elif level is not None or None in (width, height, mines):
        raise BadInput("a game takes a level, or else all of width, height and mines")
    return Rules(integer("width", width), integer("height", height), integer("mines", mines), rule)


def chord_cells(position: Position, cell: Cell) -> list[Cell]:
    """What a chord opens: a clue's unflagged neighbours, once it has as many flags as it shows."""
    near = [position.cell(index) for index in position.around(position.index(cell))]
    flags = sum(position[other] in FLAG + MINE for other in near)
    if position[cell] != str(flags):
        return []
    return [other for other in near if position[other] == HIDDEN]
