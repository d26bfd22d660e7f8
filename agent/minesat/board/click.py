"""One click of the mouse."""

from typing import Literal, NamedTuple

from minesat.board.geometry import Cell, cell_json, cell_name

ClickKind = Literal["open", "flag", "chord"]


class Click(NamedTuple):
    do: ClickKind
    cell: Cell

    def __str__(self) -> str:
        return f"{self.do} {cell_name(self.cell)}"


def click_json(click: Click) -> dict[str, object]:
    return {"do": click.do, "cell": cell_json(click.cell)}
