"""The knowledge base and the stages, as they follow the steps."""

import json
from collections import Counter

import pytest

import minesat as library
from app_user import after, app_on, game_in
from minesat import Agent, Game, Position
from minesat.board import Rules
from minesat.game import Setup
from minesat.runs.external.python_player import PythonPlayer
from minesat.solver.counting.working import working_for
from minesat.solver.knowledge import KnowledgeBase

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
    assert view.guess and view.stages[2][2:4] == ("skipped", "at 48 undecided")
    views = (after(watching(seed), "next_total") for seed in range(60))
    view = next(view for view in views if not view.at_end)
    assert any(fact.used and fact.text.startswith("The total") for fact in view.knowledge)


def test_a_row_lights_its_cells_and_a_cell_its_rows():
    app = watching(70101, "expert")
    facts = after(app, "next_sat").knowledge
    number, fact = next((n, fact) for n, fact in enumerate(facts) if fact.used)
    assert set(after(app, ("pick_fact", number)).scene.marks) == {*fact.clues, *fact.cells}
    assert after(app, ("pick_fact", number)).aside is None
    view = after(app, ("click", "open", fact.cells[0]))
    assert view.is_pointed_at(fact) and not all(map(view.is_pointed_at, facts))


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
    assert len(view.knowledge) < 700 and any(fact.used for fact in view.knowledge[:8])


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
