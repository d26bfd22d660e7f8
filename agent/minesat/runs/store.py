"""A run in an SQLite file: its settings, and a row for each game played so far.

The table `games` is filled in order and whole rounds at a time, so it is always a shorter run.
A round that is missing from it is in `outages`. A game that finished before its turn waits in
`ahead`, so that a kill does not lose it.
"""

import json
import os
import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import chain
from pathlib import Path, PurePath

import msgspec

from minesat.errors import BadInput
from minesat.runs.results import Outage, Result, Round, Unplayed
from minesat.runs.settings import RunSettings
from minesat.runs.upgrade import VERSION, upgrade
from minesat.runs.validation import are_risks, column_checks

APPLICATION_ID = 0x4D534154  # "MSAT"
COMMIT_SECONDS = 1.0
MOST_GAMES = 2**31
PAGE = 5_000  # games read at a time, so that a reader never holds up the writer for long
TABLES = {
    "run": ("settings",),
    "games": Result._fields,
    "ahead": Result._fields,
    "outages": Outage._fields,
    "moves": ("game", "arm", "saved"),
}


class Damaged(BadInput):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{path} is damaged: {cause}")
        self.cause = cause


class Store:
    """An older version is read from an upgraded copy, until games are added to it."""

    def __init__(self, path: Path, file: sqlite3.Connection) -> None:
        self.path, self._file, self.database = path, file, file
        self.unsaved: list[Round] = []
        self.saved_at = time.monotonic()
        self._version = self._read_version()
        self.settings = self._read_settings() if self._version else None

    def _read_version(self) -> int:
        """0 for a file with nothing in it yet."""
        queries = (
            "PRAGMA application_id",
            "PRAGMA user_version",
            "SELECT count(*) FROM sqlite_master",
        )
        (application,), (version,), (tables,) = (self._file.execute(q).fetchone() for q in queries)
        if not (application or tables or self.path.stat().st_size):
            return 0
        if application != APPLICATION_ID or version < 1:
            raise BadInput(f"{self.path} is not a minesat run")
        if version > VERSION:
            raise BadInput(f"{self.path} has format {version}, from a newer minesat: upgrade")
        return int(version)

    def _read_settings(self) -> RunSettings:
        try:
            if self._version < VERSION:
                self.database = sqlite3.connect("")  # a temporary file
                self._file.backup(self.database)
                with self.database:
                    self.database.execute("BEGIN")
                    upgrade(self.database, self._version)
            self._check_tables()
            (text,) = self.database.execute("SELECT settings FROM run").fetchone()
            return msgspec.convert(json.loads(text), RunSettings)
        except Damaged:
            raise
        except (msgspec.ValidationError, sqlite3.OperationalError) as error:
            if getattr(error, "sqlite_errorname", "SQLITE_ERROR") != "SQLITE_ERROR":
                raise  # the disk is at fault, and not the run
            raise Damaged(self.path, str(error)) from None
        except (TypeError, ValueError, KeyError, AttributeError, RecursionError):
            raise Damaged(self.path, "its settings cannot be read") from None

    def _check_tables(self) -> None:
        for table, wanted in TABLES.items():
            query = "SELECT name FROM pragma_table_info(?)"
            found = [name for (name,) in self.database.execute(query, [table])]
            if missing := next((name for name in wanted if name not in found), None):
                what = f"column {missing!r} in its " if found else ""
                raise Damaged(self.path, f"there is no {what}table {table!r}")

    def close(self) -> None:
        """Close the upgraded copy, if there is one."""
        if self.database is not self._file:
            self.database.close()
        self.database = self._file

    def begin(self, settings: RunSettings) -> None:
        """Make ready for new games. Only here is an older file upgraded, all or nothing."""
        text = json.dumps(msgspec.to_builtins(settings))
        try:
            msgspec.convert(json.loads(text), RunSettings)
        except msgspec.ValidationError as error:
            raise BadInput(f"{self.path} cannot hold this run: {error}") from None
        self.close()
        with self.database:
            self.database.execute("BEGIN")
            self.database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            upgrade(self.database, self._version)
            self.database.execute("DELETE FROM run")
            self.database.execute("INSERT INTO run (settings) VALUES (?)", [text])
        self.settings, self._version = settings, VERSION

    def forfeits(self) -> set[str]:
        """The kinds of fault that games were lost to."""
        query = "SELECT forfeit FROM games UNION SELECT forfeit FROM ahead"
        return {kind for (kind,) in self.database.execute(query) if kind}

    def rounds(self, start: int = 0, stop: int = MOST_GAMES) -> Iterator[list[Result]]:
        """Those that were played."""
        assert self.settings is not None
        arms = len(self.settings.arms)
        while start < min(self.games_reached(), stop):
            with self._one_moment():
                end = min(start + PAGE, self.games_reached(), stop)
                unplayed, found = self.unplayed(), self._results("games", start, end)
            played = (number for number in range(start, end) if number not in unplayed)
            for offset, number in enumerate(played):
                results = found[offset * arms : (offset + 1) * arms]
                if [(result.game, result.arm) for result in results] != [
                    (number, arm) for arm in range(arms)
                ]:
                    raise Damaged(self.path, f"game {number + 1} is missing")
                yield results
            start = end

    @contextmanager
    def _one_moment(self) -> Iterator[None]:
        """So that a writer cannot come between two queries."""
        self.database.execute("SAVEPOINT moment")
        try:
            yield
        finally:
            self.database.execute("RELEASE moment")

    def _check_columns(self, table: str, start: int, end: int) -> None:
        assert self.settings is not None
        within = f"FROM {table} WHERE game >= ? AND game < ?"
        checks = column_checks(self.settings).items()
        cases = " ".join(f"WHEN ({check}) IS NOT 1 THEN '{name}'" for name, check in checks)
        query = f"SELECT game, CASE {cases} END AS bad {within} AND bad NOT NULL"
        for game, name in self.database.execute(query, [start, end]):
            raise Damaged(self.path, f"game {int(float(game)) + 1} has a bad {name!r}")

    def _results(self, table: str, start: int, end: int) -> list[Result]:
        self._check_columns(table, start, end)
        within = f"FROM {table} WHERE game >= ? AND game < ?"
        columns = (f"max({name}, 0.0)" if name.endswith("_ms") else name for name in Result._fields)
        query = f"SELECT {', '.join(columns)} {within} ORDER BY game, arm"
        results = list(map(Result._make, self.database.execute(query, [start, end])))
        for result in results:
            if not are_risks(result.risks):
                raise Damaged(self.path, f"game {result.game + 1} has a bad 'risks'")
        return results

    def games_reached(self) -> int:
        """Every round before that number was played, or else met an outage."""
        tables = ["games", "outages"] if self.settings else []
        lasts = [self.database.execute(f"SELECT max(game) FROM {t}").fetchone()[0] for t in tables]
        if not all(
            last is None or (type(last) is int and 0 <= last < MOST_GAMES) for last in lasts
        ):
            raise Damaged(self.path, "its last game has a bad 'game'")
        return max((last + 1 for last in lasts if last is not None), default=0)

    def unplayed(self) -> dict[int, Unplayed]:
        rounds: dict[int, Unplayed] = {}
        query = "SELECT game, arm, reason FROM outages ORDER BY game, arm"
        for outage in map(Outage._make, self.database.execute(query) if self.settings else ()):
            assert self.settings is not None
            if [*map(type, outage)] != [int, int, str] or not 0 <= outage.arm < len(
                self.settings.arms
            ):
                raise Damaged(self.path, "it has a bad row in its table 'outages'")
            rounds.setdefault(outage.game, Unplayed([])).outages.append(outage)
        return rounds

    def ahead(self) -> list[Result]:
        """The finished games whose rounds are not yet stored."""
        return self._results("ahead", 0, MOST_GAMES) if self.settings else []

    def saved_game(self, game: int, arm: int) -> tuple[str, str | None] | None:
        """Its moves, and the fault that it was lost to, if any. None if it was not recorded."""
        where, turn = "WHERE game = ? AND arm = ?", [game, arm]
        found = self.database.execute(f"SELECT saved FROM moves {where}", turn).fetchone()
        query = f"SELECT reason FROM games {where} UNION SELECT reason FROM ahead {where}"
        (reason,) = self.database.execute(query, turn * 2).fetchone() or [None]
        return found and (str(found[0]), reason and str(reason))

    def keep(self, results: list[Result], saved: Mapping[tuple[int, int], str]) -> None:
        """At once, and in whatever order they finished."""
        with self.database:
            turns = [(result.game, result.arm) for result in results]
            self.database.executemany("DELETE FROM ahead WHERE game = ? AND arm = ?", turns)
            self._write("ahead", results)
            rows = [(*turn, text) for turn, text in saved.items()]
            self.database.executemany("REPLACE INTO moves VALUES (?, ?, ?)", rows)
            self._require_readable("ahead", 0, MOST_GAMES)

    def add(self, rounds: list[Round], at_once: bool = False) -> None:
        self.unsaved += rounds
        if at_once or time.monotonic() - self.saved_at > COMMIT_SECONDS:
            self.save()

    def save(self) -> None:
        """The games before one that cannot be stored are kept."""
        rounds, self.unsaved = self.unsaved, []
        try:
            self._insert(rounds)
        except BadInput:
            for each in rounds:
                self._insert([each])
        self.saved_at = time.monotonic()

    def _insert(self, rounds: list[Round]) -> None:
        if not rounds:
            return
        played = [each for each in rounds if not isinstance(each, Unplayed)]
        outages = [o for each in rounds if isinstance(each, Unplayed) for o in each.outages]
        numbers = [results[0].game for results in played] + [outage.game for outage in outages]
        reached = self.games_reached()
        with self.database:
            again = [[number] for number in numbers if number < reached]
            self.database.executemany("DELETE FROM outages WHERE game = ?", again)
            self.database.executemany("INSERT INTO outages VALUES (?, ?, ?)", outages)
            self._write("games", chain.from_iterable(played))
            stored = "SELECT 1 FROM games WHERE games.game = ahead.game"
            self.database.execute(f"DELETE FROM ahead WHERE EXISTS ({stored})")
            self._require_readable("games", min(numbers), max(numbers) + 1)

    def _write(self, table: str, results: Iterable[Result]) -> None:
        """Empty columns are left out, because sqlite3 is several times slower to bind a None."""
        columns = zip(Result._fields, zip(*results, strict=True), strict=False)
        filled = {name: column for name, column in columns if column.count(None) < len(column)}
        if filled:
            names, marks = ", ".join(filled), ", ".join("?" * len(filled))
            rows = zip(*filled.values(), strict=True)
            self.database.executemany(f"INSERT INTO {table} ({names}) VALUES ({marks})", rows)

    def _require_readable(self, table: str, start: int, end: int) -> None:
        """Before a commit, so that nothing is stored that would be refused."""
        try:
            self._check_columns(table, start, end)
        except Damaged as error:
            raise BadInput(
                f"{self.path} cannot hold what was played: {error.cause}. "
                "The games before it are kept"
            ) from None


_storing = threading.Lock()
_pending: dict[tuple[Path, int, int], tuple[Result, str | None]] = {}


def store_finished(path: Path, result: Result, saved: str | None) -> None:
    """For a worker. Games that end while another thread is committing share the next commit."""
    _pending[path, result.game, result.arm] = result, saved
    with _storing:
        if games := [_pending.pop(key) for key in list(_pending) if key[0] == path]:
            with open_store(path) as store:
                moves = {(each.game, each.arm): text for each, text in games if text}
                store.keep([each for each, _ in games], moves)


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
            if writing:
                Store(path, database).close()  # first, so that no lock is left beside a wrong file
                stack.enter_context(_only_writer(path))
            store = stack.enter_context(closing(Store(path, database)))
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
            f"{path} cannot be {'written' if writing else 'used'}: {error}{kept}"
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
