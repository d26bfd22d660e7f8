"""No option or keyword is dropped in silence."""

import pytest

import minesat as library
from minesat import Agent, Position

RUN = "--level beginner --games 2 --seed 1 --workers 1"
POSITION = Position.parse("???\n11?", 1)


@pytest.mark.parametrize(
    ("line", "option"),
    [
        ("analyze BOARD --epsilon 0.3", "--epsilon"),
        ("analyze BOARD --counter exact --counter-seed 4", "--counter-seed"),
        ("analyze BOARD --prover count --endgame 5", "--endgame"),
        ("analyze BOARD --first 1,1", "--first"),
        ("analyze BOARD --why 1,1 --explain", "--explain"),
        ("analyze ?b=32&m=gg --hidden x", "--hidden"),
        ("convert ?b=32&m=gg --to text --cut top", "--cut"),
        ("solve BOARD --limit 3", "--limit"),
        ("solve BOARD --strategy deep", "--strategy"),
        ("watch --level beginner --pause-on-guess", "--pause-on-guess"),
        ("watch --level beginner --retries 0", "--retries"),
        ("watch --level beginner --no-header", "--no-header"),
        ("drill --lesson 1-1 --count 3", "--count"),
        (f"eval {RUN} --no-recheck", "--no-recheck"),
        (f"eval {RUN} --zero .", "--zero"),
        (f"eval {RUN} --mines 9 --sweep mines=5,6", "--mines"),
        (f"compare blind single-clue {RUN} --counter exact", "--counter"),
    ],
)
def test_an_option_with_no_effect_is_noted_once(minesat, line, option):
    status, _, err = minesat(line, board=str(POSITION))
    assert status == 0 and err.count(f"note: {option} has no effect") == 1


def test_a_repeated_option_is_noted_and_one_thing_cannot_be_swept_twice(minesat):
    assert "--why is given twice" in minesat("analyze BOARD --why 1,1 --why 1,2", board="1??").err
    assert minesat("analyze BOARD --why 1,2").err == ""
    status, _, err = minesat(f"eval {RUN} --sweep mines=5,6 --sweep mines=8,9")
    assert status == 2 and "can be given twice at most, for two of" in err


@pytest.mark.parametrize(
    "setting",
    [{"encoding": "totalizer"}, {"encoding": "binomial"}, {"solver": "minisat22"}, {"endgame": 9}],
)
def test_a_setting_for_sat_implies_sat(setting):
    rungs = {step.rung for step in Agent(**setting).steps(library.Game(seed=3, rule="modern"))}
    assert "sat" in rungs and Agent().prover == "count"


@pytest.mark.parametrize(
    ("keyword", "call"),
    [
        ("delta", lambda: library.odds(POSITION, delta=0.1)),
        ("style", lambda: library.analyze(POSITION, style="efficient")),
        ("strategy", lambda: library.explain(POSITION, (0, 2), strategy="deep")),
        ("retries", lambda: library.evaluate("safest", "beginner", games=1, retries=2)),
        ("recheck", lambda: library.evaluate("safest", "beginner", games=1, recheck=False)),
    ],
)
def test_a_keyword_with_no_effect_is_warned_of(keyword, call):
    with pytest.warns(UserWarning, match=f"^{keyword}(=False)? has no effect"):
        call()
