import json
import subprocess
from pathlib import Path

import pytest

from minesat.solver.logic.encodings import ENCODINGS

SAMPLES = Path(__file__).parents[1] / "samples"
SEEDS = Path(__file__).parents[2] / "seeds"


def cells(text):
    return [[int(part) for part in name.split(",")] for name in text.split()]


@pytest.mark.parametrize("prover", ["count", "sat", "z3"])
@pytest.mark.parametrize(
    ("path", "safe", "mines", "layouts"),
    [
        (SEEDS / "yurichev-1.txt", "1,3 6,2 6,3 7,4 7,9 8,9", None, 3072),
        (SEEDS / "yurichev-2.txt", "7,1 7,2 7,3 8,3 9,5 9,6", None, 64),
        (SEEDS / "yurichev-3.txt", "8,2 9,4", None, 4),
        (SEEDS / "yurichev-4.txt", "9,1 9,2", None, 1),
        (SAMPLES / "pattern121.mine", "1,1 1,3 1,5", "1,2 1,4", 1),
        (SAMPLES / "count-only.mine", "1,1 1,5", "", 2),
        (SAMPLES / "no-mines-left.mine", "1,3 1,4", "1,2", 1),
        (SAMPLES / "unopened-zero.mine", "1,1 1,3", "1,4", 1),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_the_samples_certain_cells(minesat, prover, path, safe, mines, layouts):
    found = minesat(f"analyze --json --explain --prover {prover}", path).json
    assert (found["safe"], found["layouts"], found["guess"]) == (cells(safe), str(layouts), None)
    assert mines is None or found["mines"] == cells(mines)
    assert [proof["cell"] for proof in found["proofs"]] == found["safe"] + found["mines"]


def test_the_samples_risks(minesat):
    def analyzed(name, *options):
        return minesat("analyze --json", SAMPLES / f"{name}.mine", *options).json

    weighting = analyzed("weighting")
    assert weighting["risk"] == [pytest.approx([0.2, None, 0.8, None, 0.2, 0.2, 0.2, 0.2, 0.2])]
    assert weighting["layouts"] == "5" and weighting["exact"]
    assert (weighting["guess"]["cell"], weighting["guess"]["win"]) == ([1, 5], 0.8)
    assert analyzed("fifty")["risk"] == [[0.5, 0.5], [None, None]]
    flagged = analyzed("wrong-flag")
    assert flagged["risk"] == [[0.5, None, 0.5]]
    assert flagged["flags"] == [{"cell": [1, 1], "is": "unproved"}]
    assert analyzed("wrong-flag", "--trust-flags")["safe"] == [[1, 3]]
    greedy = analyzed("greedy-loses")["guess"]
    assert (greedy["cell"], greedy["win"]) == ([1, 2], 0.75) and "1,4 is safer" in greedy["why"]
    overflow = analyzed("overflow")
    assert len(overflow["layouts"]) == 798
    assert (overflow["risk"][29][29], overflow["risk"][0][0]) == pytest.approx((1 / 8, 749 / 3591))


def test_impossible_positions_are_refused_with_the_place(minesat):
    status, out, err = minesat("analyze --json", SAMPLES / "clash-far.mine")
    assert (status, out) == (1, "") and "the 1 at 1,1, the 1 at 1,3, the 1 at 1,5 and the 0" in err
    status, out, err = minesat("analyze", SAMPLES / "too-many.mine")
    assert (status, out) == (1, "") and "the total is 2, but the clues fit only a total of 1" in err


def test_flags_are_judged(minesat):
    out = minesat("analyze BOARD", board="F1F0F?F").out
    assert "proved: 1,1" in out and "wrong: 1,3 1,5" in out and "unproved: 1,7" in out
    assert "20% of cells" in out


def test_why_gives_a_proof_or_two_layouts(minesat):
    assert "1-2-1" in minesat("analyze --why 1,2", SAMPLES / "pattern121.mine").out
    why = minesat("analyze --why 1,1 --json", SAMPLES / "weighting.mine").json["why"]
    assert why["with_mine"] == ["*1.1*...."] and why["without"][0].startswith(".1*1.")


def test_analyze_draws_its_answer(minesat):
    assert minesat("analyze --picture odds.svg", SAMPLES / "weighting.mine").status == 0
    assert ">80%<" in Path("odds.svg").read_text()
    minesat("analyze --why 1,2 --picture why.svg", SAMPLES / "pattern121.mine")
    assert "in the outline" in Path("why.svg").read_text()


def test_a_count_of_thousands_of_digits_and_a_risk_that_is_nearly_zero(minesat):
    board = "\n".join(["?" * 255] * 255)
    assert len(minesat("analyze BOARD --json --mines 10000", board=board).json["layouts"]) > 12_000
    assert "risk 0.0015%" in minesat("analyze BOARD --mines 1").out


def test_an_estimate_is_labelled(minesat):
    board = "?" * 31 + "\n" + "?2" * 15 + "?\n" + "?" * 31
    found = minesat("analyze BOARD --json --count-budget 10", board=board).json
    assert (found["exact"], found["complete"], found["guess"]["counter"]) == (
        False,
        False,
        "estimate",
    )
    assert "about" in minesat("analyze BOARD --count-budget 10").out
    assert minesat("analyze BOARD --count-budget 10 --counter exact").status == 3


def test_solve(minesat):
    found = minesat("solve --json", SEEDS / "wegrzanowski.txt").json
    assert (found["solutions"], found["solution"][0]) == ("1", "1*2*.0..1.")
    assert minesat("solve BOARD", board="_1_").out.split() == ["2", "solutions", "*1.", ".1*"]
    assert minesat("solve BOARD --mines 1", board="_1_1_").out.startswith("unique")
    listed = minesat("solve BOARD --all --limit 5 --json", board="...\n.2.\n...").json
    assert listed["solutions"] == "28" and len({tuple(rows) for rows in listed["all"]}) == 5
    assert minesat("solve BOARD", board="_3_")[:2] == (1, "no solution\n")
    assert json.loads(minesat("solve BOARD --json").out)["solution"] is None
    many = "\n".join(["?" * 60] * 3 + ["?1?" * 20])
    assert minesat("solve BOARD --json", board=many).json["solutions"] == str(5**20 * 2**120)


@pytest.mark.parametrize("encoding", [name for name in ENCODINGS if name != "native"])
def test_dimacs_and_its_refutation_pass_independent_checks(minesat, minisat, encoding):
    import dratify

    def verdict(*options):
        text = minesat(f"cnf --encoding {encoding}", *options).out
        Path("board.cnf").write_text(text)
        return subprocess.run([minisat, "board.cnf"], capture_output=True).returncode

    board = SEEDS / "yurichev-1.txt"
    assert "c variable 1 is cell 1,3" in minesat("cnf", board).out
    assert verdict(board, "--assume-mine", "9,9") == verdict(board, "--assume-safe", "9,9") == 10
    for source, assumption in [
        (board, "6,3"),
        (SAMPLES / "count-only.mine", "1,1"),
        (SAMPLES / "pattern121.mine", "1,1"),
    ]:
        assert verdict(source, "--assume-mine", assumption, "--proof", "board.drup") == 20
        formula = dratify.parse_dimacs(Path("board.cnf").read_text())
        assert dratify.check_proof(formula, Path("board.drup").read_text()).ok
        satisfiable = dratify.parse_dimacs(minesat(f"cnf --encoding {encoding}", source).out)
        assert not dratify.check_proof(satisfiable, Path("board.drup").read_text()).ok


def test_convert_and_generate_feed_the_other_commands(minesat):
    boards = minesat("generate --level beginner --seed 1 --count 5").out
    run = minesat("eval --layouts BOARD --json --workers 1", board=boards).json
    assert (run["games"], run["won_without_guess"], run["width"]) == (5, 5, 9)
    link = minesat("convert BOARD --line 2 --to link").out.strip()
    assert minesat("convert --to mbf --out board.mbf", link).status == 0
    assert (
        minesat("convert board.mbf --to text").out.split()
        == json.loads(boards.splitlines()[1])["rows"]
    )
    assert "Won without a guess" in minesat("watch --layout board.mbf --first 3,3").out
    assert minesat("convert BOARD --to mine --mines 1", board="F1?").out == "3x1x1\nF1H\n"
    puzzle = minesat("generate --puzzle --size 6x6 --mines 8 --seed 2").out
    assert minesat("solve BOARD", board=puzzle).out.startswith("unique")


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("analyze missing.txt", "missing.txt: no such file"),
        ("analyze .", "is a directory"),
        ("analyze BOARD --mines 99", "99 mines do not fit"),
        ("analyze BOARD --why 9,9", "9,9 is off the board"),
        ("analyze BOARD --why 1,2", "already open"),
        ("analyze BOARD --mine 5", "use --mines"),
        ("cnf BOARD --encoding native", "no cardinality"),
        ("cnf BOARD --proof out", "has a model"),
        ("convert BOARD --to mbf", "does not say where the mines are"),
        ("convert BOARD --to mine", "--mines"),
        ("convert BOARD --to text --out nowhere/x", "cannot be written"),
        ("watch --size 300x3 --mines 1", "1 to 255"),
        ("watch --size 5x5", "needs --mines"),
        ("watch --size 5x5 --mines 25", "do not fit"),
        ("watch --seed -1", "whole number"),
        ("watch --first 0,0", "off the board"),
        ("watch --example nonesuch", "no example"),
        ("step", "needs a terminal"),
        ("eval --games 0", "whole number"),
        ("eval --sweep mines=5..1", "--sweep"),
        ("eval --layouts BOARD --adjust", "uniformly dealt"),
        ("compare safest", "two agents"),
        ("compare safest best", "there is no agent"),
        ("report BOARD", "not a minesat run"),
        ("frobnicate", "invalid choice"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(minesat, line, complaint):
    status, out, err = minesat(line, board="?1?")
    assert (status, out, err.count("\n")) == (2, "", 1) and complaint in err
