"""The exported names, used as a notebook would use them."""

import copy
import json
import pickle
from dataclasses import replace
from itertools import islice
from xml.etree import ElementTree

import numpy as np
import pytest
from pysat.solvers import Solver

import minesat
import oracle
from minesat import Agent, BadInput, Game, Position
from minesat.coach.recap import Recap
from minesat.coach.review import Review
from minesat.errors import MinesatError
from minesat.explanations.words.steps import outcome
from minesat.solver.strategy import STRATEGIES

WEIGHTING = Position.parse("?1?1?????", mines=2)
PATTERN = Position.parse("?????\n11211")


def test_steps_are_those_that_watch_prints(minesat):
    *printed, _ = map(json.loads, minesat("watch --seed 3 --json").out.splitlines())
    game = Game("expert", seed=3, rule="modern")
    steps = list(Agent(prover="sat").steps(game))
    assert game.over and game.won and len(steps) == len(printed)
    for step, record in zip(steps, printed, strict=True):
        assert step.rung == record["rung"]
        assert [[row + 1, column + 1] for row, column in step.open] == record["open"]
        assert [[row + 1, column + 1] for row, column in step.mark] == record["mark"]
        if evidence := record.get("proof") or record.get("guess"):
            assert str(step) == evidence["why"]


def test_a_game_is_dealt_at_its_first_click_and_again_after_undoing_it():
    game = Game(width=4, height=4, mines=15, seed=1)
    assert game.flag((0, 0)) and game.position[0, 0] == "F" and not game.over
    for cell in ((2, 2), (3, 1)):
        assert game.open(cell) and game.won and game.undo()
    assert game.undo() and not game.undo() and game.position.cells == "?" * 16


def test_moves_that_change_nothing_are_not_recorded():
    game = Game("beginner", seed=1, rule="modern")
    game.open((4, 4))
    opened = game.position
    assert not (game.open((4, 4)) or game.flag((4, 4)) or game.chord((4, 4)) or game.open())
    mine = minesat.odds(opened).mines[0]
    assert game.open(mine) and game.over and not game.won and game.exploded == mine
    assert not game.open(minesat.odds(opened).safe[0])
    assert game.undo() and game.position == opened and not game.over


def test_the_agent_takes_over_and_follows_moves_made_between_its_steps():
    for seed in range(10):
        game = Game("intermediate", seed=seed, rule="modern")
        game.open((8, 8))
        wrongly_flagged = minesat.odds(game.position).safe[:1]
        for cell in wrongly_flagged:
            game.flag(cell)
        for number, step in enumerate(Agent().steps(game)):
            assert step.rung != "start" and (step.guess or not game.exploded)
            if number % 7 == 2 and not game.over:
                game.undo()
                game.undo()
            elif number % 7 == 4:
                game.open(*minesat.odds(game.position).safe)
        assert game.won or step.guess


def test_undo_goes_back_through_every_position():
    game = Game(seed=3, rule="modern")
    seen = [game.position, *(game.position for _ in Agent().steps(game))]
    assert len(seen) > 130
    for position in reversed(seen):
        assert game.position == position
        game.undo()


def test_explain_gives_a_proof_or_two_layouts():
    proof = minesat.explain(PATTERN, (0, 1))
    assert (proof.cells, proof.mined, proof.clues) == (((0, 1),), True, ((1, 2), (1, 3)))
    assert "1,2, must be a mine" in str(proof)
    assert (proof.sum.plus, proof.sum.minus, proof.sum.total) == (((1, 2),), ((1, 3),), 0)
    doubt = minesat.explain(WEIGHTING, (0, 0))
    assert doubt.risk == pytest.approx(0.2) and doubt.with_mine.rows == ["*1.1*...."]
    assert (0, 0) not in doubt.without.mines and "*1.1*...." in str(doubt)


def test_analyze_and_the_odds_by_each_counter():
    analysis = minesat.analyze(WEIGHTING, strategy="safest")
    assert (analysis.guess.reason, analysis.proofs()) == ("safest", [])
    assert len(minesat.analyze(PATTERN).proofs()) == 5
    for counter in ("auto", "exact", "enumerate", "approxmc"):
        found = minesat.odds(WEIGHTING, counter=counter)
        assert found.grid == [pytest.approx([0.2, 0, 0.8, 0, 0.2, 0.2, 0.2, 0.2, 0.2])]
        assert found.exact == (counter != "approxmc")


@pytest.mark.parametrize("encoding", ["binomial", "totalizer", "sorting-network", "sequential"])
def test_a_formulas_models_are_the_layouts(encoding):
    for seed in range(40):
        position = oracle.random_position(seed, 7)
        formula = minesat.cnf(position, encoding=encoding)
        assert f"p cnf {formula.variable_count} {len(formula.clauses)}\n" in str(formula)
        with Solver(bootstrap_with=formula.clauses) as solver:
            for cell, risk in oracle.risks(position).items():
                variable = formula.variables[cell]
                assert (solver.solve([variable]), solver.solve([-variable])) == (risk > 0, risk < 1)


def test_read_takes_paths_links_and_settings_and_says_what_it_assumes(tmp_path):
    path = tmp_path / "board.mine"
    path.write_text("3x1x1\nF1H\n")
    assert minesat.read(path) == minesat.read(str(path)) == Position.parse("F1?", 1)
    assert minesat.read(path, trust_flags=True, mines=2) == Position.parse("*1?", 2)
    with pytest.warns(UserWarning, match=r"after a click at \(0, 2\)"):
        assert minesat.read("?b=32&m=gg", first=(0, 2)).rows == ["??1", "???"]
    path.write_text("01?\n.1?")
    with pytest.raises(BadInput, match=r"hidden='\.' or zero='\.'"):
        minesat.read(path)
    assert minesat.read(path, zero=".").rows == ["01?", "01?"]


def records():
    game = Game(seed=6, rule="modern")
    by_rung = {step.rung: step for step in Agent(prover="sat").steps(game)}
    return [
        *(game, Game(seed=1), PATTERN, *by_rung.values(), by_rung["guess"].guess),
        *(minesat.odds(WEIGHTING, counter=name) for name in ("exact", "enumerate")),
        *(minesat.explain(PATTERN, (0, 1)), minesat.explain(WEIGHTING, (0, 0))),
        *(minesat.analyze(PATTERN), minesat.analyze(WEIGHTING)),
    ]


def test_records_describe_pickle_and_draw_themselves():
    for record in records():
        assert type(record).__name__ in repr(record) and " at 0x" not in repr(record)
        copy = pickle.loads(pickle.dumps(record))
        assert (repr(copy), str(copy)) == (repr(record), str(record))
        assert isinstance(record, Game) or copy == record
        assert ElementTree.fromstring(record._repr_svg_()).tag.endswith("svg")
        assert copy._repr_svg_() == record._repr_svg_() and record._repr_svg_().isascii()


def test_a_pickled_game_plays_on():
    game = Game(seed=3, rule="modern")
    list(islice(Agent().steps(game), 20))
    copy = pickle.loads(pickle.dumps(game))
    assert list(Agent().steps(copy)) == list(Agent().steps(game)) and copy.won


def test_pictures_show_the_risks_and_the_words():
    def texts(record):
        return [node.text for node in ElementTree.fromstring(record._repr_svg_()).iter()]

    risks = texts(minesat.odds(WEIGHTING))
    assert (risks.count("20%"), risks.count("80%")) == (3, 1)  # the interior has one figure
    proof = minesat.explain(PATTERN, (0, 1))
    words = " ".join("".join(ElementTree.fromstring(proof._repr_svg_()).itertext()).split())
    assert proof.headline in words and "allows only one in the outline" in words


@pytest.mark.parametrize(
    ("mistake", "error", "words"),
    [
        (lambda: minesat.odds("?1?"), TypeError, "must be a Position"),
        (lambda: minesat.analyze(Game()), TypeError, "not Game"),
        (lambda: minesat.cnf(None), TypeError, "must be a Position"),
        (lambda: Agent().decide(["?1?"]), TypeError, "not list"),
        (lambda: Agent().steps(PATTERN), TypeError, "must be a Game"),
        (lambda: Agent(count_budget="many"), TypeError, "count_budget must be an integer"),
        (lambda: Agent(epsilon="0.5"), TypeError, "epsilon"),
        (lambda: Position.parse(b"?1?"), TypeError, "not bytes"),
        (lambda: Position.parse("?1?", mines="1"), TypeError, "mines must be an integer"),
        (lambda: PATTERN[1], TypeError, "(row, column)"),
        (lambda: Game().open(4, 4), TypeError, "(row, column)"),
        (lambda: Game().flag("a1"), TypeError, "(row, column)"),
        (lambda: Game(seed=1.5), TypeError, "seed"),
        (lambda: Game(9), TypeError, "level"),
        (lambda: minesat.read(3), TypeError, "path"),
        (lambda: minesat.read("x", hiden="."), TypeError, "hiden"),
        (lambda: minesat.read("x", hidden=-1), TypeError, "hidden"),
        (lambda: minesat.explain(PATTERN, (2, 0)), IndexError, "(2, 0) is off the board"),
        (lambda: minesat.odds(PATTERN).risk((-1, 0)), IndexError, "from (0, 0) to (1, 4)"),
        (lambda: Game("beginner").chord((9, 0)), IndexError, "(9, 0)"),
        (lambda: Game("beginner", first=(0, 9)), IndexError, "(0, 9)"),
        (lambda: minesat.cnf(PATTERN, assume_mine=[(5, 5)]), IndexError, "(5, 5)"),
        (lambda: minesat.explain(PATTERN, (1, 0)), ValueError, "(1, 0) is already open"),
        (lambda: minesat.odds(Position.parse("?3?")), ValueError, "the 3 at (0, 1)"),
        (lambda: Agent().decide(Position.parse("?3?")), ValueError, "the 3 at (0, 1)"),
        (lambda: minesat.cnf(PATTERN, assume_mine=(0, 1)), TypeError, "assume_mine=[(0, 1)]"),
        (lambda: Agent(strategy=type(STRATEGIES["safest"])), TypeError, "Safest()"),
        (lambda: Game("hard"), ValueError, "beginner, intermediate, expert"),
        (lambda: Game(width=9, height=9), ValueError, "width, height and mines"),
        (lambda: Game(seed=-1), ValueError, "out of range"),
        (lambda: minesat.cnf(PATTERN, encoding="best"), ValueError, "no encoding"),
        (lambda: minesat.odds(PATTERN, count_budget=-1), ValueError, "negative"),
        (lambda: minesat.analyze(PATTERN, count_budget=-1), ValueError, "negative"),
        (lambda: minesat.explain(PATTERN, (0, 0), count_budget=-1), ValueError, "negative"),
        (lambda: Agent(count_budget=-1), ValueError, "negative"),
        (lambda: Agent(endgame=-1), ValueError, "negative"),
        (lambda: minesat.read("?b=32&m=gg", line=0), ValueError, "counted from 1"),
    ],
)
def test_mistakes_are_named_in_pythons_own_terms(mistake, error, words):
    with pytest.raises(error) as raised:
        mistake()
    assert words in str(raised.value) and "--" not in str(raised.value)
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


def test_numpys_integers_and_whole_floats_will_do():
    game = Game(width=np.int64(9), height=9, mines=10.0, seed=np.uint64(1))
    assert game.open(np.array([4, 4])) and game.position[np.int8(4), 4] != "?"
    assert minesat.odds(WEIGHTING, count_budget=1e6).exact


def test_a_copy_of_a_game_goes_its_own_way():
    game = Game("beginner", seed=1)
    game.open((4, 4))
    before, other = game.position, copy.copy(game)
    other.flag(before.hidden()[0])
    assert game.position == before != other.position


@pytest.mark.parametrize("cell", [(0, 0), (-1, 0), None])
def test_a_strategy_that_guesses_nonsense_is_stopped(cell):
    class Stubborn:
        name = "stubborn"

        def guess(self, *given):
            return cell and replace(STRATEGIES["safest"].guess(*given), cell=cell)

    with pytest.raises(MinesatError):
        Agent(strategy=Stubborn()).decide(Position.parse("1?\n??"))
    with pytest.raises(MinesatError):
        minesat.analyze(Position.parse("1?\n??"), strategy=Stubborn())


def test_a_strategy_with_a_reason_of_its_own_is_not_given_ours():
    class Hunch:
        name = "hunch"

        def guess(self, *given):
            return replace(STRATEGIES["safest"].guess(*given), reason="hunch")

    guess = minesat.analyze(WEIGHTING, strategy=Hunch()).guess
    assert guess.rivals and str(guess).endswith("counted exactly.")


def test_a_lost_chord_is_blamed_on_the_cell_that_went_off():
    game = Game("beginner", mines=15, seed=4, rule="modern")
    assert outcome(game, []).startswith("Stopped")
    game.open((3, 3))
    game.flag((1, 1))
    game.flag((2, 0))
    before = game.position
    game.chord((2, 1))
    assert 0 < minesat.odds(before).risk(game.exploded) < 1
    assert "provably a mine" not in Recap(Review(game)).lines()[0]
