"""What a reader is told, and what it finds."""

from dataclasses import dataclass, field, replace
from typing import Literal

from minesat.board import Cell, Position, Rules, cell_name
from minesat.game import Game, Layout
from minesat.history import Action


@dataclass(frozen=True)
class Hints:
    """The options that settle an ambiguous file."""

    expect: Literal["position", "layout", "either"] = "position"
    symbols: dict[str, str] = field(default_factory=dict)  # theirs to ours
    header: bool | None = None
    line: int | None = None  # of a JSON Lines file, from 1


@dataclass
class BoardFile:
    position: Position | None = None
    layout: Layout | None = None
    actions: tuple[Action, ...] | None = None  # of a saved game
    notes: list[str] = field(default_factory=list)  # what was assumed

    def layout_from(self, first: Cell | None) -> Layout:
        """The layout with a first click: the one given, its own, or else a safe one."""
        layout = self.layout
        assert layout is not None
        if first is None and layout.first is None:
            numbers = Game(layout).field.symbols(True)
            usual = Rules(layout.width, layout.height, 0).first_click
            safest = min(numbers.replace("*", "9"))
            first = usual if numbers[0] == safest else layout.cell(max(numbers.find(safest), 0))
            self.notes.append(f"no first click is given, so it is {cell_name(first)} (see --first)")
        return replace(layout, first=first or layout.first)

    def visible(self, first: Cell | None) -> Position:
        """The position: for a saved game where it stopped, for a layout after its first click."""
        if self.position:
            return self.position
        assert self.layout is not None
        game = Game(self.layout)
        if self.actions:
            game.open(cell for action in self.actions for cell in action.open)
        else:
            first = self.layout_from(first).first
            assert first is not None
            game.open([first])
            self.notes.append(
                f"this is a layout, taken as it looks after a click at {cell_name(first)}"
            )
        return game.position()
