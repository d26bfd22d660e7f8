"""Other tools' and people's board files, in and out."""

from minesat.errors import UnsureReading
from minesat.formats.board_file import SYMBOL_SETTINGS, BoardFile, Expected, Reading, Screenshot
from minesat.formats.files import SAVED_GAME_START, STORED_RUN_START, Source, read_source, room_for
from minesat.formats.layout_link import link_to
from minesat.formats.output import atomic_write, require_replaceable
from minesat.formats.registry import WRITERS, as_png, drawn_over, read_board, read_layouts
from minesat.formats.screenshot import picture_kind
from minesat.limits import MAX_FILE_BYTES, MAX_GAMES_BYTES, MAX_PIXELS
