from dataclasses import replace

import pytest

import oracle
from minesat import Agent, Position
from minesat.solver.analysis import analyze
from minesat.solver.strategy.searching import LOOKAHEAD


def guess_in(position, strategy=LOOKAHEAD):
    return analyze(position, Agent(strategy=strategy)).guess


def test_endgame_choices_and_chances_equal_brute_force():
    for position in oracle.stuck_positions(250):
        chances, guess = oracle.winning_chances(position), guess_in(position)
        assert guess.win == pytest.approx(max(chances.values())), position
        assert chances[guess.cell] == max(chances.values())
        assert [rival.win for rival in guess.rivals] == pytest.approx(
            [chances[rival.cell] for rival in guess.rivals]
        )


def test_unavoidable_tosses_and_closed_regions_are_perfect_play_too():
    reasons, unsearching = [], replace(LOOKAHEAD, endgame_layouts=0, played_layouts=0)
    for takes_tosses in (True, False):
        strategy = replace(unsearching, takes_tosses=takes_tosses)
        for position in oracle.stuck_positions(250):
            guess = guess_in(position, strategy)
            if guess.reason == "region" or (guess.reason, guess.risk) == ("toss", 0.5):
                reasons.append(guess.reason)
                chances = oracle.winning_chances(position)
                assert chances[guess.cell] == max(chances.values()), position
    assert reasons.count("toss") > 10 and reasons.count("region") > 20


def test_the_safest_cell_is_passed_over_when_another_wins_more():
    guess = guess_in(Position.parse("??1?\n???1\n?2??", mines=3))
    assert (guess.cell, guess.risk, guess.win) == ((0, 1), 0.25, 0.75)
    assert {rival.cell: rival.win for rival in guess.rivals}[0, 3] == 5 / 8
