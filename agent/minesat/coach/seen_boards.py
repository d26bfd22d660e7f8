"""The boards whose mines have been shown, so that playing one again sets no record."""

import re
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

from minesat.coach import saved_games
from minesat.game import Layout

HEADER = "minesat-seen 1\n"  # each line after it has a board's digest, and who saw the board
ANYONE = "shown"


def note_seen(layout: Layout, seed: int | None, viewer: str = ANYONE) -> None:
    """A viewer is the identity of a game that a person is playing unaided."""
    with suppress(OSError):
        _path().parent.mkdir(parents=True, exist_ok=True)
        with _path().open("a", encoding="utf-8") as file:
            lines = (f"{digest} {viewer}\n" for digest in _digests(layout, seed))
            file.write(("" if file.tell() else HEADER) + "".join(lines))


def viewers_of(layout: Layout, seed: int | None) -> set[str]:
    with suppress(OSError):
        text = _path().read_text(encoding="utf-8", errors="replace")
        return {
            who for each in _digests(layout, seed) for who in re.findall(rf"{each} (\S+)", text)
        }
    return set()


def _digests(layout: Layout, seed: int | None) -> list[str]:
    """The seed counts as well as the mines, since another first click moves only a few of them."""
    size = f"{layout.width}x{layout.height}/{layout.mines} ".encode()
    boards = [layout.mined] if seed is None else [layout.mined, f"seed {seed}".encode()]
    return [blake2b(size + board, digest_size=8).hexdigest() for board in boards]


def _path() -> Path:
    return saved_games.games_folder().with_name("seen.txt")
