"""Certain cells in a component too wide to count whole, found by counting it a tile at a time.

What some of the clues force, all of them force. Taking out two rows and two columns of clues at
intervals leaves tiles that share no cell, so the cost follows the area.
"""

from minesat.board import SAFE, Position
from minesat.solver.budget import spend, work_left
from minesat.solver.components import Component
from minesat.solver.knowledge import Facts, KnowledgeBase

SIDE = 12
SHIFTS = ((0, 0), (6, 6), (0, 6), (6, 0))  # so that what one seam hides, another tiling shows
TILE_BUDGET = 30_000
SMALLEST_TILED = 150  # clues; SAT is quick enough on fewer


def forced_in_tiles(knowledge: KnowledgeBase, components: list[Component]) -> Facts | None:
    wide = [c for c in components if len(c) >= SMALLEST_TILED]
    clues = {constraint.clue for component in wide for constraint in component}
    if not clues:
        return None
    board, symbols = knowledge.geometry, knowledge.symbols()
    for down, across in SHIFTS:
        if work_left() <= 0:
            break
        cells = [SAFE if symbol.isdigit() else symbol for symbol in symbols]
        for clue in clues:
            row, column = divmod(clue, board.width)
            if (row + down) % SIDE > 1 and (column + across) % SIDE > 1:
                cells[clue] = symbols[clue]
        budget = min(knowledge.count_budget, TILE_BUDGET)
        tiled = KnowledgeBase.of(Position.on(board, "".join(cells), None), budget)
        facts = tiled.forced_by_clues()
        spend(tiled.work // 4 + 2 * board.size + 40 * len(clues))
        if facts:
            return facts
    return None
