"""What is made of a screenshot: its counter, its scrollbars, its flags, and how it was lost."""

import random
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFont

import minesat as library
from minesat import BadInput
from minesat.board import Position
from minesat.coach import LastClick
from minesat.formats import Reading, Source, read_board
from minesat.formats.board_file import Loss
from screenshots import LOOKS, game_under_way, lost_picture, saved, window_of

PITCH = 24
SAMPLES = Path(__file__).parents[1] / "samples"
CUSTOM = game_under_way(width=14, height=10, mines=23, seed=2)
FLAGS = CUSTOM.cells.count("F")
# The segments from the top, in reading order; and each one's box in a digit of 13 by 23 pixels.
LIT = ["abcefg", "cf", "acdeg", "acdfg", "bcdf", "abdfg", "abdefg", "acf", "abcdefg", "abcdfg"]
BOXES = [
    (2, 0, 8, 2),
    (0, 1, 2, 9),
    (8, 1, 10, 9),
    (2, 9, 8, 11),
    (0, 11, 2, 19),
    (8, 11, 10, 19),
    (2, 18, 8, 20),
]


def read(picture, **settings):
    return read_board(Source("shot", saved(picture)), Reading(**settings))


def with_displays(position, *shown):
    """At the left and the right of the panel above the board."""
    picture = window_of(position, pitch=PITCH)
    pen = ImageDraw.Draw(picture)
    pen.rectangle((8, 8, picture.width - 9, 3 * PITCH - 10), "#c0c0c0")
    for text, left in zip(shown, (PITCH, picture.width - PITCH - 42), strict=False):
        pen.rectangle((left - 2, 24, left + 39, 48), "black")
        for place, sign in enumerate(text):
            for segment in "d" if sign == "-" else "bcdg" if sign == "?" else LIT[int(sign)]:
                x, y, end_x, end_y = BOXES["abcdefg".index(segment)]
                at = left + 13 * place
                pen.rectangle((at + x, 26 + y, at + end_x, 26 + end_y), "red")
    return picture


def test_the_counter_gives_the_total_and_the_timer_does_not(minesat):
    picture = saved(with_displays(CUSTOM, f"{23 - FLAGS:03}", "014"))
    record = minesat("analyze BOARD --json", board=picture).json
    assert (record["total"], record["total_from"], record["total_assumed"]) == (
        23,
        "counter",
        False,
    )
    assert f"the counter shows {23 - FLAGS}" in minesat("analyze BOARD").err
    assert minesat("analyze BOARD --json --mines 24").json["total_from"] == "given"


@pytest.mark.parametrize("shown", [16, 17, 18, 19, 20, 21, 32, 35])
def test_every_digit_of_a_counter_is_read(shown):
    assert read(with_displays(CUSTOM, f"{shown:03}")).position.mines == shown + FLAGS


@pytest.mark.parametrize("look", LOOKS)
def test_a_counter_in_a_plain_font_is_never_misread(look):
    totals = range(19, 36)
    found = [read(window_of(replace(CUSTOM, mines=n), look)).position.mines for n in totals]
    assert all(one in (total, None) for one, total in zip(found, totals, strict=True))
    assert found.count(None) <= 3


@pytest.mark.parametrize(
    ("left", "right", "total"),
    [
        (f"Mines: {23 - FLAGS}", "Time: 14", 23),
        ("Score: 15", f"Bombs left: {23 - FLAGS}", 23),
        ("00:14", f"{FLAGS}/23", 23),
        ("Level 15", "Time: 14", None),
        (f"Flags: {FLAGS}", "Time: 14", None),
    ],
)
def test_a_counter_is_told_from_other_numbers_by_its_label_or_its_form(left, right, total):
    picture, font = with_displays(CUSTOM), ImageFont.load_default(18)
    pen = ImageDraw.Draw(picture)
    pen.text((PITCH, 40), left, "black", font, "lm")
    pen.text((picture.width - PITCH, 40), right, "black", font, "rm")
    assert read(picture).position.mines == total


def test_a_counter_may_be_negative():
    overflagged = CUSTOM.changed(dict.fromkeys(CUSTOM.find("?")[: 27 - FLAGS], "F"))
    assert read(with_displays(overflagged, "-04")).position.mines == 23


def test_a_timer_on_the_left_gives_way_to_the_usual_total():
    beginner = game_under_way(seed=3)
    board = read(with_displays(beginner, "009", f"{10 - beginner.cells.count('F'):03}"))
    assert board.position.mines == 10 and board.total_from_counter


@pytest.mark.parametrize("shown", ["0?7", "099", "-40"])
def test_a_counter_in_doubt_is_not_used(minesat, shown):
    answer = minesat("analyze BOARD --json", board=saved(with_displays(CUSTOM, shown)))
    assert answer.json["total_from"] is None and "counter could not be read" in answer.err


def test_what_the_counter_shows_can_be_given_for_any_file(minesat):
    for board in (saved(window_of(CUSTOM)), "\n".join(CUSTOM.rows)):
        record = minesat(f"analyze BOARD --json --left {23 - FLAGS}", board=board).json
        assert (record["total"], record["total_from"]) == (23, "given")
    assert "cannot be used with --mines" in minesat("analyze BOARD --left 3 --mines 9").err
    assert "the flags are only" in minesat("analyze BOARD --left -50").err
    assert minesat("analyze BOARD --json --left -1", board="1F\nF?").json["total"] == 1


def test_a_density_is_for_a_board_with_no_total(minesat):
    record = minesat("analyze BOARD --json --density 0.1 --cut all", board="1???").json
    assert record["risk"][0][1:] == pytest.approx([1 / 8, 0.1, 0.1]) and "10%" in record["assumes"]
    assert "no total" in minesat("analyze BOARD --density 0.1 --mines 1").err
    assert "below 1" in minesat("analyze BOARD --density 20").err


@pytest.mark.parametrize("edge", ["right", "bottom"])
@pytest.mark.parametrize("seed", range(3))
def test_a_scrollbar_is_not_the_end_of_the_board(edge, seed):
    dice, whole = random.Random(seed), window_of(game_under_way("intermediate", seed=seed))
    whole = whole if edge == "bottom" else whole.transpose(Image.Transpose.TRANSPOSE)
    cut = PITCH * ((3 if edge == "bottom" else 1) + 11) + dice.choice([0, 9])
    view = Image.new("RGB", (whole.width, cut + 15), "#f1f1f1")
    view.paste(whole.crop((0, 0, whole.width, cut)))
    start = dice.choice([0, 100])
    ImageDraw.Draw(view).rectangle((start, cut + 2, start + 220, cut + 12), "#c1c1c1")
    view = view if edge == "bottom" else view.transpose(Image.Transpose.TRANSPOSE)
    assert edge in read(view).position.cut


def test_what_more_would_follow_is_said_where_an_edge_is_in_doubt(minesat):
    position = Position.parse("0000000\n0000000\n0000000\n1111111\n???????\n???????", 6)
    bare = window_of(position).crop((PITCH, 3 * PITCH, 8 * PITCH, 9 * PITCH))
    record = minesat("analyze BOARD --json", board=saved(bare)).json
    whole = library.odds(replace(position, mines=None))
    more = record["if_whole"]["safe"] + record["if_whole"]["mines"]
    found = sorted([*record["safe"], *record["mines"], *more])
    assert more and found == sorted([r + 1, c + 1] for r, c in whole.safe + whole.mines)
    assert "Safe if the board is whole: " in minesat("analyze BOARD").out


def test_the_next_move_comes_first(minesat):
    assert minesat("analyze BOARD", board="???\n121").out.startswith(
        "Open 1,2: it is certainly safe.\n"
    )
    assert minesat("analyze BOARD", board="?F?\n121").out.startswith("Take the flag off 1,2")
    assert minesat("analyze BOARD", board="F1F").out.startswith("Take the flag off 1,1 and guess")
    assert minesat("analyze BOARD", board="?1?").out.startswith("Guess 1,1: its risk is 50.0%.")


def test_the_picture_leaves_a_right_flag_alone_and_marks_the_others(minesat):
    odds = library.odds(CUSTOM)
    cells = (
        CUSTOM.find("F")[0],
        next(c for c in CUSTOM.find("?") if 0 < odds.risk(c) < 1),
        odds.safe[0],
    )
    picture = window_of(CUSTOM.changed(dict.fromkeys(cells, "F")))
    assert minesat("analyze BOARD --picture out.png", board=saved(picture)).status == 0
    drawn = Image.open("out.png")
    places = [(PITCH * (c + 1) + 21, PITCH * (r + 3) + 12) for r, c in cells]
    proved, unproved, wrong = map(drawn.getpixel, places)
    assert proved[:3] == picture.convert("RGB").getpixel(places[0])
    assert unproved[0] > unproved[1] > unproved[2]
    assert wrong[1] > wrong[0] + 60


def test_a_lost_game_is_reviewed_from_its_picture(minesat):
    picture, before, hit = lost_picture(lambda odds, cell: odds.risk(cell) == 1 and odds.safe)
    record = minesat("review BOARD --json", board=picture).json
    (move,) = record["moves"]
    assert (record["result"], record["lost_by"]) == ("lost", "mistake")
    assert (move["cell"], move["risk"]) == ([hit[0] + 1, hit[1] + 1], 1)
    assert (move["best"][0] - 1, move["best"][1] - 1) in library.odds(before).safe
    saved_game = minesat("review --json", SAMPLES / "game-format-2.json").json
    assert record.keys() == saved_game.keys() and move.keys() == saved_game["moves"][0].keys()
    assert "It is assumed" in minesat("review BOARD").out
    assert "minesat review" in minesat("analyze BOARD").err


def test_a_fair_guess_that_lost_is_put_down_to_luck(minesat):
    def fair(odds, cell):
        return not odds.safe and library.analyze(odds.position).guess.cell == cell

    assert minesat("review BOARD --json", board=lost_picture(fair)[0]).json["lost_by"] == "luck"


def test_a_picture_that_does_not_tell_what_was_hit_is_asked_about(minesat):
    position = CUSTOM
    row, column = position.find("F")[0]
    picture = saved(window_of(position.swapped("F", "*")))
    assert "--hit" in minesat("review BOARD", board=picture).err
    assert minesat(f"review BOARD --json --hit {row + 1},{column + 1}").json["lost_by"] == "mistake"
    assert "minesat analyze" in minesat("review BOARD", board=saved(window_of(position))).err
    with pytest.raises(BadInput, match="this game is over"):
        read(window_of(position.swapped("F", "*")))


def test_a_game_that_uncovers_everything_after_a_loss_is_not_judged(minesat):
    game = library.Game("beginner", seed=6, rule="modern")
    list(library.Agent().steps(game))
    shown = game.position.swapped("?", "*")
    row, column = shown.find("*")[0]
    answer = minesat(f"review BOARD --hit {row + 1},{column + 1}", board=saved(window_of(shown)))
    assert answer.status == 2 and "uncovers the whole board" in answer.err


def test_no_verdict_is_given_that_would_change_with_something_unknown():
    def lost_by(position, *totals):
        return LastClick.of(position, Loss(((0, 0),), ((0, 0),), totals)).lost_by

    position = Position.parse("?1????")  # with one mine in all, the far cells were safe
    assert lost_by(position.with_total(1)) == "mistake"
    assert lost_by(Position.parse("*1?", 1)) == "luck"  # marking it does not make it provable
    assert lost_by(position.with_total(4, assumed=True), 4) == "luck"
    with pytest.raises(BadInput, match="depends on the number of mines"):
        lost_by(position.with_total(4, assumed=True), 4, 1)
    with pytest.raises(BadInput, match="whether the board is whole"):
        lost_by(position.with_total(1).doubting(edges=["right"]))
    with pytest.raises(BadInput, match="the verdict depends on it"):
        lost_by(position.with_total(1).doubting([(0, 1)]))


def test_a_verdict_that_holds_despite_a_doubt_says_what_its_figures_assume():
    position = Position.parse("?1/????", 2).doubting(edges=["right"])
    click = LastClick.of(position, Loss(((0, 0),), ((0, 0),), ()))
    assert "assume that the board is whole, but it was a mistake" in click.lines()[-1]


def test_a_picture_whose_clues_clash_can_be_written_as_text_to_be_put_right(minesat):
    wrong = CUSTOM.changed({CUSTOM.find("1")[0]: "5"})
    assert minesat("analyze BOARD", board=saved(window_of(wrong))).status == 2
    status, out, err = minesat("convert BOARD --to text")
    assert status == 2 and "no layout fits" in err and set(wrong.rows) <= set(out.splitlines())


def test_options_that_a_lost_picture_belies_are_refused(minesat):
    picture, before, _ = lost_picture(lambda odds, cell: odds.risk(cell) == 1)
    row, column = library.odds(before).safe[0]
    assert (
        "there is none at"
        in minesat(f"review BOARD --hit {row + 1},{column + 1}", board=picture).err
    )
    assert "shows 10 mines" in minesat("review BOARD --mines 5").err
