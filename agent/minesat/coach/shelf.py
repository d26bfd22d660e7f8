"""The games that a person has played, kept move by move in their own data folder."""

import time
from contextlib import suppress
from itertools import count
from pathlib import Path

from minesat.errors import BadInput
from minesat.formats import Reading, atomic_write, read_board, read_source
from minesat.game import Setup
from minesat.terms import Setting


def shelf_folder() -> Path:
    from platformdirs import user_data_path  # slow to import

    return user_data_path("minesat", appauthor=False) / "games"


def kept_games() -> list[Path]:
    """The one played last comes last."""
    stats = {path: path.stat() for path in shelf_folder().glob("*.json")}
    written = [path for path in stats if stats[path].st_size]  # an empty one only holds a name
    return sorted(written, key=lambda path: (stats[path].st_mtime_ns, path))


def kept_game(path: Path) -> Setup:
    board = read_board(read_source(str(path)), Reading("layout"))
    assert board.layout is not None
    return Setup.of_layout(board.layout, [Setting("layout", str(path))], board.actions or ())


class KeptGame:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path  # None until there is something to keep
        self.problem: str | None = None
        self._written = _contents(path)

    def write(self, text: str, within: Path | None = None) -> None:
        """Trouble is noted and not raised, since it must not stop the game."""
        if text.encode() == self._written and not within:
            self.problem = None
            return
        try:
            # If the game has gone on in another window, each way that it went is kept.
            ours = not within and _contents(self.path) in (self._written, None, b"")
            self.path = self.path if self.path and ours else _unused_in(within or shelf_folder())
            with atomic_write(self.path, saved_game=True) as file:
                file.write(text)
            self.problem, self._written = None, text.encode()
        except OSError as error:
            self.problem = f"{error.filename} cannot be written: {str(error.strerror).lower()}"
        except BadInput as error:
            self.problem = error.for_people()


def _contents(path: Path | None) -> bytes | None:
    with suppress(OSError):
        return path.read_bytes() if path else None
    return None


def _unused_in(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    stamp = time.strftime("minesat-%Y%m%d-%H%M%S")
    paths = (folder / f"{stamp}{f'-{n}' if n > 1 else ''}.json" for n in count(1))
    while True:
        with suppress(FileExistsError):  # made here and now, so that no other game can take it
            (path := next(paths)).touch(exist_ok=False)
            return path
