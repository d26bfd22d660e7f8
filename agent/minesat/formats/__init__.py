"""Other tools' and people's board files, in and out."""

from minesat.formats.board_file import BoardFile, Hints
from minesat.formats.files import Source, read_source, replacing
from minesat.formats.reader import read_board, read_layouts

__all__ = ["BoardFile", "Hints", "Source", "read_board", "read_layouts", "read_source", "replacing"]
