"""The games that a person has played, saved move by move in their own data folder."""

import re
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from hashlib import blake2b
from itertools import count
from pathlib import Path

from minesat.errors import BadInput
from minesat.formats import BoardFile, Reading, atomic_write, link_to, read_board, read_source
from minesat.game import Game, GameInfo, Setup
from minesat.messages import Setting
from minesat.puzzles import dealt_as


def games_folder() -> Path:
    from platformdirs import user_data_path  # slow to import

    return user_data_path("minesat", appauthor=False) / "games"


def append_to_log(name: str, header: str, lines: Iterable[str]) -> None:
    """A log is a text file beside the folder of games, whose header gives its version."""
    path = games_folder().with_name(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a", encoding="utf-8") as file:
        file.write("".join(f"{line}\n" for line in (lines if file.tell() else [header, *lines])))


def read_log(name: str) -> str:
    with suppress(OSError):
        return games_folder().with_name(name).read_text(encoding="utf-8", errors="replace")
    return ""


def saved_game_files() -> list[Path]:
    """The one played last comes last."""
    paths = games_folder().glob("*.json")
    written = [path for path in paths if path.stat().st_size]  # an empty one only reserves a name
    return sorted(written, key=lambda path: (played_at(path), path))


def played_at(path: Path) -> float:
    """The date at the start of a saved game, or for an older version when it was written."""
    with suppress(OSError, ValueError), path.open("rb") as file:
        if date := re.search(rb'"date": *"([^"]+)"', file.read(200)):
            return datetime.fromisoformat(date[1].decode()).timestamp()
    return path.stat().st_mtime


def setup_of(board: BoardFile, *source: Setting) -> Setup:
    """The game in a file, with its moves. With no `source`, a link stands for the file."""
    layout, info, moves = board.required_layout("a game"), board.info, board.actions or ()
    setup = Setup.of_layout(layout, source or [Setting("layout", link_to(layout))], moves, info)
    setup = setup if source else setup._replace(name=board.name)
    return setup if any(move.to_open for move in moves) else before_the_deal(setup, info)


def before_the_deal(setup: Setup, info: GameInfo) -> Setup:
    """A saved game's setup before its first click, which must be safe wherever it is made."""
    if not setup.layout or not info.kind or info.seed is None:
        return setup
    return dealt_as(setup._replace(layout=None), info.kind)


def read_saved_game(path: Path) -> Setup:
    board = read_board(read_source(str(path)), Reading("layout"))
    return setup_of(board, Setting("layout", str(path)))


def is_unfinished(path: Path) -> bool:
    with suppress(BadInput):
        return not Game.of(read_saved_game(path)).over
    return False


def last_unfinished(paths: Sequence[Path]) -> Path | None:
    return next(filter(is_unfinished, reversed(without_copies(paths))), None)


def is_best_time(game: Game, info: GameInfo) -> bool:
    """Whether a game that was just won with no help beats every other such game of its kind."""
    seconds = game.record.actions[-1].time
    if not game.won or info.help or not seconds:
        return False
    board = game.setup.rules.geometry, game.setup.rules.mines, info.variant
    for path in saved_game_files():
        with suppress(BadInput):
            other = read_saved_game(path)
            is_rival = other.info.id != info.id and not other.info.help
            alike = (other.rules.geometry, other.rules.mines, other.info.variant) == board
            time = other.moves[-1].time if other.moves else None
            if is_rival and alike and time and time <= seconds and Game.of(other).won:
                return False
    return True


def delete_saved_game(name: str) -> None:
    """With its copies, or one of those would take its place in the list."""
    paths = saved_game_files()
    unwanted = {_identity(path) for path in paths if path.name == name}
    if not unwanted:
        raise BadInput(f"there is no saved game {name!r}")
    for path in paths:
        try:
            if _identity(path) in unwanted:
                path.unlink(missing_ok=True)
        except OSError as error:
            raise BadInput(f"{path.name} cannot be deleted: {error.strerror}") from None


def _identity(path: Path) -> str | bytes:
    """An older version has none, and is known by a digest of its bytes."""
    data = _contents(path) or bytes(path)
    found = re.search(rb'"id": *"([^"]+)"', data[:200])
    return found[1].decode(errors="replace") if found else blake2b(data).digest()


def without_copies(paths: Sequence[Path]) -> list[Path]:
    """Of a game's files, the first that is finished stands for it, or else the latest."""
    chosen: dict[str | bytes, Path] = {}
    for path in paths:
        game = _identity(path)
        if game not in chosen or (isinstance(game, str) and is_unfinished(chosen[game])):
            chosen[game] = path
    kept = set(chosen.values())
    return [path for path in paths if path in kept]


class Autosave:
    """One game's file. Trouble is noted and not raised, since it must not stop the game."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path  # None until there is something to save
        self.problem: str | None = None
        self._written = _contents(path)

    def write(self, text: str, within: Path | None = None) -> None:
        """If the game has gone on in another window, each way that it went gets a file."""
        try:
            ours = not within and _contents(self.path) in (self._written, None, b"")
            self.path = self.path if self.path and ours else _unused_in(within or games_folder())
            with atomic_write(self.path, saved_game=True) as file:
                file.write(text)
            self.problem, self._written = None, text.encode()
        except OSError as error:
            self.problem = f"{error.filename} cannot be written: {str(error.strerror).lower()}"
        except BadInput as error:
            self.problem = error.for_people()

    def delete(self) -> None:
        """For a game that has been taken back to before its first click."""
        with suppress(OSError):
            if self.path and _contents(self.path) == self._written:
                self.path.unlink()
        self.path = self.problem = self._written = None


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
