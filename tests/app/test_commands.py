"""The application's commands, with no screen."""

import threading
from dataclasses import replace

import pytest

import minesat as library
from app_user import after, app_on, game_in
from minesat import Agent, BadInput, Position
from minesat.board import Rules
from minesat.coach import Drill
from minesat.errors import Cancelled
from minesat.formats import Source
from minesat.limits import cancelled_by
from screen_user import AGENT, EXPERT, SMALL

DRILL = Drill.of(EXPERT._replace(rules=Rules.level("beginner", "modern")), ["clue"], [], 2)


def marked_safe(view):
    return next(cell for cell, mark in view.scene.marks.items() if mark.role == "safe")


def test_a_watched_game_takes_single_clues_in_waves():
    app, shown = app_on("watch", EXPERT, AGENT), []
    while not (view := after(app)).at_end:
        shown.append(range(view.index, len(view.actions)))
        if len(shown[-1]) > 1:
            assert {action.by for action in view.actions[view.index :]} == {"clue"}
            clues = [cell for cell, mark in view.lines[0].marks.items() if mark.role == "clue"]
            assert all(view.position[cell].isdigit() for cell in clues)
        assert (view.delay < 1) == (view.actions[-1].by == "clue" and view.index > 1)
        app.run("tick")
    assert [index for wave in shown for index in wave] == list(range(len(view.actions)))
    assert len(shown) < len(view.actions) / 3 and view.delay is None


def test_a_persons_command_pauses_it_and_a_late_tick_does_nothing():
    app = app_on("watch", EXPERT, AGENT)
    assert after(app, "faster").mode == "playing 2x"
    view = after(app, "forward", "tick")
    assert (view.index, view.delay, view.mode) == (1, None, "paused 2x")
    assert after(app, "pause_on_guess", "next_guess").stages[1].state == "tried"


def test_a_game_is_played_reviewed_and_tried_again():
    app = app_on("play", SMALL, AGENT)
    assert after(app, "open", "hint", "hint").aside.heading == "Hint 2 of 4"
    view = after(app, ("click", "open", (0, 0)))
    assert (view.kind, view.won) == ("review", False)
    view = after(app, "next_mistake")
    assert view.heading.startswith("Mistake 1 of 1") and "safe" not in str(view.scene.marks)
    safe = marked_safe(after(app, "reveal"))
    assert after(app, "try_again", ("click", "open", safe)).lines[0].text.startswith("Right")
    app.press("Enter")
    assert after(app).heading.startswith("Mistake 1")
    app.run("play_on")
    assert app.take_notices() == ["P goes back to the board that you left."]
    assert after(app, "hand_over", "last").won
    assert after(app, "previous_board").kind == "review" and game_in(app).exploded == (0, 0)


def test_a_position_is_typed_analysed_once_and_replaced_by_a_paste(monkeypatch):
    app = app_on("step", Position.parse("???\n???"), AGENT)
    with monkeypatch.context() as patch:
        patch.delattr("minesat.app.derived.Deductions")
        for symbol in "???121":
            app.run("type", symbol)
            assert app.view().busy
    view = after(app)
    assert (view.odds.safe, view.cursor) == (((0, 1),), (1, 2))
    assert after(app, ("click", "open", (0, 1))).aside.lines[0].text.startswith("Risk 0%")
    assert after(app, ("set_total", 1)).heading == "No answer"
    app.open(Source("pasted", b"1x"))
    assert "'x' is read as hidden." in [line.text for line in after(app).lines]
    assert after(app, "undo", "undo").position.rows == ["???", "121"]


def test_a_density_holds_for_whatever_is_pasted():
    app = app_on("step", Position.parse("???\n121"), AGENT)
    app.density = 0.5
    app.open(Source("pasted", b"1??\n12?\n???"))
    assert after(app).odds.density == 0.5


def test_a_drill_counts_only_the_first_answer():
    app = app_on("play", DRILL)
    safe = marked_safe(after(app, "solution"))
    assert (
        after(app, ("click", "open", safe), "next_question").heading
        == "Question 2 of 2: a single clue"
    )
    assert after(app, "solution", "next_question").lines[0].text.startswith("Score: 0 of 2")


def test_an_unknown_command_is_an_error_and_a_late_one_does_nothing():
    app = app_on("play", SMALL, AGENT)
    for name in ("saved", "help"):  # the second is the client's own
        with pytest.raises(BadInput, match=f"no command '{name}'"):
            app.run(name)
    before = app.state
    app.run("next_mistake")
    assert app.state is before


def test_an_analysis_that_is_cut_short_is_tried_again_unless_it_is_stopped():
    for commands, heading in (((), "It is time to guess"), (("stop",), "No answer")):
        app, stop = app_on("step", Position(9, 9, "1" + "?" * 80, 10), Agent()), threading.Event()
        stop.set()
        with cancelled_by(stop), pytest.raises(Cancelled):
            app.run("tick")
        assert after(app, *commands).heading.startswith(heading)


def test_a_passing_question_gives_way_to_the_one_before_it():
    app = app_on("step", Position.parse("???\n121"), AGENT, client="page")
    assert after(app, ("click", "open", (0, 0)), ("hover", (0, 1))).aside.heading == "Cell 1,2"
    assert after(app, ("hover", (0, 2)), ("hover", None)).aside.heading == "Cell 1,1"


def test_a_drill_takes_flags_which_protect_their_cells_and_count_for_nothing():
    app = app_on("play", DRILL)
    safe = library.odds(after(app).position).safe[0]
    flag, answer = ("click", "flag", safe), ("click", "open", safe)
    assert after(app, flag).position[safe] == "F"
    assert not after(app, answer).answers and "flagged" in app.take_notices()[0]
    assert after(app, flag, answer).lines[0].text.startswith("Right")


def test_a_lesson_is_one_command_from_a_step_that_names_it_and_leads_back():
    app = app_on("step", Position.parse("?????\n/121/"), AGENT)
    step = after(app, "forward")
    assert after(app, "lesson").heading == "The 1-2-1 pattern"
    assert after(app, "forward").position.rows == ["????", "1221"]
    assert after(app, "close").lines == step.lines


def test_braces_in_a_user_s_text_are_not_taken_for_a_command():
    game = library.Game.of(SMALL)
    game.open((0, 3))
    moves = [replace(move, note="{undo} {nothing}") for move in game.record.actions]
    app = app_on("review", SMALL._replace(moves=tuple(moves)))
    assert "It said: {undo} {nothing}" in [line.text for line in after(app, "back").lines]
