import json
import random
from pathlib import Path

import pytest

import spellings
from minesat import Position
from spelling_trial import attempt, outcome

SAMPLES = Path(__file__).parents[1] / "samples" / "typed"
ANSWERS = list(map(json.loads, (SAMPLES / "answers.jsonl").read_text().splitlines()))


@pytest.mark.parametrize("answer", ANSWERS, ids=lambda answer: answer["file"])
def test_each_sample_gives_its_answer(minesat, answer):
    options = answer.get("options", [])
    status, out, err = minesat("convert --to text", SAMPLES / answer["file"], *options)
    if status:
        assert status == 2 and answer["or_refused_naming"] in err
    else:
        position = Position.parse(out)
        assert (position.rows, position.mines) == (answer["rows"], answer.get("total"))
        assert err.count("\n") <= 2


@pytest.mark.parametrize("batch", range(4))
def test_any_spelling_gives_the_same_board_or_advice_that_works(batch):
    files = {seed: spellings.written(seed) for seed in range(1_000 * batch, 1_000 * batch + 1_000)}
    outcomes = {seed: outcome(file) for seed, file in files.items()}
    assert [seed for seed in files if outcomes[seed] in ("MISREAD", "ILL ADVISED")] == []
    for kind in ("ordinary", "pattern"):
        right = [outcomes[seed] == "right" for seed in files if files[seed].kind == kind]
        assert sum(right) > 0.95 * len(right)


@pytest.mark.parametrize(
    "seed",
    [
        1_011_665,
        1_012_389,
        1_039_191,
        1_057_794,
        1_073_501,
        3_055_507,
        5_022_493,
        6_036_678,
        6_042_121,
        6_062_974,
        6_075_307,
        7_033_911,
        7_035_783,
        7_053_925,
        7_070_585,
        8_054_710,
        9_062_849,
        9_077_067,
        50_039_517,
        60_015_303,
        70_022_161,
        70_045_270,
    ],
)
def test_the_rarest_spellings_are_not_misread(seed):
    assert outcome(spellings.written(seed)) in ("right", "asked", "refused")


@pytest.mark.parametrize("seed", [9_008_795, 9_036_253, 9_079_779])
def test_spacing_and_labels_that_leave_no_real_doubt_are_not_asked_about(seed):
    assert outcome(spellings.written(seed)) == "right"


@pytest.mark.parametrize("text", ["[|]", '[\n  "  ",\n  "  "\n]\n'])
def test_an_array_with_no_cell_in_it_is_refused(minesat, text):
    assert minesat("convert BOARD --to text", board=text).status == 2


def test_a_damaged_file_gives_a_board_or_a_refusal_and_no_traceback():
    outcomes = set()
    for seed in range(1_500):
        file, chance = spellings.written(seed), random.Random(seed)
        start = chance.randrange(len(file.text))
        rest = file.text[start + chance.choice([0, 1, 3, 99]) :]
        text = file.text[:start] + chance.choice(["", *'[]|,\n "#1(;']) + rest
        outcomes.add(type(attempt(file._replace(text=text))))
    assert outcomes == {Position, tuple}


def test_a_blank_row_is_kept(minesat):
    found = minesat("analyze BOARD --json --density 0.5 --hidden", " ", board="1,,1\n,,\n").json
    assert (found["height"], found["mines"]) == (2, [])
    assert found["risk"][0][1] == pytest.approx(1 / 3)


def test_a_reading_that_nothing_fits_names_its_assumption(minesat):
    status, out, err = minesat("convert BOARD --to text", board=".3.")
    assert (status, out) == (1, "") and "'.' is read as hidden" in err
    status, _, err = minesat("analyze BOARD")
    assert status == 1 and "'.' is read as hidden" in err and "the 3 at 1,2" in err
    assert (
        minesat("cnf BOARD").status == minesat("convert BOARD --to text", board="?3?").status == 0
    )


def test_all_that_is_passed_over_takes_one_line(minesat):
    remarks = "".join(f"# remark {n}\n\n" for n in range(40))
    err = minesat("convert BOARD --to text", board=f"{remarks}?1?\n???\n{remarks}").err
    assert err.count("\n") == 1 and len(err) < 100


@pytest.mark.parametrize("seed", [8_060_286, 8_060_739])
def test_a_second_reading_that_is_far_fetched_does_not_get_in_the_way(seed):
    assert outcome(spellings.written(seed)) == "right"
