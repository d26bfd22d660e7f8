"""No output replaces a file that could not be made again."""

import json
import shutil
from pathlib import Path

import pytest

from minesat import BadInput
from minesat.formats import atomic_write
from replays import events_of, evf, played, rawvf
from screenshots import game_under_way, window_of

SAVED = Path(__file__).parents[1] / "samples" / "game-format-3.json"
SMALL = "--level beginner --seed 1"
WRITERS = [
    "report run.db --html",
    "report run.db --csv",
    "stats game.json --csv",
    "convert BOARD --to text --out",
    "analyze BOARD --picture",
    "cnf BOARD --assume-mine 1,3 --proof",
    f"eval {SMALL} --games 2 --workers 1 --csv",
    f"generate {SMALL} --out",
    f"positions {SMALL} --out",
    f"race {SMALL} --count 1 --encoding binomial --solver glucose4 --csv",
]


@pytest.fixture
def precious(minesat):
    minesat(f"eval {SMALL} --games 2 --workers 1 --out run.db", board="???\n11?")
    game, clicks = played("beginner", 1)
    shutil.copy("run.db", "other run")
    shutil.copy(SAVED, "game.json")
    tidied = json.dumps(json.loads(SAVED.read_text()), indent=2, sort_keys=True)
    Path("tidied game").write_text(tidied, "utf-16")
    Path("replay.txt").write_text(rawvf(game.layout, events_of(clicks)))
    Path("binary replay").write_bytes(evf(game.layout, events_of(clicks))[0])
    Path("damaged.avf").write_bytes(b"half of a replay")
    Path("agent.py").write_text("class Agent: ...")
    Path("script").write_text("#!/bin/sh\n")
    Path("link.csv").symlink_to("game.json")
    return {path: path.read_bytes() for path in Path().iterdir() if path.name != "BOARD"}


@pytest.mark.parametrize("command", WRITERS)
def test_only_an_earlier_output_is_replaced(minesat, precious, command):
    for path, data in precious.items():
        status, _, err = minesat(command, path)
        assert (status, path.read_bytes()) == (2, data) and "would overwrite" in err
    assert minesat(command, "output").status == minesat(command, "output").status == 0


def test_no_command_replaces_its_input(minesat):
    Path("bot").write_text("print(1)")
    for line in (
        ["convert BOARD --to text --out ./BOARD"],
        ["eval --layouts BOARD --csv BOARD"],
        ["eval --csv bot --agent", "exec:python3 bot"],
    ):
        assert "would overwrite the input" in minesat(*line, board="*..\n...").err
    assert "each other" in minesat("eval --out new --csv new").err
    assert Path("BOARD").read_text() == "*..\n..." and not Path("new").exists()


def test_only_a_saved_game_replaces_a_saved_game(precious):
    for name, saved_game in (("game.json", False), ("run.db", True)):
        with pytest.raises(BadInput, match="overwrite"), atomic_write(name, saved_game=saved_game):
            pass
    with atomic_write("game.json", saved_game=True) as file:
        file.write("newer")
    assert Path("game.json").read_text() == "newer"


@pytest.mark.parametrize("ending", ["png", "jpg", "gif", "bmp", "webp"])
def test_only_an_earlier_answer_is_drawn_over_and_never_a_screenshot(minesat, ending):
    picture, other = window_of(game_under_way(seed=3)), Path(f"other.{ending}")
    picture.save("shot.png")
    picture.save(other)
    before = other.read_bytes()
    assert "overwrite a screenshot" in minesat(f"analyze --picture {other} shot.png").err
    assert other.read_bytes() == before
    for _ in range(2):
        assert minesat(f"analyze --picture answer.{ending} shot.png").status == 0
