"""The work that speed.py times, in a process that serves one checkout.

It reads a workload's name on each line, and answers with the milliseconds that it took. The same
file drives a release, so it takes only what every release has: the exported names, the generator,
and that checkout's own benchmarks/common.py.
"""

import subprocess
import sys
import time
from collections.abc import Callable
from functools import cache
from statistics import median

from common import EXPERT, half_open_positions, mean_ms, play_out, stuck_positions
from minesat import Agent, Position, odds
from minesat.board import Rules
from minesat.puzzles import no_guess_layout
from speed import slowest_step_ms


@cache
def mid_game() -> list[Position]:
    return stuck_positions(EXPERT, 300)


@cache
def large() -> list[Position]:
    return half_open_positions(Rules(100, 100, 2000), 6)


def games_ms(agent: Agent, games: int) -> float:
    return mean_ms(lambda seed: play_out(EXPERT, seed, agent), range(games))


def slowest_proofs_ms() -> float:
    won = [seed for seed in range(40) if play_out(EXPERT, seed, Agent()).won]
    explaining = Agent(prover="sat")
    return max(mean_ms(lambda s: play_out(EXPERT, s, explaining, True), [seed]) for seed in won)


def no_guess_ms() -> float:
    modern = Rules.level("expert", "modern")
    return mean_ms(lambda seed: no_guess_layout(modern, seed, (3, 3)), range(200))


def whole_process_ms() -> float:
    command, board = [sys.executable, "-P", "-m", "minesat_tui", "analyze", "-"], mid_game()[0]
    times = []
    for _ in range(5):
        started = time.perf_counter()
        subprocess.run(command, input=str(board).encode(), capture_output=True, check=True)
        times.append(1000 * (time.perf_counter() - started))
    return median(times)


WORKLOADS: dict[str, Callable[[], float]] = {
    "`odds`, mid-game Expert": lambda: mean_ms(odds, mid_game() * 20),
    "`odds`, 100x100/2000": lambda: mean_ms(odds, large() * 50),
    "An Expert game, `safest`": lambda: games_ms(Agent(strategy="safest"), 2_000),
    "An Expert game, `lookahead`": lambda: games_ms(Agent(), 500),
    "An Expert game, `deep`": lambda: games_ms(Agent(strategy="deep"), 200),
    "An Expert game, `lookahead` on the SAT ladder": lambda: games_ms(Agent(prover="sat"), 200),
    "The slowest guess of `deep` in 300 games": lambda: slowest_step_ms(
        Agent(strategy="deep"), 300
    ),
    "Every proof of a won Expert game, the slowest in 40 seeds": slowest_proofs_ms,
    "A no-guess Expert board": no_guess_ms,
    "`minesat analyze` on Expert, whole process": whole_process_ms,
}

if __name__ == "__main__":
    for line in sys.stdin:
        print(WORKLOADS[line.strip()](), flush=True)
