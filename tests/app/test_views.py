"""What each view offers a player, with no screen."""

from dataclasses import replace

import pytest

from app_user import after, app_on, game_in, sent
from minesat import Agent, Position, odds
from minesat.app import App, StartSpec, start_state
from minesat.board import Rules
from minesat.coach import Drill, delete_saved_game, saved_game_files
from minesat.explanations.words import pattern_in
from minesat.game import Setup

BEGINNER = Setup(Rules.level("beginner", "modern"), 6)
EXPERT = Setup(Rules.level("expert", "modern"), 6)


def roles(view):
    return {cell: mark.role for cell, mark in view.scene.marks.items()}


def won_in(seconds, seed):
    app = app_on("play", BEGINNER._replace(seed=seed))
    app.run("click", "open", (3, 3), moment=1)
    layout = game_in(app).layout
    for cell in game_in(app).position.hidden():
        if not layout.is_mine(cell) and game_in(app).position[cell] == "?":
            app.run("click", "open", cell, moment=1 + seconds)
    return app


def lost():
    app = app_on("play", BEGINNER)
    mine = odds(after(app, ("click", "open", (3, 3))).position).mines[0]
    return app, mine, after(app, ("click", "open", mine))


def test_a_win_flags_its_mines_and_knows_a_new_best():
    views = [after(won_in(seconds, seed)) for seed, seconds in enumerate((20, 30, 10))]
    assert [(round(view.ending.seconds), view.ending.new_best) for view in views] == [
        (20, True),
        (30, False),
        (10, True),
    ]
    assert views[0].scene.position.cells.count("F") == 10


def test_a_loss_opens_on_the_fatal_click_beside_a_safe_cell():
    app, mine, view = lost()
    safe = {cell for cell, role in roles(view).items() if role == "safe"}
    assert roles(view)[mine] == "hit" and set() < safe <= set(odds(view.position).safe)
    assert view.ending.verdict == "by a mistake" and view.ending.mistakes == (
        (1, "the 1-2 pattern"),
    )
    shown = after(app, "back", "shows_all")
    assert {c for c, role in roles(shown).items() if role == "safe"} == set(shown.odds.safe)


def test_a_board_that_is_played_again_is_the_same_and_sets_no_record():
    app, *_ = lost()
    layout, view = game_in(app).layout, after(app, "same_board")
    assert (view.kind, view.index, game_in(app).layout) == ("play", 1, layout)
    assert app.state.info.help == ("seen",)


def test_a_deleted_game_takes_its_copies_and_no_other():
    won_in(5, 1), won_in(5, 2)
    first, second = saved_game_files()
    first.with_name("copy.json").write_bytes(first.read_bytes())
    delete_saved_game(first.name)
    assert saved_game_files() == [second]


@pytest.mark.parametrize("topic", ["1-2-1", "1-2", "1-1"])
def test_a_drill_explains_the_pattern_that_it_asked_about(topic):
    app = app_on("play", Drill.of(EXPERT, [topic], [], 5))
    assert after(app, "lesson").heading == f"The {topic} pattern"
    question = after(app, "close") and app.state.question
    for cell in odds(question.position).safe:
        assert pattern_in(question.reply(cell).lines).rstrip("+CR") == topic


def test_a_drill_can_be_ended_early_and_a_fitting_layout_shows_no_flag():
    app = app_on("play", Drill.of(EXPERT, ["1-2"], [], 5))
    found = odds(after(app).position)
    risky = next(cell for cell in found.position.hidden() if 0 < found.risk(cell) < 1)
    view = after(app, ("click", "flag", found.safe[0]), ("click", "open", risky))
    assert view.right is False and "F" not in view.scene.position.cells
    assert after(app, "finish").lines[0].text.startswith("Score: 0 of 1")


def test_a_layout_of_an_uncertain_cell_overrules_the_flags():
    app = app_on("step", Position.parse("F1?1?????", 2))
    view = after(app, ("click", "open", (0, 2)), ("pick_line", 1))
    assert roles(view)[0, 2] == "if mine" and roles(view)[0, 0] == "if safe"


def test_thinking_longer_keeps_the_proved_mines():
    app = app_on("step", Position.parse("1??1?????", 3))
    assert roles(after(app))[0, 1] == roles(after(app, "think"))[0, 1] == "mine"


def test_a_playback_goes_on_from_a_pause_and_through_a_seek():
    app = won_in(100, 6)
    after(app, "first")
    app.run("run", moment=200)
    app.run("run", moment=240)
    assert app.view().clock.at(300) == 40
    app.run("run", moment=300)
    app.run("go", 1, moment=301)
    assert app.state.running and app.state.index == 1


def test_on_the_page_analysing_waits_for_a_board_and_typing_for_edit():
    app = App(replace(start_state(StartSpec("analyse"), Agent()), client="page"))
    assert sent(app)["awaits_board"] and after(app, "type_1").position.cells[0] == "?"
    assert after(app, "edit", "type_1").position.cells[0] == "1"


def test_a_view_has_one_primary_button_and_four_others_at_most():
    app, *_ = lost()
    for command in ("next_mistake", "reveal", "try_again", "close", "next_board", "hand_over"):
        offers = [each for each in after(app, command).commands if each.name != "why"]
        groups = [each.group for each in offers]
        assert groups.count("primary") == 1 and groups.count("button") <= 4
