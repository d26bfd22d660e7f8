import hashlib
import random
from pathlib import Path

import pytest

from minesat import BadInput
from minesat.board import Rules
from minesat.formats import (
    WRITERS,
    BoardFile,
    Reading,
    Source,
    atomic_write,
    read_board,
    read_source,
)
from minesat.formats.saved_game import write_game
from minesat.game import Game, Layout, Setup

ROWS = ["*..", "..*"]


def read(data):
    data = data if isinstance(data, bytes) else data.encode()
    return read_board(Source("board", data), Reading("layout"))


@pytest.mark.parametrize(
    "data",
    [
        b"\3\2\0\2\2\1\0\0",
        "03 02 00 02 02 01 00 00",
        "0302000202010000",
        "https://example.org/#/board?b=32&m=gg",
        "3x2:u84",
        "https://example.org/mines.html#3x2:1%2C0%2C84",
        "SAVEFILE:4:name\nGAME    :5:Mines\nPARAMS  :5:3x2n2\nDESC    :7:1,0,u84\n",
        "2 mines\n||:bomb:|| :two: ||:one:||\n||:one:||||:two:||||:boom:||",
        "* . .\n. . *",
        "x21\n12x",
        "3x2x2\nM2H\nHHm",
        '{"rows": ["*..", "..*"], "first": [1, 2]}',
    ],
)
def test_every_form_of_a_layout(data):
    assert read(data).layout.rows == ROWS


def test_a_masked_game_id_is_unmasked():
    def mask(key, data):
        return bytes(a ^ b for a, b in zip(hashlib.sha1(key + b"0").digest(), data, strict=False))

    layout = Layout.deal(Rules(9, 9, 35), 1)
    plain = int("".join(map(str, layout.mined)) + "0" * 7, 2).to_bytes(11, "big")
    front = mask(plain[5:], plain[:5])
    back = bytearray(mask(front, plain[5:]))
    back[-1] &= 0x80
    found = read(f"9x9:4,2,m{(front + back).hex()[:21]}").layout
    assert (found.mined, found.first) == (layout.mined, (2, 4))


@pytest.mark.parametrize("form", WRITERS)
def test_layouts_survive_a_round_trip(form):
    chance = random.Random(form)
    sizes = [
        (9, 9),
        (30, 16),
        (255, 255),
        *((chance.randint(1, 120), chance.randint(1, 14)) for _ in range(60)),
    ]
    for width, height in sizes:
        layout = Layout.deal(Rules(width, height, chance.randrange(width * height)), 1)
        again = read(WRITERS[form](BoardFile(layout=layout))).layout
        assert (again.width, again.mined) == (width, layout.mined)


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"\3\2\0\2\2\1", "truncated MBF: 2 mines take 8 bytes"),
        ("03 02 00 02 02 01", "truncated MBF"),
        (b"\3\2\0\1\3\0", "mine 1, at 1,4, is off the 3x2 board"),
        (b"\3\2\0\2\1\1\1\1", "mine 2, at 2,2, is listed twice"),
        ("?b=3&m=00", "30x16 takes 96"),
        ("?b=999999&m=0", "1 to 255"),
        ("?b=32&m=gh", "mines off"),
        ("9x9n35#12345", "Specific"),
        ("||:bomb:||||:two:||", "the 2 at 1,2 touches 1"),
        ("3x2x1\n*..\n..*", "header says 1 mines"),
        ("?1?", "does not say where the mines are"),
        ('{"rows": ["*."], "first": [5, 5]}', "5,5 is off the board"),
    ],
)
def test_each_fault_has_its_own_message(data, complaint):
    with pytest.raises(BadInput) as refusal:
        read(data)
    assert complaint in refusal.value.for_people()


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with open(tmp_path / "huge", "wb") as file:
        file.truncate(2**36)
    with pytest.raises(BadInput, match="over the limit"):
        read_source(str(tmp_path / "huge"))


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (tmp_path / "kept").write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic_write(tmp_path / "kept") as file:
        file.write("half")
        raise KeyboardInterrupt
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


SAVED = Path(__file__).parents[1] / "samples" / "game-format-1.json"


def test_a_game_saved_in_format_1_opens_whole_and_is_saved_the_same():
    board = read(SAVED.read_bytes())
    game = Game.of(Setup.of_layout(board.layout, moves=board.actions))
    again = write_game(game.layout, game.record.actions)
    assert game.won and again == SAVED.read_text().replace('"version":1', '"version":4')


def test_a_damaged_or_newer_saved_game_is_refused():
    text = SAVED.read_text()
    for damaged, complaint in [
        (text[:200], "damaged JSON"),
        (text.replace('"version":1', '"version":5'), "upgrade"),
        (text.replace('"by":"clue"', '"by":"luck"'), "damaged at move"),
        (text.replace('"mark":[[', '"mark":[[1,1],['), "holds no mine"),
    ]:
        with pytest.raises(BadInput, match=complaint):
            read(damaged)


def test_a_line_asked_of_a_single_board_is_not_passed_over_in_silence(minesat):
    status, out, err = minesat("convert ?b=32&m=gg --to text --line 4")
    assert (status, out) == (0, "*..\n..*\n") and "--line has no effect" in err
