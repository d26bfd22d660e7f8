"""Each rule of the screenshot reader, on a case that goes wrong without it.

The scenes in samples/scenes were drawn by tuning/pictures. Their answers name the rules they need.
"""

import json
from itertools import product
from pathlib import Path

import pytest
from PIL import ImageDraw

from minesat import Position
from minesat.board import EDGES
from minesat.formats import Reading, Source, read_board
from minesat.formats.pictures.checking import cleared
from minesat.formats.pictures.edges import cut_edges
from minesat.terms import for_people
from screenshots import desktop_of, game_under_way, saved, window_of

SCENES = Path(__file__).parents[1] / "samples" / "scenes"
ANSWERS = [json.loads(line) for line in (SCENES / "answers.jsonl").read_text().splitlines()]
BEGINNER, BLANK = game_under_way(seed=3), Position(9, 9, "?" * 81)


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
    cut = [edge for edge in board.position.cut if edge not in answer.get("in_doubt", ())]
    assert (board.position.rows, cut) == (answer["rows"], answer["cut"])
    assert any(note[0] == "something lies over " for note in board.notes) == answer["covered_up"]


def test_a_hidden_cell_among_zeros_is_not_taken_for_a_zero():
    cell = BEGINNER.find("0")[7]
    board = read(window_of(BEGINNER.changed({cell: "?"})), for_editing=True)
    assert board.position[cell] == "?" and cell in board.unsure


def test_the_solver_does_not_settle_a_doubtful_clue_by_hiding_it():
    position = Position.parse("1?3")
    assert cleared(position, {2: "?"}) == (position, [(0, 2)])
    assert cleared(position, {2: "1"}) == (Position.parse("1?1"), [])


def test_a_standard_board_with_bare_edges_is_whole_if_two_are_framed_and_its_clues_fit():
    framing = {"top": 5.0, "bottom": None, "left": 5.0, "right": None}
    assert cut_edges(BLANK, framing, Reading()) == ()
    assert cut_edges(BLANK.changed({(8, 8): "4"}), framing, Reading()) == ("bottom", "right")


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
