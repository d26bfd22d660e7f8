"""A position as it stands in the editor, with what is known of where it came from."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from minesat.board import Cell, Position
from minesat.explanations.words import Assumption, plural, sentence
from minesat.formats import BoardFile, Screenshot
from minesat.formats.board_file import Loss
from minesat.messages import for_screens


class Draft(NamedTuple):
    position: Position
    screenshot: Screenshot | None = None
    corrected: tuple[Cell, ...] = ()  # the cells that a person has put right since it was read
    pictured_loss: Loss | None = None
    hit: Cell | None = None  # the mine that lost the game, as the person says
    total_from_counter: bool = False
    whole_total: tuple[int | None, bool] = (None, False)  # and if assumed; kept while edges are cut
    notes: tuple[str, ...] = ()  # on what was read or assumed, until the total or an edge is set

    @classmethod
    def of(cls, board: BoardFile) -> "Draft":
        return cls(
            board.visible(None),
            board.screenshot,
            pictured_loss=board.loss,
            total_from_counter=board.total_from_counter,
            notes=tuple(f"{sentence(for_screens(note))}." for note in board.notes),
        )

    @property
    def title(self) -> str:
        position = self.position
        total = "no total" if position.mines is None else plural(position.mines, "mine")
        total = f"cut at the {', '.join(position.cut)}" if position.cut else total
        total += " assumed" if position.total_assumed else ""
        return f"Position {position.width}x{position.height}, {total}"

    @property
    def loss(self) -> Loss | None:
        if self.hit is None:
            return self.pictured_loss
        return (self.pictured_loss or Loss((self.hit,), ()))._replace(hit=(self.hit,))

    def with_cell(self, cell: Cell, symbol: str) -> "Draft":
        """What a person types in a cell overrules a mine that was read there."""

        def others(cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
            return tuple(other for other in cells if other != cell)

        old, loss = self.position, self.pictured_loss
        loss = loss and Loss(others(loss.mines), others(loss.hit))
        return self._replace(
            position=old.changed({cell: symbol}).doubting(
                others(old.doubtful_cells), old.doubtful_edges
            ),
            corrected=(*self.corrected, cell) if self.screenshot else (),
            pictured_loss=loss if loss and loss.mines else None,
            hit=None if cell == self.hit else self.hit,
        )

    def confirming(self, assumptions: Iterable[Assumption]) -> "Draft":
        position = self.position
        for assumption in assumptions:
            position = assumption.confirmed_in(position)
        is_total_confirmed = self.position.total_assumed and not position.total_assumed
        return self._replace(position=position, notes=() if is_total_confirmed else self.notes)

    def with_total(self, mines: int | None) -> "Draft":
        position = self.position.with_total(mines)
        return self._replace(position=position, total_from_counter=False, notes=())

    def with_cut(self, edges: tuple[str, ...]) -> "Draft":
        """A fragment has no total, but the board gets it back once it is whole again."""
        old = self.position
        mines, assumed = total = self.whole_total if old.cut else (old.mines, old.total_assumed)
        still_doubtful = [edge for edge in old.doubtful_edges if edges]
        position = replace(old, cut=()).doubting(old.doubtful_cells, still_doubtful).cut_at(edges)
        if not edges and mines is not None:
            position = position.with_total(mines, assumed)
        return self._replace(
            position=position, whole_total=total, total_from_counter=False, notes=()
        )
