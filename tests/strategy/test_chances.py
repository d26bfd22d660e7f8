"""The chance of winning: exact against brute force, estimates in order, and rollouts."""

import json
from collections import Counter
from dataclasses import replace
from itertools import islice, pairwise
from statistics import fmean

import pytest

import minesat as library
import oracle
from app_user import after, app_on
from minesat import Agent, Game, Position
from minesat.board import cell_name
from minesat.coach.hints import hint
from minesat.puzzles import drawn_layout
from minesat.runs.luck_adjustment import less_luck_of_guesses
from minesat.solver._kernel.endgame import play_out, search_board
from minesat.solver.chances import chance_of
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.strategy.searching import LOOKAHEAD

KNOWN = "?????\n?1???\n?3???\n?????"  # with 5 mines, 1,3 wins 285 of 360 and no cell more


def guesses_of(games, agent=None, **board):
    for seed in range(games):
        steps = (agent or Agent()).steps(Game(seed=seed, **board))
        yield from (step.guess for step in steps if step.guess)


def wins_by_brute_force(position, layouts, first=None):
    def after(cell):
        by_number, near = {}, oracle.neighbours(position, cell)
        for mines in (mines for mines in layouts if cell not in mines):
            by_number.setdefault(len(near & mines), []).append(mines)
        return by_number.values()

    hidden = map(position.index, position.hidden())
    cells = [cell for cell in hidden if len(after(cell)) > 1] if first is None else [first]
    wins = (sum(wins_by_brute_force(position, part) for part in after(cell)) for cell in cells)
    return max(wins, default=1)


def test_any_cells_chance_in_an_endgame_equals_brute_force():
    positions = list(oracle.stuck_positions(25, most_hidden=7))
    positions.append(Position.parse("????\n11??\n00??", 2))  # with cells that are safe
    for position in positions:
        layouts = oracle.layouts(position)
        for cell in position.hidden():
            wins = wins_by_brute_force(position, layouts, position.index(cell))
            chance = chance_of(position, cell, LOOKAHEAD)
            assert chance.exact and chance.value == pytest.approx(wins / len(layouts))


def test_a_narrow_search_wins_no_more_than_a_full_one_and_a_wide_one_as_much():
    count = KnowledgeBase.of(Position.parse(KNOWN, 5)).count()
    wins = [play_out(count, [2], width, 10**8, True).openings[0].wins for width in (1, 2, 99, None)]
    assert wins[0] < wins[2] == wins[3] == 285 and wins[1] <= 285
    assert play_out(count, [2], None, 50, True) is None


def test_every_guess_has_a_chance_and_its_rivals_keep_their_order():
    reasons = Counter()
    for guess in guesses_of(45):
        chances = [rival.chance for rival in guess.rivals]
        assert 0 < guess.chance <= 1 - guess.risk + 1e-9 and chances[0] == guess.chance
        assert guess.win in (None, guess.chance) and max(chances) == guess.chance
        if guess.reason != "toss":
            assert all(one >= other for one, other in pairwise(chances))
        assert (guess.win is None) == ("chance of winning about" in str(guess))
        reasons[guess.reason] += 1
    assert {"lookahead", "playouts", "endgame", "toss"} <= reasons.keys()


def test_a_toss_taken_first_spares_the_search_and_loses_nothing():
    for guess in (guess for guess in guesses_of(120) if guess.win is not None):
        count = KnowledgeBase.of(guess.odds.position).count()
        best = search_board(count, 1_000, 10**9, 0)
        assert best.openings[0].wins / best.layouts == guess.win


def test_a_cell_that_is_asked_about_has_the_chance_that_the_table_gives_it():
    for guess in islice((g for g in guesses_of(9) if g.reason == "lookahead"), 6):
        position = guess.odds.position
        for rival in guess.rivals:
            assert chance_of(position, rival.cell, LOOKAHEAD) == (
                pytest.approx(rival.chance),
                False,
            )
        worst = max(position.hidden(), key=guess.odds.risk)
        assert chance_of(position, worst, LOOKAHEAD).value <= 1 - guess.odds.risk(worst)


def test_there_is_no_estimate_without_a_total_or_on_a_board_unlike_the_levels():
    dense = next(guesses_of(9, width=30, height=16, mines=150))
    assert dense.chance is None and all(rival.chance is None for rival in dense.rivals)
    usual = next(guesses_of(9)).odds.position
    assert library.analyze(replace(usual, mines=None)).guess.chance is None


def test_a_remembered_opening_is_the_guess_that_would_be_worked_out():
    for guess in guesses_of(30, level="beginner"):
        moves = {Agent().decide(guess.odds.position).open for _ in range(2)}
        assert moves == {(guess.cell,)}


def test_layouts_are_drawn_evenly():
    position = Position.parse("?1??\n??2?\n????", 3)
    layouts = set(map(frozenset, oracle.layouts(position)))
    draws = 60 * len(layouts)
    drawn = Counter(frozenset(drawn_layout(position, seed).mine_indices) for seed in range(draws))
    spread = sum((times - 60) ** 2 / 60 for times in drawn.values())  # chi-squared
    assert drawn.keys() == layouts and spread < len(layouts) + 4 * (2 * len(layouts)) ** 0.5


def test_rollouts_agree_with_the_exact_chances_on_any_number_of_workers(minesat):
    line = "analyze BOARD --mines 5 --rollouts 300 --try 4,5 --seed 3"
    record = minesat(f"{line} --workers 1 --json", board=KNOWN).json["rollouts"]
    assert record == minesat(f"{line} --workers 2 --json").json["rollouts"]
    assert record["cells"][-1]["cell"] == [4, 5] and len(record["cells"]) == 5
    for tried in record["cells"]:
        cell = tuple(number - 1 for number in tried["cell"])
        exact = chance_of(Position.parse(KNOWN, 5), cell, LOOKAHEAD).value
        assert abs(tried["chance"] - exact) < 1.7 * (tried["interval"][1] - tried["chance"]) < 0.1
    assert "Played out on 300 layouts" in minesat(f"{line} --workers 1").out


@pytest.mark.parametrize(
    ("options", "board", "words"),
    [
        ("--rollouts 50", KNOWN, "its total"),
        ("--try 1,1", KNOWN, "go with --rollouts"),
        ("--mines 5 --rollouts 50 --try 2,2", KNOWN, "already open"),
        ("--mines 1 --rollouts 50", "???\n11?", "no guess is due"),
    ],
)
def test_rollouts_that_cannot_be_played_are_refused(minesat, options, board, words):
    status, _, err = minesat(f"analyze BOARD {options}", board=board)
    assert status == 2 and words in err


def test_a_steps_chance_is_exact_in_an_endgame():
    checked = 0
    for seed in range(60):
        for step in Agent().steps(Game(width=4, height=3, mines=3, seed=seed)):
            if step.proof:
                chances = oracle.winning_chances(step.proof.position.swapped("s", "?"))
                assert step.chance == pytest.approx(max(chances.values()))
                checked += 0 < step.chance < 1
    assert checked > 5


def test_steps_chances_are_right_on_average(minesat):
    said, won = [], []
    for seed in range(300):
        game = Game("expert", seed=seed, rule="modern")
        steps = list(Agent().steps(game))
        said.append([steps[0].chance, steps[1].chance])
        won.append(less_luck_of_guesses(game, [step.guess for step in steps if step.guess], True))
    for column in zip(*said, strict=True):
        assert fmean(column) == pytest.approx(fmean(won), abs=0.04)
        assert fmean(column) == pytest.approx(0.546, abs=0.015)  # as the long runs have it
    *lines, _ = minesat("watch --json --seed 1 --level beginner").out.splitlines()
    assert all(0 < json.loads(line)["chance"] <= 1 for line in lines)
    assert next(Agent().steps(Game(width=50, height=50, mines=400))).chance is None


def test_one_question_gets_the_deepest_search_and_no_blame_for_following_it(minesat):
    blank = Position(4, 4, "?" * 16, 4)
    guess = library.analyze(blank).guess
    assert guess.win == 961 / 1820
    assert minesat("analyze BOARD --json", board=str(blank)).json["guess"]["win"] == guess.win
    assert after(app_on("step", blank, Agent())).guess.win == guess.win
    assert library.analyze(blank, strategy="lookahead").guess.win is None
    differing = 0
    for made in guesses_of(150):
        position = made.odds.position
        deeper = library.analyze(position).guess.cell
        if deeper != made.cell:
            differing += 1
            assert cell_name(deeper) in hint(position, Agent(), 3)[0].text
            assert not library.grade(position, deeper).mistake
    assert differing > 10
