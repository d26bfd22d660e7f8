"""Writing a board as text: in our own spelling, or as a .mine file."""

from minesat.board import DIGITS, HIDDEN, MINE, WALL, Position, split_rows
from minesat.errors import BadInput
from minesat.formats.board_file import BoardFile
from minesat.messages import Setting

_MINE_SPELLING = str.maketrans({HIDDEN: "H", MINE: "F"})


def write_text(board: BoardFile) -> bytes:
    position, layout = board.position, board.layout
    text = "\n".join(layout.rows) if layout and not _shows_a_clue(position) else str(position)
    return f"{text}\n".encode()


def _shows_a_clue(position: Position | None) -> bool:
    return bool(position and position.find(DIGITS))


def write_mine(board: BoardFile) -> bytes:
    """With a layout, its hidden mines are written as M."""
    position, layout = board.position, board.layout
    if position is None:
        assert layout is not None
        position = Position.blank(layout, layout.mines)
    if position.cut or WALL in position.cells:
        raise BadInput("a .mine file cannot hold walls or cut edges: write it as text")
    if position.mines is None:
        raise BadInput("a .mine file states the total: give it with ", Setting("mines"))
    board.require_no_doubt("a .mine file")
    board.note_mines_as_flags()
    cells = position.cells.translate(_MINE_SPELLING)
    if layout:
        pairs = zip(cells, layout.mined, strict=True)
        cells = "".join("M" if mined and symbol == "H" else symbol for symbol, mined in pairs)
    header = f"{position.width}x{position.height}x{position.mines}"
    return "\n".join([header, *split_rows(cells, position.width), ""]).encode()
