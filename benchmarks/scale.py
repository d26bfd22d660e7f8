"""Time and memory as boards grow, and on the hard cases. Each row runs in a fresh process.

python benchmarks/scale.py [requests] [games]
"""

import multiprocessing
import os
import resource
import runpy
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import count, islice, pairwise
from pathlib import Path
from statistics import fmean
from typing import Any

from common import mean_ms, play_out, row, scattered, table
from minesat import Agent
from minesat.board import Rules
from minesat.game import Game, Setup
from minesat.players import play
from minesat.solver.analysis import analyze
from release import ROOT, environment_of

SIDES = (26, 81, 255)  # about ten times the cells each
DENSITY = 10_000 / 255**2
AGENTS = {
    "`safest`": Agent(strategy="safest"),
    "`safest` on the SAT ladder": Agent(strategy="safest", prover="sat"),
    "`lookahead`": Agent(),
}


def peak_mb() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def apart(work: Callable[..., Any], *arguments: object) -> Any:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(work, arguments)


def long_games(side: int, agent: Agent) -> tuple[float, float, float, float]:
    """Over games that open 95% of the safe cells: mean and worst ms, µs a cell, peak MB."""
    rules = Rules(side, side, round(DENSITY * side * side))
    safe = rules.size - rules.mines
    long = (s for s in count() if play_out(rules, s, agent).safe_left <= safe // 20)
    seeds = list(islice(long, max(12, 100_000 // rules.size)))
    times = [mean_ms(lambda seed: play_out(rules, seed, agent), [seed]) for seed in seeds]
    return fmean(times), max(times), 1000 * fmean(times) / safe, peak_mb()


def hard_run(rules: Rules, games: int) -> tuple[float, str, float]:
    slowest, guesses = 0.0, []
    for seed in range(games):
        started = time.process_time()
        steps = play(Game.of(Setup(rules, seed)), Agent())
        guesses += [step.guess.odds.exact for step in steps if step.guess]
        slowest = max(slowest, time.process_time() - started)
    return slowest, f"{sum(guesses):,} of {len(guesses):,} guesses", peak_mb()


def hard_puzzles(mines: int) -> tuple[float, str, float]:
    slowest, exact = 0.0, []
    for seed in range(10):
        started = time.process_time()
        exact.append(analyze(scattered(40, mines, seed), Agent()).odds.exact)
        slowest = max(slowest, time.process_time() - started)
    return slowest, f"{sum(exact)} of {len(exact)} puzzles", peak_mb()


def command_cost(*words: str, checkout: Path = ROOT) -> tuple[float, int, int]:
    """Seconds, peak MB and exit status of a whole command, start-up and printing included."""
    started, command = time.perf_counter(), [sys.executable, "-m", "minesat_tui", *words]
    nowhere, environment = subprocess.DEVNULL, environment_of(checkout)
    child = subprocess.Popen(command, stdout=nowhere, stderr=nowhere, env=environment)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    return time.perf_counter() - started, usage.ru_maxrss // 1024, child.returncode


def whole_requests() -> None:
    boards = runpy.run_path(str(Path(__file__).parents[1] / "tests" / "hard_boards.py"))
    sizes = (f"{side}x{side}, s" for side in SIDES)
    table("Position", "Command", *sizes, "Steepest rise", "Peak MB")
    for kind in boards["KINDS"]:
        for command in ("analyze", "analyze --explain --json", "solve"):
            costs = []
            for side in SIDES:
                with tempfile.NamedTemporaryFile("w") as file:
                    print(boards["hard_board"](kind, side)[0], file=file, flush=True)
                    costs.append(command_cost(*command.split(), file.name))
            seconds, memory, statuses = zip(*costs, strict=True)
            assert not any(statuses), (kind, command, statuses)
            rise = max(larger / smaller for smaller, larger in pairwise(seconds))
            row(kind, f"`{command}`", *seconds, rise, max(memory))


def dense_generation() -> None:
    table("`generate --size 100x100 --mines 4000`", "s", "Peak MB", "Found")
    for seed in range(1, 4):
        board = ("--size", "100x100", "--mines", "4000", "--seed", str(seed))
        took, peak, status = command_cost("generate", *board)
        row(f"seed {seed}", took, peak, "no" if status else "yes")


def games() -> None:
    table(
        "Agent", "Board", "Mean ms", "Worst ms", "µs a cell", "Against the size before", "Peak MB"
    )
    for name, agent in AGENTS.items():
        before = None
        for side in SIDES:
            mean, worst, each, memory = apart(long_games, side, agent)
            row(
                name,
                f"{side}x{side}",
                mean,
                worst,
                each,
                each / before if before else "",
                round(memory),
            )
            before = each
    table("Hard case", "Slowest, s", "Exact", "Peak MB")
    for rules, games in (
        *((Rules(10, 19, 71), 2_000), (Rules(50, 50, 625), 2_000), (Rules(100, 100, 2_500), 2_000)),
        *((Rules(255, 255, 0), 1), (Rules(255, 255, 65_024), 1)),
        *((Rules(255, 1, 50), 200), (Rules(255, 255, 1), 20)),
    ):
        slowest, exact, memory = apart(hard_run, rules, games)
        row(f"{rules}, {games:,} played", slowest, exact, round(memory))
    for mines in (240, 320, 560):
        slowest, exact, memory = apart(hard_puzzles, mines)
        row(f"40x40/{mines}, a third given as clues", slowest, exact, round(memory))


if __name__ == "__main__":
    parts = {
        "requests": whole_requests,
        "games": games,
        "generate": dense_generation,
    }
    for name in sys.argv[1:] or parts:
        parts[name]()
