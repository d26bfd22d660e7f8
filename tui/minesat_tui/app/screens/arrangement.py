"""Where the board and its panels go on a terminal of a given size."""

from typing import NamedTuple

from textual.geometry import Region, Size

from minesat.board import Geometry
from minesat_tui.app.widgets.zoom import SMALLEST, ZOOMS, Zoom

NARROWEST_SIDE, WIDEST_SIDE = 18, 46  # of the panels, with the words under the board
NARROWEST_COLUMN, WIDEST_COLUMN = 33, 72  # with the words above them, beside the board
WIDE_SIDE = 40
SHORTEST_WORDS, SHORTEST_SIDE = 5, 17


class Arrangement(NamedTuple):
    zoom: Zoom
    board: Region
    why: Region
    extra: Region | None  # a second passage, where there is room for one
    side: Region


def arrange(
    terminal: Size,
    shape: Geometry,
    ascii_only: bool = False,
    panels: bool = True,
    wide: bool = False,
) -> Arrangement:
    """With the largest cells that leave room for the words. A board that cannot fit scrolls.

    With `wide`, the panels have their full width and height, whatever that leaves the board.
    """
    usual = _arranged(terminal, shape, ascii_only, panels)
    if not wide:
        return usual
    if usual.side.width >= WIDE_SIDE:
        side = (
            usual.side.union(usual.extra) if usual.extra and usual.extra.x == usual.side.x else None
        )
        return usual._replace(extra=None, side=side) if side else usual
    area = Region(0, 1, terminal.width, max(terminal.height - 2, 2))
    left, side = area.split_vertical(-min(WIDE_SIDE, area.width // 2))
    board, why = left.split_horizontal(-min(2 * SHORTEST_WORDS - 3, left.height // 2))
    return Arrangement(usual.zoom, board, why, None, side)


def _arranged(terminal: Size, shape: Geometry, ascii_only: bool, panels: bool) -> Arrangement:
    area = Region(0, 1, terminal.width, max(terminal.height - 2, 2))
    for zoom in (zoom._replace(raised=not ascii_only) for zoom in ZOOMS):
        width, height = zoom.needs(shape)
        if ascii_only and zoom.shares_rows:
            continue
        beside = width + NARROWEST_COLUMN < area.width and height <= area.height
        below = width + NARROWEST_SIDE <= area.width and height + SHORTEST_WORDS <= area.height
        if beside and (2 * height > area.height or not below):
            return _beside(area, zoom, min(area.width - width - 1, WIDEST_COLUMN))
        if below:
            return _below(area, zoom, Size(width, height), panels)
    if area.width >= 120:
        return _beside(area, SMALLEST, WIDEST_SIDE)
    return _below(area, SMALLEST, area.size, panels)


def _beside(area: Region, zoom: Zoom, column_width: int) -> Arrangement:
    board, column = area.split_vertical(-column_width)
    why, side = column.split_horizontal(min(3 + 400 // column_width, column.height * 3 // 5))
    if side.height < SHORTEST_SIDE + 12:
        return Arrangement(zoom, board, why, None, side)
    return Arrangement(zoom, board, why, *side.split_horizontal(max(side.height // 3, 12)))


def _below(area: Region, zoom: Zoom, needed: Size, panels: bool) -> Arrangement:
    side_width = min(max(area.width - needed.width - 1, NARROWEST_SIDE), WIDEST_SIDE)
    side_width = min(side_width, area.width // 2)
    top = max(min(max(needed.height, area.height // 2), area.height - SHORTEST_WORDS), 1)
    if area.height - top < 2 * SHORTEST_WORDS + 2:  # the words need the whole width
        top = max(top, min(SHORTEST_SIDE if panels else 0, area.height - SHORTEST_WORDS))
        upper, why = area.split_horizontal(top)
        board, side = upper.split_vertical(-side_width)
        return Arrangement(zoom, board, why, None, side)
    left, side = area.split_vertical(-side_width)
    board, words = left.split_horizontal(top + 1)
    return Arrangement(zoom, board, *words.split_horizontal(words.height * 2 // 5), side)
