"""Every claim of a headline, checked by a SAT solver that is given only the proof's own clues."""

import re
from itertools import chain

import pytest
from pysat.card import CardEnc
from pysat.formula import IDPool
from pysat.solvers import Solver

import oracle
from minesat import Agent, Game, Position, analyze
from minesat.explanations.drawing import Scene, outlines_of
from minesat.explanations.words import at_a_glance, explain_proof
from minesat.explanations.words.guess_headlines import headline_of_guess

pytestmark = pytest.mark.unsanitized
NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


@pytest.fixture(scope="module")
def steps():
    games = (Game("expert", seed=seed, rule="modern") for seed in range(60))
    return [step for game in games for step in Agent(prover="sat").steps(game)]


def can_hold(*claims):
    """Each claim is some cells, and the fewest and the most mines in them."""
    pool = IDPool()
    with Solver() as solver:
        for cells, fewest, most in claims:
            if fewest > min(most, len(cells)) or most < 0:
                return False
            literals = [pool.id(cell) for cell in cells]
            solver.append_formula(CardEnc.atleast(literals, max(fewest, 0), vpool=pool).clauses)
            solver.append_formula(CardEnc.atmost(literals, most, vpool=pool).clauses)
        return solver.solve()


def forces(claims, cells, mines):
    others = (cells, 0, mines - 1), (cells, mines + 1, len(cells))
    return not any(can_hold(*claims, other) for other in others)


def check(proof):
    (line,), position = at_a_glance(explain_proof(proof)), proof.position
    marks = {position.index(cell): mark for cell, mark in line.marks.items()}
    premises = [(clue.cells, clue.need, clue.need) for clue in proof.premises]
    known = {i: mark.role == "known mine" for i, mark in marks.items() if "known" in mark.role}
    found = {i: mark.role == "mine" for i, mark in marks.items() if mark.role in ("safe", "mine")}
    assert found[proof.indices[0]] == proof.mined
    assert all(forces(premises, [cell], mined) for cell, mined in found.items())
    assert len(line.text.split()) <= 32 and not re.search(r"\d,\d|\b[B-Z]\b|→", line.text)

    def left(cells, mines):
        rest = [i for i in cells if position.cells[i] in "?F" and i not in known]
        need = mines - sum(position.cells[i] == "*" or known.get(i, 0) for i in cells)
        return rest, need, need

    if line.text.startswith("If the"):
        return "supposing"
    shown = {}  # what the picture states
    for index, mark in marks.items():
        if (digit := position.cells[index]).isdigit():
            shown[index] = left(oracle.neighbours(position, index), int(digit))
            assert shown[index][1] == (int(digit) if mark.need is None else mark.need)
    for outline in outlines_of(Scene(position, line.marks)):
        cells = [i for i, mark in marks.items() if mark.group == outline.group and i not in shown]
        assert forces(premises, cells, outline.mines)
    if total := re.search(r"(\w+) mines? (?:is|are) left", line.text, re.IGNORECASE):
        shown["total"] = left(range(position.size), position.mines)
        assert total[1].lower() in (str(shown["total"][1]), *NUMBERS[shown["total"][1] :][:1])
    assert all(forces(shown.values(), [cell], mined) for cell, mined in found.items())
    needing = re.search(r"\b(\d) (?:still )?needs (\w+)", line.text)
    needs = {
        (position.cells[i], NUMBERS[need]) for i, (_, need, _) in shown.items() if i != "total"
    }
    assert not needing or needing.groups() in needs
    return "total" if total else min(len(shown), 3)


def test_a_headline_claims_what_its_proof_forces_and_its_picture_is_enough(steps):
    in_games = [step.proof for step in steps if step.proof]
    in_games = [proof for n, proof in enumerate(in_games) if proof.constraints[1:] or not n % 40]
    positions = (oracle.random_position(seed) for seed in range(150))
    asked = [proof for position in positions for proof in analyze(position).proofs()]
    kinds = {check(proof) for proof in chain(in_games, asked) if proof.premises}
    assert kinds == {1, 2, 3, "total", "supposing"}


def test_a_guess_s_headline_agrees_with_the_odds(steps):
    said = set()
    for guess in (step.guess for step in steps if step.guess):
        line, risk = headline_of_guess(guess), guess.odds.risk
        name = "{},{}".format(*(each + 1 for each in guess.cell))
        assert line.text.startswith(f"Guess {name}, at a risk of {guess.risk:.1%}"[:-1])
        assert len(line.text.split()) <= 30
        rival = next((risk(cell) for cell, mark in line.marks.items() if mark.role == "rival"), 0)
        others = [risk(cell) for cell in guess.odds.position.hidden() if cell != guess.cell]
        claims = {
            "is safer": rival < guess.risk,
            "is as safe": abs(rival - guess.risk) < 0.001,
            "the safest cell": rival == pytest.approx(min(filter(None, others)))
            and rival > guess.risk,
            "ever settle": guess.risk == pytest.approx(0.5, abs=0.001),
            f"wins {guess.win or 0:.1%}": guess.win is not None,
        }
        assert all(holds for words, holds in claims.items() if words in line.text), line.text
        said |= {words.split()[0] + words[-5:] for words in claims if words in line.text}
    assert len(said) > 5


def test_no_argument_speaks_of_at_least_no_mines(steps):
    assert not [step for step in steps if re.search(r"(least|most|only) no ", str(step))]


def test_the_json_has_the_headline_and_the_whole_argument(minesat):
    board = "????\n112/"
    answer = minesat("analyze BOARD --why 1,4 --json", board=board).json["why"]
    assert answer["headline"].startswith("The 2 needs two mines") and "1-2C" in answer["why"]
    guess = minesat("analyze BOARD --mines 2 --json", board="?1?1?????").json["guess"]
    assert guess["headline"] == analyze(Position.parse("?1?1?????", 2)).guess.headline


def test_an_outline_that_goes_beyond_a_cut_edge_is_left_open_there():
    beyond = 0
    for seed in range(600):
        fragment = oracle.random_position(seed).cut_at(["bottom"])
        for proof in analyze(fragment).proofs():
            (line,) = at_a_glance(explain_proof(proof))
            beyond += any(
                m.group is not None and c[0] == fragment.height for c, m in line.marks.items()
            )
            for outline in outlines_of(Scene(fragment, line.marks)):
                assert all(y <= fragment.height for _, y in (outline.badge, *chain(*outline.edges)))
    assert beyond > 3
