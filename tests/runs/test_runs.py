import csv
import json
import shutil
import sqlite3
from pathlib import Path

import pytest

from minesat import Agent
from minesat.board import pack
from minesat.solver import ladder
from minesat.solver._kernel.grid import Facts

EVAL = "eval --size 8x8 --mines 12 --seed 1 --json --workers 1"


def without_times(report):
    return {k: v for k, v in report.items() if not k.startswith(("cpu", "wall")) and k != "resumed"}


def test_results_do_not_depend_on_workers_or_on_stopping(minesat):
    whole = minesat(f"{EVAL} --games 450 --adjust").json
    minesat(f"{EVAL} --games 170 --adjust --out run.db")
    resumed = minesat(f"{EVAL} --games 450 --adjust --out run.db --workers 2 --csv run.csv").json
    assert (
        without_times(resumed)
        == without_times(whole)
        == without_times(minesat("report run.db --json").json)
    )
    assert (resumed["resumed"], resumed["checked_on_sat"]) == (170, 3)
    rows = list(csv.DictReader(Path("run.csv").read_text().splitlines()))
    assert [int(row["game"]) for row in rows] == list(range(1, 451))
    assert sum(int(row["won"]) for row in rows) == whole["wins"]
    assert minesat(f"{EVAL} --games 100 --adjust --out run.db").json["games"] == 100
    for row in rows[:8]:
        lines = minesat(
            f"watch --size 8x8 --mines 12 --rule classic --json --seed {row['seed']}"
        ).out
        assert ('"won"' in lines.splitlines()[-1]) == (row["won"] == "1")
        assert lines.count('"rung": "guess"') == int(row["guesses"])
    assert "Lost at" in minesat(whole["replay_losses"][0].removeprefix("minesat")).out


def test_a_run_with_no_seed_resumes_with_the_one_it_drew(minesat):
    first, second = (
        minesat(f"eval --level beginner --json --workers 1 --out run.db --games {n}").json
        for n in (5, 9)
    )
    assert (second["seed"], second["resumed"]) == (first["seed"], 5)


def test_stated_risks_match_observed_losses(minesat):
    report = minesat(f"{EVAL} --games 6000").json
    losses = report["games"] - report["wins"]
    assert abs(losses - report["expected_losses"]) < 3.5 * report["expected_losses_deviation"]
    assert sum(report["losses_by_tenth_opened"]) == losses


def test_the_wrong_file_is_refused_and_left_alone(minesat, monkeypatch):
    minesat(f"{EVAL} --games 20 --out run.db")
    Path("notes.txt").write_text("my notes " * 50)
    sqlite3.connect("other.db").execute("CREATE TABLE t (x)")
    shutil.copy("run.db", "newer.db")
    sqlite3.connect("newer.db").execute("PRAGMA user_version = 5")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    for options, complaint in [
        ("--out run.db --strategy safest", "its strategy is lookahead, not safest"),
        ("--out run.db --seed 2", "its seed is 1, not 2"),
        ("--out run.db --csv run.db", "overwrite"),
        ("--out notes.txt", "not a minesat run"),
        ("--out other.db", "not a minesat run"),
        ("--out newer.db", "newer minesat"),
    ]:
        status, _, err = minesat(f"{EVAL} {options}")
        assert status == 2 and complaint in err
    monkeypatch.setattr("minesat.runs.plan.SIGNATURE", "other")
    assert "agent version" in minesat(f"{EVAL} --out run.db").err
    assert before == {path: path.read_bytes() for path in before}


def test_a_prover_that_misses_a_cell_or_is_wrong_stops_the_run(minesat, monkeypatch):
    monkeypatch.setattr(ladder, "BY_COUNTING", ())
    status, _, err = minesat("eval --seed 1 --workers 1 --games 1000 --strategy safest")
    assert status == 2 and "part at guess" in err and "seed " in err

    def rash(climbing):
        return Facts(pack([climbing.knowledge.symbols().index("?")]), b"")

    monkeypatch.setattr(ladder, "BY_SAT", [("sat", rash)])
    assert "which it called certain" in minesat(f"{EVAL} --prover sat").err


def test_compare_stops_once_it_is_clear_and_not_before(minesat):
    line = "compare --level intermediate --seed 1 --json"
    one, two = (minesat(f"{line} random lookahead --workers {n}").json for n in (1, 2))
    (pair,) = one["comparisons"]
    assert (
        one["stopped_early"]
        and pair["verdict"] == "stronger"
        and one["comparisons"] == two["comparisons"]
    )
    assert (
        pair["only_agent_won"] - pair["only_baseline_won"]
        == one["arms"][1]["wins"] - one["arms"][0]["wins"]
    )
    for strategy, ending in (("random", "Lost"), ("lookahead", "Won")):
        seed = pair["seeds_only_agent_won"][0]
        assert (
            ending
            in minesat(
                f"watch --level intermediate --rule classic --strategy {strategy} --seed {seed}"
            ).out
        )
    same = minesat(f"{line} safest safest,prover=sat --games 300 --sequential --workers 1").json
    assert (same["games"], same["comparisons"][0]["verdict"]) == (300, "unclear")


def test_sweeps_and_their_reports(minesat):
    sweep = minesat(
        "eval --size 8x8 --seed 1 --games 150 --workers 1 --json --sweep mines=2..22:10 --out s.db"
    ).json
    assert [arm["mines"] for arm in sweep["arms"]] == [2, 12, 22]
    assert sweep["arms"][1]["wins"] == minesat(f"{EVAL} --games 150").json["wins"]
    assert "Win rate by mines" in minesat("report s.db").out
    assert len(minesat(f"{EVAL} --games 5 --sweep first=all").json["arms"]) == 16


def test_the_page_stands_alone_and_keeps_users_text_as_text(minesat):
    name = "<b>[red]x.jsonl"
    Path(name).write_text(
        json.dumps({"rows": ["*.", ".."], "first": [2, 2]})
        + "\n"
        + json.dumps({"rows": [".*", ".."], "first": [2, 2]})
        + "\n"
        + json.dumps({"rows": ["..", "*."], "first": [2, 2]})
    )
    assert name in minesat("eval --workers 1 --out run.db --layouts", name).out
    assert minesat("report run.db --html page.html").status == 0
    page = Path("page.html").read_text()
    assert page.count("<svg") == 5 and "&lt;b&gt;[red]x" in page and "<b>" not in page
    assert "src=" not in page and 'href="http' not in page


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ("return (0, 0)", "is already open"),
        ("return [(50, 50)]", "off the board"),
        ("return []", "no cell"),
        ("return None", "not a move"),
        ("return 1 / 0", "ZeroDivisionError: division by zero (faulty"),
        ("raise SystemExit", "SystemExit"),
        ("return minesat.Move((position.hidden()[0],), True)", "called certain"),
    ],
)
def test_an_outside_agents_fault_is_reported_with_its_seed(minesat, body, complaint):
    module = f"faulty{abs(hash(body))}"
    Path(f"{module}.py").write_text(
        f"import minesat\nclass A:\n    def decide(self, position):\n        {body}\n"
    )
    status, out, err = minesat(f"{EVAL} --agent {module}:A")
    assert (status, out) == (2, "") and complaint in err and "seed " in err


def test_our_own_agent_scores_the_same_from_outside(minesat):
    inside, outside = (
        minesat(f"{EVAL} --games 200 {agent}").json for agent in ("", "--agent minesat:Agent")
    )
    assert Agent().strategy == inside["agent"]["strategy"]
    for key in ("wins", "guesses_per_game", "losses_by_cell"):
        assert inside[key] == outside[key]


def test_an_outside_agent_that_opens_certain_mines_can_be_luck_adjusted(minesat):
    Path("blind.py").write_text(
        "class A:\n    def decide(self, p):\n        return p.hidden()[0]\n"
    )
    report = minesat(f"{EVAL} --games 100 --adjust --agent blind:A").json
    assert report["calibration"][-1]["stated"] > 0.99 and report["adjusted"]["win_rate"] < 0.2
    assert "Lost at" in minesat(report["replay_losses"][0].removeprefix("minesat")).out
