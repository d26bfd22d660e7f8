"""Kinds of file and of answer that look like something else."""

import json
import time
from pathlib import Path
from random import Random

import pytest

import minesat as library
from minesat import BadInput, Game, Position
from minesat.formats import Reading, Source, read_board, read_layouts
from minesat.formats.replays import binary
from replays import events_of, played, rawvf

LAYOUT = ["*....", "...*.", "....."]
BLANK = Position(6, 6, "?" * 36)


def read(text, expect="position", **symbols):
    data = text if isinstance(text, bytes) else text.encode()
    return read_board(Source("board", data), Reading.of(expect, symbols))


def test_labels_with_a_zero_in_the_corner():
    for seed in range(100):
        dice = Random(seed)
        width, height, mark = dice.randint(4, 12), dice.randint(4, 12), dice.choice(", \t;")
        game = Game(width=width, height=height, mines=width * height // 6, seed=seed)
        game.open((dice.randrange(height), dice.randrange(width)))
        left, top = dice.randint(0, 1), dice.randint(0, 1)
        table = [[0, *range(left, left + width)]]
        table += [[number, *row] for number, row in enumerate(game.position.rows, top)]
        board = read("\n".join(mark.join(map(str, row)) for row in table))
        assert (board.position.rows, board.doubt) == (game.position.rows, None)


def test_labels_may_be_floats():
    text = "0.0,1.0,2.0,3.0\n1.0,0.0,1.0,?\n2.0,0.0,1.0,?\n3.0,0.0,1.0,1.0"
    assert read(text).position.rows == ["01?", "01?", "011"]


@pytest.mark.parametrize("text", ["???\n?21\n210", "012\n?2?\n???", "? ? 2\n? 2 1\n? 1 0"])
def test_an_impossible_board_keeps_the_clues_that_look_like_labels(text):
    assert read(text).position.rows == text.replace(" ", "").split()


def test_a_size_above_the_grid_settles_which_are_labels():
    text = "11x3x7\n0 x x 1 x x x x x x x x\n1 x x x x x 2 x x x 2 x\n2 x 1 x x x x x x 1 x x\n"
    assert read(text, zero=" ").position.rows == ["??1????????", "?????2???2?", "?1??????1??"]


def test_a_rule_that_bars_cross_is_no_row():
    text = " |123456|\n-|------|\n1|..2000|\n2|..2000|\n3|.F1111|\n4|...1F.|\n-|------|"
    assert read(text).position.rows == ["??2000", "??2000", "?F1111", "???1F?"]


@pytest.mark.parametrize(
    ("text", "symbols"),
    [
        ("[[1, 0, 0, 0, 0], [0, 0, 0, 1, 0], [0, 0, 0, 0, 0]]", {"mine": "1"}),
        ("10000\n00010\n00000", {}),
        ("01111\n11101\n11111", {"mine": "0"}),
        ("M 1 1 1 1\n1 1 1 M 1\n0 0 1 1 1", {}),
        ("M....\n...M.\n.....", {}),
        ("3 5\n*....\n...*.\n.....\n0 0\n", {}),
        (f"```json\n{json.dumps({'rows': LAYOUT})}\n```\n", {}),
        (f"```\r\n{json.dumps([{'rows': LAYOUT}], indent=1)}\r\n```", {}),
    ],
)
def test_ordinary_layouts(text, symbols):
    assert read(text, "layout", **symbols).layout.rows == LAYOUT


def test_a_contest_file_holds_several_boards():
    source = Source("contest", b"3 5\n*....\n...*.\n.....\n\n1 2\n..\n0 0")
    assert [one.layout.rows for one in read_layouts(source, Reading("layout"))] == [LAYOUT, [".."]]
    assert read_board(source, Reading("layout", line=2)).layout.rows == [".."]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4x4x2\n001?\n001?\n01?\n001?", "line 4 has 3 cells"),
        ("4 4\n001?\n001?\n01?\n001?", "line 4 has 3 cells"),
        ("  1 2 3 4\n1 0 0 1 ?\n2 0 1 ?\n3 0 0 1 ?\n4 0 0 1 ?", "line 3 has . cells"),
        ("[[0,0,1,-1],[0,1,-1],[0,0,1,-1]]", "row 2 has 3 cells"),
        ("2 3\n*..\n..\n0 0", "line 3 has 2 cells"),
        ("?1\n" + "?" * 5001, "line 2 has over 5,000 characters"),
        ("01?\n01·".encode("cp1252"), "line 2 is not UTF-8"),
    ],
)
def test_a_refusal_names_its_true_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        read(text)


@pytest.mark.parametrize("comment", ["#", "###", "####", "# 1", "#F"])
def test_a_board_files_comments_are_passed_over(comment):
    lines = ["# MINESWEEPER-BOARD", "rows: 2", "columns: 3", "mines: 1", "[real]", "01*", "011"]
    board = read(f"\n{comment}\n".join([*lines, "[view]", "#1U", "011", ""]))
    assert (board.position.rows, board.layout.rows) == (["F1?", "011"], ["..*", "..."])


@pytest.mark.parametrize(
    "answer",
    [
        "row: 3, col: 2, action: reveal",
        '{\n "row": 3,\n "col": 2,\n "action": "open"\n}',
        '{"cell": [3, 2], "action": "click", "why": "it is safe"}',
        '[{"row": 1, "col": 2, "action": "flag"}, {"row": 3, "col": 2, "action": "reveal"}]',
        "ACTION: L(3,2)",
        "Flag (1,2). Open (3,2).",
        "The 1 has its flag\nAnswer: 3,2",
        "Answer: 3,2. Then flag 1,2.",
    ],
)
def test_an_open_is_read_wherever_its_verb_stands(answer):
    assert library.parse_move(answer, BLANK).open == ((2, 1),)


@pytest.mark.parametrize(
    "answer",
    [
        "Answer: row 3, col 4, action: flag",
        "Answer: 3,4\nAction: flag",
        "Action: flag\nAnswer: 3,4",
        '{"action": "flag", "reason": "sure", "answer": [3, 4]}',
        '{"answer": [3, 4], "reason": "sure", "action": "flag"}',
        "ACTION: R(3,4)",
        *(f"Answer: 3,4{end}" for end in (" (flag)", " - flag it", " F", " as a flag", " 🚩")),
        "🚩 3,4",
    ],
)
def test_a_flag_is_never_an_open(answer):
    with pytest.raises(BadInput, match="cannot tell"):
        library.parse_move(answer, BLANK)


@pytest.mark.parametrize("zone", ["AAA+11", "UTC0", "BBB-13"])
def test_a_replays_clock_time_is_the_same_in_any_zone(tmp_path, monkeypatch, request, zone):
    game, clicks = played("beginner", 1)
    stamp = "Timestamp: 17.4.2018.23:45:57:5503\n"
    Path(tmp_path / "a.rawvf").write_text(rawvf(game.layout, events_of(clicks), stamp))
    library.stats(tmp_path / "a.rawvf")  # which leaves it in the cache
    request.addfinalizer(time.tzset)
    with monkeypatch.context() as patch:
        patch.setenv("TZ", zone)
        time.tzset()
        assert '"played": "2018-04-17T23:45:57' in json.dumps(library.stats(tmp_path / "a.rawvf"))
        assert binary._played("AVF", 1524008757).astimezone().hour == 23
        assert binary._played("EVF", 1524008757).timestamp() == 1524008757


def test_sparse_clues_are_not_taken_for_a_contest_s_sizes():
    source = Source(
        "grid", b"1           1   \n                \n         0      \n         0  0   \n"
    )
    with pytest.raises(BadInput, match="blanks may be cells"):
        read_board(source, Reading())
