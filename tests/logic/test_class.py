"""The experiments of a class on SAT."""

import csv
import itertools
import json
import random
import re
import subprocess
from pathlib import Path

import pytest

import encoders
import minesat as library
from minesat import BadInput, Position
from minesat.solver.logic.backends import solver_factory
from minesat.solver.logic.solvers import PYSAT_SOLVERS

WRITTEN = ("binomial", "sorting-network", "sequential", "totalizer", "encoders:counter")
BOARDS = [
    "6x3x5\n??????\n?2?2??\n??????",
    "?1??\n*2??\n/???",
    "3x1x0\n000",
    "2x2x1\n2?\n1/",
    "1/\n//",
]
SAT_GAMES = "--level intermediate --games 6 --seed 1 --workers 1 --prover sat"


def layouts_of(text):
    try:
        return library.odds(Position.parse(text)).layouts
    except library.ImpossiblePosition:
        return 0


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True).stdout


@pytest.mark.parametrize("encoding", WRITTEN)
def test_a_counter_that_reads_the_file_counts_the_layouts(minesat, program, encoding):
    for board in BOARDS[:2] + BOARDS[3:4]:
        Path("f.cnf").write_text(
            text := minesat(f"cnf BOARD --encoding {encoding}", board=board).out
        )
        found = output_of(program("cryptominisat5"), "--verb", "0", "--maxsol", "9999", "f.cnf")
        assert found.count("s SATISFIABLE") == layouts_of(board)
        cells = " ".join(re.findall(r"^c variable (\d+)", text, re.MULTILINE))
        assert f"\nc p show {cells} 0\nc ind {cells} 0\n" in text


@pytest.mark.parametrize("board", BOARDS)
def test_outside_solvers_agree_on_opb_and_smtlib(minesat, program, board):
    Path("f.opb").write_text(short := minesat("cnf BOARD --to opb16", board=board).out)
    header, *rest = minesat("cnf BOARD --to opb").out.splitlines()
    sums = [line for line in rest if not line.startswith("*")]
    form = rf"\* #variable= \d+ #constraint= {len(sums)} #equal= {len(sums)} intsize= (\d+)"
    bits = int(re.fullmatch(form, header)[1])
    assert all(line.count("x") + int(line.split()[-2]) < 2**bits for line in sums)
    assert rest == short.splitlines()[1:]
    counted = output_of(program("clasp"), "-n", "0", "-q", "f.opb")
    assert int(re.search(r"Models +: (\d+)", counted)[1]) == layouts_of(board)
    Path("f.smt2").write_text(minesat("cnf BOARD --to smtlib").out)
    assert output_of(program("z3"), "f.smt2").split() == ["sat" if layouts_of(board) else "unsat"]


def test_an_assumption_is_refuted_in_smtlib_just_where_the_cell_is_certain(minesat, program):
    position = Position.parse(board := "?????\n11211")
    for column in range(5):
        line = f"cnf BOARD --to smtlib --assume-mine 1,{column + 1}"
        Path("f.smt2").write_text(minesat(line, board=board).out)
        refuted = output_of(program("z3"), "f.smt2").strip() == "unsat"
        assert refuted == (library.odds(position).risk((0, column)) == 0)
    assert "has no clauses" in minesat("cnf BOARD --to opb --encoding totalizer").err


def test_the_plain_constraints_have_the_layouts_as_their_solutions():
    position = Position.parse("?1?F\n*2??\n/???", mines=3)
    found = library.constraints(position)
    assert [(each.clue, each.mines) for each in found] == [((0, 1), 0), ((1, 1), 1), (None, 2)]
    fitting = [
        mines
        for mines in itertools.combinations(found[-1].cells, 2)
        if all(len(set(each.cells) & set(mines)) == each.mines for each in found)
    ]
    assert len(fitting) == library.odds(position).layouts


@pytest.mark.parametrize("encoder", [encoders.at_most_only, encoders.wrong_in_one_place])
def test_a_wrong_encoder_is_refused_with_an_assignment_that_shows_it(encoder):
    with pytest.raises(BadInput, match="is wrong") as refusal:
        library.Agent(prover="sat", encoding=encoder)
    k, size, does, values = re.search(
        r"exactly (\d) of (\d), it (\w+) .*(\[.*\])", str(refusal.value)
    ).groups()
    values = json.loads(values)
    assert len(values) == int(size) and (sum(v > 0 for v in values) == int(k)) == (
        does == "forbids"
    )


@pytest.mark.parametrize(
    ("encoder", "said"),
    [
        (lambda literals, k, fresh: None, "gave None"),
        (lambda literals, k, fresh: [1, 2], "the clause 1. Clauses are lists"),
        (lambda literals, k, fresh: [[0]], "neither given nor"),
        (lambda literals, k, fresh: [[len(literals) + 1]], "neither given nor"),
        (lambda literals, k, fresh: literals[9], r"IndexError.*test_class\.py, line"),
        (lambda literals: [], "TypeError"),
        ("encoders:none", "cannot be loaded"),
        ("encoders.py:counter", "without its .py"),
        (lambda literals, k, fresh: itertools.repeat([1]), "over 1,000,000 clauses"),
        ("ladder", "there is no encoding"),
    ],
)
def test_a_broken_encoder_is_told_what_it_did(encoder, said):
    with pytest.raises(BadInput, match=said):
        library.cnf(Position.parse("1?"), encoding=encoder)


def test_a_fault_beyond_the_truth_table_never_gives_a_false_safe():
    solver = solver_factory("sat", encoders.wrong_when_long, None)()
    solver.require(range(24), 12, 12)
    for pair in range(11):
        solver.require([2 * pair], 0, 0)
        solver.require([2 * pair + 1], 1, 1)
    with pytest.raises(BadInput, match="for exactly 12 of 24, it forbids"):
        solver.solve([(23, True)], 1000)  # which would otherwise prove cell 23 safe


def test_nor_a_false_refutation_of_a_formula():
    def encoder(literals, k, fresh):
        rare = [[-literals[3], -literals[37]]] if len(literals) == 50 else []
        return encoders.counter(literals, k, fresh) + rare

    formula = library.cnf(
        Position.parse("?" * 50, mines=2), encoding=encoder, assume_mine=[(0, 3), (0, 37)]
    )
    with pytest.raises(BadInput, match="for exactly 2 of 50, it forbids"):
        formula.refutation()


def test_an_encoder_may_print_and_is_checked_again_when_its_helper_changes(capsys):
    helpers = [encoders.subsets]

    def encoder(*arguments):
        print("debugging")
        return helpers[0](*arguments)

    assert library.check_encoding(encoder).propagates and capsys.readouterr().out == ""
    helpers[0] = encoders.at_most_only
    with pytest.raises(BadInput, match="is wrong"):
        library.check_encoding(encoder)


def test_it_says_whether_propagation_finds_all_that_follows(minesat):
    good, weak = map(library.check_encoding, (encoders.counter, encoders.truth_table))
    assert good.propagates and good.takes_total and not weak.propagates and not weak.takes_total
    assert weak.unnoticed == (2, 0, (), -1)
    said = minesat("cnf BOARD --encoding encoders:truth_table", board="1?").err
    assert "does not find all that follows from it: for exactly 0 of 2" in said


@pytest.mark.parametrize("encoder", [encoders.subsets, encoders.counter])
def test_a_right_encoder_takes_ranges_and_plays_the_same_games(encoder):
    dice = random.Random(1)
    for size in (3, 7, 11):
        solver, (low, high) = (
            solver_factory("sat", encoder, None)(),
            sorted(dice.sample(range(size), 2)),
        )
        solver.require(range(size), low, high)
        for _ in range(40):
            values = dice.sample([n < dice.randint(0, size) for n in range(size)], size)
            assert (solver.solve(enumerate(values), 1000) is not None) == (
                low <= sum(values) <= high
            )
    theirs, ours = (
        library.evaluate(library.Agent(prover="sat", encoding=each), "beginner", games=40, seed=1)
        for each in (encoder, "binomial")
    )
    assert (theirs.wins, theirs.steps_per_game) == (ours.wins, ours.steps_per_game)


def test_a_run_reports_the_solver_s_work_in_words_json_and_csv(minesat):
    line = f"compare safest safest,encoding=encoders:counter safest,prover=count {SAT_GAMES}"
    ours, theirs, counting = minesat(f"{line} --json --out run.db --csv g.csv").json["arms"]
    assert "sat" not in counting and all(value > 0 for value in ours["sat"].values())
    assert theirs["sat"]["variables"] > ours["sat"]["variables"]
    rows = [
        row
        for row in csv.DictReader(Path("g.csv").read_text().splitlines())
        if row["agent"] == "safest"
    ]
    assert sum(int(row["sat_conflicts"]) for row in rows) / 6 == ours["sat"]["conflicts"]
    assert minesat("report run.db --json").json["arms"][0]["sat"] == ours["sat"]
    assert "Propagations" in minesat("report run.db").out
    assert "sat_decisions" in minesat("report run.db --table csv").out
    replay = theirs["replay_losses"][0].removeprefix("minesat ")
    assert "Lost at" in minesat(replay).out


def test_the_figures_are_those_of_the_solver_or_else_null(minesat, minisat):
    position = library.hard_position("pigeonhole", 5, seed=1)
    formula = library.cnf(position, encoding="totalizer")
    rows = library.race(
        ["totalizer"], [*PYSAT_SOLVERS, minisat], family="pigeonhole", scales=[5], count=1, seed=1
    )
    for row in rows:
        assert (row["variables"], row["clauses"]) == (formula.variable_count, len(formula.clauses))
        assert 0 not in (row["queries"], row["conflicts"], row["decisions"], row["propagations"])
    assert rows[-1]["conflicts"] is None and rows[0]["conflicts"] > 0
    line = f"race --family pigeonhole --scales 3 --count 1 --seed 1 --solver {minisat}"
    assert "not told" in minesat(line).out
    assert minesat(f"eval {SAT_GAMES} --prover z3 --json").json["sat"]["clauses"] is None


def test_clasp_will_do_as_the_solver(minesat, program):
    line = f"analyze BOARD --json --solver {program('clasp')}"
    assert minesat(line, board="???\n11?").json["safe"] == [[1, 3], [2, 3]]


def test_one_command_sets_encodings_against_solvers(minesat):
    said = minesat("race --level intermediate --count 2 --seed 1 --measure clauses --csv r.csv").out
    assert said.split()[3:6] == ["glucose4", "cadical195", "minicard"]
    assert (
        re.search(r"native +- +- +\d", said) and len(Path("r.csv").read_text().splitlines()) == 14
    )


def test_on_the_pigeonhole_family_the_encodings_part(minesat):
    for scale in (2, 9):
        position = library.hard_position("pigeonhole", scale, seed=scale)
        assert library.odds(position).safe == ((0, 0),)
    line = "race --family pigeonhole --scales 2,5 --count 1 --seed 1 --solver minicard"
    rows = minesat(f"{line} --json --svg curve.svg").json
    at_5 = {row["encoding"]: row["conflicts"] for row in rows if row["scale"] == 5}
    assert at_5["native"] > 20 * at_5["totalizer"] and "native" in Path("curve.svg").read_text()


@pytest.mark.parametrize("scales", ["2,3", "2"])
def test_an_encoding_that_cannot_take_the_total_is_drawn_with_its_stand_in(minesat, scales):
    line = f"race --family pigeonhole --scales {scales} --seed 1 --encoding binomial --svg e.svg"
    assert minesat(line).status == 0 and "binomial + totalizer" in Path("e.svg").read_text()


@pytest.mark.parametrize("family", ["scatter", "pigeonhole"])
def test_a_family_is_seeded_and_its_files_read_back_whole(minesat, family):
    made = [library.hard_position(family, 12, seed) for seed in (1, 2)]
    assert made[0] != made[1] and library.odds(made[0]).layouts > 1
    Path("one").write_text(minesat(f"generate --family {family} --scale 12 --seed 1").out)
    Path("two").write_text(minesat(f"generate --family {family} --scale 12 --seed 1 --count 2").out)
    assert [library.read("one"), library.read("two", line=2)] == made


def test_approxmc_s_seed_spreads_its_count_round_the_exact_one(minesat):
    pytest.importorskip("pyapproxmc")
    position = Position.parse(board := "?????\n?3?3?\n?????")
    exact = library.odds(position).layouts
    counts = [
        library.odds(position, counter="approxmc", counter_seed=n).layouts for n in (1, 2, 3, 3)
    ]
    assert len(set(counts)) > 1 and counts[2] == counts[3]
    assert all(exact / 1.8 <= count <= exact * 1.8 for count in counts)
    found = minesat("analyze BOARD --json --counter approxmc --counter-seed 2", board=board).json
    assert int(found["layouts"]) == pytest.approx(counts[1], rel=0.05)
