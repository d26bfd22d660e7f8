"""A fragment of a board, with the cells just beyond its cut edges.

Only those cells can bear on the fragment's clues. They are taken as hidden and the total as
unknown, so whatever is certain here is certain whatever really lies outside.
"""

from minesat.board.geometry import MAX_SIDE
from minesat.board.position import EDGES, HIDDEN, Position, Surroundings
from minesat.errors import BadInput


def surroundings_of(position: Position) -> Position:
    """What a proof may use: nothing that is in doubt, and for a fragment the cells round it too."""
    if position.in_doubt:
        position = position.sure
    if not position.cut:
        return position
    top, bottom, left, right = (int(edge in position.cut) for edge in EDGES)
    width, height = position.width + left + right, position.height + top + bottom
    if max(width, height) > MAX_SIDE:
        raise BadInput(
            f"a fragment, with the cells beyond its edges, can be {MAX_SIDE} cells across at most"
        )
    rows = [HIDDEN * left + row + HIDDEN * right for row in position.rows]
    cells = HIDDEN * width * top + "".join(rows) + HIDDEN * width * bottom
    return Surroundings(width, height, cells, density=position.density, margins=position.cut)
