"""The efficient style."""

import json
from array import array
from copy import copy
from statistics import fmean

import pytest

from app_user import after, app_on, game_in, sent
from minesat import Agent, BadInput, Game, evaluate, odds, review
from minesat.board import Rules
from minesat.formats import Reading, Source, read_board
from minesat.formats.saved_game import write_game
from minesat.game import Setup, bbbv_of
from minesat.players import play
from minesat.solver._kernel.efficiency import Ways

EFFICIENT = Agent(style="efficient")


def guesses(steps):
    return [(step.guess.cell, step.guess.odds.position) for step in steps if step.guess]


def by_hand(setup, steps):
    """A person makes the steps' clicks, each of which must do something."""
    game = Game.of(setup)
    for do, cell in (click for step in steps for click in step.clicks):
        assert getattr(game, do)(cell), (do, cell)
    return game


@pytest.mark.parametrize("size", [(9, 9, 10), (16, 16, 40), (30, 16, 99), (7, 1, 2), (50, 45, 300)])
def test_it_makes_the_plain_style_s_guesses_and_its_clicks_play_its_game(size):
    for seed in range(2 if size[0] > 16 else 12):
        setup = Setup(Rules(*size), seed)
        plain, efficient = Game.of(setup), Game.of(setup)
        steps = list(play(efficient, EFFICIENT))
        assert guesses(steps) == guesses(play(plain, Agent()))
        clicked = by_hand(setup, steps)
        assert (clicked.won, clicked.exploded) == (plain.won, plain.exploded)
        assert len(clicked.record) == sum(move.clicks_made for move in efficient.record.actions)


def test_it_beats_clicking_every_target_and_clicks_alike_with_proofs_or_without():
    ratios = []
    for seed in range(12):
        setup = Setup(Rules.level("intermediate", "modern"), seed)
        steps = list(Agent(style="efficient", prover="sat").steps(game := Game.of(setup)))
        clicks = [click for step in steps for click in step.clicks]
        assert clicks == [c for step in play(Game.of(setup), EFFICIENT) for c in step.clicks]
        for step in steps:
            flags = [f"{row + 1},{column + 1}" for do, (row, column) in step.clicks if do == "flag"]
            assert all(flag in str(step) for flag in flags)
            assert not flags or "it saves" in str(step) or "it pays only" in str(step)
        ratios += [bbbv_of(game.layout) / len(clicks)] if game.won else []
    assert fmean(ratios) > 1.08


def test_it_keeps_its_flags_when_it_goes_on_and_so_can_any_other_player():
    game = Game("intermediate", seed=1, rule="modern")
    next(step for step in EFFICIENT.steps(game) if any(do == "flag" for do, _ in step.clicks))
    flagged = {game.position.cell(index) for index in game.record.flags(len(game.record))}
    assert flagged and game.record.agents_position(len(game.record)).find("s")
    list(Agent().steps(plain := copy(game)))
    later = [cell for step in EFFICIENT.steps(game) for do, cell in step.clicks if do == "flag"]
    assert game.over and plain.won == game.won and flagged.isdisjoint(later)


@pytest.mark.parametrize("seed", [1, 2, 8])
def test_a_person_who_takes_over_is_coached_on_what_is_really_on_the_board(seed):
    for steps in range(2, 22, 3):
        app = app_on("step", Setup(Rules.level("beginner", "modern"), seed), EFFICIENT)
        app.run("go", steps)
        app.run("take_over")
        if app.state.kind != "play":
            break
        position = after(app).position
        assert not position.find("s")
        for _ in range(3):
            app.run("hint")
            assert after(app).aside.lines
        found = odds(position)
        if found.safe and (risky := [cell for cell in position.hidden() if found.risk(cell)]):
            app.run("click", "open", risky[0])
            move = review(game_in(app))["moves"][-1]
            assert (move["best"][0] - 1, move["best"][1] - 1) in found.safe


def test_its_game_is_saved_and_shown_again_with_its_flags():
    game = Game("beginner", seed=5, rule="modern")
    list(EFFICIENT.steps(game))
    text = write_game(game.layout, game.record.actions)
    board = read_board(Source("game.json", text.encode()), Reading("either"))
    assert json.loads(text)["version"] == 4 and list(board.actions) == game.record.actions
    app = app_on("step", board, Agent())
    for _ in board.actions:
        assert "do not prove" not in str(sent(app)["lines"])
        flags = "".join(sent(app)["rows"]).count("F")
        app.run("forward")
    assert flags == len(game.record.flags(len(game.record) - 1)) > 0
    assert "an efficiency of" in str(sent(app)["lines"])


def test_watch_gives_each_step_its_clicks(minesat):
    lines = minesat("watch --style efficient --level beginner --seed 5 --json").out.splitlines()
    *steps, ending = map(json.loads, lines)
    game = Game("beginner", seed=5, rule="modern")
    for click in (click for step in steps for click in step["clicks"]):
        assert getattr(game, click["do"])((click["cell"][0] - 1, click["cell"][1] - 1))
    assert game.won and ending["result"] == "won"
    assert "clicks" not in minesat("watch --level beginner --seed 5 --json").out


def test_a_run_gives_its_efficiency_and_keeps_it(minesat):
    line = "eval --level beginner --games 40 --seed 2 --workers 1 --json"
    found, plain = minesat(f"{line} --style efficient --out run.db").json, minesat(line).json
    assert found["wins"] == plain["wins"] and "efficiency" not in plain
    assert 1 < found["efficiency"] == minesat("report run.db --json").json["efficiency"]
    assert evaluate(EFFICIENT, "beginner", games=40, seed=2).efficiency == found["efficiency"]
    assert "its style is efficient, not plain" in minesat(f"{line} --out run.db").err
    both = minesat("compare safest safest,style=efficient --level beginner --games 20 --workers 1")
    assert "Efficiency" in both.out
    with pytest.raises(BadInput, match="style"):
        Agent(style="fast")


def test_the_kernel_checks_what_it_is_given():
    risks = memoryview(array("d", [0] * 4))
    with pytest.raises(ValueError, match="size"):
        Ways(3, "1s??", risks, bytearray(4), 0)
    with pytest.raises(ValueError, match="weights"):
        Ways(2, "1s??", risks, bytearray(4), 1).best(array("d", [1]))
