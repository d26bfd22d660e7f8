"""Boards out."""

from minesat.board import DIGITS, HIDDEN, MINE, Position, split_rows
from minesat.errors import BadInput
from minesat.formats import layouts
from minesat.formats.board_file import BoardFile

FORMATS = ("text", "mine", "mbf", "link")
_MINE_SPELLING = str.maketrans({HIDDEN: "H", MINE: "F"})


def write_board(board: BoardFile, form: str) -> bytes:
    position, layout = board.position, board.layout
    if form == "mine":
        text = _as_mine(board)
    elif form == "text":
        text = "\n".join(layout.rows) if layout and not _shows_a_clue(position) else str(position)
    elif layout is None:
        raise BadInput(f"{form} holds a layout, and a position does not say where the mines are")
    elif form == "mbf":
        return layouts.write_mbf(layout)
    else:
        text = layouts.write_link(layout)
    return f"{text}\n".encode()


def _shows_a_clue(position: Position | None) -> bool:
    return bool(position and position.find(DIGITS))


def _as_mine(board: BoardFile) -> str:
    """With a layout, its hidden mines are written as M."""
    position, layout = board.position, board.layout
    if position is None:
        assert layout is not None
        position = Position(layout.width, layout.height, HIDDEN * layout.size, layout.mines)
    if position.mines is None:
        raise BadInput("a .mine file states the total: give it with --mines")
    cells = position.cells.translate(_MINE_SPELLING)
    if layout:
        pairs = zip(cells, layout.mined, strict=True)
        cells = "".join("M" if mined and symbol == "H" else symbol for symbol, mined in pairs)
    header = f"{position.width}x{position.height}x{position.mines}"
    return "\n".join([header, *split_rows(cells, position.width)])
