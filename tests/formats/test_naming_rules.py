"""Each rule by which tiles are named, on chances that are made up for it."""

import numpy as np

from minesat.board import Geometry
from minesat.formats.pictures.classifying import naming_of
from minesat.formats.pictures.matching import Evidence
from minesat.formats.pictures.networks import KINDS


def chances_of(tiles):
    """A tile is a kind, or a kind with a rival and the rival's chance."""
    chances = np.zeros((len(tiles), len(KINDS)))
    for row, tile in zip(chances, tiles, strict=True):
        kind, rival, chance = tile if isinstance(tile, tuple) else (tile, tile, 0)
        row[KINDS.index(rival)], row[KINDS.index(kind)] = chance, 1 - chance
    return chances


def named(*tiles, alone=None, covered=5.0, odd=None):
    """In one row."""
    apart = np.zeros((3, len(tiles), len(tiles)))
    apart[:, [odd] if odd else []] = 3
    evidence = Evidence(np.log(chances_of(alone or tiles) + 1e-9), list(range(len(tiles))), apart)
    board = Geometry(len(tiles), 1)
    return naming_of(board, evidence, chances_of(tiles), np.full(len(tiles), covered))


def test_one_doubtful_number_raises_the_bar_for_the_others():
    assert named(("1", "7", 0.01), "2").rivals == {}
    assert named(("1", "7", 0.01), ("2", "3", 0.2)).rivals == {0: "7", 1: "3"}


def test_a_doubt_about_a_flag_stops_no_answer():
    naming = named(("F", "?", 0.3), ("F", "?", 0.05), "1", ("?", "F", 0.3))
    assert (naming.symbols, naming.rivals, naming.maybe_open) == (list("##1#"), {}, [])
    assert named(("F", "?", 0.05)).symbols == ["F"]


def test_what_is_covered_up_may_be_open_unless_it_looks_covered():
    assert named("#", covered=0.0).maybe_open == [0] and not named("#").maybe_open


def test_a_tile_that_passes_for_the_desktop_is_hidden_or_covered_up():
    assert named(("?", " ", 0.3), "1", " ").symbols == list("?1#")


def test_blanks_that_touch_are_judged_together_unless_one_stands_out():
    naming = named("0", ("?", "0", 0.4), "0")
    assert (naming.symbols, naming.rivals) == (list("000"), {})
    naming = named("0", "0", "?", "0", "0")
    assert (naming.symbols, naming.rivals) == (list("00?00"), {2: "0"})


def test_a_number_that_is_plain_by_itself_is_never_changed_in_silence():
    naming = named("1", alone=[("2", " ", 0.004)])
    assert (naming.symbols, naming.rivals) == (["2"], {0: "1?"})


def test_a_hidden_tile_unlike_its_fellows_has_something_on_it():
    assert named(*"?????", odd=3).marked == [3]
