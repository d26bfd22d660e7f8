import math
import random
import threading
from dataclasses import replace

import pytest

import oracle
from games import dealt
from minesat import Agent, OutOfBudget, Position, odds
from minesat.board import Rules
from minesat.errors import Cancelled
from minesat.game import Layout
from minesat.limits import cancelled_by
from minesat.players import play
from minesat.processes.children import run_child
from minesat.solver.analysis import analyze
from minesat.solver.counting import approxmc, counter, windows
from minesat.solver.counting.solutions import list_solutions
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.proofs.clash import Refused

WEIGHTING = Position.parse("?1?1?????", mines=2)
needs_approxmc = pytest.mark.skipif(not approxmc.is_installed(), reason="no pyapproxmc")


def scattered(width, height, seed):
    chance, mines = random.Random(seed), width * height // 5
    solution = Layout.deal(Rules(width, height, mines), seed).numbers
    cells = "".join(s if s != "*" and chance.random() < 0.3 else "?" for s in solution)
    return Position(width, height, cells, mines), solution


def test_an_estimate_leaves_certainty_to_sat():
    position, solution = scattered(14, 14, 3)
    exact, rough = odds(position), odds(position, count_budget=50)
    assert (exact.counter, rough.counter, rough.exact) == ("exact", "estimate", False)
    assert rough.safe and set(rough.safe) <= set(exact.safe)
    assert all(solution[position.index(cell)] == "*" for cell in rough.mines)


@pytest.mark.parametrize("total", [True, False])
@pytest.mark.parametrize("seed", range(3))
def test_windows_come_close_to_the_exact_count(monkeypatch, seed, total):
    monkeypatch.setattr(windows, "WINDOW_BUDGET", 20_000)  # too little for the whole board
    position = scattered(30, 30, seed)[0]
    position = position if total else position.with_total(None)
    exact = odds(position)
    position = position.changed(dict.fromkeys(exact.safe, "/"))
    found = analyze(position, Agent(count_budget=50))
    in_doubt = [cell for cell in position.hidden() if exact.risk(cell) < 1]
    errors = [abs(exact.risk(cell) - found.odds.risk(cell)) for cell in in_doubt]
    assert 0 < sum(errors) / len(errors) < 0.005 and not found.odds.safe
    assert abs(found.odds.log10_layouts - exact.log10_layouts) < 1
    assert abs(found.guess.stated_risk - exact.risk(found.guess.cell)) < 0.05


def test_a_weight_on_each_mine_gives_the_risks_at_that_density():
    for seed in range(100):
        position = oracle.random_position(seed, 10, with_total=False).at_density(0.3)
        risks, log_weight, complete = KnowledgeBase.of(position).weigh_at(3 / 7)
        expected = oracle.risks(position)
        assert {cell: risks[position.index(cell)] for cell in expected} == pytest.approx(expected)
        weight = sum((3 / 7) ** len(mines) for mines in oracle.layouts(position))
        assert complete and log_weight == pytest.approx(math.log(weight), abs=1e-9)


def test_a_guess_that_could_not_be_counted_closely_has_no_figure(minesat, monkeypatch):
    monkeypatch.setattr(windows, "WINDOW_BUDGET", 300)
    position = scattered(30, 30, 1)[0]
    board = str(position.changed(dict.fromkeys(odds(position).safe, "/")))
    monkeypatch.setattr(windows, "SETTLED", -1)
    found = minesat("analyze BOARD --count-budget 50 --json", board=board).json
    assert found["guess"]["risk"] is None and found["guess"]["cell"] in found["rough"]
    assert "%" not in found["guess"]["why"]
    assert "not known closely" in minesat("analyze BOARD --count-budget 50").out.splitlines()[0]


def test_a_request_spends_more_on_an_exact_count_before_it_estimates(monkeypatch):
    position = scattered(30, 30, 1)[0]
    monkeypatch.setattr(counter, "COUNT_BUDGET", 50)
    found = odds(position, count_budget=50)
    assert found.exact and found.layouts == odds(position).layouts
    assert not odds(position, count_budget=49).exact


def test_the_exact_counter_alone_says_when_it_is_over_budget():
    with pytest.raises(OutOfBudget, match="raise count_budget"):
        analyze(WEIGHTING, Agent(counter="exact", count_budget=1))


@pytest.mark.parametrize("strategy", ["random", "safest", "lookahead", "deep"])
def test_with_no_budget_the_agent_still_has_a_move_and_is_never_wrongly_certain(strategy):
    counters = set()
    for seed in range(12):
        game = dealt(Rules(12, 12, 30), seed)
        steps = list(play(game, Agent(strategy=strategy, count_budget=seed * 5)))
        assert game.won or steps[-1].guess
        counters |= {step.guess.odds.counter for step in steps if step.guess}
    assert counters == {"exact", "estimate"}


@pytest.mark.parametrize("budget", [1, 10**6])
def test_listed_layouts_equal_brute_force(budget):
    for seed in range(150):
        position = oracle.random_position(seed, 8)
        listed = [
            sorted(map(position.index, one.mines)) for one in list_solutions(position, budget)
        ]
        assert sorted(listed) == sorted(map(sorted, oracle.layouts(position))), seed


@needs_approxmc
def test_a_long_approxmc_count_can_be_cancelled():
    stop = threading.Event()
    threading.Timer(0.3, stop.set).start()
    with cancelled_by(stop), pytest.raises(Cancelled):
        analyze(scattered(16, 16, 1)[0], Agent(counter="approxmc"))


@pytest.mark.parametrize(
    "rules",
    [
        Rules(1, 1, 0),
        Rules(9, 9, 0),
        Rules(9, 9, 80),
        Rules(255, 1, 40),
        Rules(1, 9, 3),
        Rules(255, 255, 1),
        Rules(10, 19, 71),
        Rules(50, 50, 625),
        Rules(255, 255, 60_000),
    ],
    ids=str,
)
def test_odd_boards_are_played_to_the_end(rules):
    for seed in range(3):
        game = dealt(rules, seed)
        *_, last = play(game, Agent(strategy="deep"))
        assert game.won or (game.exploded and last.guess)


def test_a_total_that_cannot_fit_is_refused_over_budget_too():
    position = scattered(14, 14, 3)[0]
    with pytest.raises(Refused) as refusal:
        analyze(replace(position, mines=0), Agent())
    totals = refusal.value.clash.totals
    for budget in (50, 2_000):
        assert analyze(replace(position, mines=totals[3]), Agent(count_budget=budget)).odds.layouts
        for mines in (totals[0] - 1, totals[-1] + 1):
            with pytest.raises(Refused):
                analyze(replace(position, mines=mines), Agent(count_budget=budget))


def test_a_child_gets_all_of_a_long_input_however_late_it_reads():
    assert len(run_child(["sh", "-c", "sleep .2; cat"], "x" * 200_000).stdout) == 200_000
