from dataclasses import replace

import pytest

import oracle
from minesat import Position, odds
from minesat.solver.counting import Counter
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.strategy.lookahead import LOOKAHEAD


def guess_in(position, strategy=LOOKAHEAD):
    knowledge = KnowledgeBase.of(odds(position).position)
    return strategy(knowledge, Counter().count(knowledge), True)


def stuck_positions(count, most_hidden=9):
    for seed in range(100_000):
        position = oracle.random_position(seed, most_hidden, with_total=True)
        found = odds(position)
        if not found.safe and 1 < found.layouts <= 60:
            yield position.changed(dict.fromkeys(found.mines, "*"))
            count -= 1
            if not count:
                return
    raise AssertionError("too few positions")


def test_endgame_choices_and_chances_equal_brute_force():
    for position in stuck_positions(250):
        chances, guess = oracle.winning_chances(position), guess_in(position)
        assert guess.win == pytest.approx(max(chances.values())), position
        assert chances[guess.cell] == max(chances.values())
        assert [rival.win for rival in guess.rivals] == pytest.approx(
            [chances[rival.cell] for rival in guess.rivals]
        )


def test_tosses_and_closed_regions_are_perfect_play_too():
    reasons = []
    for takes_tosses in (True, False):
        strategy = replace(LOOKAHEAD, endgame_layouts=0, takes_tosses=takes_tosses)
        for position in stuck_positions(250):
            guess = guess_in(position, strategy)
            reasons.append(guess.reason)
            if guess.reason in ("toss", "region"):
                chances = oracle.winning_chances(position)
                assert chances[guess.cell] == max(chances.values()), position
    assert reasons.count("toss") > 20 and reasons.count("region") > 20


def test_the_safest_cell_is_passed_over_when_another_wins_more():
    guess = guess_in(Position.parse("??1?\n???1\n?2??", mines=3))
    assert (guess.cell, guess.risk, guess.win) == ((0, 1), 0.25, 0.75)
    assert {rival.cell: rival.win for rival in guess.rivals}[0, 3] == 5 / 8


def test_the_chances_of_each_number_equal_brute_force():
    for position in stuck_positions(80):
        knowledge, layouts = KnowledgeBase.of(position), oracle.layouts(position)
        knowledge.grid.weigh()
        for index in map(position.index, position.hidden()):
            near = oracle.neighbours(position, index)
            shown = [len(near & mines) for mines in layouts if index not in mines]
            found = {number: chance for number, chance, *_ in knowledge.grid.outcomes(index)}
            assert found == pytest.approx({n: shown.count(n) / len(layouts) for n in shown})
        assert knowledge.position() == position
