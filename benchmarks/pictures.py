"""What a screenshot costs: whole commands, each in a fresh process, against the same board typed.

python benchmarks/pictures.py
"""

import runpy
import tempfile
from pathlib import Path
from statistics import median

from common import row, table
from scale import apart, command_cost

RUNS = 5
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
    table("`minesat analyze` on Expert", "Seconds", "Against typed", "Peak MB")
    with tempfile.TemporaryDirectory() as folder:
        apart(write_files, Path(folder))  # or a child's peak would start from this process's
        typed = None
        for name in ("typed.txt", *SCREENS):
            costs = [command_cost("analyze", str(Path(folder, name))) for _ in range(RUNS)]
            seconds, memory, statuses = zip(*costs, strict=True)
            assert set(statuses) == {2 if "no board" in name else 0}, name
            typed = typed or median(seconds)
            row(name, median(seconds), median(seconds) / typed, max(memory))
