"""Replays from the tournament clients. Each becomes a layout with a person's moves."""

from minesat.formats.board_file import BoardFile, Reading
from minesat.formats.files import Source

ENDINGS = (".avf", ".rmv", ".mvf", ".evf", ".rawvf")


def read(source: Source, reading: Reading) -> BoardFile | None:
    named, binary_data = source.name.lower().endswith(ENDINGS), b"\0" in source.data
    if not (named or binary_data or "rawvf" in source.text[:200].lower()):
        return None
    from minesat.formats.replays import binary, rawvf  # only now, so that other files load sooner

    return rawvf.read(source, reading) or binary.read(source, reading)
