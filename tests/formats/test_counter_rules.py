"""Each rule by which a counter is picked and trusted, on writing that is taken as already spelt."""

from types import SimpleNamespace

import numpy as np
import pytest

from minesat import Position
from minesat.formats.pictures import losses, mine_counter, totals
from minesat.formats.pictures.cells import CellReading
from minesat.formats.pictures.extent import Extent
from minesat.formats.pictures.lettering import Lettering

BOARD, PITCH, FLAGS = (0, 200, 400, 500), 20, 3
LEFT, RIGHT, ABOVE, BELOW = 20, 300, 160, 520


def line(text, x=LEFT, y=ABOVE, chance=1.0, shift=0):
    places = [x + 5 + 10 * n + shift for n in range(len(text))]
    box = np.array([x, y, x + 10 * len(text), y + 16])
    return Lettering(text, places, [chance] * len(text), box)


CASES = {
    "a display on the left": ([line("017"), line("042", RIGHT)], [20]),
    "one that is alone must be padded": ([line("117")], []),
    "one on the right is the timer": ([line("042", RIGHT)], []),
    "displays stand above the board": ([line("017", y=BELOW)], []),
    "and not far above it": ([line("017", y=10)], []),
    "a display is not one with another name": ([line("lives 017")], []),
    "a named display beats the left": ([line("042"), line("M 017", RIGHT)], [20]),
    "the left beats a name elsewhere": ([line("017"), line("mines 40", y=BELOW)], [20]),
    "a share beats all": ([line("017"), line("3/25", RIGHT)], [25]),
    "a share may count down": ([line("22/25")], [25]),
    "a share must agree with the flags": ([line("mines 5/25")], [None]),
    "a count of flags is no counter": ([line("F 3")], [None]),
    "a faint digit is in doubt": ([line("017", chance=0.9)], [None]),
    "a faint icon names nothing": ([line("M", y=BELOW, chance=0.5), line("17", 40, BELOW)], []),
    "a total is no counter": ([line("total mines 17")], []),
    "a number may go on beyond its line": ([line("mines 17", shift=12)], []),
    "a name leads its number": ([line("42 mines 17", y=BELOW)], [20]),
    "with a colon it always does": ([line("42 mines:", y=BELOW)], []),
    "a name must be near": ([line("mines", y=BELOW), line("17", 200, BELOW)], []),
    "a menu names nothing below it": ([line("game", y=ABOVE - 20), line("017")], [20]),
    "a boxed number is read twice": ([line("time", x=-30), line("017"), line("017")], []),
}


@pytest.mark.parametrize("case", CASES)
def test_which_number_is_the_counter(case):
    lines, wanted = CASES[case]
    found = mine_counter.likely_counters(lines, BOARD, PITCH, FLAGS, None)
    assert [figure.total(FLAGS) for figure in found] == wanted


def total_of(monkeypatch, side, *lines, again=None, flags_sure=True):
    monkeypatch.setattr(totals, "lettering_round", lambda *_: lines)
    monkeypatch.setattr(mine_counter, "spelt_alone", lambda *_: again or lines[0].text)
    position = Position(side, side, "F" * FLAGS + "?" * (side**2 - FLAGS))
    extent, sheet = Extent(range(side), range(side)), SimpleNamespace(image=None)
    counter = totals.MineCounter(SimpleNamespace(sheet=sheet, extent=extent, place=(BOARD, PITCH)))
    total, _ = totals.weigh_totals(position, counter.total(FLAGS, flags_sure))
    return total.mines and (total.mines, "sure" if total.is_sure else "assumed")


def test_an_unusual_total_must_be_read_twice_alike_and_have_its_flags_for_sure(monkeypatch):
    assert total_of(monkeypatch, 12, line("017")) == (20, "sure")
    assert total_of(monkeypatch, 12, line("017"), again="011") == (20, "assumed")
    assert total_of(monkeypatch, 12, line("017"), flags_sure=False) == (20, "assumed")
    assert total_of(monkeypatch, 12, line("3/20"), flags_sure=False) == (20, "sure")


def test_a_number_that_only_an_icon_names_is_assumed(monkeypatch):
    assert total_of(monkeypatch, 12, line("M 17")) == (20, "assumed")
    assert total_of(monkeypatch, 12, line("M 017")) == (20, "sure")
    assert total_of(monkeypatch, 12, line("mines 17")) == (20, "sure")


def test_a_counter_that_would_fill_the_board_has_been_misread(monkeypatch):
    assert total_of(monkeypatch, 12, line("097")) is None


def test_counters_that_disagree_are_not_used(monkeypatch):
    assert total_of(monkeypatch, 12, line("3/20"), line("3/30", RIGHT)) is None


@pytest.mark.parametrize(
    ("shown", "total"),
    [
        ("037", (40, "sure")),
        ("052", (55, "sure")),
        ("057", (60, "assumed")),  # one digit away from the usual
        ("040", (40, "assumed")),  # a label that never changes
        ("F 37", (40, "sure")),
        ("37", (40, "assumed")),  # with no label, it may be any number
    ],
)
def test_a_standard_size_casts_doubt_on_some_counters(monkeypatch, shown, total):
    assert total_of(monkeypatch, 16, line(shown)) == total


@pytest.mark.parametrize(
    ("cells", "found"),
    [
        ("1*???*??", (2,)),
        ("1F???*??", (2,)),  # the clue needs the flag
        ("1*?F?*??", (3, 2)),  # that flag may be wrong
        ("1*?F?*?x", (3,)),  # but not in a game that crosses its wrong flags out
        ("2*???*??", ()),  # not every mine is on show
    ],
)
def test_a_lost_game_has_the_totals_that_are_in_sight(cells, found):
    symbols = [*cells, *"?" * 8]
    position = Position(8, 2, "?" * 16)
    assert losses._totals_in_sight(position, CellReading(symbols, [], [])) == found
