"""Replays from the tournament clients. Each becomes a layout with a person's moves.

rawvf.py and binary.py turn a file into a `Recording` of the mouse. mouse.py says which clicks that
comes to, and rebuilding.py plays them.
"""

from collections.abc import Callable
from functools import partial

from minesat.errors import BadInput
from minesat.formats.board_file import BoardFile, Reading
from minesat.formats.files import Source
from minesat.messages import Setting

ENDINGS = (".avf", ".rmv", ".mvf", ".evf", ".evfs", ".rawvf")


def games_in(source: Source) -> list[Callable[[], BoardFile]]:
    """What reads each of them. A file of another kind has none."""
    named, binary_data = source.name.lower().endswith(ENDINGS), b"\0" in source.data
    if not (named or binary_data or "rawvf" in source.text[:5_000].lower()):
        return []
    # Only now, so that other files load sooner.
    from minesat.formats.replays import binary, rawvf
    from minesat.formats.replays.rebuilding import rebuilt

    recordings = rawvf.games_in(source) or binary.games_in(source)
    return [partial(lambda recorded: rebuilt(recorded()), each) for each in recordings]


def is_replay(source: Source) -> bool:
    """A damaged one counts too."""
    try:
        return source.name.lower().endswith(ENDINGS) or bool(games_in(source))
    except BadInput:
        return True


def read(source: Source, reading: Reading) -> BoardFile | None:
    if not (games := games_in(source)):
        return None
    board = reading.chosen_from(games)()
    board.one_of_several = len(games) > 1
    if board.one_of_several and reading.line is None:
        first = f"it holds {len(games)} games, and this is the first: choose another with "
        board.notes.append((first, Setting("line")))
    return board
