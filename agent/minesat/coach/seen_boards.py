"""The boards that have been on a screen, so that playing one again sets no record."""

import re
from contextlib import suppress
from hashlib import blake2b

from minesat.coach import saved_games
from minesat.game import Layout

HEADER = "minesat-seen 1\n"  # each line after it has a board's digest, and who saw the board


def note_seen(layout: Layout, seed: int | None, viewer: str) -> bool:
    """Returns whether any other viewer has seen it. A viewer is a game's identity, or a word.

    The seed counts as well as the mines, since another first click moves only a few of them.
    """
    size = f"{layout.width}x{layout.height}/{layout.mines} ".encode()
    boards = [layout.mined] if seed is None else [layout.mined, f"seed {seed}".encode()]
    digests = [blake2b(size + board, digest_size=8).hexdigest() for board in boards]
    path, viewers = saved_games.games_folder().with_name("seen.txt"), set[str]()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a+", encoding="utf-8", errors="replace") as file:
            file.seek(0)
            text = file.read()
            file.write("" if text else HEADER)
            for digest in digests:
                viewers.update(own := re.findall(rf"{digest} (\S+)", text))
                if viewer not in own:
                    file.write(f"{digest} {viewer}\n")
    return bool(viewers - {viewer})
