"""Certain cells in a component too wide to count whole, found by counting it a tile at a time.

What some of the clues force, all of them force. Taking out two rows and two columns of clues at
intervals leaves tiles that share no cell, so the cost follows the area.
"""

from minesat.board import MINE, SAFE, Position, unpack
from minesat.solver.budget import spend, work_left
from minesat.solver.components import Component
from minesat.solver.knowledge import Facts, KnowledgeBase
from minesat.solver.logic.prover import as_facts

SIDE = 12
SHIFTS = ((0, 0), (6, 6), (0, 6), (6, 0))  # so that what one seam hides, another tiling shows
TILE_BUDGET = 30_000
SMALLEST_TILED = 150  # clues; SAT is quick enough on fewer


def forced_in_tiles(knowledge: KnowledgeBase, components: list[Component]) -> Facts | None:
    wide = [c for c in components if len(c) >= SMALLEST_TILED]
    clues = {constraint.clue for component in wide for constraint in component}
    if not clues:
        return None
    board, budget = knowledge.geometry, min(knowledge.count_budget, TILE_BUDGET)
    symbols, found = knowledge.symbols(), dict[int, bool]()
    unclued = [SAFE if symbol.isdigit() else symbol for symbol in symbols]
    for down, across in SHIFTS:
        if work_left() <= 0:
            break
        cells = unclued.copy()
        for clue in clues:
            row, column = divmod(clue, board.width)
            if (row + down) % SIDE > 1 and (column + across) % SIDE > 1:
                cells[clue] = symbols[clue]
        tiled = KnowledgeBase.of(Position.on(board, "".join(cells), None), budget)
        if facts := tiled.forced_by_clues():
            for batch, symbol in ((facts.safe, SAFE), (facts.mines, MINE)):
                for index in unpack(batch):
                    unclued[index], found[index] = symbol, symbol == MINE
        spend(tiled.work // 4 + 2 * board.size + 40 * len(clues))
    return as_facts(found)
