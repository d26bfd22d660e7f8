"""Each script in tuning/ runs from end to end, on a few games."""

import json
import os
import shutil
import subprocess
import sys
from itertools import chain
from pathlib import Path

import numpy as np
import pytest

from minesat import Agent, Game
from minesat.solver._kernel.score import Weights
from minesat.solver.strategy import worth
from minesat.solver.strategy.searching import Searching

TUNING = Path(__file__).parents[1] / "tuning"


def run(script, *words):
    done = subprocess.run(
        [sys.executable, TUNING / script, *map(str, words)], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_every_game_is_collected_whatever_the_block(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(TUNING)
    import collect_rollouts
    from rollouts import read_blocks, records_of

    monkeypatch.setattr(collect_rollouts, "BLOCK", 4)
    monkeypatch.setattr(sys, "argv", ["", str(tmp_path / "r"), "--seed", "1", "--games", "10"])
    collect_rollouts.main()
    blocks = [records_of(block) for block in read_blocks([tmp_path / "r"])]
    each = [collect_rollouts.rollouts_of(1, number) for number in range(10)]
    assert blocks == [list(chain(*each[start : start + 4])) for start in (0, 4, 8)] and blocks[-1]


def test_weights_are_fitted_to_rollouts_and_can_be_played_with(tmp_path):
    rollouts, weights = tmp_path / "rollouts.pickle", tmp_path / "weights.json"
    run("collect_rollouts.py", rollouts, "--seed", 1, "--games", 60)
    run("fit_guesses.py", rollouts, "--out", weights)
    assert len(json.loads(run("fit_follow.py", rollouts).partition("=")[2])) == 2
    strategy = Searching("refitted", weights=Weights(json.loads(weights.read_text())))
    steps = Agent(strategy=strategy).steps(Game(seed=2))
    assert "lookahead" in {step.guess.reason for step in steps if step.guess}


def test_late_weights_are_fitted_to_positions_that_are_played_out(tmp_path):
    assert "held-out" in run("fit_late.py", "--games", 1500, "--out", tmp_path / "weights.json")
    assert any(row["late"] for row in json.loads((tmp_path / "weights.json").read_text()).values())


def test_the_worth_of_a_position_is_fitted_by_name(tmp_path):
    run("fit_worth.py", "--games", 200, "--out", tmp_path / "worth.json")
    fitted = json.loads((tmp_path / "worth.json").read_text())
    assert fitted.keys() == json.loads(worth.FILE.read_text()).keys() and any(fitted.values())


@pytest.mark.parametrize("workers", [1, 2])
def test_a_trial_plays_its_variants(workers):
    words = f"lookahead unfitted --level beginner --games 300 --seed 1 --json --workers {workers}"
    usual, variant = json.loads(run("trial.py", *words.split()))["arms"]
    assert (
        variant["agent"]["strategy"] == "unfitted"
        and variant["losses_by_cell"] != usual["losses_by_cell"]
    )


def test_screenshots_are_drawn_to_learn_from_and_to_be_read(tmp_path):
    if not shutil.which("fc-list") and not os.environ.get("CI"):
        pytest.skip("fontconfig is not installed")
    run("pictures/examples.py", "cells", tmp_path, "--blocks", 1, "--scenes", 12)
    with np.load(tmp_path / "000.npz") as block:
        assert block["tiles"].shape[:2] == block["kinds"].shape and len(block["patches"]) == 12
    run("pictures/examples.py", "boards", tmp_path / "boards", "--blocks", 1, "--scenes", 6)
    with np.load(tmp_path / "boards" / "000.npz", allow_pickle=True) as block:
        assert [kinds.size for kinds in block["kinds"]] == list(map(len, block["alone"]))
    assert "the true board" in run("pictures/evaluate.py", "hard", "--scenes", 8)
