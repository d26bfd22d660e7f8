import math
import random

import pytest

import oracle
from games import dealt
from minesat import Agent, ImpossiblePosition, Position, odds
from minesat.board import Rules
from minesat.game import Layout
from minesat.players import play
from minesat.solver.counting.tally import count_layouts
from minesat.solver.knowledge import KnowledgeBase


@pytest.mark.parametrize("batch", range(4))
def test_counts_risks_and_certain_cells_equal_brute_force(batch):
    for seed in range(200 * batch, 200 * batch + 200):
        position = oracle.random_position(seed, damage=seed % 3 == 0)
        layouts = oracle.layouts(position)
        if not layouts:
            with pytest.raises(ImpossiblePosition):
                odds(position)
            with pytest.raises(ImpossiblePosition):
                Agent().decide(position)
            continue
        found, expected = odds(position), oracle.risks(position)
        assert found.exact and found.layouts == len(layouts), seed
        assert {cell: found.risk(cell) for cell in expected} == pytest.approx(expected), seed
        assert set(found.safe) == {cell for cell, risk in expected.items() if risk == 0}
        assert set(found.mines) == {cell for cell, risk in expected.items() if risk == 1}


def test_kept_components_give_the_same_bits_as_a_fresh_count():
    rules, guesses = Rules.level("expert"), 0
    for seed in range(60):
        for step in play(dealt(rules, seed), Agent()):
            if step.guess:
                kept, guesses = step.guess.odds, guesses + 1
                fresh = odds(kept.position)
                assert all(kept.risk(c) == fresh.risk(c) for c in kept.position.hidden())
    assert guesses > 100


def test_the_largest_board_neither_overflows_nor_rounds_to_certainty():
    cells = "1" + "?" * (255 * 255 - 1)
    for mines in (2, 30_000, 65_021):
        found = odds(Position(255, 255, cells, mines))
        assert found.risk((0, 1)) == pytest.approx(1 / 3)
        assert found.risk((200, 200)) == pytest.approx((mines - 1) / 65_021)
        assert found.layouts == 3 * math.comb(65_021, mines - 1)
        assert not found.safe and not found.mines


def test_a_tiny_risk_is_still_not_certain():
    # Each 1-1 holds one mine in its middle or two at its ends. The total asks for all middles,
    # but for one spare mine that is nearly always somewhere in the huge interior.
    rows = ["?1?1?s" * 42 + "sss", "s" * 255, *["?" * 255] * 253]
    found = odds(Position(255, 255, "".join(rows), 43))
    assert found.risk((0, 0)) == pytest.approx(1 / (255 * 253 + 42))
    assert 0.999 < found.risk((0, 2)) < 1 and not found.mines


def test_floating_counts_match_whole_numbers_on_large_scattered_boards():
    for seed in range(4):
        chance = random.Random(seed)
        solution = Layout.deal(Rules(200, 5, 230), seed).numbers
        cells = "".join(s if s != "*" and chance.random() < 0.3 else "?" for s in solution)
        position = Position(200, 5, cells, 230)
        count = KnowledgeBase.of(position).count()
        assert count.log_layouts == pytest.approx(
            math.log(count_layouts(position, 10**7)), abs=1e-9
        )
        found = odds(position)
        assert sum(map(found.risk, position.hidden())) == pytest.approx(230)
