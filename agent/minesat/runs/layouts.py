"""The boards of a run that come from a file."""

import hashlib
from dataclasses import replace

from minesat.board import Cell
from minesat.formats import Reading, read_layouts, read_source
from minesat.game import Layout
from minesat.limits import MAX_GAMES_BYTES
from minesat.messages import Phrase
from minesat.runs.settings import LayoutsFile


def layouts_in(
    name: str, reading: Reading, first: Cell | None
) -> tuple[list[Layout], LayoutsFile, list[Phrase]]:
    """With what is stored of the file, and what was assumed of its first board."""
    source, reading = read_source(name, MAX_GAMES_BYTES), replace(reading, line=None)
    layouts, notes = [], list[Phrase]()
    for board in read_layouts(source, reading):
        layouts.append(board.layout_from(first))
        notes = board.notes if len(layouts) == 1 else notes
    sizes = {(layout.width, layout.height, layout.mines) for layout in layouts}
    digest, shared = hashlib.sha256(source.data).hexdigest()[:12], len(sizes) == 1
    about = LayoutsFile(
        name,
        digest,
        tuple((name, value) for name, value in reading.settings()),
        *(sizes.pop() if shared else ()),
    )
    return layouts, about, notes
