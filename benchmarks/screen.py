"""The terminal UI, timed from outside on a pseudo-terminal; and what a watched game costs."""

import argparse
import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path
from statistics import median

from common import row, table
from minesat import Agent, Game
from minesat.app import App, game_state
from minesat.board import Rules
from minesat.game import Setup
from release import ROOT, built, environment_of

GAMES = 400
SCREENS = {
    "Expert at 80x24": ("--level expert", 80, 24),
    "Expert at 200x55": ("--level expert", 200, 55),
    "100x100/1500 at 160x50": ("--size 100x100 --mines 1500", 160, 50),
}
QUIET = 0.08  # seconds with no output, after which the screen is taken as drawn


def drawn_at(terminal: int, wanted: bytes) -> float:
    """When the last of the output came, once `wanted` has been among it."""
    seen, last = b"", time.perf_counter()
    while select.select([terminal], [], [], QUIET if wanted in seen else 30)[0]:
        seen, last = seen + os.read(terminal, 1 << 16), time.perf_counter()
    assert wanted in seen
    return last


def measure(
    board: str, columns: int, rows: int, checkout: Path = ROOT
) -> tuple[float, list[float]]:
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
    command = [sys.executable, "-P", "-m", "minesat_tui", "step", "--seed", "1", *board.split()]
    started = time.perf_counter()
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    with subprocess.Popen(command, env=environment_of(checkout), **streams) as process:
        first_frame, steps = drawn_at(ours, b"Step 1:") - started, []
        for step in range(2, 102):
            started = time.perf_counter()
            os.write(ours, b"\x1b[C")
            steps.append(1000 * (drawn_at(ours, b"Step %d:" % step) - started))
        process.kill()
    return first_frame, sorted(steps)


def proofs(seed: int) -> tuple[float, int, int]:
    """Seconds to find and word every step; the steps that need three clues or the total; sums."""
    started, game = time.process_time(), Game("expert", seed=seed, rule="modern")
    steps = [step for step in Agent(prover="sat").steps(game) if str(step)]
    spent = time.process_time() - started
    long = [
        proof
        for step in steps
        if (proof := step.proof) and (proof.uses_total or proof.clues[2:])
        if "1-2-1" not in str(proof) and "1-2-2-1" not in str(proof)  # two clues would do
    ]
    return spent, len(long), sum(proof.sum is not None for proof in long)


def seconds_to_watch(seed: int) -> float | None:
    """At the usual speed, leaving out the time to draw. None for a lost game."""
    game = Setup(Rules.level("expert", "modern"), seed)
    app, seconds = App(game_state("watch", game, Agent(prover="sat"))).settle(), 0.0
    while (view := app.view()).delay:
        seconds += view.delay
        app.run("tick")
    return seconds if view.won else None


def against_release(commit: str) -> None:
    table("Screen", "Key to redrawn step, median ms", f"Time against {commit}")
    for name, screen in SCREENS.items():
        ours, theirs = (median(measure(*screen, each)[1]) for each in (ROOT, built(commit)))
        row(name, ours, f"{ours / theirs:.2f}")


def by_itself() -> None:
    table("Screen", "First frame, s", "Key to redrawn step, median ms", "95th percentile")
    for name, screen in SCREENS.items():
        first_frame, steps = measure(*screen)
        row(name, first_frame, median(steps), steps[94])
    seeds = range(5_000, 5_000 + GAMES)
    spent, long, sums = zip(*map(proofs, seeds), strict=True)
    watched = [seconds for seed in seeds if (seconds := seconds_to_watch(seed))]
    table(f"{GAMES} Expert games", "Median", "Most")
    row("Finding and wording every step, ms", 1000 * median(spent), 1000 * max(spent))
    row("Watching a won game, s", median(watched), max(watched))
    print(f"\n{sum(sums)} of the {sum(long)} steps that need three clues or the total are sums.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", metavar="COMMIT", help="time the keys beside that commit")
    if commit := parser.parse_args().release:
        against_release(commit)
    else:
        by_itself()
