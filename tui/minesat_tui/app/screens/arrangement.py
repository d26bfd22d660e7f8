"""Where the board and its panels go on a terminal of a given size."""

from typing import Literal, NamedTuple

from textual.geometry import Region, Size

from minesat.board import Geometry
from minesat_tui.app.widgets.zoom import SMALLEST, ZOOMS, Zoom

NARROWEST_SIDE, WIDEST_SIDE = 18, 46  # of the panels, with the words under the board
NARROWEST_COLUMN, WIDEST_COLUMN = 33, 72  # with the words above them, beside the board
SHORTEST_WORDS, SHORTEST_SIDE = 5, 17
STAGES_ROWS, RIVALS_ROWS = 7, 9
SMALLEST_KNOWLEDGE, ROOMY_KNOWLEDGE = Size(37, 8), Size(40, 20)

Knowledge = Literal["none", "usual", "wide"]


class Arrangement(NamedTuple):
    zoom: Zoom
    board: Region
    why: Region
    extra: Region | None  # a second passage, where there is room for one
    side: Region
    knowledge: Region | None = None


def arrange(
    terminal: Size,
    shape: Geometry,
    ascii_only: bool = False,
    panels: bool = True,
    knowledge: Knowledge = "none",
) -> Arrangement:
    """With the largest cells that leave room for the words. A board that cannot fit scrolls."""
    area = Region(0, 1, terminal.width, max(terminal.height - 2, 2))
    if knowledge == "wide":
        return _with_wide_knowledge(area, shape, ascii_only)
    zooms = _zooms(ascii_only)
    if knowledge == "none":
        return _arranged(area, shape, zooms, panels, False)
    # The cells shrink to make room for the knowledge base, but not to where risks no longer fit.
    tried = [
        _with_knowledge(_arranged(area, shape, zooms[number:], panels, True), area)
        for number, zoom in enumerate(zooms)
        if zoom.columns > SMALLEST.columns
    ]
    return next((each for each in tried if each.knowledge), tried[0])


def _with_knowledge(usual: Arrangement, area: Region) -> Arrangement:
    """It goes under the stages, or beside the words if that is wider."""
    side, extra = usual.side, usual.extra
    if extra and extra.x < side.x and side.width < ROOMY_KNOWLEDGE.width:
        upper, lower = area.split_horizontal(usual.board.height)
        words, knowledge = lower.split_vertical(lower.width // 2)
        words = words.shrink((0, 1, 0, 0))
        why, extra = words.split_horizontal(words.height * 3 // 5)
        if extra.height < SHORTEST_WORDS:
            why, extra = words, None
        return Arrangement(usual.zoom, usual.board, why, extra, side.intersection(upper), knowledge)
    if extra and extra.x == side.x:  # they share one column, and the key gives way
        side, extra = side.union(extra), None
    spare = side.height - STAGES_ROWS
    if side.width < SMALLEST_KNOWLEDGE.width or spare < SMALLEST_KNOWLEDGE.height:
        return usual
    others = RIVALS_ROWS if spare >= RIVALS_ROWS + ROOMY_KNOWLEDGE.height else 0
    side, knowledge = side.split_horizontal(STAGES_ROWS + others)
    return usual._replace(extra=extra, side=side, knowledge=knowledge)


def _with_wide_knowledge(area: Region, shape: Geometry, ascii_only: bool) -> Arrangement:
    """It has a whole column, whatever that leaves the board."""
    spare = area.width - SMALLEST.needs(shape).width - 1
    width = min(max(spare, ROOMY_KNOWLEDGE.width), WIDEST_COLUMN, area.width // 2)
    left, column = area.split_vertical(-width)
    board, why = left.split_horizontal(-min(max(left.height // 4, 7), left.height // 2))
    fitting = (
        zoom
        for zoom in _zooms(ascii_only)
        if board.contains_region(Region(*board.offset, *zoom.needs(shape)))
    )
    return Arrangement(
        next(fitting, SMALLEST), board, why, None, *column.split_horizontal(STAGES_ROWS)
    )


def _zooms(ascii_only: bool) -> list[Zoom]:
    return [
        zoom._replace(raised=not ascii_only)
        for zoom in ZOOMS
        if not (ascii_only and zoom.shares_rows)
    ]


def _arranged(
    area: Region, shape: Geometry, zooms: list[Zoom], panels: bool, with_knowledge: bool
) -> Arrangement:
    for zoom in zooms:
        width, height = zoom.needs(shape)
        beside = width + NARROWEST_COLUMN < area.width and height <= area.height
        below = width + NARROWEST_SIDE <= area.width and height + SHORTEST_WORDS <= area.height
        # The knowledge base wants the column, so then the words go below if they have room.
        short = (
            area.height - height < 2 * SHORTEST_WORDS
            if with_knowledge
            else 2 * height > area.height
        )
        if beside and (short or not below):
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
