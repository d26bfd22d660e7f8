"""Which game is on: enough to deal it, name it, and give the command that replays it."""

import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import PurePath
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

from minesat.board import Cell, Rules
from minesat.game.layout import Layout
from minesat.game.record import Action
from minesat.messages import CellName, Setting, printable

if TYPE_CHECKING:
    from datetime import datetime  # slow to import

Dealer = Callable[[Rules, int, Cell], Layout]  # from a seed and a first click
Help = Literal["hint", "undo", "agent", "seen"]  # the last is for mines that were seen before
Difficulty = Literal["easy", "medium", "hard", "evil"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
BoardKind = Literal["random", "no-guess", Difficulty]


def drawn_seed() -> int:
    return int.from_bytes(os.urandom(8)) % 1_000_000


def new_id() -> str:
    return os.urandom(8).hex()


class GameInfo(NamedTuple):
    """What a saved game holds besides its mines and its moves. None stands for unknown."""

    id: str | None = None  # which its copies share
    date: "datetime | None" = None  # of its last move
    rule: str | None = None
    kind: BoardKind | None = None
    seed: int | None = None
    help: tuple[Help, ...] = ()
    shown: int | None = None  # the moves that had been made on the board that was on show
    fair: bool = False
    skip_trivial: bool = False

    @property
    def variant(self) -> str:
        """In words, what sets it apart from an ordinary game. Each variant has its own records."""
        board = "" if self.kind in (None, "random") else str(self.kind).replace("-", " ")
        rules = "fair" * self.fair, "skip trivial" * self.skip_trivial
        return ", ".join(filter(None, [board, *rules]))

    def with_help(self, taken: Help) -> "GameInfo":
        return self._replace(help=tuple(sorted({*self.help, taken})))


NO_INFO = GameInfo()


def replay_command(board: Iterable[Setting], first: Cell | None, player: Iterable[Setting]) -> str:
    """Every replay command that minesat prints comes from here."""
    click = [Setting("first", CellName(*first))] if first else []
    return " ".join(["minesat watch", *(s.for_people() for s in (*board, *click, *player))])


class Setup(NamedTuple):
    rules: Rules
    seed: int
    first: Cell | None = None  # where an agent starts, if not where the rules would have it
    no_guess: Dealer | None = None  # makes boards that need no guess, in place of the plain deal
    layout: Layout | None = None  # given, in place of any deal, with
    source: tuple[Setting, ...] = ()  # every setting that it was read with, its name first
    moves: tuple[Action, ...] = ()  # already made
    name: str = ""  # of the layout's file, where `source` does not have it
    info: GameInfo = NO_INFO
    difficulty: Difficulty | None = None  # of the boards that `no_guess` makes
    fair: bool = False
    skip_trivial: bool = False  # the application makes each move that one clue gives

    @classmethod
    def of_layout(
        cls,
        layout: Layout,
        source: Iterable[Setting] = (),
        moves: Iterable[Action] = (),
        info: GameInfo = NO_INFO,
    ) -> "Setup":
        rules = Rules(layout.width, layout.height, layout.mines, info.rule or "classic")
        setup = cls(rules, info.seed or 0, layout.first, None, layout, tuple(source), tuple(moves))
        return setup._replace(info=info, fair=info.fair, skip_trivial=info.skip_trivial)

    def full_info(self) -> GameInfo:
        """With an identity, and with how the board is dealt."""
        return self._dealt_info()._replace(id=self.info.id or new_id())

    def _dealt_info(self) -> GameInfo:
        info = self.info._replace(fair=self.fair, skip_trivial=self.skip_trivial)
        if self.layout:
            return info
        kind: BoardKind = self.difficulty or ("no-guess" if self.no_guess else "random")
        return info._replace(rule=self.rules.rule, kind=kind, seed=self.seed)

    @property
    def first_click(self) -> Cell:
        return self.first or self.rules.first_click

    @property
    def players_seed(self) -> int:
        """For an agent's own random numbers. It is a hash, so it gives away no mine."""
        from hashlib import blake2b

        secret = self.layout.mined if self.layout else str(self.seed).encode()
        return int.from_bytes(blake2b(secret, digest_size=4).digest()) >> 1  # it fits a C int

    def deal(self, first: Cell) -> Layout:
        if self.layout:
            return self.layout if self.layout.first == first else replace(self.layout, first=first)
        return (self.no_guess or Layout.deal)(self.rules, self.seed, first)

    @property
    def title(self) -> str:
        board = f"{(self.rules.level_name or '').title()} {self.rules}".strip()
        variant = self._dealt_info().variant
        if self.layout:
            name = PurePath(str(self.source[0].value)).name if self.source else "a layout"
            name = PurePath(self.name).name or name
            name = f"{name[:27]}..." if len(name) > 30 else name
            return ", ".join(filter(None, [board, variant, f"from {printable(name)}"]))
        return ", ".join(filter(None, [board, self.rules.rule, variant, f"seed {self.seed}"]))

    def command(self, player: Iterable[Setting], first: Cell | None = None) -> str:
        """`first` is the first click that was made, if it was not the agent's."""
        rules, first = self.rules, first or self.first_click
        player = [*[Setting("fair")] * self.fair, *player]
        if self.layout:
            return replay_command(self.source, first, player)
        board = [Setting("size", f"{rules.width}x{rules.height}"), Setting("mines", rules.mines)]
        if rules.level_name:
            board = [Setting("level", rules.level_name)]
        board += [Setting("rule", rules.rule), Setting("seed", self.seed)]
        if self.no_guess:
            grade = self.difficulty
            board.append(Setting("difficulty", grade) if grade else Setting("no_guess"))
        return replay_command(board, None if first == rules.first_click else first, player)
