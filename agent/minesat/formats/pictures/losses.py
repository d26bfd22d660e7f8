"""Whether a pictured game is lost, which mine was hit, and how many mines there were."""

import math

import numpy as np

from minesat.board import FLAG, HIDDEN, MINE, SAFE, Position
from minesat.formats.board_file import Loss
from minesat.formats.pictures.cells import CellReading
from minesat.formats.pictures.classifying import cells_with
from minesat.formats.pictures.lattice import cut_tiles
from minesat.formats.pictures.networks import CROSSED_OUT, KINDS, OBSCURED
from minesat.formats.pictures.search import FoundBoard
from minesat.formats.pictures.totals import chance_of_total

HIT_REDNESS = 35  # levels, over a whole tile
# The networks' chance for a mine that is needed, and that is enough whatever the rest says.
LIKELY, PLAIN = 0.7, 0.99
SPARSEST = 0.05  # if fewer of the cells are mines and flags, not all the mines are on show


def loss_in(seen: FoundBoard, position: Position, reading: CellReading) -> Loss | None:
    """None for a game under way, whose small flags can pass for mines.

    A lost game shows all its mines, or marks the one that was hit, or shows one of them or a
    crossed-out flag plainly.
    """
    mines = cells_with(reading.symbols, MINE)
    if not mines or seen.naming.chances[mines, KINDS.index(MINE)].max() < LIKELY:
        return None
    hit, totals = _on_red(seen, mines), _totals_in_sight(position, reading)
    plainest = seen.naming.chances[:, cells_with(KINDS, MINE + CROSSED_OUT)].max()
    if not (hit or totals or plainest > PLAIN):
        return None
    return Loss(tuple(map(position.cell, mines)), tuple(map(position.cell, hit)), totals)


def _on_red(seen: FoundBoard, mines: list[int]) -> list[int]:
    """The mine that was hit lies on a ground that is redder than the others'."""
    tiles = cut_tiles(seen.sheet.image, seen.sheet.lattice, *seen.extent)
    colours = tiles.reshape(len(seen.extent.cells), -1, 4)[mines, :, :3].astype(float)
    redness = (colours[..., 0] - colours[..., 1:].mean(axis=2)).mean(axis=1)
    others = [np.median(np.delete(redness, n)) if len(mines) > 1 else 0 for n in range(len(mines))]
    return [
        index for index, over in zip(mines, redness - others, strict=True) if over > HIT_REDNESS
    ]


def _totals_in_sight(position: Position, reading: CellReading) -> tuple[int, ...]:
    """Those that fit if every mine is on show or flagged, the likeliest first.

    Some games leave their wrong flags as they are, so a flag that no clue needs may be no mine.
    """
    symbols, marked = reading.symbols, len(cells_with(reading.symbols, MINE + FLAG))
    if marked < SPARSEST * position.size:
        return ()
    flag = MINE if CROSSED_OUT in symbols else HIDDEN
    meanings = {HIDDEN: SAFE, CROSSED_OUT: SAFE, FLAG: flag, OBSCURED: HIDDEN}
    cells = [meanings.get(symbol, symbol) for symbol in symbols]
    for index in (*reading.doubtful, *reading.unclear):
        cells[index] = HIDDEN
    all_shown, fewest = Position(position.width, position.height, "".join(cells)), cells.count(MINE)
    totals = range(fewest, fewest + cells.count(HIDDEN) + 1)
    fitting = [total for total in totals if chance_of_total(all_shown, total) > -math.inf]
    return tuple(sorted(fitting, key=lambda total: abs(total - marked)))
