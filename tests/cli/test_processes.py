"""What only a real process shows: signals, pipes, kills, and what gets imported."""

import json
import os
import pty
import resource
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from hard_boards import hard_board
from minesat.processes import pool

COMMAND = [sys.executable, "-m", "minesat_tui"]
RUN = ["eval", "--level", "beginner", "--seed", "3", "--json"]
SAVED = Path(__file__).parents[1] / "samples" / "game-format-3.json"
CHECKS_THE_STORE = """
import sqlite3
from minesat.board import Rules
from minesat.game import Setup, child_seed

class Agent:
    def start(self, random):
        seeds = (Setup(Rules.level("beginner"), child_seed(3, n)).players_seed for n in range(12))
        self.game = list(seeds).index(random)

    def decide(self, position):
        return position.hidden()[0]

    def finish(self, won):
        query = "SELECT won FROM ahead JOIN moves USING (game) WHERE game = ?"
        assert sqlite3.connect("run.db").execute(query, [self.game]).fetchall() == [(won,)]
"""


def start(*words, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([*COMMAND, *map(str, words)], start_new_session=True, **pipes | options)


def finish(*words, **options):
    process = start(*words, **options)
    out, err = process.communicate(timeout=120)
    return process.returncode, out, err


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def all_gone(processes):
    def gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(gone, processes))


def stored_games(path):
    status, out, _ = finish("report", path, "--json")
    return json.loads(out)["games"] if status == 0 else 0


@pytest.mark.parametrize(
    "line",
    [
        "eval --games 100000000 --workers 2",
        "eval --games 100000000 --workers 1 --prover sat",
        "eval --games 100000000 --workers 1 --solver cadical195",
        "eval --games 100000000 --workers 1 --prover z3",
        "eval --games 100000000 --workers 2 --counter approxmc",
    ],
)
def test_ctrl_c_ends_cleanly_with_no_process_left(line, request):
    process = start(*line.split())
    request.addfinalizer(process.kill)
    parent = psutil.Process(process.pid)
    wait_for(lambda: sum(parent.cpu_times()[:2]) > 1 or len(parent.children(True)) > 2)
    children = parent.children(recursive=True)
    os.killpg(process.pid, signal.SIGINT)
    out, err = process.communicate(timeout=30)
    assert (process.returncode, out) == (130, "") and err.count("\n") <= 1, err
    wait_for(lambda: all_gone(children))


def test_ctrl_c_in_a_finalizer_is_not_lost():
    script = """
import signal, time
from minesat_tui.cli.interrupts import dependable_ctrl_c
class Unlucky:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    with dependable_ctrl_c():
        Unlucky()
        for _ in range(500):
            time.sleep(0.01)
except KeyboardInterrupt:
    print("stopped")
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("stopped\n", "")


def test_a_killed_run_resumes_to_the_same_result_and_has_one_writer(tmp_path):
    run = tmp_path / "run.db"
    process = start(*RUN, "--games", 10**8, "--workers", 2, "--out", run)
    wait_for(lambda: stored_games(run))
    status, _, err = finish(*RUN, "--out", run)
    assert status == 2 and "another run" in err
    children = psutil.Process(process.pid).children()
    process.kill()
    process.communicate()
    wait_for(lambda: all_gone(children))
    stored = stored_games(run)
    resumed, fresh = (
        json.loads(finish(*RUN, "--games", stored + 50, *out)[1]) for out in (["--out", run], [])
    )
    assert (resumed["resumed"], fresh["resumed"]) == (stored, 0)
    assert resumed["losses_by_cell"] == fresh["losses_by_cell"]


def test_a_full_disk_is_named_and_what_was_stored_stays_whole(tmp_path):
    run = tmp_path / "run.db"
    finish(*RUN, "--games", 100, "--out", run)
    limit = run.stat().st_size + 20_000

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    status, _, err = finish(
        *RUN, "--games", 5_000, "--out", run, "--workers", 1, preexec_fn=small_disk
    )
    assert status == 2 and "cannot be written" in err and err.count("\n") == 1
    assert 100 <= stored_games(run) < 5_000


def test_a_closed_pipe_is_no_error():
    process = start("watch", "--size", "100x100", "--mines", 1000, "--seed", 1)
    process.stdout.readline()
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == ("", 0)


def test_the_same_seed_gives_the_same_bytes():
    for form in ("--plain", "--json"):
        first, second = (
            finish("watch", "--seed", 3, form, env=os.environ | {"PYTHONHASHSEED": s}) for s in "12"
        )
        assert first == second and first[0] == 0
    *steps, result = map(json.loads, first[1].splitlines())
    assert steps[0] == {"rung": "start", "open": [[4, 4]], "mark": [], "chance": steps[0]["chance"]}
    assert result["result"] in ("won", "lost")


def test_analyze_reads_standard_input_and_imports_nothing_heavy():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "analyze", "-"],
        input="?1?",
        capture_output=True,
        text=True,
    )
    assert "2 models" in done.stdout
    assert not [
        name for name in ("textual", "rich", "pysat", "sqlite3") if f" {name}\n" in done.stderr
    ]


@pytest.fixture
def cluster(tmp_path):
    """A scheduler on this machine, first among `servers`."""
    from distributed import Client

    dask, address_file = str(Path(sys.executable).with_name("dask")), tmp_path / "scheduler.json"
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "cwd": tmp_path}
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    servers = []

    def serve(*words):
        servers.append(subprocess.Popen([dask, *words, *local], **quiet))

    def add_worker(*options):
        serve("worker", address, "--no-nanny", "--nthreads", "1", *options)

    try:
        serve("scheduler", "--port", "0", "--scheduler-file", address_file)
        wait_for(lambda: address_file.exists() and address_file.read_text().endswith("}"))
        address = json.loads(address_file.read_text())["address"]
        with Client(address, timeout=5) as client:
            yield SimpleNamespace(
                address=address, client=client, servers=servers, add_worker=add_worker
            )
    finally:
        for server in servers:
            server.kill()
            server.wait()


def test_a_cluster_gives_the_local_results_even_when_a_worker_is_killed(cluster, tmp_path):
    cluster.add_worker()
    cluster.add_worker()
    cluster.client.wait_for_workers(2, timeout=60)
    game = ["eval", "--seed", 5, "--games", 4_000, "--json"]
    remote = start(*game, "--scheduler", cluster.address)
    wait_for(lambda: all(cluster.client.processing().values()))
    cluster.servers[1].kill()
    assert remote.poll() is None
    remote, local = json.loads(remote.communicate(timeout=120)[0]), json.loads(finish(*game)[1])
    for key in ("games", "wins", "losses_by_cell", "calibration"):
        assert remote[key] == local[key]
    (tmp_path / "older.py").write_text("import minesat._version as v\nv.__version__ = '0.0.1'\n")
    cluster.add_worker("--preload", "older.py")
    cluster.client.wait_for_workers(2, timeout=60)
    status, _, err = finish(*game, "--scheduler", cluster.address)
    assert status == 2 and "has minesat 0.0.1" in err


def test_a_program_plays_on_a_cluster_and_is_not_left_there(cluster, tmp_path):
    cluster.add_worker("--nthreads", "2")
    cluster.client.wait_for_workers(1, timeout=60)
    program = shlex.join([sys.executable, str(Path(__file__).parents[1] / "agents.py"), "exit"])
    game = ["eval", "--seed", 5, "--games", 60, "--json", "--on-illegal", "lose", "--agent"]
    game.append(f"exec:cd {shlex.quote(str(tmp_path))} && {program}")
    remote = json.loads(finish(*game, "--scheduler", cluster.address)[1])
    assert not psutil.Process(cluster.servers[1].pid).children(recursive=True)
    local = json.loads(finish(*game)[1])
    assert remote["losses_by_cell"] == local["losses_by_cell"] and remote["crashes"] == 1


@pytest.mark.parametrize(("lost", "said"), [(0, "no longer answers"), (1, "has had no workers")])
def test_losing_the_scheduler_or_the_last_worker_is_said_in_a_line(cluster, tmp_path, lost, said):
    cluster.add_worker()
    cluster.client.wait_for_workers(1, timeout=60)
    run = start(*RUN, "--games", 10**7, "--scheduler", cluster.address, "--out", tmp_path / "run")
    wait_for(lambda: all(cluster.client.processing().values()))
    cluster.client.close()
    cluster.servers[lost].kill()
    _, err = run.communicate(timeout=60)
    assert (run.returncode, err.count("\n")) == (2, 1) and said in err, err
    assert finish("report", tmp_path / "run")[0] == 0


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_a_kill_leaves_no_temporary_file(tmp_path, ending):
    run = start("generate", "--count", 10**6, "--out", tmp_path / "boards.jsonl")
    folder = Path(f"/proc/{run.pid}/fd")
    if not folder.exists():
        run.kill()
        pytest.skip("open files cannot be listed here")
    wait_for(lambda: any(str(tmp_path) in os.path.realpath(file) for file in folder.iterdir()))
    run.send_signal(ending)
    assert "Traceback" not in run.communicate(timeout=60)[1] and not list(tmp_path.iterdir())


def test_long_work_shows_progress_on_a_terminal(tmp_path):
    (tmp_path / "board").write_text(str(hard_board("scatter", 255)[0]))
    ours, theirs = pty.openpty()
    run = start("analyze", tmp_path / "board", stderr=theirs, stdout=subprocess.DEVNULL)
    os.close(theirs)
    try:
        assert b"analyzing: " in os.read(ours, 1000)
    finally:
        run.kill()
        run.wait()
        os.close(ours)


@pytest.mark.parametrize("on_hangup", [signal.SIG_DFL, signal.SIG_IGN], ids=["usual", "nohup"])
def test_a_screen_ends_when_its_terminal_is_closed_with_no_signal(on_hangup):
    ours, theirs = pty.openpty()
    terminal = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    run = start("watch", preexec_fn=lambda: signal.signal(signal.SIGHUP, on_hangup), **terminal)
    os.close(theirs)
    try:
        shown = b""
        while b"Expert" not in shown:
            shown += os.read(ours, 10_000)
        os.close(ours)
        run.wait(20)
    finally:
        run.kill()


@pytest.mark.parametrize("line", [f"stats {SAVED}", "eval --games 5 --workers 1"])
def test_a_table_into_a_closed_pipe_is_no_failure(line):
    closed, output = os.pipe()
    os.close(closed)
    assert finish(*line.split(), stdout=output)[::2] == (0, "")


@pytest.mark.parametrize("spread", ["--workers=1", "--workers=2", "--concurrency=3"])
def test_a_game_is_stored_before_its_agent_is_told_that_it_has_ended(tmp_path, spread):
    (tmp_path / "checker.py").write_text(CHECKS_THE_STORE)
    agent = ["--agent", "checker:Agent", "--games", "12", "--out", "run.db", "--record", spread]
    status, _, err = finish(*RUN, *agent, cwd=tmp_path)
    assert status == 0, err


def test_a_windows_pool_is_kept_within_its_limit(monkeypatch):
    def refuse(workers, **_):
        raise LookupError(workers)

    monkeypatch.setattr(pool, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr("loky.ProcessPoolExecutor", refuse)
    with pytest.raises(LookupError, match=r"^60$"), pool.open_pool(128):
        pass


def test_a_board_on_standard_input_is_not_overwritten(tmp_path):
    (board := tmp_path / "board").write_text("1?\n")
    with board.open() as given:
        status, _, err = finish("analyze", "-", "--picture", board, stdin=given)
    assert (status, board.read_text()) == (2, "1?\n") and "would overwrite" in err


def test_the_library_runs_as_the_command_and_lists_the_examples():
    command = [sys.executable, "-m", "minesat", "--example", "?"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "") and "coin-toss" in done.stdout
