import json
import os
import shutil
import signal
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from minesat_tui.cli import main

os.environ.pop("NO_COLOR", None)  # even empty, it changes the snapshots
os.environ.pop("FORCE_COLOR", None)
# A shell's & has Ctrl-C ignored, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def own_games_folder(tmp_path_factory, monkeypatch):
    """Games that a test plays are never kept among a person's own."""
    home = tmp_path_factory.getbasetemp() / f"data-{os.urandom(4).hex()}"
    monkeypatch.setenv("XDG_DATA_HOME", str(home))
    monkeypatch.setenv("XDG_CACHE_HOME", str(home / "cache"))
    monkeypatch.setattr(
        "minesat.coach.saved_games.games_folder", lambda: home / "minesat" / "games"
    )


@pytest.fixture
def minesat(capfd, tmp_path, monkeypatch):
    """Run a command line in an empty folder. `board` is written to the file named BOARD."""
    monkeypatch.chdir(tmp_path)

    def run(line, *more, board=None):
        if board is not None:
            Path("BOARD").write_bytes(board if isinstance(board, bytes) else board.encode())
        status = main([*line.split(), *map(str, more)])
        return Outcome(status, *capfd.readouterr())

    return run


@pytest.fixture
def program():
    """Finds one that the test needs."""

    def find(name):
        path = shutil.which(name) or shutil.which(name, path=Path(sys.executable).parent)
        if not path and not os.environ.get("CI"):
            pytest.skip(f"{name} is not installed")
        assert path, name
        return path

    return find


@pytest.fixture
def minisat(program):
    return program("minisat")
