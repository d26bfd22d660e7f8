"""A person's clicks, in a review."""

import random
from dataclasses import replace

import pytest

import minesat as library
from minesat import Agent
from minesat.board import DIGITS, Rules
from minesat.coach.economy import Economy, agents_clicks
from minesat.coach.pace import pace_of, slow_stretches
from minesat.game import Game, Layout, Setup, chord_cells
from minesat.players import play
from minesat.sessions import Desk
from minesat.wire import view_json
from replays import events_of, played, rawvf


def desk_after(rows, *clicks):
    desk = Desk("play", Setup.of_layout(Layout.of_rows(rows)), Agent())
    for button, row, column in clicks:
        desk.act("click", button, (row - 1, column - 1))
    return desk


def wasted(desk):
    return +Economy(desk.session.sitting.game).by_kind


def test_each_kind_of_waste():
    rows, start, flag = ["*..*..*", ".......", "......."], ("open", 3, 1), ("flag", 1, 4)
    left, right = [("open", 1, 2), ("open", 1, 3)], [("open", 1, 5), ("open", 1, 6)]
    assert wasted(desk_after(rows, start, flag, ("chord", 2, 3), ("chord", 2, 5))) == {}
    assert wasted(desk_after(rows, start, *left, *right)) == {}
    assert wasted(desk_after(rows, start, flag, ("chord", 2, 3), *right)) == {"single_opens": 1}
    dear = desk_after(rows, start, left[0], flag, ("chord", 2, 3), *right)
    assert wasted(dear) == {"costly_chords": 1}
    idle = desk_after(
        rows, start, ("chord", 2, 1), ("open", 2, 2), flag, ("open", 1, 4), *left, *right
    )
    assert wasted(idle) == {"empty_chords": 2, "idle_clicks": 1, "unused_flags": 1}
    assert wasted(desk_after(rows, start, flag)) == {}  # it may yet be used
    assert wasted(desk_after(rows, start, flag, flag)) == {"unused_flags": 2}


def test_a_chord_that_was_not_yet_provable_is_no_waste():
    rows, guesses = ["*..", "...", "..."], [("open", 1, 2), ("open", 2, 1), ("open", 3, 3)]
    assert not wasted(desk_after(rows, ("open", 2, 2), *guesses))


def careless_game(seed, wrong_flags=0.05):
    """Won by a player who knows the mines, and flags, chords and clicks at random."""
    dice, layout = random.Random(seed), Layout.deal(Rules(10, 8, 13, "modern"), seed)
    desk = Desk("play", Setup.of_layout(layout), Agent())
    desk.act("click", "open", layout.first)
    game = desk.session.sitting.game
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
            desk.act("click", button, cell)
    return desk, game


@pytest.mark.parametrize("seed", range(20))
def test_what_is_called_wasted_could_all_be_saved_and_each_better_way_works(seed):
    _, game = careless_game(seed)
    economy = Economy(game)
    clicks, known = economy.scores.clicks, economy.by_kind.total()
    assert 0 < known <= clicks - economy.fewest.clicks == known + economy.hindsight
    assert len(economy.places) == 3
    for place in economy.places:
        opened = game.record.position(place.moves.stop).find(DIGITS)
        assert set(opened) <= opened_by(place.way, game, place.moves.start)
    for waste in economy.wastes:
        if waste.kind == "single_opens":
            odds = library.odds(game.record.position(waste.move))
            assert all(odds.risk(cell) == 0 for cell in waste.cells)
            assert set(waste.cells) <= opened_by(waste.instead, game, waste.move)


def opened_by(way, game, move):
    """On screen, where a flag keeps its cell shut and a second right click takes it off."""
    desk = Desk("play", game.setup._replace(moves=tuple(game.record.actions[:move])), Agent())
    replayed = desk.session.sitting.game
    for do, cell in way:
        desk.act("click", do, cell)
    assert not replayed.exploded
    return set(replayed.position.find(DIGITS))


def test_every_way_can_be_played_while_wrong_flags_stand():
    unflagging = 0
    for seed in range(20, 60):
        _, game = careless_game(seed, wrong_flags=0.3)
        economy = Economy(game)
        for moves in economy._stretches():
            way = economy._place(moves, []).way
            opened = game.record.position(moves.stop).find(DIGITS)
            assert set(opened) <= opened_by(way, game, moves.start)
            unflagging += any(do == "flag" and not game.layout.is_mine(cell) for do, cell in way)
        for waste in economy.wastes:
            if waste.kind == "single_opens":
                assert set(waste.cells) <= opened_by(waste.instead, game, waste.move)
    assert unflagging > 20


def test_the_agent_is_spared_the_guesses_that_would_stop_it():
    for seed in range(15):
        game = Game("expert", seed=seed)
        list(play(game, Agent()))
        found = agents_clicks(game.layout)
        assert (found.spared == 0) == game.won
        assert found.clicks >= library.fewest_clicks(game, quick=True).clicks
    assert agents_clicks(Layout.of_rows(["*.."], (0, 0))) == (2, 1)


def test_a_review_leads_to_the_places_and_the_shortest_play_and_back():
    desk, game = careless_game(1)
    desk.act("look_at_clicks")
    assert "takes at least" in str(view_json(desk.session)["lines"])
    headings = set()
    for _ in range(view_json(desk.session)["length"]):
        desk.act("step", 1)
        headings.add(view_json(desk.session)["heading"])
    assert {"Place 1 of 3: known then", "Place 3 of 3: known then"} <= headings
    desk.act("show_plan")
    plan = library.fewest_clicks(game)
    assert view_json(desk.session)["heading"] == f"Click 1 of {plan.clicks}: {plan.moves[0]}"
    desk.act("go", 10**6)
    assert "?" not in "".join(view_json(desk.session)["rows"])
    desk.act("go_on")
    desk.act("go_on")
    assert desk.session.kind == "review"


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
    desk = Desk("review", setup, Agent())
    for _ in slow_stretches(pace):
        desk.act("seek_slow")
        if desk.session.index == longest.move:
            break
    assert (
        "Slow stretch" in desk.session.view().aside.heading and desk.session.index == longest.move
    )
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
