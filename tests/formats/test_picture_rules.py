"""Each rule of the screenshot reader, on a case that goes wrong without it.

The scenes in samples/scenes were drawn by tuning/pictures. Their answers name the rules they need.
"""

import json
from itertools import product
from pathlib import Path

import pytest
from PIL import ImageDraw

from minesat import BadInput, Position
from minesat.board import EDGES
from minesat.formats import BoardFile, Reading, Source, read_board
from minesat.formats.pictures.checking import can_do_without, cleared
from minesat.formats.pictures.classifying import TileLabels, name_tiles
from minesat.formats.pictures.edges import cut_edges, framing_of
from minesat.formats.pictures.grid_fitting import grown_grid
from minesat.formats.pictures.lattice import Axis, Lattice
from minesat.formats.pictures.reader import _account_for_covered
from minesat.formats.pictures.search import boards_in
from minesat.messages import for_people
from screenshots import cells_of, desktop_of, game_under_way, saved, scaled, window_of

SCENES = Path(__file__).parents[1] / "samples" / "scenes"
ANSWERS = [json.loads(line) for line in (SCENES / "answers.jsonl").read_text().splitlines()]
BEGINNER, BLANK = game_under_way(seed=3), Position(9, 9, "?" * 81)
EXPERT = game_under_way("expert")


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
    assert (board.position.rows, list(board.position.cut)) == (answer["rows"], answer["cut"])
    assert any(note[0] == "something lies over " for note in board.notes) == answer["covered_up"]


def test_a_hidden_cell_among_zeros_is_not_taken_for_a_zero():
    cell = BEGINNER.find("0")[7]
    board = read(window_of(BEGINNER.changed({cell: "?"})), for_editing=True)
    assert board.position[cell] == "?"


def test_the_solver_does_not_settle_a_doubtful_clue_by_hiding_it():
    position = Position.parse("1?3")
    assert cleared(position, {2: "?"}) == (position, [(0, 2)])
    assert cleared(position, {2: "1"}) == (Position.parse("1?1"), [])


def test_a_doubtful_tile_is_not_suspected_of_being_a_wrong_flag():
    position = Position.parse("01?\n01?")
    assert cleared(position, {1: "F"}) == (position, [])


def test_a_standard_board_with_bare_edges_is_whole_if_two_are_framed_and_its_clues_fit():
    framing = {"top": 5.0, "bottom": None, "left": 5.0, "right": None}
    assert cut_edges(BLANK, framing, Reading()) == ()
    assert cut_edges(BLANK.changed({(8, 8): "4"}), framing, Reading()) == ("bottom", "right")


def test_a_small_standard_size_does_not_vouch_for_a_gap_in_its_frame():
    taller = window_of(game_under_way(width=9, height=12, mines=14, seed=3), pitch=32)
    assert "bottom" in read(taller.crop((0, 0, taller.width, 32 * 12 - 6))).position.cut
    framing = dict.fromkeys(EDGES, 8.0) | {"top": 1.0}
    assert cut_edges(BLANK, framing, Reading()) == ("top",)
    assert cut_edges(Position(30, 16, "?" * 480), framing, Reading()) == ()


def test_an_edge_with_a_few_open_cells_along_it_must_be_surer_than_one_with_none_or_many():
    framing = dict.fromkeys(EDGES, 8.0) | {"top": 3.0}
    for row, cut in (("?" * 10, ()), ("1" + "?" * 9, ("top",)), ("1" * 10, ())):
        assert cut_edges(Position(10, 3, row + "?" * 20), framing, Reading()) == cut


def test_a_framed_edge_is_cut_after_all_if_the_clues_need_more_room():
    framing = dict.fromkeys(EDGES) | {"top": 5.0}
    assert "top" not in cut_edges(Position.parse("?5?\n???"), framing, Reading())
    assert "top" in cut_edges(Position.parse("?6?\n???"), framing, Reading())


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


def test_a_bare_edge_says_nothing_and_a_faint_frame_is_not_enough():
    sheet, extent, _ = boards_in(scaled(cells_of(BEGINNER), 0.5))[0]
    assert framing_of(sheet, extent) == dict.fromkeys(EDGES)
    framing = dict.fromkeys(EDGES, 8.0) | {"top": 2.0}
    assert cut_edges(Position(7, 7, "?" * 49), framing, Reading()) == ("top",)


def test_a_covered_up_cell_is_asked_for_only_beside_an_open_one_on_a_whole_board():
    naming = TileLabels(list("1#??#"), {}, [1, 4], [])
    assert _account_for_covered(BoardFile(), Position.parse("1????"), naming) == [(0, 1)]
    assert not _account_for_covered(BoardFile(), Position.parse("1????").cut_at(["top"]), naming)


def test_an_outer_line_that_is_not_of_cells_is_left_out():
    sheet, extent, _ = boards_in(window_of(BEGINNER))[0]
    assert name_tiles(sheet, extent.grown("top"))[0] == extent


def test_a_counter_is_not_added_to_flags_that_may_be_out_of_sight():
    custom = game_under_way(width=14, height=10, mines=23, seed=2)
    picture, (row, column) = window_of(custom, pitch=32), custom.find("F")[0]
    assert read(picture).position.mines == 23
    x, y = 32 * column + 48, 32 * row + 112
    ImageDraw.Draw(picture).ellipse((x - 13, y - 13, x + 13, y + 13), "orange", "black", 2)
    assert read(picture, for_editing=True).position.mines is None


def test_a_lattice_is_fitted_again_to_the_whole_board(monkeypatch):
    def a_little_out(image, seed):
        down, across = grown_grid(image, seed)
        return Lattice(down, Axis(across.at(0.08), across.pitch))

    monkeypatch.setattr("minesat.formats.pictures.search.grown_grid", a_little_out)
    assert boards_in(window_of(BEGINNER, pitch=32))[0].box[0] == pytest.approx(32, abs=1)


def test_only_a_few_doubtful_cells_are_done_without():
    hidden = EXPERT.find("?")
    assert can_do_without(EXPERT, hidden[-6:]) and not can_do_without(EXPERT, hidden[-7:])
