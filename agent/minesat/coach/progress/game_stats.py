"""The statistics of each game in a file. They are slow to work out, so they are cached."""

import json
import os
import sqlite3
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from datetime import UTC, datetime
from functools import cache, partial
from hashlib import blake2b
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from minesat._version import __version__
from minesat.coach.recap import Recap
from minesat.coach.review import Review
from minesat.errors import BadInput
from minesat.formats import BoardFile, Reading, Source, read_board, read_source, replays
from minesat.game import Game, Help, Setup
from minesat.processes.pool import open_pool
from minesat.solver.strategy import SIGNATURE

GAME_ENDINGS = (".json", *replays.ENDINGS)
STATS_VERSION = 4  # a change in what is worked out, or in how, needs a new one
FEW_FILES = 8  # that are not worth starting workers for
YEARS = range(1990, 2100)  # a replay that gives another does not know its date


class GameStats(NamedTuple):
    file: str
    line: int  # which of the file's games
    played: str  # ISO 8601: as the file says, or else when the file was written
    level: str  # or the size, for a board that has no name
    result: str
    time: float | None
    bbbv: int
    bbbv_solved: int
    bbbv_per_second: float | None
    clicks: int | None
    efficiency: float | None
    mistakes: int
    lost_by: str | None
    missed: dict[str, int]
    help: list[Help]
    id: str  # which its copies share
    proved: int  # these count its moves by their verdicts
    forced: int
    needless: int
    bad_guesses: int
    variant: str  # nothing, for an ordinary game

    @property
    def when(self) -> datetime:
        """On this machine's clock. A time that was recorded with no zone stays as it reads."""
        return datetime.fromisoformat(self.played).astimezone()


class FileStats(NamedTuple):
    """What one file holds."""

    games: list[GameStats]
    problems: list[str]


def files_under(names: Sequence[str]) -> list[str]:
    """A folder stands for the saved games and replays anywhere inside it."""
    found = []
    for name in names:
        inside = sorted(Path(name).rglob("*")) if Path(name).is_dir() else None
        games = [str(p) for p in inside or () if p.suffix.lower() in GAME_ENDINGS and p.is_file()]
        if inside is not None and not games:
            raise BadInput(f"{name} holds no saved games or replays")
        found += games or [name]
    return list({os.path.realpath(name): name for name in found}.values())


def stats_of_files(names: Sequence[str], workers: int = 1) -> Iterator[FileStats]:
    """One for each file, with those that are cached first."""
    unread = []
    for name in names:
        entry = _stats_at(name, cached_only=True)
        if entry is None:
            unread.append(name)
        else:
            yield entry
    with open_pool(workers if len(unread) > FEW_FILES else 1) as submit:
        for waiting in [submit(partial(_stats_at, name)) for name in unread]:
            yield waiting()


def _stats_at(name: str, cached_only: bool = False) -> FileStats | None:
    try:
        source = read_source(name)
    except BadInput as error:
        return FileStats([], [error.for_people()])
    written = os.path.getmtime(name) if os.path.exists(name) else time.time()
    if cached_only:
        found = _cached(_anonymous(source))
        return found and _named(found, source, written)
    return stats_of_file(source, written)


def stats_of_file(source: Source, written: float) -> FileStats:
    """`written` stands for when a game was played, where the file does not say."""
    nameless = _anonymous(source)
    if (found := _cached(nameless)) is None:
        found = _computed(nameless)
        with suppress(sqlite3.Error, OSError), closing(_connect()) as cached, cached:
            cached.execute("REPLACE INTO files VALUES (?, ?)", [_key(nameless), json.dumps(found)])
    return _named(found, source, written)


def _named(found: FileStats, source: Source, written: float) -> FileStats:
    unsaid = datetime.fromtimestamp(written, UTC).isoformat()
    return FileStats(
        [game._replace(file=source.name, played=game.played or unsaid) for game in found.games],
        [problem.replace(_anonymous(source).name, source.name, 1) for problem in found.problems],
    )


def _anonymous(source: Source) -> Source:
    """So that a file is still known when it has been moved. Only its ending helps to read it."""
    ending = Path(source.name).suffix.lower()
    return Source(f"the file{ending if ending in GAME_ENDINGS else ''}", source.data)


def _computed(source: Source) -> FileStats:
    entry = FileStats([], [])
    try:
        recorded = replays.games_in(source)
    except BadInput as error:
        return FileStats([], [f"{source.name}: {error.for_people()}"])
    several = len(recorded) > 1
    readers = recorded if several else [lambda: read_board(source, Reading("either"))]
    for line, read in enumerate(readers, 1):
        try:
            entry.games.append(_stats_of_board(read(), source, line))
        except BadInput as error:
            place = f"{source.name}, game {line}: " if several else ""
            entry.problems.append(place + error.for_people())
    return entry


def _stats_of_board(board: BoardFile, source: Source, line: int) -> GameStats:
    if not (board.layout and board.actions):
        raise BadInput(f"{source.name} has no moves: give a saved game or a replay")
    info = board.info._replace(
        id=board.info.id or blake2b(source.data + b"%d" % line, digest_size=8).hexdigest()
    )
    game = Game.of(Setup.of_layout(board.layout, moves=board.actions, info=info))
    return stats_of_game(Recap(Review(game)), source.name, line)


def stats_of_game(recap: Recap, file: str, line: int = 1) -> GameStats:
    scores, rules, info = recap.scores, recap.game.setup.rules, recap.game.setup.info
    return GameStats(
        file=file,
        line=line,
        played=info.date.isoformat() if info.date and info.date.year in YEARS else "",
        level=rules.level_name or str(rules),
        result=recap.result,
        time=scores.time,
        bbbv=scores.bbbv,
        bbbv_solved=scores.solved,
        bbbv_per_second=scores.speed,
        clicks=scores.clicks,
        efficiency=scores.efficiency,
        mistakes=len(recap.mistakes),
        lost_by=recap.lost_by,
        missed=Counter(recap.topics.values()),
        help=list((info.with_help("agent") if scores.helped else info).help),
        id=info.id or "",
        proved=recap.counts["proved"],
        forced=recap.counts["forced"],
        needless=recap.counts["needless"],
        bad_guesses=recap.bad_guesses,
        variant=info.variant,
    )


@cache
def _reader() -> str:
    return f"{__version__} {SIGNATURE} {STATS_VERSION} {find_spec('ms_toollib') is not None}"


def _key(source: Source) -> bytes:
    return blake2b(f"{_reader()} {source.name}".encode() + source.data, digest_size=16).digest()


def _connect() -> sqlite3.Connection:
    from platformdirs import user_cache_path  # slow to import

    folder = user_cache_path("minesat", appauthor=False, ensure_exists=True)
    database = sqlite3.connect(folder / "games.db")
    try:
        database.execute("PRAGMA synchronous = OFF")  # all of it can be worked out again
        database.execute("CREATE TABLE IF NOT EXISTS files (key BLOB PRIMARY KEY, entry TEXT)")
    except sqlite3.Error as error:
        database.close()
        if error.sqlite_errorname in ("SQLITE_NOTADB", "SQLITE_CORRUPT"):
            (folder / "games.db").unlink()  # so that the next use begins another
        raise
    return database


def _cached(source: Source) -> FileStats | None:
    """A cache that cannot be read holds nothing."""
    with suppress(sqlite3.Error, OSError, TypeError, ValueError), closing(_connect()) as cached:
        row: Any = cached.execute(
            "SELECT entry FROM files WHERE key = ?", [_key(source)]
        ).fetchone()
        games, problems = json.loads(row[0])
        return FileStats(list(map(GameStats._make, games)), problems)
    return None
