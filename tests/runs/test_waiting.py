"""Agents that are slow, random and unreliable."""

import asyncio
import json
import os
import shlex
import sqlite3
import subprocess
import sys
import time
import venv
from contextlib import closing
from pathlib import Path
from xml.etree import ElementTree

import pytest

import minesat as library
import waiting_agents as agents
from app_user import app_on, sent
from minesat.board import Rules
from minesat.game import Setup, child_seed
from minesat.runs import recorded_in

ROOT = Path(__file__).parents[2]
BOARD = "--level beginner --seed 1 --json --workers 1"
SMALL = {"level": "beginner", "seed": 1}


def outcome(report):
    return {
        key: report[key] for key in ("games", "wins", "losses_by_cell", "clicks", "convergence")
    }


def test_a_recorded_loss_is_reviewed_as_it_was_played(minesat):
    line = f"eval --agent waiting_agents:Dicey {BOARD} --games 12"
    report = minesat(f"{line} --out run.db --record --csv games.csv").json
    assert report["replays_exact"] and report["telling_losses"]
    for telling in report["telling_losses"]:
        review = minesat(telling["review"].removeprefix("minesat "), "--json").json
        first, *moves = review["moves"]
        assert review["result"] == "lost" and first["note"] is None
        assert all(m["note"].startswith("I like [red]{},{}\n".format(*m["cell"])) for m in moves)
        assert any(move["risk"] == 1 for move in moves) == (telling["kind"] == "mine")
    fatal = [
        minesat(f"review run.db --game {n} --json").json["moves"][-1]["cell"] for n in range(1, 13)
    ]
    assert (
        sorted([*cell, fatal.count(cell)] for cell in map(list, set(map(tuple, fatal))))
        == report["losses_by_cell"]
    )
    assert "  It said: I like [red]" in minesat("review run.db --game 1 --plain").out
    app = app_on("review", recorded_in("run.db", 1), library.Agent())
    app.run("back")
    assert "It said: I like" in sent(app)["lines"][1]["spans"][0][0]
    assert "minesat review run.db --game" in minesat("report run.db").out
    for wrong, said in (("--game 13", "it has 12"), ("", "choose one of its games")):
        assert said in minesat(f"review run.db {wrong}").err


def test_without_a_record_no_replay_is_promised(minesat):
    line = "eval --agent waiting_agents:Dicey --level beginner --games 3 --workers 1 --out run.db"
    said = minesat(line).out
    assert "Replay" not in said and "may play that board differently" in said
    assert "run without --record" in minesat("review run.db --game 1").err
    assert "were not recorded" in minesat(f"{line} --record").err
    assert "needs --out" in minesat("eval --record").err
    assert "Replay:" not in minesat("watch --agent waiting_agents:Dicey --level beginner").out


def test_a_game_of_a_comparison_is_asked_for_by_its_agent(minesat):
    labels = "--label ours --label theirs"
    minesat(f"compare safest blind {labels} {BOARD} --games 3 --out run.db --record")
    assert "1 (ours) or 2 (theirs)" in minesat("review run.db --game 1").err
    ours, theirs = (minesat(f"review run.db --game 1 --json --agent {a}").json for a in ("ours", 2))
    assert {m["by"] for m in theirs["moves"]} == {"player"} != {m["by"] for m in ours["moves"]}
    assert "| mine |" in minesat("report run.db --table md --label ours=mine").out
    assert "once for each agent" in minesat("compare safest blind --label one").err


@pytest.mark.parametrize("parallelism", ["", "--concurrency 4"])
def test_an_outage_is_no_loss_and_its_game_is_played_on_resuming(minesat, parallelism):
    line = f"compare safest waiting_agents:Flaky {BOARD} --games 15 --retries 0 {parallelism}"
    whole = minesat(line).json
    Path("down").touch()
    cut = minesat(f"{line} --out run.db --record")
    left, flaky = cut.json["outages"], cut.json["arms"][1]
    assert left == flaky["outages"] > 0 and cut.json["games"] == 15 - left
    assert flaky["illegal"] == 0 and "left unplayed" in cut.err
    low, high = flaky["win_rate_bounds"]
    assert low <= whole["arms"][1]["win_rate"] <= high and high - low == pytest.approx(left / 15)
    assert minesat("report run.db --json").json["outages"] == left
    assert "may be too low" in minesat("report run.db").out
    assert f"{left} unplayed" in minesat("report run.db --table md").out
    game = flaky["outage_reasons"][0]["game"]
    assert "left unplayed" in minesat(f"review run.db --game {game} --agent 2").err
    assert minesat(f"{line} --out run.db").json["outages"] == left
    Path("down").unlink()
    for resumed in (minesat(f"{line} --out run.db").json, minesat("report run.db --json").json):
        assert resumed["outages"] == 0
        assert list(map(outcome, resumed["arms"])) == list(map(outcome, whole["arms"]))
    assert minesat(f"review run.db --game {game} --agent 2 --json").status == 0


def test_it_is_asked_again_with_growing_waits_or_for_as_long_as_it_asks(monkeypatch):
    waits, asked = [], []
    monkeypatch.setattr("minesat.runs.external.agent.pause", waits.append)

    def down_at_first(position):
        asked.append(position)
        if len(asked) < 5:
            raise library.Unavailable("busy", retry_after="7" if len(asked) == 4 else "soon")
        return agents.safest(position)

    assert library.evaluate(down_at_first, games=1, **SMALL, retries=4).games == 1
    assert len(set(asked[:5])) == 1 and waits[0] < waits[1] < waits[2] < 2 < waits[3] == 7
    asked.clear()
    found = library.evaluate(down_at_first, games=1, **SMALL, retries=3)
    assert (found.games, found.outages, len(asked)) == (0, 1, 4)


def test_a_run_stops_once_its_service_has_long_been_down(monkeypatch):
    def down(position):
        raise library.Unavailable("nobody answers")

    assert library.evaluate(down, games=9, **SMALL, retries=0).outages == 9
    monkeypatch.setattr("minesat.runs.running.LONGEST_OUTAGE", 0)
    with pytest.raises(library.Unavailable, match=r"last 5 games.*nobody answers"):
        library.evaluate(down, games=9, **SMALL, retries=0)


def test_a_program_reports_an_error_and_gives_notes(minesat):
    Path("agent.sh").write_text("""while read line; do case $line in *rows*)
        if [ -e up ]; then echo '{"open": [[9, 9]], "note": {"any": "JSON"}}'
        else echo '{"error": "no\\u001b"}'; fi;; esac; done""")
    line = f"eval {BOARD} --games 2 --retries 1 --on-illegal lose --out run.db --record"
    down = minesat(line, "--agent", "exec:bash agent.sh")
    assert (down.status, json.loads(down.out)["outages"]) == (2, 2) and "\x1b" not in down.err
    assert "no game was played" in down.err
    assert "Unplayed" in minesat("report run.db --html p.html").out + Path("p.html").read_text()
    Path("up").touch()
    assert minesat(line, "--agent", "exec:bash agent.sh").json["games"] == 2
    review = minesat("review run.db --game 1 --json")
    assert "JSON" in review.json["moves"][1]["note"]


@pytest.mark.parametrize("agent", ["Uneven", "Async", "Batched"])
def test_results_do_not_depend_on_the_concurrency(minesat, agent):
    plain = outcome(library.evaluate(agents.Plain, games=24, **SMALL).report)
    for concurrency in (1, 6):
        line = f"eval --agent waiting_agents:{agent} {BOARD} --games 24 --concurrency {concurrency}"
        assert outcome(minesat(line).json) == plain
    found = library.evaluate(getattr(agents, agent), games=24, **SMALL, concurrency=5)
    assert outcome(found.report) == plain
    if agent == "Batched":
        assert max(map(int, Path("batches").read_text().split())) == 6


def test_as_many_games_as_are_asked_for_are_under_way_even_inside_an_event_loop():
    waiting, most = set(), []

    async def decide(position):
        waiting.add(token := object())
        most.append(len(waiting))
        while max(most) < 12:
            await asyncio.sleep(0.01)
        waiting.remove(token)
        return agents.safest(position)

    async def notebook():
        return library.evaluate(decide, games=30, **SMALL, concurrency=12, move_timeout=60)

    assert asyncio.run(notebook()).games == 30 and max(most) == 12


def test_faults_of_agents_that_wait():
    async def never(position):
        await asyncio.sleep(100)

    class Short:
        def decide_batch(self, positions):
            return []

    lose = SMALL | {"games": 4, "on_illegal": "lose", "concurrency": 2}
    assert library.evaluate(never, **lose, move_timeout=0.05).timeouts == 4
    assert "gave 0 moves" in library.evaluate(Short(), **lose).forfeits[0]["reason"]
    with pytest.raises(library.AgentFault, match="game 1,"):
        library.evaluate(Short, **SMALL, concurrency=3)
    with pytest.raises(library.BadInput, match="give its class"):
        library.evaluate(agents.Uneven(), **SMALL, concurrency=2)


def test_a_sequential_test_stops_at_the_same_game_whatever_finishes_first():
    pair = {"blind": "blind", "uneven": agents.Uneven}
    one, many = (
        library.compare(pair, width=5, height=5, mines=3, seed=1, concurrency=n) for n in (1, 16)
    )
    assert one.stopped_early and one.comparisons == many.comparisons and one.games == many.games
    assert "uneven against blind: stronger" in repr(one)


@pytest.mark.parametrize(("stuck", "concurrency"), [(0, 2), (5, 1)])
def test_a_kill_loses_no_finished_game(minesat, stuck, concurrency):
    first = Setup(Rules.level("beginner"), child_seed(1, stuck)).players_seed
    line = f"eval --agent waiting_agents:Stuck,on={first} {BOARD} --games 6"
    line += f" --concurrency {concurrency} --out run.db --no-recheck"
    Path("stuck").touch()
    command = [sys.executable, "-m", "minesat", *line.split()]
    with subprocess.Popen(command, env=os.environ | {"PYTHONPATH": str(ROOT / "tests")}) as run:
        while run.poll() is None and _games_kept() < 5:
            time.sleep(0.05)
        time.sleep(0.5)  # for the last to move from one table to the other
        run.kill()
    assert minesat("report run.db --json").json["games"] == stuck  # later ones would bias it
    Path("stuck").unlink()
    resumed = minesat(line).json
    assert (resumed["games"], resumed["resumed"]) == (6, 5)
    assert len(finished := Path("finished").read_text().split()) == len(set(finished)) == 6


def _games_kept():
    if not Path("finished").exists():
        return 0
    with closing(sqlite3.connect("run.db")) as database:
        return database.execute(
            "SELECT count(*) + (SELECT count(*) FROM games) FROM ahead"
        ).fetchone()[0]


def test_an_agent_in_an_environment_that_has_no_minesat(minesat):
    venv.create("other")
    python = "other/bin/python"
    assert subprocess.run([python, "-I", "-c", "import minesat"], capture_output=True).returncode
    agent = f"exec:{python} {shlex.quote(str(ROOT / 'examples' / 'standalone.py'))}"
    found = minesat(f"eval {BOARD} --games 5 --agent", agent).json
    assert found["games"] == 5 and found["clicks"] > 0


def test_charts_are_written_as_files_that_stand_alone(minesat):
    minesat(
        f"compare safest blind --label a<b --label c {BOARD} --games 9 --sweep mines=5,9 --out s.db"
    )
    minesat(f"eval {BOARD} --games 30 --out one.db")
    assert (
        minesat("report s.db --svg out/sweep").status
        == minesat("report one.db --svg out").status
        == 0
    )
    assert {"convergence.svg", "losses.svg", "sweep"} <= {
        path.name for path in Path("out").iterdir()
    }
    assert all(
        ElementTree.parse(path).getroot().tag.endswith("svg") for path in Path("out").rglob("*.svg")
    )
    assert "a<b" in "".join(ElementTree.parse("out/sweep/win-rate.svg").getroot().itertext())


def test_a_run_stored_in_format_3_opens_whole(minesat):
    with closing(sqlite3.connect("run.db")) as database:
        database.executescript((ROOT / "tests" / "samples" / "run-format-3.sql").read_text())
    report = minesat("report run.db --json").json
    assert (report["games"], report["outages"]) == (3, 1) and report["arms"][0]["efficiency"] > 0
    assert json.loads(minesat("review run.db --game 1 --agent 2 --json").out)["moves"][1]["note"]


def test_a_run_stored_in_format_4_opens_whole(minesat):
    with closing(sqlite3.connect("run.db")) as database:
        database.executescript((ROOT / "tests" / "samples" / "run-format-4.sql").read_text())
    ours, theirs = minesat("report run.db --json").json["arms"]
    assert (ours["wins"], theirs["wins"], theirs["steps_per_game"]["checked"]) == (2, 2, 6)
    assert (theirs["retries"], theirs["input_tokens"] > 0, ours["needed"]["sat"]) == (0, True, 0.5)
    moves = json.loads(minesat("review run.db --game 1 --agent 2 --json").out)["moves"]
    assert moves[1]["note"] == "least risk"


def test_the_citation_names_this_version():
    assert f"\nversion: {library.__version__}\n" in (ROOT / "CITATION.cff").read_text()
