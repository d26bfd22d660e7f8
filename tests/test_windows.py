"""What Windows does differently, by simulation."""

import mimetypes
import sys
from multiprocessing.connection import Connection
from pathlib import Path

from starlette.responses import FileResponse

from minesat import Agent
from minesat.processes.pool import open_pool
from minesat.runs.external.program_player import ExecPlayer
from minesat_web.routes import STATIC, Site


def test_a_pool_ends_quietly_where_polling_a_closed_pipe_raises(monkeypatch):
    def poll(*_):
        raise BrokenPipeError

    with open_pool(2) as submit:
        assert submit(int)() == 0
        monkeypatch.setattr(Connection, "poll", poll)


def test_scripts_are_served_as_scripts_whatever_the_registry_says():
    for ending in (".js", ".css", ".svg"):
        mimetypes.add_type("text/plain", ending)
    Site(Agent(), None).app()
    kinds = [
        FileResponse(STATIC / name).media_type for name in ("main.js", "page.css", "art/flag.svg")
    ]
    assert kinds == ["text/javascript", "text/css", "image/svg+xml"]


def test_an_agents_file_is_found_by_a_path_with_backslashes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "platform", "win32")
    for name, command in (
        (r"bots\one.py", r"py bots\one.py"),
        (r"C:\a b\x.exe", r'"C:\a b\x.exe"'),
    ):
        Path(name).write_text("an agent")
        assert ExecPlayer(f"exec:{command}").settings()["digest"]
