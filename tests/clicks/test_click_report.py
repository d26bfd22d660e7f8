"""A person's clicks, in a review."""

import random
from dataclasses import replace

import pytest

import minesat as library
from app_user import after, app_on, game_in, sent
from minesat import Agent
from minesat.board import DIGITS, Rules
from minesat.coach.click_report import ClickReport, agents_clicks
from minesat.coach.pace import pace_of, slow_stretches
from minesat.game import Game, Layout, Setup, chord_cells
from minesat.players import play
from replays import events_of, played, rawvf


def app_after(rows, *clicks):
    app = app_on("play", Setup.of_layout(Layout.of_rows(rows)), Agent())
    for button, row, column in clicks:
        app.run("click", button, (row - 1, column - 1))
    return app


def wasted(app):
    return +ClickReport(game_in(app)).by_kind


def test_each_kind_of_waste():
    rows, start, flag = ["*..*..*", ".......", "......."], ("open", 3, 1), ("flag", 1, 4)
    left, right = [("open", 1, 2), ("open", 1, 3)], [("open", 1, 5), ("open", 1, 6)]
    assert wasted(app_after(rows, start, flag, ("chord", 2, 3), ("chord", 2, 5))) == {}
    assert wasted(app_after(rows, start, *left, *right)) == {}
    assert wasted(app_after(rows, start, flag, ("chord", 2, 3), *right)) == {"single_opens": 1}
    dear = app_after(rows, start, left[0], flag, ("chord", 2, 3), *right)
    assert wasted(dear) == {"costly_chords": 1}
    idle = app_after(
        rows, start, ("chord", 2, 1), ("open", 2, 2), flag, ("open", 1, 4), *left, *right
    )
    assert wasted(idle) == {"empty_chords": 2, "idle_clicks": 1, "unused_flags": 1}
    assert wasted(app_after(rows, start, flag)) == {}  # it may yet be used
    assert wasted(app_after(rows, start, flag, flag)) == {"unused_flags": 2}


def test_a_chord_that_was_not_yet_provable_is_no_waste():
    rows, guesses = ["*..", "...", "..."], [("open", 1, 2), ("open", 2, 1), ("open", 3, 3)]
    assert not wasted(app_after(rows, ("open", 2, 2), *guesses))


def careless_game(seed, wrong_flags=0.05):
    """Won by a player who knows the mines, and flags, chords and clicks at random."""
    dice, layout = random.Random(seed), Layout.deal(Rules(10, 8, 13, "modern"), seed)
    app = app_on("play", Setup.of_layout(layout), Agent())
    app.run("click", "open", layout.first)
    game = game_in(app)
    while not game.over:
        position, cell = game.position, layout.cell(dice.randrange(layout.size))
        near = [position.cells[index] for index in layout.around(layout.index(cell))]
        if position[cell] in DIGITS:
            safe = not any(map(layout.is_mine, chord_cells(position, cell)))
            button = "chord" if safe and dice.random() < 0.3 else None
        elif layout.is_mine(cell) or position[cell] == "F" or dice.random() < wrong_flags:
            button = "flag" if position[cell] != "F" or dice.random() < 0.2 else None
        else:
            button = "open" if set(near) & set(DIGITS) else None
        if button:
            app.run("click", button, cell)
    return app, game


@pytest.mark.parametrize("seed", range(20))
def test_what_is_called_wasted_could_all_be_saved_and_each_better_way_works(seed):
    _, game = careless_game(seed)
    report = ClickReport(game)
    clicks, known = report.scores.clicks, report.by_kind.total()
    assert 0 < known <= clicks - report.fewest.clicks == known + report.hindsight
    assert len(report.places) == 3
    for place in report.places:
        opened = game.record.position(place.moves.stop).find(DIGITS)
        assert set(opened) <= opened_by(place.way, game, place.moves.start)
    for waste in report.wastes:
        if waste.kind == "single_opens":
            odds = library.odds(game.record.position(waste.move))
            assert all(odds.risk(cell) == 0 for cell in waste.cells)
            assert set(waste.cells) <= opened_by(waste.instead, game, waste.move)


def opened_by(way, game, move):
    """On screen, where a flag keeps its cell shut and a second right click takes it off."""
    app = app_on("play", game.setup._replace(moves=tuple(game.record.actions[:move])), Agent())
    replayed = game_in(app)
    for do, cell in way:
        app.run("click", do, cell)
    assert not replayed.exploded
    return set(replayed.position.find(DIGITS))


def test_every_way_can_be_played_while_wrong_flags_stand():
    unflagging = 0
    for seed in range(20, 34):
        _, game = careless_game(seed, wrong_flags=0.3)
        report = ClickReport(game)
        for moves in report._stretches():
            way = report._place(moves, []).way
            opened = game.record.position(moves.stop).find(DIGITS)
            assert set(opened) <= opened_by(way, game, moves.start)
            unflagging += any(do == "flag" and not game.layout.is_mine(cell) for do, cell in way)
        for waste in report.wastes:
            if waste.kind == "single_opens":
                assert set(waste.cells) <= opened_by(waste.instead, game, waste.move)
    assert unflagging > 5


def test_the_agent_is_spared_the_guesses_that_would_stop_it():
    for seed in range(15):
        game = Game("expert", seed=seed)
        list(play(game, Agent()))
        found = agents_clicks(game.layout)
        assert (found.spared == 0) == game.won
        assert found.clicks >= library.fewest_clicks(game, quick=True).clicks
    assert agents_clicks(Layout.of_rows(["*.."], (0, 0))) == (2, 1)


def test_a_review_leads_to_the_places_and_the_shortest_play_and_back():
    app, game = careless_game(1)
    app.run("clicks")
    assert "takes at least" in str(sent(app)["lines"])
    headings = set()
    for _ in range(sent(app)["length"]):
        app.run("forward")
        headings.add(sent(app)["heading"])
    assert {"Place 1 of 3: known then", "Place 3 of 3: known then"} <= headings
    app.run("shortest_play")
    plan = library.fewest_clicks(game)
    assert sent(app)["heading"] == f"Click 1 of {plan.clicks}: {plan.moves[0]}"
    app.run("go", 10**6)
    assert "?" not in "".join(sent(app)["rows"])
    app.run("close")
    app.run("close")
    assert app.state.kind == "review"


def test_slow_stretches_are_found_and_jumped_to():
    game, _ = played("intermediate", 2)
    moves = enumerate(game.record.actions)
    timed = [replace(move, time=n / 5 + 8 * (n > 40)) for n, move in moves]
    setup = Setup.of_layout(game.layout, moves=timed)
    pace = pace_of(Game.of(setup))
    cleared = sum(each.speed * (each.end - each.start) for each in pace)
    assert cleared == pytest.approx(library.review(game)["bbbv_solved"])
    longest = max(slow_stretches(pace), key=lambda each: each.end - each.start)
    assert longest.start < 9.2 and longest.end > 15 and longest.move <= 41
    app = app_on("review", setup, Agent())
    for _ in slow_stretches(pace):
        app.run("slow_stretch")
        if app.state.index == longest.move:
            break
    assert "Slow stretch" in after(app).aside.heading and app.state.index == longest.move
    assert pace_of(game) == ()


def test_the_commands(minesat):
    game, clicks = played("beginner", 5)
    replay = rawvf(game.layout, events_of(clicks))
    plan = minesat("clicks BOARD --json", board=replay).json
    found = minesat("review BOARD --json").json
    assert (found["fewest_clicks"], found["bbbv"], plan["proved"]) == (
        plan["clicks"],
        plan["bbbv"],
        True,
    )
    assert found["wasted_clicks"] == sum(found["wasted_by_kind"].values()) > 0
    assert found == library.review("BOARD") and len(plan["moves"]) == plan["clicks"]
    assert "on flags that no chord used" in minesat("review BOARD --plain").out
    assert "not proved" in minesat("clicks BOARD --quick").out
    boards = minesat("generate --level beginner --count 3 --seed 1").out
    assert len(minesat("clicks BOARD --json", board=boards).out.splitlines()) == 3
    refused = minesat("clicks BOARD", board="1??\n???\n")
    assert refused.status == 2 and "does not say where the mines are" in refused.err
