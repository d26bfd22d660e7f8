"""Sweeps, the table of several runs, and both stored formats."""

import csv
import re
import sqlite3
from pathlib import Path

import pytest

from minesat import BadInput, compare, evaluate

SAMPLES = Path(__file__).parents[1] / "samples"
RUN = "--seed 1 --games 30 --workers 1 --json"


def rows_of(text):
    return list(csv.DictReader(text.splitlines()))


def restored(sample):
    with sqlite3.connect("run.db") as database:
        database.executescript((SAMPLES / sample).read_text())
    return database


def test_a_swept_comparison_pairs_the_agents_at_each_value(minesat):
    line = f"compare blind safest --level beginner {RUN} --sweep size=6x6,8x8/12 --adjust"
    report = minesat(f"{line} --out s.db --csv first.csv").json
    assert [(arm["name"], arm["width"], arm["mines"]) for arm in report["arms"]] == [
        ("blind", 6, 4),
        ("safest", 6, 4),
        ("blind", 8, 12),
        ("safest", 8, 12),
    ]
    alone = minesat(f"compare blind safest --size 8x8 --mines 12 {RUN}").json["comparisons"][0]
    assert report["comparisons"][1]["only_agent_won"] == alone["only_agent_won"] > 0
    minesat("report s.db --csv again.csv --html page.html")
    assert Path("again.csv").read_text() == Path("first.csv").read_text()
    assert [row["cells"] for row in rows_of(Path("again.csv").read_text())[1:3]] == ["36", "64"]
    page = Path("page.html").read_text()
    chart = page[page.index("<svg") : page.index("</svg>")]
    assert page.index("<svg") < page.index("<table") and "Luck-adjusted" in chart
    assert ">6x6/4<" in chart and ">8x8/12<" in chart
    assert minesat("report s.db --table md").out.splitlines()[2].startswith("| 36 | 6x6/4")


@pytest.mark.parametrize("sweep", ["size=0", "size=9x9/81", "level=hard", "mines=3,3", "x=1"])
def test_a_bad_sweep_is_refused(minesat, sweep):
    assert minesat(f"compare blind safest {RUN} --sweep {sweep}").status == 2


def test_several_runs_make_one_table_in_which_names_stay_text(minesat):
    Path("my_agent.py").write_text("from agents import Dicey as A")
    name = "my_agent:A,fault=|%<b>"
    first = minesat(f"compare safest {name} --level beginner {RUN} --out a.db").json
    minesat(f"eval --strategy safest --level intermediate {RUN} --out b.db")
    minesat(f"eval --strategy safest --level beginner {RUN} --seed 2 --out =c.db")
    header, _, *lines = minesat("report a.db b.db =c.db").out.splitlines()[:5]
    assert header == "| Agent | Beginner 9x9/10, classic | Intermediate 16x16/40, classic |"
    cells = [[cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]] for line in lines]
    assert [row[0] for row in cells] == ["safest", r"my\_agent:A,fault=\|%\<b\>", "safest (=c.db)"]
    assert cells[0][1].startswith(f"{100 * first['arms'][0]['win_rate']:.2f} (") and not cells[1][2]
    latex = minesat("report a.db b.db --table latex").out
    assert r"my\_agent:A,fault=\textbar{}\%" in latex and latex.count(" & ") == 6
    rows = rows_of(minesat("report a.db b.db =c.db --table csv").out)
    assert [row["mines"] for row in rows] == ["10", "10", "40", "10"] and rows[3]["run"] == "'=c.db"


def test_format_1_is_read_unchanged_and_migrated_only_to_be_extended(minesat):
    database = restored("run-format-1-safest.sql")
    before, stored = Path("run.db").read_bytes(), minesat("report run.db --json").json
    assert (stored["games"], stored["needless_guesses"], stored["illegal"]) == (8, None, 0)
    assert minesat("report run.db --html p.html --csv g.csv --table md").status == 0
    line = "eval --level beginner --strategy safest --seed 1 --workers 1 --json --games 20"
    assert minesat(f"{line} --out run.db --seed 2").status == 2
    assert Path("run.db").read_bytes() == before
    old_rows = database.execute("SELECT * FROM games").fetchall()
    resumed, fresh = minesat(f"{line} --out run.db").json, minesat(line).json
    assert (resumed["resumed"], resumed["graded_games"]) == (8, 12)
    assert resumed["losses_by_cell"] == fresh["losses_by_cell"]
    assert database.execute("PRAGMA user_version").fetchone() == (4,)
    rows = database.execute("SELECT * FROM games WHERE game < 8").fetchall()
    assert [row[: len(old_rows[0])] for row in rows] == old_rows
    assert minesat("report run.db --json").json["wins"] == fresh["wins"]


def test_a_sweep_in_format_1_has_its_values(minesat):
    restored("run-format-1-sweep.sql")
    lines = minesat("report run.db --table md --html page.html").out.splitlines()
    assert [line.split(" | ")[0] for line in lines[:4]] == ["| Mines", "| ---", "| 5", "| 15"]
    assert lines[0].endswith("| lookahead |")


def test_a_run_stored_in_format_2_opens_whole(minesat):
    database = restored("run-format-2.sql")
    arms = minesat("report run.db --json").json["arms"]
    figures = "sum(won), sum(needless), count(forfeit)"
    sums = database.execute(f"SELECT {figures} FROM games GROUP BY arm").fetchall()
    assert [(arm["wins"], arm["needless_guesses"], arm["illegal"]) for arm in arms] == sums
    assert len(arms) == 4 and all(map(any, zip(*sums, strict=True)))
    with database:
        database.execute("UPDATE games SET needless = 'x' WHERE game = 1")
    assert "game 2 has a bad 'needless'" in minesat("report run.db").err


def test_mines_with_no_size_are_refused_beside_sizes_that_lack_theirs(minesat):
    assert "is ambiguous" in minesat(f"eval {RUN} --sweep size=9,12 --mines 20").err
    with pytest.raises(BadInput, match="is ambiguous"):
        evaluate("safest", sweep="size=9,12", mines=20)
    arms = minesat(f"eval {RUN} --sweep size=5,10 --size 10x10 --mines 20").json["arms"]
    assert [arm["mines"] for arm in arms] == [5, 20]


def test_densities_that_come_to_one_number_of_mines_have_a_row_each(minesat):
    minesat(f"eval {RUN} --size 9x9 --sweep density=0.12,0.125,0.13 --out run.db")
    header, _, *rows, _, _ = minesat("report run.db --table md").out.splitlines()
    assert header.count("lookahead") == 1
    assert [row.split(" | ")[0] for row in rows] == ["| 0.12", "| 0.125", "| 0.13"]


def test_a_table_says_how_its_figures_were_found(minesat):
    for agent in ("safest", "lookahead"):
        minesat(
            f"eval --level beginner --seed 1 --games 200 --adjust --strategy {agent} --out {agent}"
        )
    assert "paired and luck-adjusted." in minesat("report safest lookahead --paired --table md").out
    rows = rows_of(minesat("report safest lookahead --paired --table csv").out)
    assert {row["run"] for row in rows} == {"safest + lookahead"}
    minesat("compare blind safest --level beginner --seed 1 --out stopped.db")
    assert "confidence sequences" in minesat("report stopped.db --table md").out


def test_agents_take_turns_to_play_a_board_first():
    order = []

    def noting(name):
        return lambda position: order.append(name) or position.hidden()[0]

    compare(
        {name: noting(name) for name in "ab"}, width=3, height=1, mines=1, first=(0, 1), games=4
    )
    assert "".join(order) == "abbaabba"
