"""The boards whose mines have been shown, so that playing one again sets no record."""

import re
from contextlib import suppress
from hashlib import blake2b

from minesat.coach.saved_games import append_to_log, read_log
from minesat.game import Layout

LOG = "seen.txt"
HEADER = "minesat-seen 1"  # each line after it has a board's digest, and who saw the board
ANYONE = "shown"


def note_seen(layout: Layout, seed: int | None, viewer: str = ANYONE) -> None:
    """A viewer is the identity of a game that a person is playing unaided."""
    with suppress(OSError):
        append_to_log(LOG, HEADER, (f"{digest} {viewer}" for digest in _digests(layout, seed)))


def viewers_of(layout: Layout, seed: int | None) -> set[str]:
    text = read_log(LOG)
    return {who for each in _digests(layout, seed) for who in re.findall(rf"{each} (\S+)", text)}


def _digests(layout: Layout, seed: int | None) -> list[str]:
    """The seed counts as well as the mines, since another first click moves only a few of them."""
    size = f"{layout.width}x{layout.height}/{layout.mines} ".encode()
    boards = [layout.mined] if seed is None else [layout.mined, f"seed {seed}".encode()]
    return [blake2b(size + board, digest_size=8).hexdigest() for board in boards]
