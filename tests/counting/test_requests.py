"""One budget bounds a whole request, and whatever it cuts short is sound and says so."""

import pytest

import minesat as library
import oracle
from hard_boards import hard_board
from minesat import Position
from minesat.board import unpack
from minesat.errors import OutOfBudget
from minesat.solver import budget, tiles
from minesat.solver.counting.solutions import list_solutions
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.logic.solvers import PySatSolver


@pytest.fixture
def allow(monkeypatch):
    def allow(work):
        monkeypatch.setattr(budget, "REQUEST_WORK", work)
        monkeypatch.setattr(budget, "REQUEST_WORK_A_CELL", 0)

    return allow


def fits(position, rows):
    cells = "".join(rows)
    return cells.count("*") == position.mines and all(
        int(symbol) == sum(cells[near] == "*" for near in position.around(index))
        for index, symbol in enumerate(position.cells)
        if symbol.isdigit()
    )


def test_a_share_comes_out_of_the_whole(allow):
    allow(100)
    with budget.request(1):
        with budget.request(1, share=0.5):
            budget.afford(40)
            with pytest.raises(OutOfBudget):
                budget.afford(20)
        assert budget.work_left() == 60


def test_the_queries_of_a_request_follow_its_budget_and_prove_only_what_is_so(allow, monkeypatch):
    (position, truth), asked, solve = hard_board("lattice", 41), [], PySatSolver.solve
    monkeypatch.setattr(PySatSolver, "solve", lambda *given: asked.append(1) or solve(*given))
    queries = []
    for work in (0, 2_000_000, 12_000_000):
        allow(work)
        asked.clear()
        odds = library.analyze(position, count_budget=1_000).odds
        assert not odds.exact and odds.safe
        assert all(truth[position.index(cell)] != "*" for cell in odds.safe)
        assert all(truth[position.index(cell)] == "*" for cell in odds.mines)
        queries.append(len(asked))
    assert queries[0] < 5 < queries[1] < queries[2] / 2


def test_tiles_force_only_what_the_whole_count_does(monkeypatch):
    monkeypatch.setattr(tiles, "SMALLEST_TILED", 1)
    found = 0
    for seed in range(10):
        position = hard_board("scatter", 22, seed)[0]
        odds, knowledge = library.odds(position), KnowledgeBase.of(position)
        facts = tiles.forced_in_tiles(knowledge, knowledge.components())
        assert odds.exact and set(map(position.cell, unpack(facts.safe))) <= set(odds.safe)
        assert set(map(position.cell, unpack(facts.mines))) <= set(odds.mines)
        found += len(unpack(facts.safe))
    assert found > 300


@pytest.mark.parametrize("seed", range(3))
def test_a_layout_with_the_total_is_found_on_a_frontier_too_long_to_sum(seed):
    position = hard_board("lattice", 71, seed)[0]
    assert fits(position, next(list_solutions(position, budget=100)).rows)


def test_many_dear_components_share_the_counters_budget():
    knowledge = KnowledgeBase.of(hard_board("blocks", 177)[0])
    assert knowledge.is_possible() is None and knowledge.work < 60_000_000


def test_proofs_past_the_budget_are_listed_as_missing(minesat, allow):
    position = hard_board("checker", 26)[0]
    allow(1_000_000)
    found = minesat("analyze BOARD --json --explain", board=str(position)).json
    proved = [proof["cell"] for proof in found["proofs"]]
    assert found["unexplained"] and found["exact"]
    assert sorted(proved + found["unexplained"]) == sorted(found["safe"] + found["mines"])
    assert "The budget ran out before proofs for" in minesat("analyze BOARD --explain").out
    assert minesat("analyze BOARD --why {},{}".format(*found["unexplained"][0])).status == 0


def test_joining_components_in_whole_numbers_is_rounded_past_the_budget(minesat, allow):
    position = hard_board("pairs", 60)[0]
    whole = minesat("solve BOARD --json", board=str(position)).json
    allow(10_000)
    rough = minesat("analyze BOARD --json").json
    assert (whole["rounded"], rough["rounded"], rough["exact"]) == (False, True, True)
    assert int(rough["layouts"]) / int(whole["solutions"]) == pytest.approx(1, abs=1e-8)
    assert fits(position, whole["solution"])


def test_solve_says_when_it_found_no_solution_in_budget(minesat, allow):
    allow(0)
    board = str(hard_board("lattice", 26)[0])
    status, out, _ = minesat("solve BOARD --count-budget 100", board=board)
    assert status == 0 and "(an estimate)" in out and "None was found within the budget" in out


def test_a_count_of_a_thousand_digits_is_short_but_in_json(minesat):
    board = str(Position(60, 60, "?" * 3600))
    assert minesat("solve BOARD", board=board).out.startswith("5.1e1083 solutions\n")
    assert "Count: 5.1e1083 models" in minesat("analyze BOARD").out
    assert minesat("analyze BOARD --json").json["layouts"] == str(2**3600)


def test_an_estimate_is_shown_no_more_finely_than_it_is_known(minesat):
    board = str(hard_board("lattice", 21)[0])
    found = minesat("analyze BOARD --json --count-budget 300", board=board).json
    risks = {risk for row in found["risk"] for risk in row} - {None, 0, 1}
    assert found["counter"] == "estimate" and len(risks) > 5
    assert risks <= {n / 100 for n in range(1, 100)}
    assert len(found["layouts"].rstrip("0")) == 1
    out = minesat("analyze BOARD --count-budget 300").out
    assert "  about " in out and ".0%" not in out and "estimated by counting windows" in out


def test_many_components_are_joined_rightly_in_whole_numbers():
    for seed in range(60):
        position = oracle.random_position(seed, 12)
        odds = library.odds(position, counter="enumerate")
        assert {cell: odds.risk(cell) for cell in position.hidden()} == pytest.approx(
            oracle.risks(position)
        )
    position = hard_board("pairs", 30)[0]
    listed, swept = library.odds(position, counter="enumerate"), library.odds(position)
    assert listed.layouts == swept.layouts
    assert sum(listed.grid, []) == pytest.approx(sum(swept.grid, []))  # noqa: RUF017
