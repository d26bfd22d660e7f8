"""The agent plays as it did when its figures were published. Only a stronger guess may change this.

If one does, give its paired result in the commit, and update these figures and SIGNATURE.
"""

import csv
import hashlib
import sqlite3
from pathlib import Path

import pytest

SAMPLES = Path(__file__).parents[1] / "samples"
SIGNATURE = "547b3482"
PLAYED = {
    "--strategy random": "92e7c58927ac",
    "--strategy safest": "82868b1671f4",
    "--strategy lookahead": "9c42330e303b",
    "--strategy deep --level intermediate": "cd2b100a063b",
    "--prover sat --rule modern": "1f804f90c9d9",
    "--counter enumerate --level beginner": "f70639acb5d9",
}


def games_played(minesat, options):
    report = minesat(f"eval --seed 11 --games 150 --workers 1 --json --csv run.csv {options}").json
    rows = csv.DictReader(Path("run.csv").read_text().splitlines())
    games = [(row["won"], row["guesses"], row["opened"]) for row in rows]
    assert report["steps_per_game"].pop("checked") == 0  # which only an external agent has
    played = repr([games, report["losses_by_cell"], report["steps_per_game"]])
    return report["signature"], hashlib.sha256(played.encode()).hexdigest()[:12]


@pytest.mark.parametrize("options", PLAYED)
def test_the_same_games_are_played(minesat, options):
    assert games_played(minesat, options) == (SIGNATURE, PLAYED[options])


def test_a_run_begun_by_the_release_opens_whole_and_is_not_mixed_with_other_play(minesat):
    sqlite3.connect("run.db").executescript((SAMPLES / "run-format-1-eval.sql").read_text())
    status, _, err = minesat("eval --level beginner --seed 1 --games 30 --adjust --out run.db")
    assert status == 2 and "agent version" in err
    assert minesat("report run.db --json").json["games"] == 12
