"""What workers and concurrency gain, and what storing costs; or the pace beside a commit."""

import argparse
import json
import operator
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import minesat
from common import row, table
from release import ROOT, built, environment_of

EVAL = [sys.executable, "-m", "minesat_tui", "eval", "--seed", "1", "--json"]


def run(options: str, checkout: Path = ROOT) -> tuple[float, float]:
    """Seconds on the wall, and the largest process's peak MB."""
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        process = subprocess.Popen(
            [*EVAL, *options.split()],
            cwd=folder,
            env=environment_of(checkout),
            stdout=subprocess.DEVNULL,
        )
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        return time.perf_counter() - started, usage.ru_maxrss / 1024


def ratio(first: str, second: str) -> float:
    return median(run(first)[0] / run(second)[0] for _ in range(3))


def work_for_each_second_of_play(stored: bool) -> float:
    """All the CPU time over the workers', so that the machine's drift cancels out."""
    with tempfile.TemporaryDirectory() as folder:
        out, before = str(Path(folder, "run.db")) if stored else None, os.times()
        minesat.evaluate(minesat.Agent(strategy="safest"), games=60_000, seed=1, workers=2, out=out)
        user, system, workers_user, workers_system, _ = map(operator.sub, os.times(), before)
    return 1 + (user + system) / (workers_user + workers_system)


def against_release(commit: str) -> None:
    for agent, number in (("--strategy lookahead", 4_000), ("--prover sat", 1_500)):
        games = f"{agent} --games {number} --workers 1"
        pairs = [(run(games), run(games, built(commit))) for _ in range(5)]
        times, peaks = (median(ours[n] / theirs[n] for ours, theirs in pairs) for n in (0, 1))
        row(f"Time and peak memory against {commit}, `{agent}`", f"{times:.2f} and {peaks:.2f}")


def by_itself() -> None:
    games = "--games 10000"
    row(
        "Two workers against one, `lookahead`",
        f"{ratio(f'{games} --workers 1', f'{games} --workers 2'):.2f} times",
    )
    costs = [
        work_for_each_second_of_play(True) / work_for_each_second_of_play(False) for _ in range(5)
    ]
    row("CPU time for storing, with `safest`, the quickest games", f"{median(costs) - 1:+.1%}")
    small, large = (
        run(f"--games {n} --level beginner --strategy safest --out run.db --csv run.csv")[1]
        for n in (10**5, 10**6)
    )
    row(
        "Largest process, 100,000 and a million games",
        f"{small:.0f} and {large:.0f} MB",
    )


def while_waiting() -> None:
    """In moves a second, since one game at a time would take too long to play as many."""
    for name in ("Sleeper", "AsyncSleeper"):
        paces = []
        for concurrency, games in ((1, 4), (16, 160)):
            options = f"--agent sleepers:{name} --size 5x5 --mines 3 --workers 1 --games {games}"
            command = [*EVAL, *options.split(), "--concurrency", str(concurrency)]
            started = time.perf_counter()
            done = subprocess.run(
                command, cwd=Path(__file__).parent, capture_output=True, check=True
            )
            paces.append(json.loads(done.stdout)["clicks"] / (time.perf_counter() - started))
        kind = "an async class" if name == "AsyncSleeper" else "a class"
        row(
            f"Half a second a move, 16 games at once against one, {kind}",
            f"{paces[1] / paces[0]:.1f} times",
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", metavar="COMMIT", help="time eval beside that commit")
    options = parser.parse_args()
    table("Batch runs", "Measured")
    if options.release:
        against_release(options.release)
    else:
        by_itself()
        while_waiting()
