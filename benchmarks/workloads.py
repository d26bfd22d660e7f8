"""The work that speed.py times, in a process that serves one checkout.

It reads a turn's number and a workload's name on each line, and answers with the milliseconds that
it took. The same file drives a release, so it takes only what every release has: the exported
names, the generator, and that checkout's own benchmarks/common.py.
"""

import subprocess
import sys
import time
from collections.abc import Callable
from functools import cache, partial

from common import EXPERT, half_open_positions, mean_ms, play_out, stuck_positions
from minesat import Agent, Position, odds
from minesat.board import Rules
from minesat.puzzles import no_guess_layout


@cache
def mid_game() -> list[Position]:
    return stuck_positions(EXPERT, 300)


@cache
def large() -> list[Position]:
    return half_open_positions(Rules(100, 100, 2000), 6)


def seeds(turn: int, count: int) -> range:
    return range(turn * count, (turn + 1) * count)


def games_ms(agent: Agent, count: int, turn: int, rules: Rules = EXPERT) -> float:
    return mean_ms(lambda seed: play_out(rules, seed, agent), seeds(turn, count))


def proofs_ms(turn: int) -> float:
    won = [seed for seed in seeds(turn, 12) if play_out(EXPERT, seed, Agent()).won]
    return mean_ms(lambda seed: play_out(EXPERT, seed, Agent(prover="sat"), True), won[:2] or [0])


def no_guess_ms(turn: int) -> float:
    modern = Rules.level("expert", "modern")
    return mean_ms(lambda seed: no_guess_layout(modern, seed, (3, 3)), seeds(turn, 15))


def whole_process_ms(turn: int) -> float:
    command = [sys.executable, "-P", "-m", "minesat_tui", "analyze", "-"]
    board, started = str(mid_game()[turn]).encode(), time.perf_counter()
    subprocess.run(command, input=board, capture_output=True, check=True)
    return 1000 * (time.perf_counter() - started)


# Each turn is short, so that both checkouts meet the machine in the same state.
WORKLOADS: dict[str, Callable[[int], float]] = {
    "`odds`, mid-game Expert": lambda turn: mean_ms(odds, mid_game() * 3),
    "`odds`, 100x100/2000": lambda turn: mean_ms(odds, large() * 8),
    "An Expert game, `safest`": partial(games_ms, Agent(strategy="safest"), 200),
    "An Expert game, `lookahead`": partial(games_ms, Agent(), 50),
    "An Intermediate game": partial(games_ms, Agent(), 100, rules=Rules.level("intermediate")),
    "An Expert game, `deep`": partial(games_ms, Agent(strategy="deep"), 20),
    "An Expert game, `lookahead` on the SAT ladder": partial(games_ms, Agent(prover="sat"), 20),
    "A won Expert game with every proof": proofs_ms,
    "A no-guess Expert board": no_guess_ms,
    "`minesat analyze` on Expert, whole process": whole_process_ms,
}

if __name__ == "__main__":
    for line in sys.stdin:
        turn, _, name = line.strip().partition(" ")
        print(WORKLOADS[name](int(turn)), flush=True)
