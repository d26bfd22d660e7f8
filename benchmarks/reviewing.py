"""What a review costs: whole commands on Expert replays, against `analyze` on one position."""

import runpy
import tempfile
from pathlib import Path
from statistics import median

from common import row, table
from scale import apart, command_cost

GAMES = 5


def write_files(folder: Path) -> None:
    """Won games of the agent's, with flags and chords, and guesses to be judged."""
    write = runpy.run_path(str(Path(__file__).parents[1] / "tests" / "replays.py"))
    games = (write["played"]("expert", seed) for seed in range(200))
    won = (played for played in games if played[0].won)
    for number, (game, clicks) in zip(range(GAMES), won, strict=False):
        events = list(write["events_of"](clicks))
        (folder / f"{number}.evf").write_bytes(write["evf"](game.layout, events)[0])
        (folder / f"{number}.rawvf").write_text(write["rawvf"](game.layout, events))
        (folder / f"{number}.txt").write_text(str(game.record.position(len(clicks) // 2)))


if __name__ == "__main__":
    table("Expert", "Median, s", "Slowest, s", "Against `analyze`")
    with tempfile.TemporaryDirectory() as folder:
        apart(write_files, Path(folder))
        usual = None
        for command, kind in (("analyze", "txt"), ("review", "evf"), ("review", "rawvf")):
            costs = [command_cost(command, str(Path(folder, f"{n}.{kind}"))) for n in range(GAMES)]
            seconds, _, statuses = zip(*costs, strict=True)
            assert set(statuses) == {0}
            usual = usual or median(seconds)
            row(f"`{command}`, {kind}", median(seconds), max(seconds), median(seconds) / usual)
