"""Other tools' and people's board files, in and out."""

from minesat.formats.board_file import SYMBOL_SETTINGS, BoardFile, Reading
from minesat.formats.files import Source, read_source, replacing
from minesat.formats.layouts import write_link
from minesat.formats.reader import MAX_LAYOUTS_BYTES, read_board, read_layouts
from minesat.formats.saved import layout_json, write_game
from minesat.formats.writers import FORMATS, write_board

__all__ = [
    "FORMATS",
    "MAX_LAYOUTS_BYTES",
    "SYMBOL_SETTINGS",
    "BoardFile",
    "Reading",
    "Source",
    "layout_json",
    "read_board",
    "read_layouts",
    "read_source",
    "replacing",
    "write_board",
    "write_game",
    "write_link",
]
