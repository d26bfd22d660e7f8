"""One click of the mouse."""

from typing import Literal, NamedTuple, TypedDict

from minesat.board.geometry import Cell, cell_json, cell_name

ClickKind = Literal["open", "flag", "chord"]


class Click(NamedTuple):
    do: ClickKind
    cell: Cell

    def __str__(self) -> str:
        return f"{self.do} {cell_name(self.cell)}"


class ClickJson(TypedDict):
    do: ClickKind
    cell: list[int]


def click_json(click: Click) -> ClickJson:
    return {"do": click.do, "cell": cell_json(click.cell)}
