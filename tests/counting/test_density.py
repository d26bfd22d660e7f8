"""Odds with no total, against brute force."""

from collections import defaultdict

import pytest

import minesat as library
import oracle
from app_user import after, app_on
from minesat import Position
from minesat.board import surroundings_of
from minesat.solver._kernel.outlook import outcomes
from minesat.solver.knowledge import KnowledgeBase

LONE_CLUES = "??????\n??????\n??1???\n??????\n????3?"


@pytest.mark.parametrize("density", [None, 1e-6, 0.13, 0.5, 0.9])
@pytest.mark.parametrize("counter", ["auto", "enumerate"])
def test_risks_and_counts(density, counter):
    for seed in range(80):
        position = oracle.random_position(seed, 9, with_total=False)
        found = library.odds(position, density=density, counter=counter)
        expected = oracle.risks(position.at_density(density or 0.2))
        assert {cell: found.risk(cell) for cell in expected} == pytest.approx(expected)
        assert set(found.safe) == {cell for cell, risk in expected.items() if not risk}
        assert (found.layouts, found.density) == (len(oracle.layouts(position)), density or 0.2)


def test_outcomes_and_the_look_aheads_chances():
    looked_ahead = 0
    for seed in range(150):
        position = oracle.random_position(seed, 9, with_total=False).at_density(0.3)
        weights, guess = oracle.weights(position), library.analyze(position).guess
        for cell in position.hidden():
            index, shown = position.index(cell), defaultdict(int)
            for mines, weight in weights.items():
                if index not in mines:
                    number = len(mines & oracle.neighbours(position, index))
                    shown[number] += weight / sum(weights.values())
            found = library.outcomes(position, cell)
            assert {one.shows: one.chance for one in found} == pytest.approx(shown)
            if guess and guess.odds.position[cell] == "?":
                count = KnowledgeBase.of(guess.odds.position).count()
                assert {n: chance for n, chance, _ in outcomes(count, index)} == pytest.approx(
                    shown
                )
        looked_ahead += bool(guess) and guess.reason == "lookahead"
    assert looked_ahead > 10


def test_a_fragment_is_weighed_too_and_is_guessed_inside():
    reasons = set()
    for text in ("??\n1?", "?2\n??", "??\n?3", "???\n?1?"):
        for edge in ("top", "left", "bottom", "right"):
            position = Position.parse(text).cut_at([edge])
            found = library.analyze(position, density=0.15)
            expected = oracle.risks(surroundings_of(position.at_density(0.15)))
            assert all(found.odds.risk(c) == pytest.approx(expected[c]) for c in position.hidden())
            if found.odds.safe or len(found.odds.mines) == len(position.hidden()):
                continue
            assert all(position.contains(rival.cell) for rival in found.guess.rivals)
            assert found.guess.outcomes and str(found) and found.guess._repr_svg_()
            reasons.add(found.guess.reason)
    assert reasons == {"lookahead"}


def test_the_default_is_said_and_is_the_same_everywhere(minesat):
    found = minesat("analyze BOARD --json", board=LONE_CLUES).json
    assert (found["density"], found["risk"][0][0]) == (0.2, 0.2) and "20%" in found["assumes"]
    assert found["risk"][3][3] == pytest.approx(6 / 13)
    plain = minesat("analyze BOARD --json --density 0.5").json
    assert (plain["risk"][3][3], plain["layouts"]) == (pytest.approx(3 / 17), found["layouts"])
    view = after(app_on("step", Position.parse(LONE_CLUES), library.Agent()))
    assert view.odds.risk((3, 3)) == found["risk"][3][3] and "20%" in view.lines[0].text


def test_no_density_is_spoken_of_where_every_cell_is_settled():
    settled, open_still = (library.analyze(Position.parse(row)) for row in ("1?", "?1?"))
    assert "assume" not in str(settled) and "assume that 20%" in str(open_still)
