"""Names, labels and stored values are data: they never drive a terminal, and nothing is lost."""

import copy
import json
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from minesat import temp_files
from minesat.formats import atomic_write
from minesat.messages import Setting
from minesat.runs import Result
from minesat.runs.store import uri_of

LAYOUT = "..*.\n....\n.*..\n...*\n"
NAMES = ["a\x1b]0;title\x07\x1b[2J.txt", os.fsdecode(b"caf\xe9.txt"), "two\nlines's \u202e.txt"]


@pytest.mark.parametrize("name", NAMES, ids=ascii)
def test_a_files_name_is_only_ever_shown_as_text(minesat, name):
    Path(name).write_text(LAYOUT)
    outcomes = [
        minesat("watch --plain --layout", name),
        minesat("eval --out run.db --csv rows.csv --layouts", name),
        minesat("report run.db"),
        minesat("report run.db --html"),
    ]
    assert [outcome.status for outcome in outcomes] == [0] * 4
    for text in (*(out + err for _, out, err in outcomes), Path("run.db.html").read_text()):
        assert all(character.isprintable() or character in "\n\t" for character in text)
        assert "two\nlines" not in text


@pytest.mark.parametrize("name", NAMES, ids=ascii)
def test_a_shell_reads_the_name_back_from_a_replay_line(name):
    option = Setting("layout", name).for_people()
    echoed = subprocess.run(["bash", "-c", f"printf %s {option}"], capture_output=True).stdout
    assert option.isprintable() and echoed == b"--layout" + os.fsencode(name)


def test_whatever_text_a_screen_exports_can_be_written(tmp_path):
    with atomic_write(tmp_path / "export.txt") as file:
        file.write(NAMES[1])
    assert (tmp_path / "export.txt").read_text() == "caf\\udce9.txt"


@pytest.mark.parametrize(
    "line",
    [
        "cnf BOARD --assume-safe 1,2 --proof",
        "analyze BOARD --picture",
        "eval --layouts BOARD --csv",
        "report BOARD --html",
    ],
)
@pytest.mark.parametrize("alias", ["BOARD", "./BOARD", "linked"])
def test_an_input_is_never_overwritten(minesat, line, alias):
    Path("BOARD").write_text("1?\n")
    os.link("BOARD", "linked")
    status, _, err = minesat(line, alias)
    assert (status, Path("BOARD").read_text()) == (2, "1?\n") and "would overwrite" in err


@pytest.mark.parametrize(
    "line",
    [
        *(f"eval --games 1 --{name}" for name in ("out", "csv", "layouts", "scheduler", "agent")),
        *("generate --out", "convert BOARD --to text --out", "cnf BOARD --proof"),
        *("analyze BOARD --picture", "watch --plain --layout", "watch --plain --example"),
    ],
)
def test_an_empty_name_is_refused(minesat, line):
    status, out, err = minesat(line, "", board="1?\n")
    assert (status, out) == (2, "") and f"{line.split()[-1]}" in err and "is empty" in err


def damaged(query, *values):
    shutil.copy("run.db", "damaged.db")
    with closing(sqlite3.connect("damaged.db")) as database, database:
        database.execute(query, values)


@pytest.mark.parametrize("column", Result._fields[2:])
def test_a_bad_value_in_a_stored_game_is_named(minesat, column):
    command = "eval --level beginner --games 20 --seed 1 --adjust --workers 1 --out"
    assert minesat(command, "run.db").status == 0
    for value in (None, "many", -(2**40), b"\xff" * 8, 1e300):
        if value is None and column in (
            "forfeit",
            "reason",
            "clicks",
            *Result._field_defaults,
        ):  # may be missing
            continue
        damaged(f"UPDATE games SET {column} = ? WHERE won = 0", value)
        for status, _, err in (minesat("report damaged.db"), minesat(command, "damaged.db")):
            assert status == 2 and f"has a bad '{column}'" in err, (value, err)


def places_in(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places_in(value[key], (*path, key))


@pytest.mark.parametrize("boards", ["--level beginner --seed 1", "--layouts BOARD --mine x"])
def test_no_stored_setting_gives_a_traceback(minesat, boards):
    minesat(f"eval {boards} --games 1 --workers 1 --out run.db", board="x..\n..x\nx.x\n")
    with closing(sqlite3.connect("run.db")) as database:
        settings = json.loads(database.execute("SELECT settings FROM run").fetchone()[0])
    refused = 0
    for *path, last in places_in([settings], (0,)):
        for value in (None, "\x1b[2J", -1, [], {}) if path else ():
            changed = holder = [[copy.deepcopy(settings)]]
            for key in path:
                holder = holder[key]
            holder[last] = value
            damaged("UPDATE run SET settings = ?", json.dumps(changed[0][0]))
            status, out, err = minesat("report damaged.db", *["--html"] * (value is None))
            assert status in (0, 2) and "\x1b" not in out + err
            refused += status == 2
    assert refused > 60


def test_a_file_being_written_has_no_name_and_old_drafts_are_cleared(tmp_path):
    old, fresh, other = (tmp_path / f".minesat-{x}.tmp" for x in ("0123abcd", "0123abce", "mine"))
    for path in (old, fresh, other):
        path.touch()
    for path in (old, other):
        os.utime(path, (0, 0))
    temp_files.clear_stale.cache_clear()
    with atomic_write(tmp_path / "out.txt") as file:
        file.write("whole\r\n")
        assert set(tmp_path.iterdir()) == {fresh, other}
    assert (tmp_path / "out.txt").read_bytes() == b"whole\r\n"


def test_a_unc_path_has_no_host_in_its_uri():
    assert uri_of(PureWindowsPath(r"\\host\share\a b.db")) == "file:////host/share/a%20b.db"
    assert uri_of(PureWindowsPath(r"C:\runs\a.db")) == "file:///C:/runs/a.db"
