"""minesat and ms-toollib, in turn on the same positions.

One peer count is ms-toollib's mean time for a mid-game Expert position in this run.
"""

import subprocess
import sys
import time
from pathlib import Path
from statistics import fmean, median

import ms_toollib

from common import EXPERT, half_open_positions, mean_ms, play_out, row, stuck_positions, table
from minesat import Agent, Position, odds
from minesat.board import Rules
from minesat.game import Game, Layout
from minesat.play import play
from minesat.puzzles import no_guess_layout

ROUNDS = 5


def for_peer(position: Position) -> list[list[int]]:
    return [[10 if symbol == "?" else int(symbol) for symbol in line] for line in position.rows]


def in_turn(positions: list[Position], peer_count: object) -> tuple[float, float]:
    grids, mines = [for_peer(position) for position in positions], positions[0].mines
    rounds = [
        (mean_ms(odds, positions), mean_ms(lambda grid: peer_count(grid, mines), grids))
        for _ in range(ROUNDS)
    ]
    return fmean(ours for ours, _ in rounds), fmean(theirs for _, theirs in rounds)


def largest_disagreement(positions: list[Position]) -> float:
    """A fast wrong answer would be no use."""
    return max(
        abs(ours.risk(cell) - risk)
        for position, ours in zip(positions, map(odds, positions), strict=True)
        for cell, risk in ms_toollib.cal_probability_enum(for_peer(position), position.mines)[0]
    )


def whole_process_ms(position: Position) -> float:
    command, times = [Path(sys.executable).with_name("minesat"), "analyze", "-"], []
    for _ in range(9):
        started = time.perf_counter()
        subprocess.run(command, input=str(position).encode(), capture_output=True, check=True)
        times.append(1000 * (time.perf_counter() - started))
    return median(times)


def slowest_step_ms(agent: Agent, games: int) -> float:
    slowest = 0.0
    for seed in range(games):
        started = time.process_time()
        for _ in play(Game(Layout.deal(EXPERT, seed)), agent, (0, 0)):
            slowest, started = max(slowest, time.process_time() - started), time.process_time()
    return 1000 * slowest


def main() -> None:
    positions = stuck_positions(EXPERT, 300)
    table("Work", "ms", "Against ms-toollib", "Target")
    ours, peer = in_turn(positions, ms_toollib.cal_probability_enum)
    row("`odds`, mid-game Expert", ours, f"{peer / ours:.0f} times faster", "20 times")
    ours, theirs = in_turn(
        half_open_positions(Rules(100, 100, 2000), 6), ms_toollib.cal_probability_onboard
    )
    row("`odds`, 100x100/2000", ours, f"{theirs / ours:.0f} times faster", "20 times")
    for name, agent, games, target in (
        ("`safest`", Agent(strategy="safest"), 10_000, "0.4 counts, 1 ms"),
        ("`lookahead`", Agent(), 3_000, "4 counts, 5 ms"),
        ("`deep`", Agent(strategy="deep"), 1_000, "23 ms"),
        ("`lookahead` on the SAT ladder", Agent(prover="sat"), 1_000, "20 counts"),
    ):
        took = mean_ms(lambda seed, agent=agent: play_out(EXPERT, seed, agent), range(games))
        row(f"An Expert game, {name}", took, f"{took / peer:.2g} peer counts", target)
    won = [seed for seed in range(100) if play_out(EXPERT, seed, Agent()).won]
    slowest = max(
        mean_ms(lambda s: play_out(EXPERT, s, Agent(prover="sat"), True), [s]) for s in won
    )
    modern = Rules.level("expert", "modern")
    for name, took, target in (
        (
            "The slowest guess of `deep` in 2,000 games",
            slowest_step_ms(Agent(strategy="deep"), 2_000),
            "1 s",
        ),
        (f"Every proof of a won Expert game, slowest of {len(won)}", slowest, "1 s"),
        (
            "A no-guess Expert board",
            mean_ms(lambda s: no_guess_layout(modern, s, (3, 3)), range(200)),
            "50 ms",
        ),
        ("`minesat analyze` on Expert, whole process", whole_process_ms(positions[0]), "0.3 s"),
    ):
        row(name, took, f"{took / peer:.0f} peer counts", target)
    print(
        f"\nOne peer count: {peer:.3g} ms. "
        f"The risks differ by {largest_disagreement(positions):.1g} at most."
    )


if __name__ == "__main__":
    main()
