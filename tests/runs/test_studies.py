"""What each stage is worth, grids of sweeps, and stored runs set beside each other."""

import csv
import json
import re
from itertools import pairwise
from pathlib import Path

import pytest

import minesat as library
from minesat import Agent, Game, Position
from minesat.players.baselines import NoTotal

BOARD = "--level beginner --seed 1 --workers 1"
STAGES = ["single clues", "SAT", "the total", "model counting", "the look-ahead"]


def test_pairing_leaves_out_the_games_that_were_begun_after_a_sequential_test_stopped(minesat):
    minesat(f"eval {BOARD} --games 300 --out fixed.db")
    stopped = minesat(f"compare single-clue lookahead {BOARD} --out run.db --json").json
    paired = minesat("report run.db fixed.db --paired --json").json
    assert stopped["stopped_early"] and paired["games"] == stopped["games"] < 300
    assert "lookahead, gain" in minesat("report run.db --paired --table md").out


def test_a_sweep_names_its_agent_in_the_csv_and_keeps_its_axis_within_the_possible(minesat):
    printed = minesat(f"eval {BOARD} --games 4 --sweep mines=1,2 --csv games.csv").out
    rows = csv.DictReader(Path("games.csv").read_text().splitlines())
    assert {row["agent"] for row in rows} == {"lookahead"}
    assert max(map(float, re.findall(r"([\d.]+)┤", printed))) == 100


def test_an_object_s_lost_board_has_a_command_that_runs(minesat):
    report = library.evaluate(lambda p: p.hidden()[0], level="beginner", games=3, seed=1)
    assert minesat(report.replay_losses[0].removeprefix("minesat ") + " --plain").status == 0


def test_each_stage_is_set_against_the_one_before(minesat):
    printed = minesat(f"compare --stages {BOARD} --games 60 --out run.db").out
    report = minesat("report run.db --json").json
    assert [arm["label"] for arm in report["arms"]] == STAGES
    names = [arm["agent"].get("name") or arm["agent"]["strategy"] for arm in report["arms"]]
    assert names == ["single-clue", "no-total", "random", "safest", "lookahead"]
    for pair, (before, after) in zip(report["comparisons"], pairwise(report["arms"]), strict=True):
        assert (pair["baseline"], pair["agent"]) == (before["label"], after["label"])
        assert pair["difference"] == pytest.approx(after["win_rate"] - before["win_rate"])
        assert f"{100 * pair['difference']:+.3f} points" in printed
    assert "What each stage adds" in printed and "█" in printed
    assert "| SAT, gain | +" in minesat("report run.db --table md --svg charts").out
    assert "the look-ahead" in Path("charts/stage-gains.svg").read_text()
    ours = library.compare(stages=True, level="beginner", seed=1, games=60)
    assert ours.comparisons == report["comparisons"]
    assert minesat("compare --stages safest deep").status == 2


def test_no_total_proves_from_the_clues_and_never_from_the_total():
    agent = NoTotal()
    assert set(agent.decide(Position.parse("?????\n11211", 2))) == {(0, 0), (0, 2), (0, 4)}
    by_total = Position.parse("?1?\n///\n??/", 1)
    assert len(agent.decide(by_total)) == 1 < len(library.odds(by_total).safe)


def test_the_total_changes_only_the_games_in_which_it_proves_something(minesat):
    assert minesat("compare no-total random --level beginner --games 150 --seed 1 --csv g.csv").out
    rows = list(csv.DictReader(Path("g.csv").read_text().splitlines()))
    parted = [b for a, b in zip(rows[::2], rows[1::2], strict=True) if a["opened"] != b["opened"]]
    assert 0 < len(parted) < 30 and 2 * sum(row["needed_total"] == "1" for row in parted) > len(
        parted
    )


@pytest.mark.parametrize("options", ["--prover count", "--prover sat"])
def test_the_stages_that_a_game_needed_are_those_that_its_replay_shows(minesat, options):
    report = minesat(f"eval {BOARD} --games 40 --json --csv games.csv {options}").json
    rows = list(csv.DictReader(Path("games.csv").read_text().splitlines()))
    for row in rows:
        game, needed = Game("beginner", seed=int(row["seed"])), set()
        for step in Agent(prover="sat").steps(game):
            if (
                step.rung in ("sat", "total", "count")
                and library.odds(
                    step.proof.position.with_total(None if step.rung == "sat" else 10)
                ).safe
            ):
                needed.add("sat" if step.rung == "sat" else "total")
        assert needed == {key for key in ("sat", "total") if row[f"needed_{key}"] == "1"}
    for key in ("sat", "total"):
        assert 0 < report["needed"][key] == sum(int(row[f"needed_{key}"]) for row in rows) / 40
    assert report["needed"]["guess"] == pytest.approx(
        sum(row["guesses"] != "0" for row in rows) / 40
    )


def test_an_outside_agent_is_credited_with_no_stage(minesat):
    printed = minesat(f"eval --agent single-clue {BOARD} --games 5 --out run.db").out
    assert "needed" not in printed and "Steps" not in printed
    assert minesat("report run.db --json").json["needed"]["sat"] is None


def test_a_row_s_command_replays_its_game(minesat):
    minesat(f"compare safest no-total {BOARD} --games 3 --first 2,2 --csv games.csv")
    for row in csv.DictReader(Path("games.csv").read_text().splitlines()):
        out = minesat(row["replay"].removeprefix("minesat "), "--json").out
        ending = json.loads(out.splitlines()[-1])
        assert (ending["result"] == "won", ending["tally"]["guess"]) == (
            row["won"] == "1",
            int(row["guesses"]),
        )


def test_two_sweeps_make_a_grid_with_a_line_for_each_size(minesat):
    line = (
        "eval --sweep density=0.1..0.2:0.05 --sweep size=5x5,10x9 --seed 1 --workers 1 --out run.db"
    )
    assert "Win rate by density" in minesat(f"{line} --games 4").out
    resumed = minesat(f"{line} --games 6")
    assert "4 of the 6 games were stored" in resumed.out and "resumed run.db" in resumed.err
    arms = minesat("report run.db --json --svg charts").json["arms"]
    assert [(arm["width"], arm["mines"]) for arm in arms] == [
        (5, 3),
        (5, 4),
        (5, 5),
        (10, 9),
        (10, 14),
        (10, 18),
    ]
    chart = Path("charts/win-rate.svg").read_text()
    assert all(f">{words}<" in chart for words in ("5x5", "10x9", "density"))
    ours = library.evaluate(Agent(), games=6, seed=1, sweep=["size=5x5,10x9", "density=.1,.15,.2"])
    assert [arm["wins"] for arm in ours.arms] == [arm["wins"] for arm in arms]


@pytest.mark.parametrize(
    "sweeps",
    ["density=1.5", "density=0.2..0.1", "density=0.1..0.2:0", "mines=5 density=0.1",
     "size=5 level=all", "size=5..30 mines=1..24", "size=5 mines=3 first=all", "size=5,5 mines=3"],
)  # fmt: skip
def test_a_sweep_that_means_nothing_is_refused(minesat, sweeps):
    done = minesat("eval --games 1 " + " ".join(f"--sweep {each}" for each in sweeps.split()))
    assert done.status == 2 and "sweep" in done.err


def test_python_plays_a_file_of_layouts(minesat):
    minesat("generate --level beginner --count 3 --seed 1 --out boards.jsonl")
    assert library.evaluate(Agent(), layouts="boards.jsonl").wins == 3
    with pytest.raises(library.BadInput, match="level"):
        library.evaluate(Agent(), "expert", layouts="boards.jsonl")


@pytest.mark.parametrize("boards", ["--adjust", "--sweep mines=8,12"])
def test_paired_runs_are_the_comparison_that_they_amount_to(minesat, boards):
    both = minesat(f"compare single-clue safest {BOARD} {boards} --games 30 --json").json
    minesat(f"eval --agent single-clue {BOARD} {boards} --games 30 --out a.db")
    minesat(f"eval --strategy safest {BOARD} {boards} --games 45 --out b.db")
    paired = minesat("report a.db b.db --paired --json --html page.html --csv games.csv")
    assert paired.json["comparisons"] == both["comparisons"] != []
    assert "only the first 30 games" in paired.err and "<svg" in Path("page.html").read_text()


@pytest.mark.parametrize(
    "other", ["--seed 2", "--seed 1 --rule modern", "--seed 1 --first 2,2", "--seed 1 --mines 9"]
)
def test_runs_on_other_boards_are_not_paired(minesat, other):
    minesat(f"eval {BOARD} --games 2 --out a.db")
    minesat(f"eval --level beginner --workers 1 {other} --games 2 --out b.db")
    done = minesat("report a.db b.db --paired")
    assert done.status == 2 and "b.db did not play the boards of a.db" in done.err


def test_a_game_that_one_run_left_unplayed_is_left_out_of_the_pair(minesat):
    class Flaky:
        games = 0

        def start(self, random):
            self.games += 1

        def decide(self, position):
            if self.games == 2:
                raise library.Unavailable("down")
            return position.hidden()[0]

    library.evaluate(Flaky(), "expert", seed=1, games=4, retries=0, out="a.db")
    library.evaluate(Agent(), "expert", seed=1, games=4, out="b.db")
    report = minesat("report b.db a.db --paired --json").json
    assert (report["games"], [arm["outages"] for arm in report["arms"]]) == (3, [0, 1])
