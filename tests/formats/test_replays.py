import json
from pathlib import Path

import pytest

from minesat import BadInput
from minesat.formats import Reading, Source, read_board
from minesat.game import Layout
from replays import events_of, evf, played, rawvf

SMALL = Layout.of_rows(["*...", "....", "....", "*.*."])


def moves_in(name, data):
    board = read_board(Source(name, data), Reading("either"))
    return [(action.open, action.mark, action.chorded) for action in board.actions]


@pytest.mark.parametrize("seed", range(6))
def test_both_kinds_give_the_game_that_was_played(minesat, seed):
    game, clicks = played("intermediate", seed, blunder_at=30 * (seed % 2))
    data, video = evf(game.layout, events_of(clicks))
    Path("game.dat").write_bytes(data)
    Path("game.txt").write_text(rawvf(game.layout, events_of(clicks)))
    made = [(action.open, action.mark, action.chorded) for action in game.record.actions]
    for name in ("game.dat", "game.txt"):
        assert moves_in(name, Path(name).read_bytes()) == made
        found = minesat(f"review {name} --json").json
        assert found["result"] == ("won" if game.won else "lost")
        assert (found["bbbv"], found["bbbv_solved"]) == (video.bbbv, video.bbbv_solved)
        assert found["clicks"] == len(clicks)
        first, *_ = minesat(f"watch --json --layout {name}").out.splitlines()
        assert json.loads(first)["open"] == [[4, 4]]
    assert found["time"] == (len(clicks) - 1) / 4 and any(m["chord"] for m in found["moves"])


def pressed(text, headers=""):
    """Such as "rc32 rr32": each button with its row and column."""
    events = [(1, w[:2], int(w[3]) * 16, int(w[2]) * 16) for w in f"lr03 {text}".split()]
    return moves_in("a.rawvf", rawvf(SMALL, events, headers).encode())[1:]


def test_the_buttons():
    flag, chord = ((), ((3, 2),), None), (((3, 3),), (), (2, 3))
    for chording in ("lc23 rc23 lr23 rr23", "mc23 mr23", "sc23 lr23", "lc00 rc00 rr23 lr00"):
        assert pressed(f"rc32 rr32 {chording}") == [flag, chord]
    assert pressed("rc32 lc23 lr23 rr23") == [flag, chord]  # the flag's press serves the chord
    assert pressed("rc32 rr32 lc23 lr23 lc32 lr32 lc99 lr99") == [flag]
    assert pressed("rc32 rr32 lc23 lr23", "SuperClick: on\n") == [flag, chord]
    assert (
        len(pressed("rc32 rr32 " * 3)) == 3 and len(pressed("rc32 rr32 " * 3, "Marks: on\n")) == 2
    )


def test_what_cannot_be_read_is_refused_by_name(minesat, monkeypatch):
    game, clicks = played("beginner", 1)
    data, text = evf(game.layout, events_of(clicks))[0], rawvf(game.layout, events_of(clicks))
    clone = b"\x11Minesweeper Clone\t2004-2006" + bytes(99)
    for name, content, words in [
        ("a.evf", data[: len(data) // 2], "EVF replay is damaged"),
        ("a.avf", b"\x34" + bytes(range(200)), "AVF replay is damaged"),
        ("a.rmv", b"", "RMV replay is damaged"),
        ("a.evf", b"\x09" + data[1:], "EVF version 9"),
        ("a.bin", clone, "Minesweeper Clone 2006"),
        ("a.mvf", b"\x1e\x10\x00\x63" + bytes(99), "Clone 0.96"),
        ("a.rawvf", text.replace("Mines: 10", "Mines: 11").encode(), "with 11 mines"),
        ("a.rawvf", text.replace(")", "", 1).encode(), "line 16"),
        ("a.rawvf", f"{text}\n9.0 boom".encode(), "says that the game was lost"),
        ("a.rawvf", text.replace("Board", "Mode: lucky\nBoard").encode(), "'lucky'"),
        ("a.txt", b"*..\n...", "has no moves"),
    ]:
        Path(name).write_bytes(content)
        status, out, err = minesat("review", name)
        assert (status, out, err.count("\n")) == (2, "", 1) and words in err, words
    monkeypatch.setattr("minesat.formats.replays.binary.find_spec", lambda name: None)
    with pytest.raises(BadInput, match="replays extra"):
        moves_in("a.evf", data)
