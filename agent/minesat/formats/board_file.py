"""The options for reading a file, and the board that was read from it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeVar

from minesat.board import (
    FLAG,
    HIDDEN,
    MINE,
    WALL,
    Cell,
    Position,
    Rules,
    edge_names,
    edges_named,
)
from minesat.checks import require_type
from minesat.errors import BadInput, ImpossiblePosition, WrongType
from minesat.game import Action, Game, GameInfo, Layout, Setup
from minesat.game.setup import NO_INFO
from minesat.messages import CellName, OptionHint, Phrase, Setting, cell_names, joined

T = TypeVar("T")
Expected = Literal["position", "layout", "either", "layout if it is one"]
TOTAL_ASSUMED = "the total is taken to be"
SYMBOL_SETTINGS = {"hidden": HIDDEN, "zero": "0", "flag": FLAG, "mine": MINE, "wall": WALL}


@dataclass(frozen=True)
class Reading:
    """The options that settle an ambiguous file."""

    expect: Expected = "position"
    symbols: dict[str, str] = field(default_factory=dict)  # theirs to ours
    header: bool | None = None
    line: int | None = None  # which board, from 1, of a file that holds several
    cut: tuple[str, ...] = ()
    uncut: bool = False  # a picture's other edges are the board's own, however they look
    mines: int | None = None  # which a picture is checked against
    left: int | None = None  # what the game's counter shows, which may stand in for that
    for_editing: bool = False  # a picture is not refused for cells that a person can put right

    @classmethod
    def of(
        cls,
        expect: Expected,
        named: Mapping[str, str | Iterable[str]],
        header: bool | None = None,
        line: int | None = None,
        cut: str | Iterable[str] = (),
        mines: int | None = None,
        left: int | None = None,
    ) -> "Reading":
        """`named` has a file's symbol, or several, for any of SYMBOL_SETTINGS."""
        symbols = {}
        for name, given in named.items():
            if name not in SYMBOL_SETTINGS:
                raise WrongType(f"there is no setting {name!r} for reading a file")
            for symbol in given if isinstance(given, list | tuple | set) else [given]:
                require_type(name, symbol, str, "a symbol, as a string")
                if name == "mine" and symbol in list("2345678"):
                    raise BadInput(f"{symbol} is a clue; for the total, use ", Setting("mines"))
                symbols[str(symbol) or " "] = SYMBOL_SETTINGS[name]
        if line is not None and line < 1:
            raise BadInput(Setting("line"), f" is {line}, but boards are counted from 1")
        if left is not None and mines is not None:
            raise BadInput(Setting("left"), " cannot be used with ", Setting("mines"))
        edges = edge_names(cut)
        return cls(expect, symbols, header, line, edges_named(edges), "none" in edges, mines, left)

    def total_in(self, position: Position) -> int | None:
        """As the user gave it. A game's counter leaves out the mines that are flagged."""
        if self.left is None:
            return self.mines
        flags = position.cells.count(FLAG) + position.cells.count(MINE)
        if self.left + flags < 0:
            raise BadInput(Setting("left"), f" is {self.left}, but the flags are only {flags}")
        return self.left + flags

    def chosen_from(self, boards: Sequence[T]) -> T:
        """The one that `line` names, or else the first."""
        if self.line is not None and not 1 <= self.line <= len(boards):
            run = f" is {self.line}, but its boards run from 1 to {len(boards)}"
            raise BadInput(Setting("line"), run)
        return boards[(self.line or 1) - 1]

    def settings(self) -> list[Setting]:
        """All that it takes to read the same file in the same way again."""
        names = {ours: name for name, ours in SYMBOL_SETTINGS.items()}
        given = [Setting(names[ours], theirs) for theirs, ours in self.symbols.items()]
        others = (Setting("header", self.header), Setting("line", self.line))
        return given + [setting for setting in others if setting.value is not None]


class Screenshot(NamedTuple):
    data: bytes
    box: tuple[float, float, float, float]  # of the cells, in pixels: left, top, right, bottom


class Loss(NamedTuple):
    """What a picture of a lost game shows."""

    mines: tuple[Cell, ...]
    hit: tuple[Cell, ...]  # those that are marked as hit
    totals: tuple[int, ...] = ()  # that fit what is in sight; none if not all the mines are


@dataclass
class BoardFile:
    """What a file turned out to hold."""

    position: Position | None = None
    layout: Layout | None = None
    actions: tuple[Action, ...] | None = None  # of a saved game
    notes: list[Phrase] = field(default_factory=list)  # what was assumed
    doubt: Phrase | None = None  # no layout fits, and this assumption may be why
    screenshot: Screenshot | None = None
    objection: Phrase | None = None  # why a screenshot's position must not be answered as it is
    total_from_counter: bool = False
    loss: Loss | None = None
    name: str = ""  # of its source
    one_of_several: bool = False  # in its file, of which `line` chose it
    info: GameInfo = NO_INFO  # of a saved game or a replay

    def required_layout(self, form: str) -> Layout:
        if self.layout is None:
            raise BadInput(
                f"{form} holds a layout, and a position does not say where the mines are"
            )
        return self.layout

    def layout_from(self, first: Cell | None) -> Layout:
        """The layout with a first click: the one given, its own, or else a safe one."""
        layout = self.layout
        assert layout is not None
        if first is None and layout.first is None:
            numbers = layout.numbers
            usual = Rules(layout.width, layout.height, 0).first_click
            safest = min(numbers.replace("*", "9"))
            first = usual if numbers[0] == safest else layout.cell(max(numbers.find(safest), 0))
            self.notes.append(
                (
                    "no first click is given, so it is ",
                    CellName(*first),
                    " (see ",
                    Setting("first"),
                    ")",
                )
            )
        return replace(layout, first=first or layout.first)

    def visible(self, first: Cell | None) -> Position:
        """The position: for a saved game where it stopped, for a layout after its first click."""
        if self.position:
            if first is not None:
                self.position.index(first)
                self.notes.append((Setting("first"), " has no effect: this is a position"))
            return self.position
        assert self.layout is not None
        if self.actions:
            if first is not None:
                self.notes.append((Setting("first"), " has no effect: this game has begun"))
            game = Game.of(Setup.of_layout(self.layout, moves=self.actions))
            return game.position.swapped(MINE, HIDDEN).swapped(FLAG, HIDDEN)
        game = Game.of(Setup.of_layout(self.layout_from(first)))
        first = game.setup.first_click
        game.open(first)
        self.notes.append(
            ("this is a layout, taken as it looks after a click at ", CellName(*first))
        )
        return game.position

    def amended(
        self, position: Position, mines: int | None, trust_flags: bool, cut: tuple[str, ...]
    ) -> Position:
        """With what the user says of it, beside the file."""
        if position.cut or edges_named(cut):
            if mines is not None or position.mines is not None:
                self.notes.append(("the total is not used: any number of mines may lie outside",))
            position = position.cut_at(cut)
        elif mines is not None:
            position = position.with_total(mines)
        self.total_from_counter = self.total_from_counter and mines is None and not position.cut
        return position.swapped(FLAG, MINE) if trust_flags else position

    def as_told(self, position: Position, reading: Reading, trust_flags: bool) -> Position:
        mines = reading.total_in(position)
        if reading.left is not None and self.position is None:
            self.notes.append(
                (Setting("left"), " has no effect: the file says where the mines are")
            )
            mines = None
        position = position.doubting(position.doubtful_cells) if reading.uncut else position
        return self.amended(position, mines, trust_flags, reading.cut)

    def note_doubts(self, position: Position) -> None:
        """Not for a screen, where they can be confirmed."""
        if cells := position.doubtful_cells:
            self.notes.append(("no proof uses the doubtful reading of ", *cell_names(cells)))
        if edges := position.doubtful_edges:
            said = f"every proof allows for more cells beyond the {joined(edges)}"
            self.notes.append((said, OptionHint(Setting("cut"))))

    def at_density(self, position: Position, density: float | None) -> Position:
        """A density takes the place of an assumed total, and so of the note on it."""
        if density is not None:
            self.notes = [note for note in self.notes if not str(note[0]).startswith(TOTAL_ASSUMED)]
        return position.at_density(density)

    def require_no_doubt(self, form: str) -> None:
        """For a format that cannot say what is in doubt."""
        if self.position and (self.position.doubtful_cells or self.position.doubtful_edges):
            raise BadInput(f"{form} cannot say what is in doubt in this board: write it as text")
        if self.position and self.position.total_assumed:
            raise BadInput(
                f"{form} would state a total that is only assumed: give it with ", Setting("mines")
            )

    def note_mines_as_flags(self) -> None:
        """For a format that has flags but no known mines."""
        if self.position and MINE in self.position.cells:
            self.notes.append(
                ("known mines are written as flags: read them with ", Setting("trust_flags"))
            )

    def require_sure(self) -> None:
        if self.doubt:
            raise ImpossiblePosition(*self.doubt)
