"""Whatever is stored can be read again."""

import random
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest

from minesat import Agent, BadInput, Game
from minesat.formats import Reading, Source, read_board, read_source
from minesat.formats.saved_game import write_game
from minesat.runs import Result, Summary, add_stored, open_store

EVAL = "eval --level beginner --seed 1 --json --workers 1 --adjust"
ODD = [
    None,
    -1e-13,
    -1.5,
    0,
    1,
    0.5,
    1 + 1e-12,
    2**31 + 1,
    1e300,
    float("nan"),
    "crash",
    b"\xff" * 8,
]


def change(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def test_whatever_the_store_accepts_the_reader_accepts(minesat):
    minesat(f"{EVAL} --games 6 --out run.db")
    with open_store(Path("run.db")) as store:
        settings, rounds = store.settings, list(store.rounds())
    stored = set()
    for seed in range(200):
        chance, path, odd = random.Random(seed), Path(f"{seed}.db"), list(rounds)
        odd[3] = [rounds[3][0]._replace(**{chance.choice(Result._fields[2:]): chance.choice(ODD)})]
        with suppress(BadInput), open_store(path, writing=True) as store:
            store.begin(settings)
            store.add(odd)
        with open_store(path) as store:
            stored.add(len(list(add_stored(Summary(store.settings), store))))
    assert stored == {3, 6}  # all of them, or all that came before the one that was refused


def test_a_time_just_below_zero_opens_and_resumes(minesat):
    minesat(f"{EVAL} --games 5 --out run.db")
    change("run.db", "UPDATE games SET cpu_ms = -2.8e-14, wall_ms = -1e-9")
    assert minesat("report run.db --json").json["cpu_ms_per_game"] == 0
    assert minesat(f"{EVAL} --games 9 --out run.db").json["resumed"] == 5
    assert [path.name for path in Path().iterdir()] == ["run.db"]


def test_a_clock_that_runs_backwards_stores_no_such_time(minesat, monkeypatch):
    ticks = iter(range(0, -1000, -1))
    monkeypatch.setattr(Agent, "cpu_seconds", lambda _: next(ticks))
    minesat(f"{EVAL} --games 5 --out run.db")
    assert minesat("report run.db --json").json["games"] == 5


@pytest.mark.parametrize(
    "script",
    [
        "DROP TABLE games",
        "DROP TABLE run",
        "DELETE FROM run",
        "ALTER TABLE games DROP COLUMN clicks",
        "ALTER TABLE games RENAME won TO lost",
        "PRAGMA writable_schema = 1; UPDATE sqlite_master SET sql = 'CREATE TABEL'",
        "PRAGMA writable_schema = 1; UPDATE sqlite_master SET sql = CAST(x'4352ff' AS TEXT)",
    ],
)
def test_a_damaged_schema_is_named_as_damage(minesat, script):
    minesat(f"{EVAL} --games 5 --out run.db")
    change("run.db", script)
    for status, _, err in (minesat("report run.db"), minesat(f"{EVAL} --out run.db")):
        assert status == 2 and "run.db is damaged" in err


def test_no_damaged_byte_gives_a_traceback(minesat):
    minesat(f"{EVAL} --games 5 --out run.db")
    whole, statuses = Path("run.db").read_bytes(), set()
    used = [at for at, byte in enumerate(whole) if byte]
    for seed in range(400):
        chance, data = random.Random(seed), bytearray(whole)
        data[chance.choice(used)] = chance.randrange(256)
        Path("damaged.db").write_bytes(data)
        statuses.add(minesat("report damaged.db --json").status)
        statuses.add(minesat(f"{EVAL} --games 6 --out damaged.db").status)
    assert statuses == {0, 2}


@pytest.mark.parametrize("seed", range(60))
def test_whatever_game_is_saved_is_read_as_it_was(seed):
    chance, game = random.Random(seed), Game(width=6, height=5, mines=4, seed=seed)
    for _ in range(chance.randint(1, 40)):
        cell, move = (chance.randrange(5), chance.randrange(6)), chance.random()
        if move < 0.1:
            game.undo()
        elif move < 0.3:
            next(Agent().steps(game), None)
        elif chance.choice([game.open, game.flag, game.flag, game.chord])(cell):
            odd = chance.random() < 0.02
            game.stamp(*((chance.choice(ODD), chance.choice(ODD)) if odd else (chance.random(), 9)))
    layout = game.layout or game.setup.deal((0, 0))
    try:
        saved = write_game(layout, game.record.actions)
    except BadInput as refusal:
        assert "$.time" in str(refusal) or "$.clicks" in str(refusal)
        return
    board = read_board(Source("game", saved.encode()), Reading())
    assert (board.layout, board.actions) == (layout, tuple(game.record.actions))


def test_a_saved_game_may_be_longer_than_other_files(tmp_path, monkeypatch):
    monkeypatch.setattr("minesat.formats.saved_game.MAX_GAMES_BYTES", 1_000)
    game, path = Game("beginner", seed=1), tmp_path / "game.json"
    game.open((0, 0))
    path.write_text(write_game(game.layout, game.record.actions))
    assert read_board(read_source(str(path), limit=30), Reading()).actions
    with pytest.raises(BadInput, match="too long to save"):
        write_game(game.layout, [*game.record.actions] * 100)
