"""How the solver weighs what a picture may show, on chances that are made up for each case."""

import numpy as np
import pytest

from minesat import Position
from minesat.board import EDGES
from minesat.formats.pictures.cells import weigh_cells
from minesat.formats.pictures.classifying import TileLabels, calibrated
from minesat.formats.pictures.edges import UNFRAMED, weigh_edges
from minesat.formats.pictures.matching import Evidence, shared_with_twins
from minesat.formats.pictures.networks import KINDS

FRAMED = dict.fromkeys(EDGES, 8.0)


def chances_of(symbols, unsure):
    chances = np.array([[float(kind == symbol) for kind in KINDS] for symbol in symbols])
    for index, looks in unsure.items():
        chances[index] = [looks.get(kind, 0) for kind in KINDS]
    return chances


def weighed(rows, index=None, looks=None, covered=False):
    """The symbols, and the doubtful cells, of a board with one tile that is not plain."""
    symbols, blank = "".join(rows), Position.parse(["?" * len(row) for row in rows])
    chances = chances_of(symbols, {index: looks} if looks else {})
    reading = weigh_cells(blank, TileLabels(chances, [covered] * len(symbols)))
    return "".join(reading.symbols), reading.doubtful


def test_a_digit_that_the_clues_need_settles_digit_or_hidden():
    assert weighed(["00", "11", "??"], 2, {"1": 0.4, "?": 0.6}) == ("0011??", [])


def test_a_red_three_that_cannot_be_a_mine_is_no_flag():
    assert weighed(["FFF", "232", "000"], 4, {"3": 0.5, "F": 0.5}) == ("FFF232000", [])


def test_a_digit_that_the_clues_do_not_settle_is_the_likeliest_and_in_doubt():
    assert weighed(["???", "?2?", "???"], 4, {"2": 0.98, "3": 0.02}) == ("????2????", [4])
    assert weighed(["???", "?2?", "???"], 4, {"2": 0.9998, "3": 0.0002})[1] == [4]
    assert weighed(["???", "?2?", "???"], 4, {"2": 0.99999, "3": 0.00001})[1] == []


def test_a_digit_that_cannot_be_so_gives_way_to_its_rival():
    assert weighed(["1?", "??"], 0, {"7": 0.9, "1": 0.1}) == ("1???", [])


def test_a_doubt_between_hidden_and_flagged_is_no_doubt_for_a_proof():
    assert weighed(["1?", "??"], 1, {"?": 0.6, "F": 0.4}) == ("1???", [])


def test_a_tile_that_cannot_be_seen_is_in_doubt_only_if_it_may_be_an_open_cell():
    assert weighed(["?1#??#"]) == ("?1#??#", [2])
    assert weighed(["?1#??#"], covered=True) == ("?1#??#", [])
    assert weighed(["00", "#1", "??"]) == ("0011??", [])


def test_a_hidden_cell_that_a_zero_would_have_opened_is_in_doubt():
    assert weighed(["00??"]) == ("00??", [2])


def test_only_a_clean_picture_is_trusted_much_beyond_what_the_networks_say():
    clean, hazy = (
        calibrated(chances_of("1" * 50, {0: {"1": 0.99, "7": 0.01}, 1: {"1": 1 - p, "2": p}}))
        for p in (0.001, 0.4)
    )
    assert clean[0].max() > 0.998 > hazy[0].max() > 0.99


def test_a_clue_shares_the_doubt_of_its_nearest_twin_alone():
    chances = chances_of("22221??", {1: {"2": 0.9, "?": 0.1}, 6: {"?": 0.8, "2": 0.2}})
    looks = np.array([0, 1, 8, 9, 1.5, 20, 21])
    apart = np.array([abs(looks[:, None] - looks)] * 3)
    shared = shared_with_twins(chances, Evidence(None, [*range(7)], apart))
    assert shared.max(axis=1) == pytest.approx([0.95, 0.95, 1, 1, 1, 1, 0.8])


def edges_of(rows, framing, has_usual_total=False):
    found = weigh_edges(Position.parse(rows), FRAMED | framing, lambda: has_usual_total)
    return found.cut, found.doubtful_edges


def test_a_clue_that_needs_more_room_cuts_an_edge_however_it_looks():
    assert edges_of(["?5?", "???"], {"top": 7.0})[0] == ()
    assert edges_of(["?6?", "???"], {"top": 7.0}) == (("top",), ())


def test_clues_that_are_all_met_inside_speak_for_an_edge():
    assert edges_of(["?" * 40] * 3, {"top": 3.0}) == ((), ("top",))
    assert edges_of(["0" * 40, "?" * 40, "?" * 40], {"top": 3.0}) == ((), ())


@pytest.mark.parametrize(
    ("width", "height", "has_usual_total", "doubted"),
    [(30, 16, False, False), (29, 16, False, True), (9, 9, False, True), (9, 9, True, False)],
)
def test_a_standard_size_and_its_total_speak_for_a_whole_board(
    width, height, has_usual_total, doubted
):
    found = edges_of(["?" * width] * height, {"left": UNFRAMED}, has_usual_total)
    assert found == ((), ("left",) * doubted)
