"""Make the README's picture: a screenshot that the tests draw, beside the answer drawn over it."""

import runpy
import tempfile
from itertools import count
from pathlib import Path

from PIL import Image

from minesat import odds
from minesat_tui.cli import main

DOCS = Path(__file__).parent
GAP = 16

if __name__ == "__main__":
    draw = runpy.run_path(str(DOCS.parent / "tests" / "screenshots.py"))
    games = (
        draw["game_under_way"](width=12, height=9, mines=20, seed=n, share=0.4) for n in count()
    )
    position = next(found for found in games if 3 <= len(odds(found).safe) <= 5)
    shot = draw["window_of"](position, "classic", 30)
    with tempfile.TemporaryDirectory() as folder:
        shot.save(before := Path(folder, "shot.png"))
        main(["analyze", str(before), "--mines", "20", "--picture", f"{folder}/answer.png"])
        both = Image.new("RGB", (2 * shot.width + GAP, shot.height), "white")
        both.paste(shot)
        both.paste(Image.open(f"{folder}/answer.png"), (shot.width + GAP, 0))
    both.save(DOCS / "screenshot.png", optimize=True)
