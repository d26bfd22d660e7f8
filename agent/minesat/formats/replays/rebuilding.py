"""A game, made again from the clicks of a replay."""

from dataclasses import replace
from typing import Literal

from minesat.board import DIGITS, HIDDEN, Cell
from minesat.errors import BadInput
from minesat.formats.board_file import BoardFile
from minesat.game import Game, Layout, Setup

Click = Literal["open", "flag", "chord"]
ENDINGS = {True: "won", False: "lost", None: "unfinished"}


class Rebuilding:
    def __init__(self, layout: Layout) -> None:
        self.game, self._layout = Game.of(Setup.of_layout(layout)), layout

    def symbol_at(self, cell: Cell) -> str | None:
        return self.game.position[cell] if self._layout.contains(cell) else None

    def click(self, kind: Click, cell: Cell, time: float, clicks: int | None) -> None:
        """One that changes nothing is no move."""
        symbol, game = self.symbol_at(cell), self.game
        if symbol is None or (kind == "open" and symbol != HIDDEN):  # there, a flag protects
            return
        if getattr(game, kind)(cell):
            game.stamp(round(max(time, 0.0), 3), clicks)

    def is_open(self, cell: Cell) -> bool:
        return (self.symbol_at(cell) or HIDDEN) in DIGITS

    def finished(self, recorded: tuple[bool | None, ...] = (True, False, None)) -> BoardFile:
        """`recorded` is how the file says that it may have ended: won, lost, or neither."""
        game = self.game
        if (won := game.won if game.over else None) not in recorded:
            raise BadInput(
                f"the replay is damaged, or of other rules: it says that the game was "
                f"{ENDINGS[recorded[0]]}, but by its clicks it is {ENDINGS[won]}"
            )
        first = game.layout.first if game.layout else None
        return BoardFile(None, replace(self._layout, first=first), tuple(game.record.actions))
