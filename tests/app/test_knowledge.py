"""The knowledge base and the stages, as they follow the steps."""

import json
import re
import time
from collections import Counter
from dataclasses import replace
from math import comb

import pytest

import minesat as library
from app_user import after, app_on, game_in
from minesat import Agent, BadInput, Game, Position
from minesat.app import App, StartSpec, start_state
from minesat.app.start import TOUR
from minesat.board import Rules
from minesat.explanations.words import explain_step
from minesat.game import Setup
from minesat.runs.external.python_player import PythonPlayer
from minesat.solver.counting.worked_example import working_for
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.logic.solvers import PySatSolver
from minesat.worker import Worker
from minesat_tui.examples import example

SAT = Agent(prover="sat")


def watching(seed, level="intermediate"):
    return app_on("step", Setup(Rules.level(level, "modern"), seed), SAT)


def constraints_in(view):
    return {
        f.clues[0]: f
        for f in view.knowledge
        if " in " in f.text and len(f.clues) == 1 and f.text[0] in "+~ "
    }


@pytest.mark.parametrize("seed", range(3))
def test_the_rows_follow_each_step(seed):
    app, old = watching(seed), {}
    while not (view := after(app)).at_end:
        new = constraints_in(view)
        assert set(new) == {
            clue
            for clue in view.position.find("012345678")
            if any(
                view.position.cells[n] == "?"
                for n in view.position.around(view.position.index(clue))
            )
        }
        for clue, fact in new.items():
            kind = "added" if clue not in old else "shrank" if old[clue].cells != fact.cells else ""
            assert fact.kind == kind
        assert {f.clues[0] for f in view.knowledge if f.kind == "retired"} == set(old) - set(new)
        assert {clue for clue in new if new[clue].used} == set(
            view.proof.clues if view.proof else ()
        )
        old = new
        app.run("forward")
    made = Counter(move.by for move in game_in(app).record.actions)
    tally = [made["clue"], made["sat"], made["total"], made["count"] + made["guess"]]
    assert [stage.steps for stage in view.stages] == tally
    assert f"Model counting {tally[-1]}." in view.lines[1].text


def test_each_stage_has_a_key_and_a_guess_is_model_counting_s():
    for number, command in ((1, "next_sat"), (3, "next_count")):
        view = after(watching(70101, "expert"), command)
        assert view.stages[number].state == "answered" and view.stages[number].command == command
    assert view.guess and view.stages[2][2:4] == ("skipped", "unused until 48 cells are left")
    views = (after(watching(seed), "next_total") for seed in range(60))
    view = next(view for view in views if view.rung == "total")
    assert any(fact.used and fact.text.startswith("The total") for fact in view.knowledge)


def test_a_row_lights_its_cells_and_a_cell_its_rows():
    app = watching(70101, "expert")
    facts = after(app, "next_sat").knowledge
    number, fact = next((n, fact) for n, fact in enumerate(facts) if fact.used)
    assert after(app, ("point_at_fact", number)).lit_cells == fact.clues + fact.cells
    assert after(app, "next_fact").fact > number == after(app, "previous_fact").fact
    assert after(app, ("point_at_fact", None)).lit_cells == ()
    for pointing in (("hover", fact.cells[0]), ("click", "open", fact.cells[0])):
        view = after(app, pointing)
        assert view.is_lit(number) and not all(map(view.is_lit, range(len(facts))))
        assert (view.aside is None) == (pointing[0] == "hover")


def test_a_guess_says_what_approxmc_decided():
    pytest.importorskip("pyapproxmc")
    position, said = Position.parse("?1?1?????", 2), "ApproxMC gave only the risks"
    assert said in str(library.analyze(position, counter="approxmc").guess)
    assert said not in str(library.analyze(position, counter="approxmc", strategy="safest").guess)


def test_another_agent_is_credited_with_no_stage():
    setup, player = Setup(Rules.level("beginner", "modern"), 6), PythonPlayer("minesat:Agent")
    view = after(app_on("step", setup, SAT, player), "forward")
    player.dismiss()
    assert view.knowledge and not view.stages


def test_a_player_sees_it_only_as_a_hint():
    app = app_on("play", Setup(Rules.level("beginner", "modern"), 6))
    assert not after(app, "open").knowledge and not after(app).stages
    assert after(app, "knowledge").aside and app.state.info.help == ("hint",)


@pytest.mark.parametrize("total", [True, False])
@pytest.mark.parametrize("seed", range(8))
def test_the_working_adds_up_to_every_risk(seed, total):
    game = Game("intermediate", seed=seed, rule="classic")
    for step in SAT.steps(game):
        if step.guess:
            position = step.guess.odds.position
            position = position if total else position.with_total(None)
            odds, knowledge = library.odds(position), KnowledgeBase.of(position)
            for cell in position.find("?")[::7]:
                terms = working_for(knowledge, position.index(cell)).terms
                part = sum(term.mined * term.weight for term in terms)
                whole = sum(term.models * term.weight for term in terms)
                assert float(part / whole) == pytest.approx(odds.risk(cell))


def test_the_printed_table_gives_the_guess_s_risk_by_hand():
    for seed in range(70101, 70106):
        view = after(watching(seed, "expert"), "next_guess")
        rows = [
            [*map(float, f.text.split())]
            for f in view.knowledge
            if f.kind == "table" and f.text[0] != "m"
        ]
        if view.guess:
            part, whole = (sum(row[n] * row[3] for row in rows) for n in (2, 1))
            assert part / whole == pytest.approx(view.guess.risk, abs=0.001)


def test_a_large_board_lists_the_step_s_own_constraints_first():
    view = after(
        app_on("step", Setup(Rules(100, 100, 1500, "modern"), 1), SAT), "next_sat", "next_sat"
    )
    assert len(view.knowledge) < 700 and any(fact.used for fact in view.knowledge[:12])


def test_a_hint_is_the_simplest_step_that_opens_a_cell():
    step = library.hint(Position.parse(["?????", "11211"]))
    assert step.rung == "sat" and step.open and set(step.open) <= {(0, 0), (0, 2), (0, 4)}
    assert not step.proof.mined and library.hint(Position.parse("0?")).rung == "clue"
    assert library.hint(Position.parse("?1?", 1)).guess.risk == 0.5
    assert library.hint(Position.parse("1?", 1)) is None
    assert library.hint(Position.parse("# cut: right\n0??\n0??")).open[0][1] == 1


def test_the_last_line_of_json_has_the_tally(minesat):
    *steps, ending = map(json.loads, minesat("watch --seed 70101 --json").out.splitlines())
    assert +Counter(ending["tally"]) == Counter(step["rung"] for step in steps[1:])


def rows_of(view):
    return "\n".join(fact.text for fact in view.knowledge)


def test_sat_shows_a_question_that_the_solver_really_refuted(monkeypatch):
    refuted, solve = [], PySatSolver.solve

    def spy(solver, assumptions, conflicts):
        model = solve(solver, assumptions, conflicts)
        if model is None:
            refuted.append((*assumptions[0], solver.size))
        return model

    monkeypatch.setattr(PySatSolver, "solve", spy)
    app = app_on("step", TOUR, Agent(encoding="sequential", solver="minisat22"))
    view = after(app, "next_sat")
    asked = re.search(
        r"can (\d+),(\d+) be (a mine|safe)\? No.*\n.* component: (\d+) var", rows_of(view)
    )
    cell = int(asked[1]) - 1, int(asked[2]) - 1
    assert (view.position.index(cell), asked[3] == "a mine", int(asked[4])) in refuted
    assert "SAT: minisat22, sequential encoding" in rows_of(view)


@pytest.mark.parametrize("seed", [2269, 2266, 2941, 544, 924, 1521])
def test_the_total_s_step_gives_the_totals_that_the_clues_alone_allow(seed):
    view = after(watching(seed, "beginner"), "next_total")
    said = r"let (\d+),(\d+) be (a mine|safe), but only if the mines left are at (least|most) (\d+)"
    row, column, mined, bound, number = re.search(said, rows_of(view)).groups()
    cell, known = (int(row) - 1, int(column) - 1), view.position.cells.count("*")

    def allowed(left):
        try:
            risk = library.odds(view.position.with_total(known + left)).risk(cell)
        except (library.ImpossiblePosition, BadInput):
            return False
        return risk > 0 if mined == "a mine" else risk < 1

    assert allowed(int(number)) and not allowed(view.mines_left)
    assert not allowed(int(number) + (-1 if bound == "least" else 1))


def test_the_same_methods_give_the_same_formula_again():
    app = app_on("step", TOUR, SAT)
    first = after(app, "next_sat", "next_sat").knowledge
    assert after(app, ("set_methods", {})).knowledge == first


def test_a_position_s_guess_is_model_counting_s():
    stages = after(app_on("step", Position.parse("?1?1?????", 2), SAT)).stages
    assert [(stage.steps, stage.state) for stage in stages[1::2]] == [(0, "tried"), (1, "answered")]


def test_the_printed_weights_follow_from_the_printed_counts():
    view = after(app_on("step", TOUR, SAT), "next_guess")
    interior, left = map(int, re.search(r"C\((\d+), (\d+) - mines - j\)", rows_of(view)).groups())
    others = re.findall(r"(\d+) with (\d+) mine", re.search(r"others\(j\), .*", rows_of(view))[0])
    table = [fact.text.split() for fact in view.knowledge if fact.kind == "table"][1:]
    ways = [
        sum(int(n) * comb(interior, left - int(row[0]) - int(j)) for n, j in others)
        for row in table
    ]
    assert [float(row[3]) for row in table] == pytest.approx(
        [n / max(ways) for n in ways], abs=1e-4
    )


def test_other_methods_answer_the_same_position_again():
    app = app_on("step", TOUR, SAT)
    first = after(app, "next_sat")
    again = after(app, ("set_methods", {"solver": "minicard", "encoding": "native"}))
    assert (again.index, again.position) == (first.index, first.position)
    assert "SAT: minicard, native encoding" in rows_of(again)
    guess = after(app, "next_guess")
    again = after(app, ("set_methods", {"counter": "enumerate", "strategy": "safest"}))
    assert (again.index, again.guess.reason) == (guess.index, "safest")
    assert "Every risk is the same" in rows_of(again)
    assert re.search(r"Enumeration took .* for \d+ models. The exact count took", rows_of(again))
    assert "SAT: minicard" in rows_of(after(app, "previous_idea"))


def test_a_position_takes_lookahead_in_place_of_its_deeper_default():
    app = app_on("step", Position.blank(Rules(4, 4, 4), 4), SAT)
    deep, shallow = after(app).guess, after(app, ("set_methods", {"strategy": "lookahead"})).guess
    assert (deep.reason, shallow.reason) == ("endgame", "playouts")


@pytest.mark.parametrize(
    "chosen",
    [
        {"solver": "/bin/sh"},
        {"encoding": "os:system"},
        {"encoding": "native", "solver": "glucose3"},
    ],
)
def test_methods_that_are_not_on_offer_are_refused(chosen):
    app = app_on("step", TOUR, SAT)
    with pytest.raises(BadInput):
        app.run("set_methods", chosen)
    assert app.state.agent is SAT


def test_a_long_count_shows_its_progress_and_can_be_stopped():
    rows = ["?" * 90, "?3" * 45, "?" * 90]
    app, updates = app_on("step", Position.parse(rows), SAT), []
    worker = Worker(app)
    worker.attach(updates.append)
    worker.submit(lambda app: app.run("set_methods", {"counter": "enumerate"}))
    while not any("models listed" in update.progress for update in updates):
        assert not any(update.error for update in updates)
        time.sleep(0.01)
    worker.interrupt()
    worker.submit(lambda app: app.run("stop")).result()
    worker.close(wait=60)
    assert app.state.status == "stopped"
    assert after(app, ("set_methods", {"counter": "auto"})).odds.exact


def test_one_key_opens_the_position_on_show_to_edit():
    app = app_on("step", TOUR, SAT)
    shown = after(app, "next_guess")
    app.press("e")
    assert (after(app).kind, after(app).position) == ("position", shown.position)
    assert (
        after(app).cursor == shown.guess.cell and after(app, "type_mine").position != shown.position
    )
    assert after(app, "previous_board").index == shown.index


@pytest.mark.parametrize("seed", range(6))
def test_a_step_settles_all_that_it_draws_as_proved(seed):
    for step in SAT.steps(Game("expert", seed=seed, rule="modern")):
        lines = [line for line in explain_step(step) if not line.supposed] if step.proof else []
        for role, cells in (("mine", step.mark), ("safe", step.open)):
            drawn = {c for line in lines for c, mark in line.marks.items() if mark.role == role}
            assert drawn <= set(cells)


def test_a_newcomer_s_first_game_reaches_every_stage_and_leaves_time_to_read():
    def started():
        return App(replace(start_state(StartSpec("watch"), SAT), client="page")).settle()

    app, seconds, rungs, said = started(), 0, set(), []
    assert app.state.setup == TOUR == example("three-stages")
    while (view := app.view()).delay:
        words = " ".join(line.lettered or line.text for line in view.lines)
        assert words in said or len(words.split()) / view.delay <= 4
        seconds, rungs, said = seconds + view.delay, rungs | {view.rung}, [*said, words]
        app.run("tick")
    assert {"sat", "total", "guess"} <= rungs and seconds < 90
    assert f"Seed {TOUR.seed} deals" in view.lines[-1].text
    assert started().state.setup != TOUR


def test_a_stage_s_key_goes_round_its_steps_and_never_to_the_end():
    app = app_on("step", TOUR, SAT)
    count, total = after(app, "next_count").index, after(app, "next_total").index
    assert 0 < count < total and after(app).rung == "total"
    assert after(app, "next_count").index == count and "its first" in app.take_notices()[0]
    app = app_on("step", Position.parse("???\n121"), SAT)
    assert after(app, "next_total").index == -1 and "no step" in app.take_notices()[0]
