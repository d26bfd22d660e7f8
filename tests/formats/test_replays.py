import json
import random
from itertools import chain
from pathlib import Path

import pytest

from minesat import BadInput
from minesat.board import Rules
from minesat.formats import Reading, Source, read_board
from minesat.formats.saved_game import write_game
from minesat.game import Game, Layout, Setup
from replays import events_of, evf, played, played_by_toollib, rawvf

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


def test_a_flood_leaves_a_flag_shut_even_when_the_game_is_saved_or_taken_back():
    events = [(1, w[:2], int(w[3]) * 16, int(w[2]) * 16) for w in ["rc03", "rr03", "lr12", "lr31"]]
    board = read_board(Source("a.rawvf", rawvf(SMALL, events).encode()), Reading("either"))
    saved = write_game(board.layout, board.actions)
    assert json.loads(saved)["version"] == 4
    assert read_board(Source("a.json", saved.encode()), Reading()).actions == board.actions
    game = Game.of(Setup.of_layout(board.layout, moves=board.actions))
    game.undo()
    assert game.position.rows[0] == "?10F" and game.open((0, 3)) and game.position[0, 3] == "0"


@pytest.mark.parametrize("batch", range(3))
def test_any_use_of_the_buttons_comes_to_what_ms_toollib_makes_of_it(batch):
    for seed in range(200 * batch, 200 * batch + 200):
        chance, layout = random.Random(seed), Layout.deal(Rules(6, 5, 3), seed)
        events, down, x, y = [(0, "lc", 0, 0), (0, "lr", 0, 0)], set(), 0, 0
        for number in range(chance.randint(2, 60)):
            button = chance.choice(sorted(down) if down and chance.random() < 0.7 else "llr")
            x, y = (chance.randrange(96), chance.randrange(80)) if chance.random() < 0.6 else (x, y)
            events.append((number, button + ("r" if button in down else "c"), x, y))
            down ^= {button}
        video = played_by_toollib(layout, events)
        board = read_board(Source("a.rawvf", rawvf(layout, events).encode()), Reading("either"))
        game = Game.of(Setup.of_layout(layout, moves=board.actions))
        assert video.game_board_state == (3 if game.won else 4 if game.over else 2)
        if game.over:
            assert board.actions[-1].clicks == video.left + video.right + video.double
        else:
            shown = ({10: "?", 18: "?", 11: "F"}.get(n, str(n)) for n in chain(*video.game_board))
            assert "".join(shown) == game.position.cells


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
        ("a.evf", data[:9] + b"\x0b" + data[10:], "mode 11 (recursive chords)"),
        ("a.evfs", b"\0\0\0game\0" + len(data).to_bytes(4) + data[:-9], "EVFS set is damaged"),
        ("a.rawvf", text.replace("Board", "Status: loss\nBoard").encode(), "game was lost"),
        ("a.rawvf", (text + "\n1 rc (5 5)" * 50_001).encode(), "limit of 50,000 clicks"),
        ("a.txt", b"*..\n...", "has no moves"),
    ]:
        Path(name).write_bytes(content)
        status, out, err = minesat("review", name)
        assert (status, out, err.count("\n")) == (2, "", 1) and words in err, words
    monkeypatch.setattr("minesat.formats.replays.binary.find_spec", lambda name: None)
    with pytest.raises(BadInput, match="replays extra"):
        moves_in("a.evf", data)
