"""A position as it stands in the editor, with what is known of where it came from."""

from dataclasses import replace
from typing import NamedTuple

from minesat.board import Cell, Position
from minesat.formats import BoardFile, Screenshot
from minesat.formats.board_file import Loss


class Draft(NamedTuple):
    position: Position
    unsure: tuple[Cell, ...] = ()  # there is no answer until a person has checked these
    total_assumed: bool = False
    screenshot: Screenshot | None = None
    corrected: tuple[Cell, ...] = ()  # the cells that a person has put right since it was read
    loss: Loss | None = None

    @classmethod
    def of(cls, board: BoardFile, position: Position) -> "Draft":
        assumed, loss = board.total_from in ("size", "counter"), board.loss
        if loss:
            return cls(
                position, loss.doubtful, assumed, board.screenshot, (), loss._replace(doubtful=())
            )
        return cls(position, board.unsure, assumed, board.screenshot)

    @property
    def title(self) -> str:
        position = self.position
        total = "no total" if position.mines is None else f"{position.mines} mines"
        total = f"cut at the {', '.join(position.cut)}" if position.cut else total
        total += " assumed" if self.total_assumed else ""
        return f"Position {position.width}x{position.height}, {total}"

    def followed_by(self, board: BoardFile) -> "Draft":
        """Text keeps the edges that were cut. A screenshot of the same size keeps a given total."""
        old, new = self.position, board.visible(None)
        if not board.screenshot:
            return Draft(board.amended(new, None, False, old.cut))
        if old.mines is None or self.total_assumed or new.cut or new.geometry != old.geometry:
            return Draft.of(board, new)
        return Draft.of(board, new).with_total(old.mines)

    def with_cell(self, cell: Cell, symbol: str) -> "Draft":
        return self._replace(
            position=self.position.changed({cell: symbol}),
            unsure=tuple(other for other in self.unsure if other != cell),
            corrected=(*self.corrected, cell) if self.screenshot else (),
        )

    def with_total(self, mines: int | None) -> "Draft":
        return self._replace(position=replace(self.position, mines=mines), total_assumed=False)
