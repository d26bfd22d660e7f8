"""What a screenshot costs: whole commands, each in a fresh process, against the same board typed.

python benchmarks/pictures.py [--release COMMIT]
"""

import argparse
import runpy
import tempfile
from pathlib import Path
from statistics import median

from common import row, table
from release import ROOT, built
from scale import apart, command_cost

RUNS = 15
SCREENS = {  # its size, and the pitch of the cells
    "1080p.png": ((1920, 1080), 24),
    "4K, small cells.png": ((3840, 2160), 16),
    "4K, large cells.png": ((3840, 2160), 96),
    "4K.jpg": ((3840, 2160), 48),
    "4K, no board.png": ((3840, 2160), 0),
    "6K.png": ((6016, 3384), 48),
}


def write_files(folder: Path) -> None:
    draw = runpy.run_path(str(Path(__file__).parents[1] / "tests" / "screenshots.py"))
    position = draw["game_under_way"]("expert")
    (folder / "typed.txt").write_text(str(position))
    for name, (size, pitch) in SCREENS.items():
        windows = [(draw["window_of"](position, "classic", pitch), (401, 103))] if pitch else []
        draw["desktop_of"](size, *windows).save(folder / name)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", metavar="COMMIT", help="time that commit in turn")
    commit = parser.parse_args().release
    checkouts = [ROOT, built(commit)] if commit else [ROOT]
    columns = "Seconds", "Against typed", "Peak MB", *[f"Against {commit}"] * bool(commit)
    table("`minesat analyze` on Expert", *columns)
    with tempfile.TemporaryDirectory() as folder:
        apart(write_files, Path(folder))  # or a child's peak would start from this process's
        typed = None
        for name in ("typed.txt", *SCREENS):
            words = "analyze", str(Path(folder, name))
            turns = [[command_cost(*words, checkout=one) for one in checkouts] for _ in range(RUNS)]
            seconds, memory, statuses = zip(*(turn[0] for turn in turns), strict=True)
            assert set(statuses) == {2 if "no board" in name else 0}, name
            typed = typed or median(seconds)
            against = [median(now[0] / then[0] for now, then in turns)] if commit else []
            row(name, median(seconds), median(seconds) / typed, max(memory), *against)
