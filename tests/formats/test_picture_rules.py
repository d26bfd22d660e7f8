"""Each rule of the screenshot reader, on a case that goes wrong without it.

The scenes in samples/scenes were drawn by tuning/pictures. Their answers name the rules they need.
"""

import json
from itertools import product
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFont

from minesat import BadInput, Position, odds
from minesat.formats import Reading, Source, read_board
from minesat.formats.pictures.classifying import name_tiles
from minesat.formats.pictures.grid_fitting import grown_grid
from minesat.formats.pictures.lattice import Axis, Lattice
from minesat.formats.pictures.search import boards_in
from minesat.messages import for_people
from screenshots import SIDE, cells_of, desktop_of, game_under_way, saved, scaled, window_of

SCENES = Path(__file__).parents[1] / "samples" / "scenes"
ANSWERS = [json.loads(line) for line in (SCENES / "answers.jsonl").read_text().splitlines()]
BEGINNER = game_under_way(seed=3)


def read(picture, **settings):
    return read_board(Source("shot", saved(picture)), Reading(**settings))


@pytest.mark.parametrize("answer", ANSWERS, ids=lambda answer: answer["file"])
def test_a_hard_scene(answer):
    source = Source("scene", (SCENES / answer["file"]).read_bytes())
    if "refused" in answer:
        objection = read_board(source, Reading(for_editing=True)).objection
        assert answer["refused"] in for_people(objection)
        return
    board = read_board(source, Reading())
    assert board.position.rows == answer["rows"]
    assert {*board.position.cut} <= {*answer["cut"]} <= {*board.position.sure.cut}


def test_a_hidden_cell_among_zeros_is_not_taken_for_a_zero():
    cell = BEGINNER.find("0")[7]
    board = read(window_of(BEGINNER.changed({cell: "?"})), for_editing=True)
    assert board.position[cell] == "?"


def test_a_small_standard_size_does_not_vouch_for_a_gap_in_its_frame():
    taller = window_of(game_under_way(width=9, height=12, mines=14, seed=3), pitch=32)
    assert "bottom" in read(taller.crop((0, 0, taller.width, 32 * 12 - 6))).position.sure.cut


def test_a_standard_size_is_believed_with_one_clue():
    position = Position(9, 9, "?" * 40 + "2" + "?" * 40, 10)
    assert read(window_of(position)).position.rows == position.rows


def test_a_grid_with_things_all_over_it_is_not_taken_for_the_game():
    blotted = window_of(game_under_way("intermediate"), pitch=32)
    for x, y in product((130, 290, 450), (190, 350, 510)):
        ImageDraw.Draw(blotted).ellipse((x - 24, y - 24, x + 24, y + 24), "orange", "black", 2)
    windows = (blotted, (10, 10)), (window_of(BEGINNER), (640, 60))
    assert read(desktop_of((940, 680), *windows)).position == BEGINNER


def test_a_patch_with_hardly_a_clue_is_no_board():
    with pytest.raises(BadInput, match="no board was found"):
        read(window_of(Position(11, 7, "?" * 38 + "2" + "?" * 38, 10)))


def test_an_outer_line_that_is_not_of_cells_is_left_out():
    sheet, extent, *_ = boards_in(window_of(BEGINNER))[0]
    assert name_tiles(sheet, extent.grown("top"))[0] == extent


def test_a_counter_is_not_added_to_flags_that_may_be_out_of_sight():
    custom = game_under_way(width=14, height=10, mines=23, seed=2)
    picture, (row, column) = window_of(custom, pitch=32), custom.find("F")[0]
    assert read(picture).position.mines == 23
    x, y = 32 * column + 48, 32 * row + 112
    ImageDraw.Draw(picture).rounded_rectangle((x - 15, y - 19, x + 15, y + 13), 6, "#2060d0")
    assert read(picture).position.sure.mines is None


@pytest.mark.parametrize(("name", "size"), [("no-frame", (15, 10)), ("plain-panel", (6, 6))])
def test_a_plain_background_is_not_taken_for_cells(name, size):
    source = Source("scene", (SCENES / f"{name}.webp").read_bytes())
    position = read_board(source, Reading()).position
    assert (position.width, position.height) == size


def test_a_lattice_is_fitted_again_to_the_whole_board(monkeypatch):
    def a_little_out(image, seed):
        down, across = grown_grid(image, seed)
        return Lattice(down, Axis(across.at(0.08), across.pitch))

    monkeypatch.setattr("minesat.formats.pictures.search.grown_grid", a_little_out)
    assert boards_in(window_of(BEGINNER, pitch=32))[0].box[0] == pytest.approx(32, abs=1)


def test_a_mine_that_is_too_unclear_to_end_the_game_is_a_flag_in_doubt(monkeypatch):
    monkeypatch.setattr("minesat.formats.pictures.losses.LIKELY", 2)
    cell = odds(BEGINNER).mines[0]
    position = read(window_of(BEGINNER.changed({cell: "*"}))).position
    assert position[cell] == "F" and position.doubtful_cells == (cell,)


@pytest.mark.parametrize("look", ["classic", "night", "tiles"])
@pytest.mark.parametrize("columns", [range(1, 10), "ABCDEFGHI"])
def test_the_labels_of_rows_and_columns_are_no_cells(look, columns):
    cells = cells_of(BEGINNER, look)
    ground, ink = ("#111", "#bbb") if look == "night" else ("#f4f4f4", "#444")
    picture = Image.new("RGB", (cells.width + 6 * SIDE, cells.height + 3 * SIDE), ground)
    picture.paste(cells, (5 * SIDE, 2 * SIDE))
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(SIDE // 2)
    for place, name in enumerate(columns):
        pen.text(((5.5 + place) * SIDE, 1.5 * SIDE), str(name), ink, font, "mm")
        pen.text((4.5 * SIDE, (2.5 + place) * SIDE), str(place + 1), ink, font, "mm")
    position = read(scaled(picture, 28 / SIDE)).position
    assert (position.rows, position.cut) == (BEGINNER.rows, ())


def test_clues_that_count_up_part_way_along_an_edge_are_no_labels():
    rows = ["???????????", "???????????", "???????????", "21212345???", "???????????"]
    assert (
        read(window_of(Position.parse("\n".join(rows), 20)), for_editing=True).position.rows == rows
    )


def test_a_clue_among_doubts_is_in_doubt_too():
    source = Source("scene", (SCENES / "under-a-toolbar.webp").read_bytes())
    assert (7, 4) in read_board(source, Reading()).position.doubtful_cells  # hidden, and read as 0


def test_no_cell_is_called_safe_in_a_line_that_may_be_the_background():
    position = read(Image.open(SCENES / "bare-margin.webp")).position
    assert position.height == 11  # the last two rows are the margin below the board
    assert (9, 7) in odds(position).unproved and len(odds(position).mines) == 12


def test_a_hidden_line_that_looks_like_cells_is_proved_even_at_a_cut_edge():
    rows = ["?????????", "111122111", "1?11??11?", "111122111", "000000000", "000000000"]
    position = read(scaled(cells_of(Position.parse(rows)), 0.5)).position
    assert "top" in position.sure.cut and (0, 3) in odds(position).safe
