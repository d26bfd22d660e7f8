"""Why a guess pays, against brute force; and thinking longer about it."""

import json
import random
from collections import defaultdict
from dataclasses import replace

import pytest

import minesat as library
import oracle
from app_user import after, app_on
from minesat import Agent, BadInput, Game, Position
from minesat.board import Rules
from minesat.game import Setup
from minesat.runs import thoughts
from minesat.runs.thinking import _Race

ENDGAME = "??1?\n???1\n?2??"


@pytest.fixture(scope="module")
def misjudged():
    """The agent takes 15,1 here, which wins some two points less than 12,20."""
    steps = Agent(prover="sat").steps(Game("expert", seed=70109, rule="modern"))
    return next(s.guess for s in steps if s.guess and s.guess.cell == (14, 0)).odds.position


def test_outcomes_agree_with_brute_force():
    compared = 0
    for seed in range(250):
        position = oracle.random_position(seed, 12)
        layouts = [set(mines) for mines in oracle.layouts(position)]
        hidden = set(map(position.index, position.find("?F")))
        doubtful = hidden & set().union(*layouts)
        for index in sorted(hidden)[:3]:
            by_number = defaultdict(list)
            for mines in (mines for mines in layouts if index not in mines):
                by_number[len(mines & oracle.neighbours(position, index))].append(mines)
            found = library.outcomes(replace(position, density=0.5), position.cell(index))
            assert [outcome.shows for outcome in found] == sorted(by_number), position
            for shows, chance, safe, mines in found:
                assert chance == pytest.approx(len(by_number[shows]) / len(layouts))
                freed = doubtful - set().union(*by_number[shows]) - {index}
                assert set(map(position.index, safe)) == freed
                forced = set.intersection(*by_number[shows]) - set.intersection(*layouts)
                assert set(map(position.index, mines)) == forced
                compared += 1
    assert compared > 500


@pytest.mark.parametrize("options", ["--mines 3", "", "--cut left,top"])
def test_outcomes_and_the_risk_add_up_to_one(minesat, options):
    guess = minesat(f"analyze BOARD --json {options}", board=ENDGAME).json["guess"]
    for each in (guess, *guess["rivals"]):
        assert each["risk"] + sum(one["chance"] for one in each["outcomes"]) == pytest.approx(1)
    assert set(guess["outcomes"][0]) == {"shows", "chance", "safe"}


def test_outcomes_are_left_out_where_the_odds_are_estimates(minesat):
    line = "analyze BOARD --json --mines 3 --counter approxmc"
    pytest.importorskip("pyapproxmc")
    assert minesat(line, board=ENDGAME).json["guess"]["outcomes"] is None


def test_thinking_overturns_a_guess_and_spends_its_games_on_the_leaders(minesat, misjudged):
    line = "analyze BOARD --strategy lookahead --think 6000 --json --workers 1"
    record = minesat(line, board=str(misjudged)).json
    cells = {tuple(one["cell"]): one for one in record["rollouts"]["cells"]}
    leader = cells[tuple(record["guess"]["cell"])]
    assert next(iter(cells)) == (15, 1) and leader["lead"] > 0 and cells[12, 20]["lead"] > 0
    games = sorted(one["games"] for one in cells.values())
    assert sum(games) == 6000 and leader["games"] > 3 * games[0]
    assert record["guess"]["chance"] == leader["chance"]
    assert "The agent's own choice, 15,1, is behind" in record["rollouts"]["why"]


def test_a_thought_does_not_depend_on_the_workers(minesat, misjudged):
    one, two = (
        minesat(f"analyze BOARD --think 701 --seed 5 --json --workers {n}", board=str(misjudged))
        for n in (1, 2)
    )
    assert one.out == two.out and one.json["rollouts"]["stopped"] == "games"
    assert library.think(misjudged, 701, seed=5).guess.chance == one.json["guess"]["chance"]


def test_it_says_why_it_stopped(misjudged):
    *_, late = thoughts(library.analyze(misjudged), Agent(), seconds=0)
    assert late.stopped == "time" and "The time ran out" in str(late)
    exact = library.think(Position.parse(ENDGAME, 3))
    assert (exact.stopped, exact.guess.win) == ("exact", 0.75)


def test_the_intervals_hold_although_the_race_chooses_as_it_goes():
    """Five cells whose true chances are known, with results as lumpy as games give."""
    truths, missed, wrong, races = [0.5, 0.53, 0.5, 0.45, 0.3], 0, 0, 60
    for seed in range(races):
        dice, race = random.Random(seed), _Race(truths, settled=False)
        running = list(race.cells)
        while race.unbeaten():
            for _ in range(100):
                shared = dice.random()
                draws = [shared if dice.random() < 0.95 else dice.random() for _ in running]
                race.add(
                    running, [float(d < truths[c]) for c, d in zip(running, draws, strict=True)]
                )
            race.choose_leader()
            running = race.next_round()
        leads = [race.lead(cell, 0) for cell in race.cells]
        missed += sum(
            not low <= t - 0.5 <= high for t, (_, low, high) in zip(truths, leads, strict=True)
        )
        wrong += race.leader != 1
        assert race.chances[4].count < race.chances[1].count
    assert missed <= 0.05 * 4 * races and wrong <= 0.05 * races


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--think", "its total"),
        ("--mines 3 --think 5", "from 30"),
        ("--think --rollouts 50", "not allowed"),
    ],
)
def test_what_cannot_be_thought_about_is_refused(minesat, options, said):
    status, _, err = minesat(f"analyze BOARD {options}", board=ENDGAME)
    assert status == 2 and said in err


def test_with_a_safe_cell_there_is_nothing_to_think_about(minesat):
    status, out, err = minesat("analyze BOARD --mines 2 --think --json", board="???\n121")
    assert status == 0 and "no guess is due" in err and json.loads(out)["safe"] == [[1, 2]]
    with pytest.raises(BadInput, match="no guess is due"):
        library.think(Position.parse("???\n121", 2))


def test_the_app_thinks_a_little_at_each_tick_until_it_is_stopped(misjudged):
    app = app_on("step", misjudged, Agent())

    def games_after(*actions):
        for action in actions:
            app.run(action)
        return sum(rival.games for rival in after(app).guess.rivals)

    first = games_after("think")
    app.run("cursor_right")
    assert 0 < first < games_after("tick") and after(app).delay is not None
    assert games_after("stop") == games_after("tick") and after(app).delay is None
    assert "stopped before" in after(app).lines[0].text
    assert games_after("forward", "first") > first  # it is not lost by stepping away


def test_a_review_thinks_about_the_players_own_move():
    game = Game.of(Setup(Rules.level("expert"), 2))
    game.open((0, 0))
    game.open((8, 15))
    app = app_on("review", game.setup._replace(moves=tuple(game.record.actions)), Agent())
    app.run("go", 1)
    app.run("think")
    assert after(app).lines[0].text.startswith("Your move, 9,16, is ")


def test_the_app_draws_one_outcome_at_a_time_for_the_guess_and_its_rivals():
    position = Position.parse(ENDGAME, 3)
    app, guess = app_on("step", position, Agent()), library.analyze(position).guess

    def shown_after(action):
        app.run(action)
        marks = after(app).scene.marks
        ((cell, shows),) = [(c, int(m.letter)) for c, m in marks.items() if m.role == "shows"]
        return cell, shows, {cell for cell, mark in marks.items() if mark.role == "if safe"}

    shown = sorted(shown_after("outcomes") for _ in guess.outcomes)
    assert shown == [(guess.cell, one.shows, set(one.safe)) for one in guess.outcomes]
    assert shown_after("next_rival")[0] == guess.rivals[1].cell


def test_a_rival_s_estimated_risk_is_labelled_as_one(minesat):
    pytest.importorskip("pyapproxmc")
    line = "analyze BOARD --mines 3 --counter approxmc"
    assert "1,4 looks safer, at about 1" in minesat(line, board="??1?\n???1\n?2??").out
