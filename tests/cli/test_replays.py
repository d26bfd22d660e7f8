"""Every command that minesat prints is run, and must show the same game."""

import csv
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

MANUAL = Path(__file__).parents[2] / "docs" / "evaluation.md"
LAYOUT = "o.o...\n......\n..o..o\n.o....\n....o."


@pytest.fixture(autouse=True)
def files(minesat):
    Path("cautious.py").write_text(re.search(r"```python\n(.*?)```", MANUAL.read_text(), re.S)[1])
    Path("my board.txt").write_text(LAYOUT)
    Path("-dash.txt").write_text(LAYOUT.replace("o", "-"))
    rows = LAYOUT.replace("o", "*").split()
    boards = [rows, rows[::-1], [row[::-1] for row in rows]]
    Path("boards.jsonl").write_text("".join(json.dumps({"rows": one}) + "\n" for one in boards))


def run(minesat, command):
    program, *words = shlex.split(command)
    status, out, err = minesat("", *words)
    assert (program, status) == ("minesat", 0), err
    return out


@pytest.mark.parametrize(
    "options",
    [
        "--level beginner",
        "--level beginner --seed 4 --rule classic --first 9,9 --strategy random",
        "--size 12x5 --mines 9 --seed 4 --no-guess --first 2,2",
        "--level beginner --mines 20 --seed 1 --prover count",
        "--level intermediate --seed 1 --encoding totalizer --solver minisat22 --endgame 200",
        "--level beginner --seed 5 --counter enumerate --count-budget 9 --epsilon 0.5",
        "--example coin-toss",
        "--layout 'my board.txt' --mine o --first 2,5",
        "--layout=-dash.txt --mine=- --no-header",
        "--layout boards.jsonl --line 2",
        "--layout '?b=32&m=gg' --first 2,1",
        "--level beginner --seed 2 --agent cautious:Cautious",
    ],
)
def test_watch_prints_the_command_that_repeats_it(minesat, options):
    out = run(minesat, f"minesat watch --plain {options}")
    assert run(minesat, out.splitlines()[-1].partition(": ")[2]) == out


def test_a_layout_from_standard_input_can_be_replayed_without_it(minesat):
    command = [sys.executable, "-m", "minesat_tui", "watch", "--layout", "-", "--mine", "o"]
    out = subprocess.run(command, input=LAYOUT, capture_output=True, text=True).stdout
    assert run(minesat, out.splitlines()[-1].partition(": ")[2]) == out


@pytest.mark.parametrize(
    "command",
    [
        "eval --level beginner --mines 18 --games 12 --seed 1 --rule modern --first 2,7",
        "eval --level beginner --mines 18 --games 12 --seed 1 --agent cautious:Cautious",
        "eval --level beginner --games 8 --seed 1 --strategy random --sweep mines=15,25",
        "eval --level beginner --mines 20 --games 8 --seed 1 --sweep first=1,5/5,5",
        "eval --layouts boards.jsonl --first 2,2 --strategy random",
        "eval --layouts 'my board.txt' --mine o --first 2,2 --strategy random",
        "compare random safest,counter=enumerate --size 6x6 --mines 9 --games 8 --seed 1",
    ],
)
def test_a_runs_losses_are_replayed_as_they_were_lost(minesat, command):
    run(minesat, f"minesat {command} --workers 1 --out run.db --csv run.csv")
    report = minesat("report run.db --json").json
    rows = list(csv.DictReader(Path("run.csv").read_text().splitlines()))
    for arm in report.get("arms", [report]):
        losses = [row for row in rows if row["agent"] == arm["label"] and row["won"] == "0"]
        assert arm["replay_losses"]
        for replay, loss in zip(arm["replay_losses"], losses, strict=False):
            *steps, end = map(json.loads, run(minesat, f"{replay} --json").splitlines())
            assert steps[0]["open"] == [arm["first"]]
            assert sum(step["rung"] == "guess" for step in steps) == int(loss["guesses"])
            assert end["exploded"] in [cell[:2] for cell in arm["losses_by_cell"]]


def test_the_command_named_in_a_refusal_is_whole(minesat):
    err = minesat("watch --example yurichev-1").err
    assert "needs a terminal" in minesat(err.rpartition("minesat ")[2]).err


def test_cells_that_a_move_has_already_opened_are_not_steps(minesat):
    line = "watch --agent cautious:Cautious --level beginner --seed 2"
    assert "do not prove" not in minesat(line).out
    _, *steps, _ = map(json.loads, minesat(f"{line} --json").out.splitlines())
    assert steps and all(step.get("guess") or step["proof"]["clues"] for step in steps)


def test_options_that_layouts_make_idle_are_mentioned(minesat):
    status, _, err = minesat("eval --layouts boards.jsonl --seed 5 --line 2 --workers 1")
    assert status == 0 and "--seed has no effect" in err and "--line has no effect" in err
