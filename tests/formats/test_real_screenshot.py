"""A game of Tatham's Mines, played on a screen of its own, against the truth in its game ID."""

import os
import shutil
import subprocess
import time
from contextlib import ExitStack, suppress

import pytest
from PIL import ImageGrab

from minesat import Agent, BadInput, Game
from minesat.formats import Reading, Source, read_board
from minesat.game import Setup
from screenshots import saved

GAME_ID = "16x16:7,13,mdd91d7f0b87ac197cdac8678d1bb30da1cb955866a80160e97d5dbffc8d2dfca"
PATIENCE = 30  # seconds, for the game to draw


def program(name):
    path = shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/games")
    if not path and not os.environ.get("CI"):
        pytest.skip(f"{name} is not installed")
    assert path
    return path


@pytest.fixture
def display(tmp_path):
    """The name of a screen on which the game is open."""
    xvfb, mines, _ = map(program, ("Xvfb", "sgt-mines", "xdotool"))
    with ExitStack() as stack:

        def start(*command, **options):
            process = stack.enter_context(subprocess.Popen(command, text=True, **options))
            stack.callback(process.terminate)
            return process

        screen = ["-displayfd", "1", "-screen", "0", "1024x768x24", "-nolisten", "tcp"]
        name = ":" + start(xvfb, *screen, stdout=subprocess.PIPE).stdout.readline().strip()
        start(mines, GAME_ID, env={"DISPLAY": name, "HOME": str(tmp_path), "NO_AT_BRIDGE": "1"})
        yield name


def read_when_drawn(display, wanted):
    deadline, found = time.monotonic() + PATIENCE, None
    while found != wanted and time.monotonic() < deadline:
        with suppress(BadInput):
            data = saved(ImageGrab.grab(xdisplay=display))
            found = read_board(Source("screen", data), Reading()).position
    return found


def test_a_real_game_is_read_as_it_is_played(display):
    layout = read_board(Source("ID", GAME_ID.encode()), Reading("layout")).layout
    game = Game.of(Setup.of_layout(layout))
    steps = Agent().steps(game)
    next(steps)
    assert read_when_drawn(display, game.position) == game.position

    keys, at = ["Up"], (0, 0)  # the first arrow shows the cursor
    for _, step in zip(range(45), steps, strict=False):
        for cells, key in ((step.open, "Return"), (step.mark, "space")):
            for cell in cells:
                down, right = cell[0] - at[0], cell[1] - at[1]
                keys += ["Down"] * down + ["Up"] * -down + ["Right"] * right + ["Left"] * -right
                keys, at = [*keys, key], cell
    command = [program("xdotool"), "mousemove", "100", "200", "key", "--delay", "3", *keys]
    subprocess.run(command, env={"DISPLAY": display}, check=True)
    played = game.position.swapped("*", "F")
    assert "F" in played.cells and read_when_drawn(display, played) == played
