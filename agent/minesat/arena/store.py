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
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import chain
from pathlib import Path, PurePath

from minesat.arena.results import ADDED_BY_FORMAT, Outage, Result, Round, Unplayed
from minesat.arena.settings import Json, RunSettings
from minesat.arena.soundness import are_risks, sound_columns, unsound_setting
from minesat.errors import BadInput

APPLICATION_ID = 0x4D534154  # "MSAT"
FORMAT_VERSION = 3
COMMIT_SECONDS = 1.0
MOST_GAMES = 2**31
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
FORMAT_3_TABLES = """
CREATE TABLE ahead AS SELECT * FROM games WHERE 0;
CREATE TABLE outages (game INTEGER, arm INTEGER, reason TEXT, PRIMARY KEY (game, arm));
CREATE TABLE moves (game INTEGER, arm INTEGER, saved TEXT, PRIMARY KEY (game, arm));
"""
_TYPES = {"forfeit": "TEXT", "reason": "TEXT", "wall_ms": "REAL", "excess_risk": "REAL"}


class Damaged(BadInput):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{path} is damaged: {cause}")
        self.cause = cause


class Store:
    def __init__(self, path: Path, database: sqlite3.Connection) -> None:
        self.path, self.database = path, database
        self.unsaved: list[Round] = []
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
        tables = {"run": ["settings"], "games": games}
        if self.version >= 3:
            tables |= {"ahead": games, "outages": list(Outage._fields)}
            tables["moves"] = ["game", "arm", "saved"]
        for table, wanted in tables.items():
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
        script += FORMAT_3_TABLES if self.version < 3 else ""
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

    def rounds(self, start: int = 0, stop: int = MOST_GAMES) -> Iterator[list[Result]]:
        """Those that were played."""
        assert self.settings is not None
        arms = len(self.settings.arms)
        while start < min(self.games_reached(), stop):
            with self._one_moment():
                end = min(start + PAGE, self.games_reached(), stop)
                unplayed, found = self.unplayed(), self._results(self._games, start, end)
            played = (number for number in range(start, end) if number not in unplayed)
            for offset, number in enumerate(played):
                results = found[offset * arms : (offset + 1) * arms]
                if [result[:2] for result in results] != [(number, arm) for arm in range(arms)]:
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

    def _results(self, table: str, start: int, end: int) -> list[Result]:
        assert self.settings is not None
        within = f"FROM {table} WHERE game >= ? AND game < ?"
        sound = sound_columns(self.settings).items()
        cases = " ".join(f"WHEN ({check}) IS NOT 1 THEN '{name}'" for name, check in sound)
        query = f"SELECT game, CASE {cases} END AS bad {within} AND bad NOT NULL"
        for game, name in self.database.execute(query, [start, end]):
            raise Damaged(self.path, f"game {int(float(game)) + 1} has a bad {name!r}")
        columns = (f"max({name}, 0.0)" if name.endswith("_ms") else name for name in Result._fields)
        query = f"SELECT {', '.join(columns)} {within} ORDER BY game, arm"
        results = list(map(Result._make, self.database.execute(query, [start, end])))
        for result in results:
            if not are_risks(result.risks):
                raise Damaged(self.path, f"game {result.game + 1} has a bad 'risks'")
        return results

    def games_reached(self) -> int:
        """Every round before that number was played, or else met an outage."""
        tables = ["games", "outages"] if self.version >= 3 else ["games"] if self.settings else []
        lasts = [self.database.execute(f"SELECT max(game) FROM {t}").fetchone()[0] for t in tables]
        if not all(
            last is None or (type(last) is int and 0 <= last < MOST_GAMES) for last in lasts
        ):
            raise Damaged(self.path, "its last game has a bad 'game'")
        return max((last + 1 for last in lasts if last is not None), default=0)

    def unplayed(self) -> dict[int, Unplayed]:
        rounds: dict[int, Unplayed] = {}
        query = "SELECT game, arm, reason FROM outages ORDER BY game, arm"
        for outage in map(Outage._make, self.database.execute(query) if self.version >= 3 else ()):
            assert self.settings is not None
            if [*map(type, outage)] != [int, int, str] or not 0 <= outage.arm < len(
                self.settings.arms
            ):
                raise Damaged(self.path, "it has a bad row in its table 'outages'")
            rounds.setdefault(outage.game, Unplayed([])).outages.append(outage)
        return rounds

    def ahead(self) -> list[Result]:
        """The finished games whose rounds are not yet stored."""
        return self._results("ahead", 0, MOST_GAMES) if self.version >= 3 else []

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
            turns = [result[:2] for result in results]
            self.database.executemany("DELETE FROM ahead WHERE game = ? AND arm = ?", turns)
            self._write("ahead", results)
            rows = [(*turn, text) for turn, text in saved.items()]
            self.database.executemany("REPLACE INTO moves VALUES (?, ?, ?)", rows)
            self._require_readable(self.ahead)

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
        first, last, reached = min(numbers), max(numbers), self.games_reached()
        with self.database:
            again = [[number] for number in numbers if number < reached]
            self.database.executemany("DELETE FROM outages WHERE game = ?", again)
            self.database.executemany("INSERT INTO outages VALUES (?, ?, ?)", outages)
            self._write("games", chain.from_iterable(played))
            stored = "SELECT 1 FROM games WHERE games.game = ahead.game"
            self.database.execute(f"DELETE FROM ahead WHERE EXISTS ({stored})")
            self._require_readable(lambda: list(self.rounds(min(first, reached), last + 1)))

    def _write(self, table: str, results: Iterable[Result]) -> None:
        names, marks = ", ".join(Result._fields), ", ".join("?" * len(Result._fields))
        self.database.executemany(f"INSERT INTO {table} ({names}) VALUES ({marks})", results)

    def _require_readable(self, read: Callable[[], object]) -> None:
        """Before a commit, so that nothing is stored that would be refused."""
        try:
            read()
        except Damaged as error:
            raise BadInput(
                f"{self.path} cannot hold what was played: {error.cause}. "
                "The games before it are kept"
            ) from None


_keeping = threading.Lock()
_unkept: dict[tuple[Path, int, int], tuple[Result, str | None]] = {}


def keep_finished(path: Path, result: Result, saved: str | None) -> None:
    """For a worker. Games that end while another thread is committing share the next commit."""
    _unkept[path, result.game, result.arm] = result, saved
    with _keeping:
        if games := [_unkept.pop(key) for key in list(_unkept) if key[0] == path]:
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
