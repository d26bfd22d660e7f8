"""Outside agents: the protocol, their faults, their time, and resuming with them."""

import csv
import json
import shlex
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

import agents
import minesat as library
from minesat.board import Rules
from minesat.game import Setup, child_seed

EVAL = "eval --level beginner --seed 1 --json --workers 1"
PROGRAM = f"exec:{shlex.join([sys.executable, '-S', agents.__file__])}"
SEED_2 = child_seed(1, 1)
RANDOM_2 = Setup(Rules.level("beginner"), SEED_2).players_seed


def left_behind():
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            here = process != psutil.Process() and process.cwd() == str(Path.cwd())
            if here and "resource_tracker" not in str(process.cmdline()):
                found.append(process)
    return found


@pytest.fixture(autouse=True)
def no_process_is_left(minesat):
    yield
    patience = time.monotonic() + 10
    while (alive := left_behind()) and time.monotonic() < patience:
        time.sleep(0.05)
    assert not [process.as_dict(["cmdline"]) for process in alive]


def test_the_protocol(minesat):
    report = minesat(f"{EVAL} --games 6 --csv games.csv --agent", f"{PROGRAM} none").json
    heard = [json.loads(line) for line in Path("heard.jsonl").read_text().splitlines()]
    games = list(csv.DictReader(Path("games.csv").read_text().splitlines()))
    assert [line for line in heard if "result" in line] == [
        {"game": n, "result": "won" if game["won"] == "1" else "lost"}
        for n, game in enumerate(games, 1)
    ]
    moves = [line for line in heard if "result" not in line]
    assert len(moves) == report["clicks"]
    assert all(list(m) == ["game", "random", "total", "rows"] and m["total"] == 10 for m in moves)
    assert set("".join(row for move in moves for row in move["rows"])) <= set("?012345678")
    randoms = {move["game"]: move["random"] for move in moves}
    assert len(set(randoms.values())) == 6 and randoms[2] == RANDOM_2 < 2**31


def test_a_program_a_class_and_an_object_play_the_same_games(minesat):
    lines = (f"{PROGRAM} none", "agents:Dicey,log=log.txt", "blind")
    reports = [minesat(f"{EVAL} --games 40 --workers 2 --agent", name).json for name in lines]
    reports.append(library.evaluate(agents.Dicey(), "beginner", games=40, seed=1).report)
    keys = ("losses_by_cell", "needless_guesses", "excess_risk", "missed")
    assert all([r[key] for key in keys] == [reports[0][key] for key in keys] for r in reports)
    assert Path("log.txt").read_text().count("False") == 40 - reports[1]["wins"]
    for report in reports[:3]:
        last = minesat("", *shlex.split(report["replay_losses"][1])[1:], "--json").out
        assert json.loads(last.splitlines()[-1])["exploded"] in [
            cell[:2] for cell in report["losses_by_cell"]
        ]


FAULTS = [
    (f"{PROGRAM} illegal", "illegal", "1,1 is already open"),
    (f"{PROGRAM} segfault", "crash", "SIGSEGV"),
    (f"{PROGRAM} exit", "crash", r"status 3, after saying: out of \x1b[31mideas"),
    (f"{PROGRAM} nonsense", "illegal", "it answered 'thinking...'"),
    (f"{PROGRAM} flood", "illegal", "flooded"),
    (f"{PROGRAM} chatter", "illegal", "more than one line"),
    (f"{PROGRAM} hang", "timeout", "more than 1.5 s"),
    (f"{PROGRAM} noise", "timeout", "more than 1.5 s"),
    (f"agents:Dicey,fault=illegal,when={RANDOM_2}", "illegal", "is already open"),
    (f"agents:Dicey,fault=segfault,when={RANDOM_2}", "crash", "SIGSEGV"),
    (f"agents:Dicey,fault=hang,when={RANDOM_2}", "timeout", "more than 1.5 s"),
]


@pytest.mark.parametrize(("agent", "kind", "words"), FAULTS, ids=lambda text: text[-22:])
def test_a_fault_stops_the_run_or_loses_one_game(minesat, agent, kind, words):
    line = f"{EVAL} --games 4 --move-timeout 1.5 --out run.db --adjust"
    status, out, err = minesat(line, "--agent", agent)
    assert (status, out) == (2, "") and len(err) < 400_000 and "\x1b" not in err
    assert words in err.splitlines()[-1] and f"game 2, seed {SEED_2}" in err
    done = minesat(f"{line} --on-illegal lose --agent", agent)
    report, (forfeit,) = done.json, done.json["forfeits"]
    assert (report["games"], report["resumed"], forfeit["kind"]) == (4, 1, kind)
    assert (report["illegal"], report["timeouts"]) == (kind != "timeout", kind == "timeout")
    assert f"game 2, seed {SEED_2}" in done.err and words in forfeit["reason"]
    assert words in minesat("report run.db").out
    assert "1 lost to faults" in minesat("report run.db --table md").out


def test_a_run_says_that_it_is_unfinished_and_that_faults_lost_its_games(minesat):
    line = f"{EVAL} --out run.db --agent agents:Dicey,fault=illegal,when={RANDOM_2}"
    assert minesat(f"{line} --games 3").status == 2
    assert "run.db is unfinished, with 1 of 3 games" in minesat("report run.db").err
    assert minesat(f"{line} --games 3 --on-illegal lose").status == 0
    assert minesat(f"{line} --games 4").json["on_illegal"] == "lose"
    assert not minesat("report run.db").err


def test_a_command_that_cannot_run_is_not_a_run_of_losses(minesat):
    status, _, err = minesat(f"{EVAL} --on-illegal lose --agent exec:./missing")
    assert status == 2 and "cannot be run" in err
    assert "unexpected keyword" in minesat(f"{EVAL} --agent agents:Dicey,depth=2").err


@pytest.mark.parametrize("workers", ["1", "2"])
@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGKILL], ids=["Ctrl-C", "killed"])
def test_an_agent_that_hangs_ends_with_minesat(minesat, workers, sent):
    command = [sys.executable, "-m", "minesat_tui", *EVAL.split(), "--workers", workers]
    with subprocess.Popen([*command, "--agent", f"{PROGRAM} hang"]) as run:
        while not Path("hanging").exists():
            assert run.poll() is None
            time.sleep(0.05)
        run.send_signal(sent)
        assert run.wait(20) == (130 if sent == signal.SIGINT else -sent)
    if (sent, workers) == (signal.SIGKILL, "1"):  # only the process group can be reached then
        for process in left_behind():
            with suppress(psutil.Error):
                if process.cmdline() == agents.SLEEPER:
                    process.kill()


def test_cpu_time_has_threads_and_children_in_it_and_wall_time_has_sleep(minesat):
    named = minesat(f"{EVAL} --games 10 --agent agents:Busy").json
    itself = library.evaluate(agents.Busy, "beginner", games=10).report
    for report in (named, itself):
        assert report["cpu_ms_per_game"] > 35 and report["wall_ms_per_game"] > 70


def test_a_resumed_run_notices_new_weights(minesat):
    line = f"{EVAL} --out run.db --agent agents:Dicey,weights=weights.txt --games"
    Path("weights.txt").write_text("1")
    minesat(f"{line} 20")
    assert minesat(f"{line} 30").json["resumed"] == 20
    Path("weights.txt").write_text("2")
    before = Path("run.db").read_bytes()
    for games in (30, 40):
        status, _, err = minesat(f"{line} {games}")
        assert status == 2 and "the agent has changed" in err and "--no-recheck" in err
    assert Path("run.db").read_bytes() == before
    assert minesat(f"{line} 40 --no-recheck").json["resumed"] == 30


def test_a_run_resumes_with_its_agents_options_in_another_order(minesat):
    line = f"{EVAL} --out run.db --agent agents:Dicey"
    minesat(f"{line},fault=crash,when=1 --games 5")
    assert minesat(f"{line},when=1,fault=crash --games 8").json["resumed"] == 5
    status, _, err = minesat(f"{line},when=2,fault=crash --games 9")
    assert status == 2 and "holds a different run" in err


@pytest.mark.parametrize(
    ("other", "settings"), [("agents:Missing", {}), ("safest", {"sweep": "colour=1,2"})]
)
def test_a_run_that_is_refused_leaves_no_agent_running(other, settings):
    with pytest.raises(library.BadInput):
        library.compare(["agents:Dicey", other], "beginner", games=1, **settings)
    assert not left_behind()


def test_the_example_in_c_reasons_as_the_single_clue_baseline_does(minesat):
    source = Path(__file__).parents[2] / "examples" / "agent.c"
    subprocess.run(["cc", "-Wall", "-Werror", "-o", "agent", source], check=True)
    line = "compare single-clue exec:./agent --level beginner --seed 1 --games 200 --json"
    baseline, in_c = minesat(line).json["arms"]
    assert in_c["won_without_guess"] == baseline["won_without_guess"] > 50
    assert in_c["missed"]["clue"] == baseline["missed"]["clue"] == 0


def test_evaluate_takes_objects_functions_and_names():
    def safest(position):
        return min(position.hidden(), key=library.odds(position).risk)

    found = library.evaluate(safest, level="beginner", games=30, seed=1)
    assert found.win_rate > 0.7 and (found.needless_guesses, found.excess_risk) == (0, 0)
    assert "won" in repr(found) and "win_rate" in dir(found)
    ours = [library.evaluate(a, "beginner", games=30, seed=1) for a in ("deep", library.Agent())]
    assert [each.agent["strategy"] for each in ours] == ["deep", "lookahead"]
    with pytest.raises(library.AgentFault, match="game 1, seed") as raised:
        library.evaluate(lambda position: 1 / 0)
    assert isinstance(raised.value.__cause__, ZeroDivisionError)
    slow = library.evaluate(lambda _: time.sleep(99), games=2, move_timeout=0.05, on_illegal="lose")
    assert slow.timeouts == 2
    for mistake in ({"games": 0}, {"on_illegal": "go"}, {"workers": 2}, {"move_timeout": -1}):
        with pytest.raises(library.BadInput):
            library.evaluate(safest, **mistake)
    with pytest.raises(TypeError):
        library.evaluate(3)
