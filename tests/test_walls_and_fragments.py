import random
from dataclasses import replace
from pathlib import Path

import pytest
from pysat.solvers import Solver

import minesat as library
import oracle
from minesat import Agent, Position


def walled(seed):
    position = oracle.random_position(seed, 9)
    chance, mines = random.Random(seed), oracle.layouts(position)[0]
    cells = [
        "/" if i not in mines and chance.random() < 0.25 else s
        for i, s in enumerate(position.cells)
    ]
    return replace(position, cells="".join(cells))


@pytest.mark.parametrize(
    "settings",
    [{}, {"prover": "sat"}, {"prover": "z3"}, {"counter": "enumerate"}, {"counter": "approxmc"}],
    ids=str,
)
def test_walls_are_neither_clues_nor_mines_to_any_method(settings):
    for seed in range(12 if "approxmc" in settings.values() else 100):
        position = walled(seed)
        expected = {c: risk for c, risk in oracle.risks(position).items() if position[c] != "/"}
        found = library.analyze(position, **settings)
        assert {cell: found.odds.risk(cell) for cell in expected} == pytest.approx(
            expected, abs=0.01
        )
        assert set(found.odds.safe) == {cell for cell, risk in expected.items() if risk == 0}
        assert all(position[cell] == "?" for cell in Agent(**settings).decide(position).open)
        assert all(str(proof) and proof._repr_svg_() for proof in found.proofs())
        assert set(library.cnf(position).variables) == set(expected)


def test_the_endgame_is_perfect_among_walls():
    checked = 0
    for position in map(walled, range(400)):
        guess = library.analyze(position).guess
        if guess and guess.win is not None and guess.odds.layouts < 60:
            assert guess.win == pytest.approx(max(oracle.winning_chances(position).values()))
            checked += 1
    assert checked > 40


def cropped(seed):
    """A whole position, and a part of it with its cut edges named."""
    whole, chance = oracle.random_position(seed, 9), random.Random(seed)
    top, left = chance.randrange(whole.height), chance.randrange(whole.width)
    bottom, right = chance.randint(top + 1, whole.height), chance.randint(left + 1, whole.width)
    goes_on = {
        "top": top,
        "left": left,
        "bottom": whole.height - bottom,
        "right": whole.width - right,
    }
    cells = "".join(row[left:right] for row in whole.rows[top:bottom])
    cut = [edge for edge, beyond in goes_on.items() if beyond]
    return whole, (top, left), Position(right - left, bottom - top, cells, cut=cut)


def test_what_is_certain_in_a_fragment_holds_on_the_board_it_came_from():
    certain = 0
    for seed in range(1200):
        whole, (top, left), fragment = cropped(seed)
        risks, found = oracle.risks(whole), library.analyze(fragment)
        for cells, risk in ((found.odds.safe, 0), (found.odds.mines, 1)):
            assert all(risks[row + top, column + left] == risk for row, column in cells), seed
            certain += len(cells)
        assert [proof.cells[0] for proof in found.proofs()] == [*found.odds.safe, *found.odds.mines]
        assert all(str(library.explain(fragment, cell)) for cell in fragment.hidden())
        assert all(fragment[cell] == "?" for cell in Agent().decide(fragment).open)
        assert Position.parse(str(fragment)) == fragment
    assert certain > 100


def test_a_fragments_odds_are_those_with_hidden_cells_beyond_it():
    fragment, whole = Position(3, 2, "11????", cut="top,left"), Position.parse("????\n?11?\n????")
    found, expected = library.odds(fragment), oracle.risks(whole)
    assert found.layouts == len(oracle.layouts(whole))
    for row, column in fragment.hidden():
        assert found.risk((row, column)) == pytest.approx(expected[row + 1, column + 1])
    formula = library.cnf(fragment)
    with Solver(bootstrap_with=formula.clauses) as solver:
        assert solver.solve([formula.variables[0, 2]]) and (-1, -1) in formula.variables


def test_cut_keeps_a_real_mine_from_being_called_safe(minesat):
    assert minesat("analyze BOARD --json", board="???\n11?").json["safe"] == [[1, 3], [2, 3]]
    _, out, err = minesat("analyze BOARD --cut left --mines 5")
    assert (
        "Safe (o): none" in out and "goes on beyond the left" in out and "total is not used" in err
    )
    found = minesat("analyze BOARD --json --cut all").json
    assert (found["safe"], len(found["risk"]), len(found["cut"])) == ([], 2, 4) and found["assumes"]
    Path("kept.txt").write_text(minesat("convert BOARD --to text --cut left").out)
    assert minesat("analyze kept.txt --json").json["cut"] == ["left"]
    for refused in ("solve kept.txt", "convert kept.txt --to link", "analyze BOARD --cut up"):
        assert minesat(refused).status == 2


def test_a_proof_names_the_cells_beyond_the_cut_as_such():
    proof = library.explain(Position(3, 1, "00?", cut="top"), (0, 2))
    assert proof.clues == ((0, 1),) and "0,1 lie just beyond the cut" in str(proof)
