"""The fewest clicks, beside ms-toollib's best of 1,000 tries; and `stats` on many replays.

python benchmarks/clicks.py [BOARDS]
"""

import os
import resource
import runpy
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import fmean

import ms_toollib

from common import EXPERT, row, table
from minesat import fewest_clicks
from minesat.board import Rules, split_rows
from minesat.game import Layout, child_seed
from scale import apart, command_cost

SEED, TRIES, REPLAYS = 2603, 1_000, 1_000


def by_peer(layout: Layout) -> int:
    rows = split_rows(layout.numbers, layout.width)
    return ms_toollib.cal_rzini([[-1 if n == "*" else int(n) for n in row] for row in rows], TRIES)


def timed(work: Callable[[], object]) -> tuple[object, float]:
    started = time.process_time()
    return work(), 1000 * (time.process_time() - started)


def against_the_peer(boards: int) -> None:
    exact, quick, peer = [], [], []
    for number in range(boards):
        layout = Layout.deal(EXPERT, child_seed(SEED, number))
        exact.append(timed(lambda: fewest_clicks(layout)))  # noqa: B023 - each is called at once
        quick.append(timed(lambda: fewest_clicks(layout, quick=True).clicks))  # noqa: B023
        peer.append(timed(lambda: by_peer(layout)))  # noqa: B023
    proved = sum(plan.proved for plan, _ in exact)
    exact = [(plan.clicks, ms) for plan, ms in exact]
    table(
        f"{boards:,} Expert boards",
        "Clicks",
        "Fewest on",
        "Mean ms",
        "Most",
        "CPU against the peer",
    )
    for name, found in (("`clicks`", exact), ("`clicks --quick`", quick), ("`cal_rzini`", peer)):
        clicks, times = zip(*found, strict=True)
        as_few = sum(ours <= least for ours, (least, _) in zip(clicks, exact, strict=True))
        ratio = sum(times) / sum(ms for _, ms in peer)
        row(name, f"{fmean(clicks):.2f}", f"{as_few:,}", fmean(times), round(max(times)), ratio)
    beaten = sum(theirs < ours for (ours, _), (theirs, _) in zip(exact, peer, strict=True))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"\nProved: {proved:,}. The peer found fewer on {beaten}. Peak: {peak} MB.")


def larger_boards() -> None:
    table("Board", "Proved", "Clicks", "s", "`--quick`", "s")
    for rules in (
        Rules(24, 24, 120),
        Rules(30, 30, 200),
        Rules(100, 100, 2000),
        Rules(255, 255, 13000),
    ):
        layout = Layout.deal(rules, SEED)
        (plan, ms), (quick, quick_ms) = (
            timed(lambda: fewest_clicks(layout, quick=quick))  # noqa: B023
            for quick in (False, True)
        )
        proved = "yes" if plan.proved else "no"
        row(rules, proved, f"{plan.clicks:,}", ms / 1000, f"{quick.clicks:,}", quick_ms / 1000)


def write_replays(folder: Path) -> None:
    write = runpy.run_path(str(Path(__file__).parents[1] / "tests" / "replays.py"))
    for seed in range(REPLAYS):
        game, clicks = write["played"]("beginner", seed)
        replay = write["rawvf"](game.layout, list(write["events_of"](clicks)))
        (folder / f"{seed}.rawvf").write_text(replay)


def stats_twice() -> None:
    table(f"`stats` on {REPLAYS:,} Beginner replays", "s")
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as cache:
        os.environ["XDG_CACHE_HOME"] = cache
        apart(write_replays, Path(folder))
        for name in ("The first time", "The second"):
            seconds, _, status = command_cost("stats", folder)
            assert status == 0
            row(name, seconds)


if __name__ == "__main__":
    against_the_peer(int(sys.argv[1]) if sys.argv[1:] else 1_000)
    larger_boards()
    stats_twice()
