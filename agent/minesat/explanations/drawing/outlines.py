"""The outlines round a headline's groups, in units of a cell from the board's top left corner."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import dist
from typing import NamedTuple

from minesat.board import DIGITS, Cell
from minesat.explanations.drawing.scene import Scene

INSET = 0.07  # so that the outlines of two groups side by side stay apart
SIDES = ((-1, 0), (0, 1), (1, 0), (0, -1))

Point = tuple[float, float]  # across, and down
Stroke = tuple[Point, Point]


class Outline(NamedTuple):
    group: int
    mines: int
    badge: Point  # where that number is written
    edges: list[Stroke]
    links: list[Stroke]  # between the pieces of a group whose cells are not side by side


def outlines_of(scene: Scene) -> list[Outline]:
    """One that goes on beyond a cut edge is left open there."""
    position, groups = scene.position, dict[int, list[Cell]]()
    for cell, mark in scene.marks.items():
        if mark.group is not None and not (position.contains(cell) and position[cell] in DIGITS):
            groups.setdefault(mark.group, []).append(cell)
    return [
        Outline(group, mines, _badge(scene, cell, shown), [*_edges(shown, cells)], [*_links(shown)])
        for group, cells in groups.items()
        if (shown := [*filter(position.contains, cells)])
        for cell in cells
        if (mines := scene.marks[cell].need) is not None
    ]


def _centre(cell: Cell) -> Point:
    return cell[1] + 0.5, cell[0] + 0.5


def _badge(scene: Scene, cell: Cell, cells: Sequence[Cell]) -> Point:
    """Astride two cells, so that it is not taken for one cell's own, and clear of any verdict."""
    cell = cell if cell in cells else cells[0]  # it may be beyond a cut edge
    (x, y), beside = _centre(cell), [other for other in cells if dist(cell, other) == 1]
    if not beside:
        return x, y
    other_x, other_y = _centre(beside[-1])
    x, y, (down, right) = (x + other_x) / 2, (y + other_y) / 2, (other_y == y, other_x == x)
    for way in (-1, 1) if scene.marks[cell].role != "outlined" else ():
        aside = cell[0] + way * down, cell[1] + way * right
        if scene.position.contains(aside) and aside not in scene.marks:
            return x + way * right * 0.6, y + way * down * 0.6
        if not scene.position.contains(aside):
            return x + way * right * 0.5, y + way * down * 0.5
    return x, y


def _edges(shown: Sequence[Cell], cells: Sequence[Cell]) -> Iterator[Stroke]:
    for (row, column), (down, right) in product(shown, SIDES):
        if (row + down, column + right) in cells:
            continue
        x, y = column + 0.5 + right * (0.5 - INSET), row + 0.5 + down * (0.5 - INSET)
        ends = []
        for way in (-1, 1):
            beside = row + way * abs(right), column + way * abs(down)
            turns_out = (beside[0] + down, beside[1] + right) in cells
            reach = way * (0.5 + (INSET * turns_out if beside in cells else -INSET))
            ends.append((x + reach * abs(down), y + reach * abs(right)))
        yield ends[0], ends[1]


def _links(cells: Sequence[Cell]) -> Iterator[Stroke]:
    """Those of the shortest tree through the cells that have to leave the group."""
    joined, rest = [cells[0]], [*cells[1:]]
    while rest:
        start, end = min(product(joined, rest), key=lambda pair: dist(*pair))
        joined.append(rest.pop(rest.index(end)))
        if dist(start, end) > 1:
            (x, y), (far_x, far_y) = _centre(start), _centre(end)
            share = (0.5 - INSET) / max(abs(far_x - x), abs(far_y - y))
            across, down = share * (far_x - x), share * (far_y - y)
            yield (x + across, y + down), (far_x - across, far_y - down)


def path_of(strokes: Sequence[Stroke]) -> str:
    """As SVG spells it."""
    return "".join(f"M{x:.2f} {y:.2f}L{to_x:.2f} {to_y:.2f}" for (x, y), (to_x, to_y) in strokes)
