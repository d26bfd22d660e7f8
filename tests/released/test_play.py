"""The agent plays as it did when its figures were published. Only a stronger guess may change this.

If one does, give its paired result in the commit, and update these figures and SIGNATURE.
"""

import csv
import hashlib
import sqlite3
from pathlib import Path

import pytest

SAMPLES = Path(__file__).parents[1] / "samples"
SIGNATURE = "0bdef34e"
PLAYED = {
    "--strategy random": "92e7c58927ac",
    "--strategy safest": "82868b1671f4",
    "--strategy lookahead": "ff6638f428dd",
    "--strategy deep --level intermediate": "6d16cc81b3a2",
    "--prover sat --rule modern": "73bc9c6eb68f",
    "--counter enumerate --level beginner": "2487dca189ce",
}


def games_played(minesat, options):
    report = minesat(f"eval --seed 11 --games 150 --workers 1 --json --csv run.csv {options}").json
    rows = csv.DictReader(Path("run.csv").read_text().splitlines())
    games = [(row["won"], row["guesses"], row["opened"]) for row in rows]
    played = repr([games, report["losses_by_cell"], report["steps_per_game"]])
    return report["signature"], hashlib.sha256(played.encode()).hexdigest()[:12]


@pytest.mark.parametrize("options", PLAYED)
def test_the_same_games_are_played(minesat, options):
    assert games_played(minesat, options) == (SIGNATURE, PLAYED[options])


def test_a_run_begun_by_the_release_is_carried_on(minesat):
    sqlite3.connect("run.db").executescript((SAMPLES / "run-format-1-eval.sql").read_text())
    line = "eval --level beginner --seed 1 --games 30 --workers 1 --adjust --json"
    resumed, fresh = minesat(f"{line} --out run.db").json, minesat(line).json
    assert resumed["resumed"] == 12
    for key in ("wins", "steps_per_game", "losses_by_cell"):
        assert resumed[key] == fresh[key]
    assert resumed["adjusted"]["win_rate"] == pytest.approx(fresh["adjusted"]["win_rate"])
