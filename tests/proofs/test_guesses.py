"""What is said of a guess is true."""

import re
from collections import Counter
from itertools import islice

import pytest

import oracle
from minesat import Agent, Game, analyze
from minesat.explanations.words.guesses import explain_guess
from minesat.explanations.words.rivals import rivals_table
from minesat.solver._kernel.tosses import Tosses
from minesat.solver.hazards import hazards_of
from minesat.solver.outcomes import outcomes_of
from minesat.solver.strategy.worth import kernel_count


def guesses(seed):
    steps = Agent().steps(Game("expert", seed=seed, rule="modern"))
    return (step.guess for step in steps if step.guess)


def numbers_shown(position, layouts, cell):
    near = oracle.neighbours(position, position.index(cell))
    return {len(near & mines) for mines in layouts if position.index(cell) not in mines}


def test_dead_cells_and_tosses_agree_with_brute_force():
    seen = Counter()
    for seed in range(600):
        position = oracle.random_position(seed, 9)
        odds, layouts = analyze(position).odds, oracle.layouts(position)
        dead, tosses = hazards_of(odds)
        uncertain = [cell for cell in position.hidden() if 0 < odds.risk(cell) < 1]
        assert list(dead) == [c for c in uncertain if len(numbers_shown(position, layouts, c)) == 1]
        for toss in tosses:
            cells = frozenset(map(position.index, toss))
            for mines in layouts:  # each has a twin, and every cell safe in both shows the same
                twin = mines ^ cells
                assert twin in layouts, seed
                for index in set(range(position.size)) - mines - twin:
                    near = oracle.neighbours(position, index)
                    assert len(near & mines) == len(near & twin), seed
        seen.update(dead=len(dead), tosses=len(tosses))
    assert seen["dead"] > 100 and seen["tosses"] > 15


def test_tables_are_in_order_and_the_words_answer_the_tempting_rival():
    told = Counter()
    for guess in (guess for seed in range(60) for guess in guesses(seed)):
        header, *rows = rivals_table(guess)
        figures = [-1 if row[-1] == "dead" else float(row[-1].strip("~≤%")) for row in rows]
        assert figures == sorted(figures, reverse=header[-1] != "risk")
        if guess.reason != "lookahead":
            continue
        chosen, *others = guess.rivals
        for rival in others:
            if rival.risk < chosen.risk - 0.001:
                assert "is safer, at" in str(guess)
            elif rival.risk <= chosen.risk and rival.progress > chosen.progress + 0.01:
                assert re.search("more often, but|is safer, at", str(guess))
        for ours, theirs in re.findall(r"([\d.]+)% of the time, against ([\d.]+)%", str(guess)):
            assert float(ours) > float(theirs)
            told["figures"] += 1
        if re.search("all but equal|just as good", str(guess)):
            assert others[0].score > 0.995
            told["equal"] += 1
    assert told["figures"] > 10 and told["equal"] > 10


def test_the_figure_given_as_a_reason_is_the_true_chance():
    """Of getting past this move and the next, to the 1% of outcomes that the look-ahead skips."""
    checked = 0
    for guess in (guess for seed in range(20) for guess in guesses(seed) if guess.rivals[0].merits):
        position, chance = guess.odds.position, 0
        for number in "012345678":
            try:
                after = analyze(position.changed({guess.cell: number}), strategy="safest")
            except ValueError:
                continue
            useful = after.odds.safe
            risks = [after.odds.risk(c) for c in position.hidden() if c != guess.cell]
            least = min((risk for risk in risks if risk > 0), default=0)
            share = after.odds.layouts / guess.odds.layouts
            chance += share * (1 if useful else 1 - least)
        figure = guess.rivals[0].merits["next guess"].figure
        assert figure <= chance + 0.01  # a safe cell that teaches nothing is not counted as a move
        checked += abs(figure - chance) < 0.01
    assert checked > 5


def test_a_reason_agrees_with_the_outcomes_that_are_shown():
    steps = Agent().steps(Game("expert", seed=84019, rule="modern"))
    guess = next(islice(steps, 54, None)).guess
    ours, theirs = (
        sum(one.chance for one in outcomes_of(guess.odds, cell) if one.safe[1:])
        for cell in ((6, 15), (9, 14))
    )
    assert f"two cells or more {ours:.1%} of the time, against {theirs:.1%}" in str(guess)


def test_the_best_of_the_safest_cells_is_the_rival_of_a_searched_guess():
    steps = Agent().steps(Game("expert", seed=84000, rule="modern"))
    assert "3,29 is safer, at 33.3%, but does no better" in str(next(islice(steps, 184, None)))


def test_a_toss_given_as_a_reason_has_its_true_chance():
    """It arises when its cells hold one of two fillings, and all that could tell them are mines."""
    checked = 0
    for seed in range(400):
        position = oracle.random_position(seed, 12)
        odds, layouts = analyze(position).odds, oracle.layouts(position)
        count = position.mines is not None and kernel_count(position)
        for cell in (cell for cell in position.hidden() if count and 0 < odds.risk(cell) < 1):
            chance, toss = Tosses(count, 1, 0).likeliest_near(position.index(cell))
            if len(toss) == 2:
                one, other = (oracle.neighbours(position, index) for index in toss)
                tellers = (one ^ other) - set(toss)
                arising = [m for m in layouts if tellers <= m and len(m & set(toss)) == 1]
                assert chance == pytest.approx(len(arising) / len(layouts)), seed
                assert position.index(cell) in {*tellers, *toss}
                checked += 1
    assert checked > 50


def test_a_rival_with_more_progress_is_answered():
    text = str(next(guesses(2270)))
    assert "2,1 is all but equal" in text and "more often, but 6,1 frees two cells or more" in text


def test_a_toss_names_and_marks_its_partner():
    (guess,) = islice(guesses(6), 1)
    assert "coin toss with 16,24" in str(guess)
    assert explain_guess(guess)[0].marks[15, 23].role == "toss"


def test_analyze_lists_the_hazards(minesat):
    board = "??/???\n11/?2?\n"
    found = minesat("analyze BOARD --json", board=board).json
    assert (found["tosses"], found["dead"]) == ([[[1, 1], [1, 2]]], [[1, 1], [1, 2], [1, 5]])
    text = minesat("analyze BOARD").out
    assert "Unavoidable 50/50: 1,1 and 1,2" in text and "only one number: 1,1 1,2 and 1,5" in text
