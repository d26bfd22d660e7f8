import hashlib
from collections import Counter

import pytest

import oracle
from games import dealt, game_on
from minesat import BadInput
from minesat.board import Rules
from minesat.game import Layout, Random, child_seed


def test_the_generator_is_splitmix64():
    random = Random(1234567)
    assert [random.next(), random.next()] == [6457827717110365317, 3203168211198807973]


def test_a_seed_keeps_its_layout():
    assert Layout.deal(Rules(6, 3, 5), 1).rows == [".*...*", "..**..", "....*."]
    boards = [
        Rules.level(name, rule) for name in ("beginner", "expert") for rule in ("classic", "modern")
    ]
    deals = b"".join(
        Layout.deal(rules, seed).mined for rules in boards for seed in (0, 7, 2**64 - 1)
    )
    assert hashlib.sha256(deals).hexdigest()[:16] == "1c2e06a138acd49b"
    assert [child_seed(1, 0), child_seed(1, 1)] == [3316356330981164, 8232782446381918]


def test_the_first_click_rules_hold_and_other_clicks_meet_nearly_the_same_board():
    for seed in range(100):
        classic, modern = (
            Layout.deal(Rules(6, 6, 20, r), seed, (2, 3)) for r in ("classic", "modern")
        )
        assert classic.mines == modern.mines == 20 and not classic.is_mine((2, 3))
        game = game_on(modern)
        game.open((2, 3))
        assert game.position[2, 3] == "0"
        moved = Layout.deal(Rules(6, 6, 20), seed, (0, 0))
        assert len(set(moved.mine_indices) ^ set(classic.mine_indices)) <= 2


def test_every_layout_is_dealt_equally_often():
    seen = Counter(Layout.deal(Rules(3, 2, 2), child_seed(5, n)).mined for n in range(20_000))
    assert len(seen) == 10 and all(abs(count - 2_000) < 170 for count in seen.values())


def test_the_flood_opens_what_a_plain_search_opens():
    for seed in range(100):
        game = dealt(Rules(7, 5, 4), seed, (2, 2))
        game.open((2, 2))
        mines, expected, todo = set(game.layout.mine_indices), {}, [16]
        while todo:
            near = oracle.neighbours(game.position, index := todo.pop())
            expected[index] = len(near & mines)
            todo += [] if expected[index] else near - expected.keys()
        assert game.position.cells == "".join(str(expected.get(i, "?")) for i in range(35))


def test_the_flood_clears_the_largest_board_in_one_click():
    game = game_on(Layout.of_mines(Rules(255, 255, 1), [0]))
    game.open((254, 254))
    assert game.won


def test_chords_trust_the_flags():
    right, wrong = (game_on(Layout.of_rows(["*..", "...", "..*"])) for _ in range(2))
    for game, flag in ((right, (0, 0)), (wrong, (1, 0))):
        game.open((0, 1))
        assert not game.chord((0, 1))
        game.flag(flag)
        game.chord((0, 1))
    assert right.position.rows[:2] == ["F10", "121"] and not right.over
    assert wrong.exploded == (0, 0) and not wrong.won


@pytest.mark.parametrize(
    "board", [(0, 5, 0), (256, 5, 1), (3, 3, 9), (3, 3, -1), (3, 3, 1, "modern")]
)
def test_boards_that_cannot_be_dealt_are_refused(board):
    with pytest.raises(BadInput):
        Layout.deal(Rules(*board), 1)
