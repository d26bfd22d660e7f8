"""A position as it stands in the editor, with what is known of where it came from."""

from dataclasses import replace
from typing import NamedTuple

from minesat.board import Cell, Position
from minesat.formats import BoardFile, Screenshot
from minesat.formats.board_file import Loss
from minesat.terms import for_screens
from minesat.words.wording import sentence


class Draft(NamedTuple):
    position: Position
    unsure: tuple[Cell, ...] = ()  # there is no answer until a person has checked these
    screenshot: Screenshot | None = None
    corrected: tuple[Cell, ...] = ()  # the cells that a person has put right since it was read
    loss: Loss | None = None
    total_from_counter: bool = False
    notes: tuple[
        str, ...
    ] = ()  # on what was read or assumed, until a person sets the total or edges

    @classmethod
    def of(cls, board: BoardFile) -> "Draft":
        position, loss = board.visible(None), board.loss
        return cls(
            position,
            loss.doubtful if loss else board.unsure,
            board.screenshot,
            loss=loss and loss._replace(doubtful=()),
            total_from_counter=board.total_from_counter,
            notes=tuple(f"{sentence(for_screens(note))}." for note in board.notes),
        )

    @property
    def title(self) -> str:
        position = self.position
        total = "no total" if position.mines is None else f"{position.mines} mines"
        total = f"cut at the {', '.join(position.cut)}" if position.cut else total
        total += " assumed" if position.total_assumed else ""
        return f"Position {position.width}x{position.height}, {total}"

    def with_cell(self, cell: Cell, symbol: str) -> "Draft":
        return self._replace(
            position=self.position.changed({cell: symbol}),
            unsure=tuple(other for other in self.unsure if other != cell),
            corrected=(*self.corrected, cell) if self.screenshot else (),
        )

    def with_total(self, mines: int | None) -> "Draft":
        position = self.position.with_total(mines)
        return self._replace(position=position, total_from_counter=False, notes=())

    def with_cut(self, edges: tuple[str, ...]) -> "Draft":
        position = replace(self.position, cut=()).cut_at(edges)
        return self._replace(position=position, total_from_counter=False, notes=())
