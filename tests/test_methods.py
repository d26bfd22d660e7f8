"""One contract for every prover, encoding, solver and counter."""

import sys

import pytest

import oracle
from games import dealt
from minesat import Agent, BadInput, ImpossiblePosition, Position
from minesat.board import Rules
from minesat.players import play
from minesat.solver.analysis import analyze
from minesat.solver.counting import approxmc
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.ladder import Ladder
from minesat.solver.logic.encodings import ENCODINGS
from minesat.solver.logic.solvers import PYSAT_SOLVERS

PROVERS = [
    {"prover": "z3"},
    *({"prover": "sat", "encoding": encoding} for encoding in ENCODINGS),
    *({"prover": "sat", "solver": solver} for solver in PYSAT_SOLVERS),
    {"prover": "sat", "solver": "minisat"},
]
COUNTERS = [{"counter": name} for name in ("auto", "exact", "enumerate")]


@pytest.fixture
def agent(request):
    if request.param.get("solver") == "minisat":
        request.getfixturevalue("minisat")
    if request.param.get("counter") == "approxmc" and not approxmc.is_installed():
        pytest.skip("pyapproxmc has no wheel here")
    return Agent(strategy="safest", **request.param)


@pytest.mark.parametrize("agent", PROVERS, indirect=True, ids=str)
def test_a_prover_alone_finds_exactly_the_certain_cells(agent):
    """With no help from single-clue rules or the counter, which would hide its mistakes."""
    for seed in range(25 if agent.solver == "minisat" or agent.prover == "z3" else 80):
        position = oracle.random_position(seed, 9, damage=seed % 4 == 0)
        knowledge = KnowledgeBase.of(position)
        prover = Ladder(knowledge, agent).sat
        try:
            while facts := prover.by_clues(knowledge.components()) or prover.by_total():
                knowledge.learn(facts)
        except ImpossiblePosition:
            assert not oracle.layouts(position), seed
            continue
        expected = {
            cell: {0: "s", 1: "*"}.get(risk, "?") for cell, risk in oracle.risks(position).items()
        }
        assert knowledge.position() == position.changed(expected), seed


@pytest.mark.parametrize("agent", COUNTERS, indirect=True, ids=str)
def test_an_exact_counter_equals_brute_force(agent):
    for seed in range(120):
        position = oracle.random_position(seed, 10)
        odds, expected = analyze(position, agent).odds, oracle.risks(position)
        assert odds.exact and odds.layouts == len(oracle.layouts(position))
        assert {cell: odds.risk(cell) for cell in expected} == pytest.approx(expected)


@pytest.mark.parametrize("agent", [{"counter": "approxmc"}], indirect=True, ids=str)
def test_approxmc_is_right_on_small_counts_and_is_never_called_exact(agent):
    fifty = Position.parse("??\n11", mines=1)
    for position in [fifty, *(oracle.random_position(seed, 11) for seed in range(30))]:
        odds, expected = analyze(position, agent).odds, oracle.risks(position)
        assert (odds.exact, odds.counter) == (False, "approxmc")
        assert odds.layouts == pytest.approx(len(oracle.layouts(position)), rel=0.01)
        assert {cell: odds.risk(cell) for cell in expected} == pytest.approx(expected, abs=0.01)
        assert set(odds.safe) == {cell for cell, risk in expected.items() if risk == 0}


@pytest.mark.parametrize(
    "agent", [*PROVERS, *COUNTERS, {"counter": "approxmc"}], indirect=True, ids=str
)
def test_every_method_finishes_its_games_and_loses_only_on_a_guess(agent):
    for seed in range(4):
        game = dealt(Rules.level("beginner"), seed)
        *_, last = play(game, agent, explain=seed % 2 == 1)
        assert game.won or (game.exploded and last.guess)


def stops(rules, seed, agent, explain=False):
    steps = play(dealt(rules, seed), agent, explain)
    return [(step.guess.odds.position, step.guess.cell) for step in steps if step.guess]


@pytest.mark.parametrize(
    "rules", [Rules.level("expert"), Rules(8, 8, 14), Rules(40, 2, 13, "modern")], ids=str
)
def test_sat_and_counting_reach_the_same_position_before_every_guess(rules):
    guesses = 0
    for seed in range(60):
        by_counting = stops(rules, seed, Agent())
        assert stops(rules, seed, Agent(prover="sat")) == by_counting, seed
        if seed < 10:
            assert stops(rules, seed, Agent(prover="sat"), explain=True) == by_counting, seed
        guesses += len(by_counting)
    assert guesses > 60


def test_decide_plays_the_same_game_as_the_loop():
    rules, agent = Rules.level("intermediate"), Agent()
    for seed in range(40):
        game, guessed = dealt(rules, seed), []
        game.open((0, 0))
        while not game.over:
            move = agent.decide(game.position)
            guessed += [] if move.certain else move.open
            game.open(*move.open)
        assert guessed == [cell for _, cell in stops(rules, seed, agent)]


def test_the_total_rung_runs_only_in_the_endgame():
    def rung(endgame):
        knowledge = KnowledgeBase.of(Position.parse("??1??", 1))
        return Ladder(knowledge, Agent(prover="sat", endgame=endgame)).climb().rung

    assert (rung(None), rung(4), rung(3)) == ("total", "total", "count")


@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        ("kill -SEGV $$", "killed by signal 11"),
        ("echo hello", "exited with status 0"),
        ("echo nonsense; exit 10", "wrong or unreadable"),
        ("exit 20", "wrong or unreadable"),
        ('grep -q "p cnf 2 3" "$1" && exit 20; echo "v -1 2 -3 0"; exit 10', "does not fit"),
    ],
)
def test_a_broken_solver_gives_a_message_and_never_a_verdict(tmp_path, script, complaint):
    solver = tmp_path / "solver"
    solver.write_text(f"#!/bin/sh\n{script}\n")
    solver.chmod(0o755)
    with pytest.raises(BadInput, match=complaint):
        analyze(Position.parse("?????\n11211"), Agent(prover="sat", solver=str(solver)))


def test_what_is_missing_or_cannot_work_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "z3", None)
    monkeypatch.setattr(approxmc, "is_installed", lambda: False)
    for settings, complaint in [
        ({"prover": "z3"}, "z3 extra"),
        ({"counter": "approxmc"}, "needs pyapproxmc"),
        ({"solver": "no-such-solver"}, "not a program"),
        ({"encoding": "native", "solver": "glucose4"}, "no native"),
        ({"delta": 0}, "delta"),
        ({"epsilon": float("nan")}, "epsilon"),
    ]:
        with pytest.raises(BadInput, match=complaint):
            Agent(**settings)
