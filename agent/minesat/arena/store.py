"""A run in an SQLite file: its settings, and a row for each game played so far.

Games are stored in order and whole rounds at a time, so the file is always a shorter run.
"""

import json
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import chain
from pathlib import Path, PurePath

from minesat.arena.results import ADDED_BY_FORMAT, Result
from minesat.arena.settings import Json, RunSettings
from minesat.arena.soundness import are_risks, sound_columns, unsound_setting
from minesat.errors import BadInput

APPLICATION_ID = 0x4D534154  # "MSAT"
FORMAT_VERSION = 3
COMMIT_SECONDS = 1.0
PAGE = 5_000  # games read at a time, so that a reader never holds up the writer for long

FORMAT_1 = """
CREATE TABLE run (settings TEXT NOT NULL);
CREATE TABLE games (
    game INTEGER, arm INTEGER, seed INTEGER, won INTEGER, guesses INTEGER, estimated INTEGER,
    opened REAL, lost_row INTEGER, lost_column INTEGER, cpu_ms REAL, adjusted REAL,
    checked INTEGER, risks BLOB, start_steps INTEGER, clue_steps INTEGER, sat_steps INTEGER,
    total_steps INTEGER, count_steps INTEGER, guess_steps INTEGER,
    PRIMARY KEY (game, arm)
) WITHOUT ROWID;
"""
_TYPES = {"forfeit": "TEXT", "reason": "TEXT", "wall_ms": "REAL", "excess_risk": "REAL"}


class Damaged(BadInput):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{path} is damaged: {cause}")
        self.cause = cause


class Store:
    def __init__(self, path: Path, database: sqlite3.Connection) -> None:
        self.path, self.database = path, database
        self.unsaved: list[list[Result]] = []
        self.saved_at = time.monotonic()
        self.version = 0
        self.stored = self._read_settings()  # as they stand in the file, whatever its format
        try:
            self.settings = RunSettings.of_stored(self.stored) if self.stored else None
        except BadInput as error:
            raise Damaged(path, f"its boards are wrong: {error.for_people()}") from None

    def _read_settings(self) -> Json | None:
        """None for a file with nothing in it yet."""
        (application,), (version,), (tables,) = (
            self.database.execute(query).fetchone()
            for query in (
                "PRAGMA application_id",
                "PRAGMA user_version",
                "SELECT count(*) FROM sqlite_master",
            )
        )
        if not (application or tables or self.path.stat().st_size):
            return None
        if application != APPLICATION_ID:
            raise BadInput(f"{self.path} is not a minesat run")
        self.version = version
        if version > FORMAT_VERSION:
            raise BadInput(f"{self.path} has format {version}, from a newer minesat: upgrade")
        self._check_tables()
        try:
            settings: Json = json.loads(self.database.execute("SELECT * FROM run").fetchone()[0])
        except (TypeError, ValueError, RecursionError):
            raise Damaged(self.path, "its settings cannot be read") from None
        if name := unsound_setting(settings):
            raise Damaged(self.path, f"its setting {name!r} is missing or wrong")
        return settings

    @property
    def _lacking(self) -> list[str]:
        """The columns of the formats that are later than the file's."""
        later = (names for version, names in ADDED_BY_FORMAT.items() if version > self.version)
        return list(chain.from_iterable(later))

    def _check_tables(self) -> None:
        games = [name for name in Result._fields if name not in self._lacking]
        for table, wanted in (("run", ["settings"]), ("games", games)):
            query = "SELECT name FROM pragma_table_info(?)"
            found = [name for (name,) in self.database.execute(query, [table])]
            if missing := next((name for name in wanted if name not in found), None):
                what = f"column {missing!r} in its " if found else ""
                raise Damaged(self.path, f"there is no {what}table {table!r}")

    def begin(self, settings: RunSettings) -> None:
        """Make ready for new games. Only here is an older file migrated, all or nothing."""
        text = json.dumps(settings.stored())
        if name := unsound_setting(json.loads(text)):
            raise BadInput(f"{self.path} cannot hold this run: its {name!r} is out of range")
        script = "" if self.settings else f"PRAGMA application_id = {APPLICATION_ID}; {FORMAT_1}"
        for name in self._lacking:
            script += f"ALTER TABLE games ADD {name} {_TYPES.get(name, 'INTEGER')};"
        script += f"PRAGMA user_version = {FORMAT_VERSION};"
        with self.database:
            self.database.executescript(f"BEGIN; {script} DELETE FROM run;")
            self.database.execute("INSERT INTO run (settings) VALUES (?)", [text])
        self.settings, self.version = settings, FORMAT_VERSION

    @property
    def _games(self) -> str:
        """The table as today's format has it, without changing the file."""
        missing = ", ".join(f"NULL AS {name}" for name in self._lacking)
        return f"(SELECT *, {missing} FROM games)" if missing else "games"

    def has_timeouts(self) -> bool:
        query = f"SELECT 1 FROM {self._games} WHERE forfeit = 'timeout' LIMIT 1"
        return bool(self.database.execute(query).fetchall())

    def rounds(self, start: int = 0) -> Iterator[list[Result]]:
        assert self.settings is not None
        arms = len(self.settings.arms)
        columns = (f"max({name}, 0.0)" if name.endswith("_ms") else name for name in Result._fields)
        query = f"SELECT {', '.join(columns)} FROM {self._games} "
        query += "WHERE game >= ? AND game < ? ORDER BY game, arm"
        while rows := self.database.execute(query, [start, start + PAGE]).fetchall():
            self._check_page(start)
            for offset in range(0, len(rows), arms):
                results = list(map(Result._make, rows[offset : offset + arms]))
                if [result[:2] for result in results] != [(start, arm) for arm in range(arms)]:
                    raise Damaged(self.path, f"game {start + 1} is missing")
                if not all(are_risks(result.risks) for result in results):
                    raise Damaged(self.path, f"game {start + 1} has a bad 'risks'")
                yield results
                start += 1

    def _check_page(self, start: int) -> None:
        assert self.settings is not None
        columns = sound_columns(self.settings)
        cases = " ".join(
            f"WHEN ({sound}) IS NOT 1 THEN '{name}'" for name, sound in columns.items()
        )
        query = f"SELECT game, CASE {cases} END AS bad FROM {self._games} "
        query += "WHERE game >= ? AND game < ? AND bad NOT NULL"
        for game, name in self.database.execute(query, [start, start + PAGE]):
            raise Damaged(self.path, f"game {int(float(game)) + 1} has a bad {name!r}")

    def add(self, rounds: list[list[Result]]) -> None:
        self.unsaved += rounds
        if time.monotonic() - self.saved_at > COMMIT_SECONDS:
            self.save()

    def save(self) -> None:
        """The games before one that cannot be stored are kept."""
        rounds, self.unsaved = self.unsaved, []
        try:
            self._insert(rounds)
        except Damaged:
            for results in rounds:
                try:
                    self._insert([results])
                except Damaged as error:
                    raise BadInput(
                        f"{self.path} cannot hold what was played: {error.cause}. "
                        "The games before it are kept"
                    ) from None
        self.saved_at = time.monotonic()

    def _insert(self, rounds: list[list[Result]]) -> None:
        """They are read back before they are committed, so nothing is stored that is refused."""
        if not rounds:
            return
        names, marks = ", ".join(Result._fields), ", ".join("?" * len(Result._fields))
        with self.database:
            (start,) = self.database.execute("SELECT max(game) + 1 FROM games").fetchone()
            self.database.executemany(
                f"INSERT INTO games ({names}) VALUES ({marks})", chain.from_iterable(rounds)
            )
            if sum(1 for _ in self.rounds(start or 0)) != len(rounds):
                raise Damaged(self.path, "a game is out of order")


def uri_of(path: PurePath) -> str:
    """SQLite takes no host, so that of a UNC path has to go in the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


@contextmanager
def open_store(path: Path, writing: bool = False) -> Iterator[Store]:
    if path.is_dir() or not (path.parent.is_dir() if writing else path.exists()):
        raise BadInput(f"{path}: {'is a folder' if path.is_dir() else 'no such file or folder'}")
    mode = "rwc" if writing else "rw" if os.access(path, os.W_OK) else "ro"
    try:
        with ExitStack() as stack:
            uri = f"{uri_of(path.resolve())}?mode={mode}"
            database = stack.enter_context(closing(sqlite3.connect(uri, uri=True, timeout=30)))
            store = Store(path, database)  # first, so that no lock is left beside the wrong file
            if writing:
                stack.enter_context(_only_writer(path))
                store = Store(path, database)
            if store.settings is None and not writing:
                raise BadInput(f"{path} is not a minesat run: it is empty")
            stack.callback(store.save)
            yield store
    except UnicodeDecodeError:  # SQLite's complaint quotes the bytes that are wrong
        raise Damaged(path, "its schema cannot be read") from None
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorname", "") == "SQLITE_CORRUPT":
            raise Damaged(path, str(error)) from None
        if getattr(error, "sqlite_errorname", "") == "SQLITE_NOTADB":
            raise BadInput(f"{path} is not a minesat run") from None
        kept = "; the games stored before are kept, and the same command resumes" if writing else ""
        raise BadInput(
            f"{path} cannot be {'written' if writing else 'read'}: {error}{kept}"
        ) from None


@contextmanager
def _only_writer(path: Path) -> Iterator[None]:
    """The lock is the system's, so a killed run does not leave it held."""
    import filelock

    lock = filelock.FileLock(f"{path.resolve()}.lock", timeout=0)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise BadInput(f"{path} is being written by another run") from None
    try:
        yield
    finally:
        with suppress(OSError):  # while it is held, so that it is never another run's
            os.unlink(lock.lock_file)
        lock.release()
