"""The application, with no screen."""

import json
import random
import threading
from contextlib import suppress

import pytest

import minesat as library
from minesat import Agent, BadInput, Position
from minesat.board import Rules
from minesat.coach.drills import Drill
from minesat.formats import Source
from minesat.game import Layout, Setup
from minesat.sessions import Cancelled, cancelled_by
from minesat.sessions.base import Preferences
from minesat.sessions.desk import Desk
from minesat.sessions.quiz import DrillSession
from minesat.wire import view_json

AGENT = Agent(prover="sat", strategy="safest")
EXPERT = Setup(Rules.level("expert", "modern"), 6)
SMALL = Setup.of_layout(Layout.of_rows(["*...", "....", "....", "*.*."], (0, 3)))


def after(desk, *actions):
    for action in actions:
        desk.act(*((action,) if isinstance(action, str) else action))
    return desk.session.view()


def test_a_watched_game_takes_single_clues_in_waves():
    desk, shown = Desk("watch", EXPERT, AGENT), []
    while not (view := desk.session.view()).at_end:
        shown.append(range(view.index, len(view.actions)))
        if len(shown[-1]) > 1:
            assert {action.by for action in view.actions[view.index :]} == {"clue"}
            clues = [cell for cell, mark in view.lines[0].marks.items() if mark.role == "clue"]
            assert all(view.position[cell].isdigit() for cell in clues)
        assert (view.delay < 1) == (view.actions[-1].by in ("start", "clue"))
        desk.act("tick")
    assert [index for wave in shown for index in wave] == list(range(len(view.actions)))
    assert len(shown) < len(view.actions) / 3 and view.delay is None


def test_a_persons_action_pauses_it_and_a_late_tick_does_nothing():
    desk = Desk("watch", EXPERT, AGENT)
    assert after(desk, ("change_speed", 1)).mode == "playing 2x"
    view = after(desk, ("step", 1), "tick")
    assert (view.index, view.delay, view.mode) == (1, None, "paused 2x")
    assert after(desk, "toggle_pause_on_guess", ("seek", "guess")).state_of("sat") == "tried"


def test_a_game_is_played_reviewed_and_tried_again():
    desk = Desk("play", SMALL, AGENT)
    assert after(desk, "click", "hint", "hint").aside.heading == "Hint 2 of 4"
    view = after(desk, ("click", "open", (0, 0)))
    assert (desk.session.kind, view.won) == ("review", False)
    view = after(desk, ("seek_mistake", 1))
    assert view.heading.startswith("Mistake 1 of 1") and "safe" not in str(view.scene.marks)
    safe = next(c for c, mark in after(desk, "reveal").scene.marks.items() if mark.role == "safe")
    assert after(desk, "try_again", ("choose", safe)).lines[0].text.startswith("Right")
    assert after(desk, "choose").heading.startswith("Mistake 1")
    assert after(desk, "play_on").notices == ("P goes back to the board that you left.",)
    assert after(desk, "hand_over", ("go", 99)).won
    desk.back()
    assert desk.session.kind == "review" and desk.session.sitting.game.exploded == (0, 0)


def test_a_position_is_typed_analysed_once_and_replaced_by_a_paste(monkeypatch):
    desk = Desk("step", Position.parse("???\n???"), AGENT)
    with monkeypatch.context() as patch:
        patch.delattr("minesat.sessions.position.Deductions")
        for symbol in "???121":
            desk.act("type", symbol)
    view = desk.session.view()
    assert (view.odds.safe, view.cursor) == (((0, 1),), (1, 2))
    assert after(desk, ("point", (0, 1)), "ask").aside.lines[0].text.startswith("Risk 0%")
    assert after(desk, ("set_total", 1)).heading == "No answer"
    desk.open(Source("pasted", b"1x"))
    assert "'x' is read as hidden." in [line.text for line in after(desk).lines]
    assert after(desk, "undo", "undo").position.rows == ["???", "121"]


def test_a_drill_counts_only_the_first_answer():
    drill = Drill(Setup(Rules.level("beginner", "modern"), 1), ["clue"])
    desk = Desk("play", DrillSession("Drill", drill, 2, Preferences()), AGENT)
    safe = next(c for c, m in after(desk, "show_solution").scene.marks.items() if m.role == "safe")
    assert after(desk, ("choose", safe)).heading == "Question 2 of 2: a single clue"
    assert after(desk, "show_solution", "choose").lines[0].text.startswith("Score: 0 of 2")


def test_only_actions_can_be_asked_for():
    with pytest.raises(BadInput, match="no action 'saved'"):
        Desk("play", SMALL, AGENT).act("saved")


@pytest.mark.parametrize("seed", range(24))
def test_any_actions_in_any_order_give_a_view_that_can_be_sent(seed):
    chance, game = random.Random(seed), Setup(Rules(6, 5, 6), seed)
    subject = [game, game, Position.parse("??1???\n???1??\n?2????\n??????\n??????", 5)][seed % 3]
    desk = Desk(["play", "step"][seed % 2], subject, AGENT)
    for _ in range(60):
        cell, by = (chance.randrange(5), chance.randrange(6)), chance.choice([-1, 1])
        arguments = {
            **dict.fromkeys(
                ["step", "walk", "seek_idea", "seek_mistake", "change_speed", "turn"], (by,)
            ),
            **dict.fromkeys(["point", "peek", "show_outcomes_of", "choose", "flag"], (cell,)),
            **dict.fromkeys(["put", "type"], (chance.choice("012?F*/"),)),
            **dict.fromkeys(["go", "set_total", "pick_line"], (chance.randrange(9),)),
            "click": (chance.choice(["open", "flag", "chord", "flag or chord"]), cell),
            "set_left": (chance.randrange(9),),
            "set_cut": (chance.choice(["none", "none", "top,left"]),),
            "move_cursor": (by, 0),
            "seek": ("guess",),
        }
        name = chance.choice(desk.session.actions())
        if desk.session.kind == "lesson" and name == "point":
            continue  # its board is smaller
        may_be_refused = name in ("name_hit", "set_total", "set_left", "show_outcomes_of", "think")
        with suppress(*[BadInput] if may_be_refused else []):
            desk.act(name, *arguments.get(name, ()))
        sent = json.loads(json.dumps(view_json(desk.session), allow_nan=False))
        assert (
            sent["kind"] == desk.session.kind and sent["rows"] == desk.session.view().position.rows
        )


def test_an_analysis_that_is_cut_short_is_tried_again_unless_it_is_dismissed():
    for actions, heading in (((), "Guess"), (("dismiss",), "No answer")):
        desk, stop = Desk("step", Position(9, 9, "1" + "?" * 80, 10), Agent()), threading.Event()
        stop.set()
        with cancelled_by(stop), pytest.raises(Cancelled):
            desk.session.view()
        assert after(desk, *actions).heading.startswith(heading)


def test_a_passing_question_gives_way_to_the_one_before_it():
    desk = Desk("step", Position.parse("???\n121"), AGENT)
    assert after(desk, ("point", (0, 0)), "ask", ("peek", (0, 1))).aside.heading == "Cell 1,2"
    assert after(desk, ("peek", (0, 2)), ("peek", None)).aside.heading == "Cell 1,1"


def test_a_drill_takes_flags_which_protect_their_cells_and_count_for_nothing():
    drill = Drill(Setup(Rules.level("beginner", "modern"), 1), ["clue"])
    desk = Desk("play", DrillSession("Drill", drill, 2, Preferences()), AGENT)
    safe = library.odds(desk.session.position).safe[0]
    assert after(desk, ("flag", safe)).position[safe] == "F"
    assert "flagged" in after(desk, ("choose", safe)).notices[0] and not drill.answers
    assert after(desk, ("flag", safe), ("choose", safe)).lines[0].text.startswith("Right")


def test_a_lesson_is_one_action_from_a_step_that_names_it_and_leads_back():
    desk = Desk("step", Position.parse("?????\n/121/"), AGENT)
    step = after(desk, ("step", 1))
    assert after(desk, "open_lesson").heading == "The 1-2-1 pattern"
    assert after(desk, ("turn", 1)).position.rows == ["????", "1221"]
    assert after(desk, "open_lesson").lines == step.lines
