"""The server's guards, tried on a server of the test's own. They need no browser."""

import json
import signal
import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from minesat.coach import saved_games


def ask(server, path, body=None, token=True, **headers):
    address = urlsplit(server.address)
    connection = HTTPConnection(address.netloc, timeout=60)
    url = f"{path}?{address.query}" if token else path
    connection.request("GET" if body is None else "POST", url, body, headers)
    with connection.getresponse() as response:
        return response.status, response.read().decode()


def socket_of(server, tab, token=True, **options):
    address = urlsplit(server.address)
    return connect(
        f"ws://{address.netloc}/tabs/{tab}?{address.query * token}", proxy=None, **options
    )


def test_only_its_own_page_on_this_machine_is_answered(server):
    (listener,) = (c for c in psutil.Process(server.pid).net_connections() if c.status == "LISTEN")
    assert listener.laddr.ip == "127.0.0.1" and ask(server, "/")[0] == 200
    tab = json.loads(ask(server, "/tabs", "{}")[1])
    for path in ("/", "/games/0", "/choices", f"/tabs/{tab}/file", "/static/../games/0"):
        assert ask(server, path, token=False)[0] in (403, 404)
        assert ask(server, f"{path}?token=%C3%A9", token=False)[0] in (403, 404)
        assert ask(server, path, Host="example.org")[0] == 403
        assert ask(server, path, Origin="http://127.0.0.1:1")[0] == 403
    for options in ({"token": False}, {"origin": "http://example.org"}):
        with pytest.raises(InvalidStatus):
            socket_of(server, tab, **options).__enter__()


def test_a_bad_form_or_file_gets_a_message_that_names_the_cause(server, tmp_path):
    (tmp_path / "game.json").write_text("{}")
    forms = {
        "[": "the form cannot be used",
        '{"width": 0}': "out of range",
        '{"width": 2.5}': "Expected `int`, got `float` - at `$.width`",
        '{"depth": 1}': "depth",
        '{"seed": "-1"}': "the seed '-1'",
        '{"rule": "odd"}': "odd",
        json.dumps({"saved": str(tmp_path / "game.json")}): "no saved game",
    }
    for form, cause in forms.items():
        status, text = ask(server, "/tabs", form)
        assert status == 400 and cause in text
    path = f"/tabs/{json.loads(ask(server, '/tabs', json.dumps({'job': 'analyse'}))[1])}/file"
    assert "over the limit of 4 MiB" in ask(server, path, "?" * (4 * 2**20 + 1))[1]
    (board := tmp_path / "board.txt").write_text("???\n121")
    assert ask(server, path, str(board))[0] == 400  # it is text, and never a path


def test_bad_requests_are_answered_and_the_game_goes_on(server):
    tab = json.loads(ask(server, "/tabs", "{}")[1])
    bad = [["open", [0, 1]], ["open", "a"], ["smash", [1, 1]], [1, 2, 3, 4], 7, {"what": 1}]
    texts = [json.dumps({"n": 1, "at": 0, "do": "click", "with": each}) for each in bad]
    with socket_of(server, tab) as link:
        for text in (
            *texts,
            "[]",
            "{",
            b"\0",
            '{"n": 1, "at": 0, "do": "odd"}',
            '{"n": 1, "at": NaN, "do": "hint"}',
        ):
            link.send(text)
            while "problem" not in (answer := json.loads(link.recv(60))):
                pass
            assert "fault" not in answer["problem"]
        link.send(json.dumps({"n": 3, "at": 0, "do": "click", "with": ["open", [4, 4]]}))
        while (answer := json.loads(link.recv(60))).get("seen") != 3:
            pass
        assert answer["view"]["rows"][3][3] == "0"


def test_a_damaged_game_is_named_in_the_list(server):
    saved_games.games_folder().mkdir(parents=True)
    (saved_games.games_folder() / "torn.json").write_text('{"format"')
    (game,) = json.loads(ask(server, "/games/0")[1])["games"]
    assert "torn.json" in game["problem"]


def test_ctrl_c_stops_it_quietly_with_a_page_open(server):
    with socket_of(server, json.loads(ask(server, "/tabs", '{"job": "watch"}')[1])) as link:
        link.recv(60)
        server.send_signal(signal.SIGINT)
        assert server.wait(60) == 130


def test_a_port_that_is_taken_and_a_missing_file_are_explained(minesat):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refusal = minesat("web --no-browser --port", taken.getsockname()[1])
    assert refusal.status == 2 and "already in use" in refusal.err
    assert "no such file" in minesat("web nothing.png").err
