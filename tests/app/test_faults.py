"""Faults that the shape of the application rules out: of saving, records and stray input."""

import json
import os
import shutil
import time
from dataclasses import replace
from pathlib import Path

import pytest

import minesat as library
from app_user import after, app_on, game_in
from minesat import BadInput, Game, Position
from minesat.app import App, Preferences, StartSpec, start_state
from minesat.board import Rules
from minesat.coach import (
    Drill,
    games_folder,
    last_unfinished,
    read_saved_game,
    saved_game_files,
    without_copies,
)
from minesat.formats import BoardFile, Source
from minesat.formats.board_file import Loss
from minesat.game import Setup
from replays import events_of, played, rawvf
from screen_user import AGENT, EXPERT, SMALL

BEGINNER = Setup(Rules.level("beginner", "modern"), 6)
DRILL = Drill.of(BEGINNER, ["clue"], [], 2)
SAMPLES = Path(__file__).parents[1] / "samples"


def started(**choices):
    return App(replace(start_state(StartSpec(**choices), AGENT), client="page"))


def reopened():
    return started(saved=saved_game_files()[-1].name)


def won(app, moment=None):
    while app.state.kind == "play":
        game = game_in(app)
        if not game.layout:
            app.run("open", moment=moment)
            continue
        moment = moment and moment + 0.01
        app.run(
            "click",
            "open",
            next(c for c in game.position.find("?") if not game.layout.is_mine(c)),
            moment=moment,
        )
    return app


def helps():
    return [game["help"] for game in library.stats()["games"]]


def test_a_guess_that_was_only_announced_is_not_saved():
    for seed in range(30):
        app = app_on("play", Setup(Rules(8, 8, 16, "modern"), seed), AGENT)
        if after(app, "open", "hand_over", "next_guess").guess and game_in(app).over:
            break
    assert game_in(app).exploded
    for command in ("leave", "take_over"):
        shown, saved = after(app, command).position, library.load(saved_game_files()[-1])
        assert saved.position == shown and not saved.over


@pytest.mark.parametrize("choices", [{}, {"rule": "classic"}, {"no_guess": True}])
def test_a_new_game_is_of_the_kind_that_was_opened(choices):
    first = started(width=9, height=9, mines=10, **choices)
    kind = after(first, "open").title.rpartition(",")[0]
    assert after(reopened(), "next_board").title.rpartition(",")[0] == kind


def test_a_hint_in_a_resumed_game_is_remembered_without_a_move():
    after(app_on("play", BEGINNER), "open")
    after(reopened(), "hint")
    won(reopened())
    assert helps() == [["hint"]]


def test_a_game_that_is_only_resumed_still_sets_a_record():
    after(app_on("play", BEGINNER), "open")
    after(reopened(), "cursor_left")
    won(reopened())
    assert helps() == [[]] and library.stats()["counted"] == 1


@pytest.mark.parametrize("way", ["play", "watch", "another first click", "the same mines", "step"])
def test_mines_that_have_been_seen_set_no_record(way):
    first = app_on("watch" if way == "watch" else "play", BEGINNER)
    after(first, "last" if way == "watch" else "open")
    again = app_on("play", BEGINNER._replace(first=(8, 8)) if "another" in way else BEGINNER)
    if way == "the same mines":
        again = app_on("play", Setup.of_layout(game_in(first).layout))
    if way == "step":
        after(app_on("step", read_saved_game(saved_game_files()[-1])), "last")
        again = reopened()
    won(again)
    assert helps()[-1] == ["seen"] and library.stats()["counted"] == 0


def test_undoing_the_first_cell_is_saved_and_stops_the_clock():
    app = app_on("play", BEGINNER)
    assert after(app, "open").clock.rate and saved_game_files()
    view = after(app, "undo")
    assert not saved_game_files() and view.clock.at(time.monotonic()) == 0
    won(app)
    assert helps() == [["undo"]]


def test_undo_in_a_replay_s_review_keeps_the_review():
    game, clicks = played("beginner", 2)
    app = started(job="analyse")
    app.mode = "review"
    app.open(Source("game.rawvf", rawvf(game.layout, events_of(clicks)).encode()))
    review = after(app)
    assert after(app, "undo").kind == "play"
    assert after(app, "previous_board").lines == review.lines and review.won is not None


def test_flag_mode_stays_on_its_board_and_preferences_go_everywhere():
    app = app_on("play", SMALL)
    after(app, "open", "flag_mode", "solver_view", ("click", "flag or chord", (0, 0)), "faster")
    for command in ("next_mistake", "try_again", "close", "next_board"):
        assert after(app, command).preferences == Preferences(solver_view=True, speed=2)
        assert not app.state.flag_mode


def test_a_cell_that_was_misread_as_a_mine_can_be_put_right():
    app = app_on("step", BoardFile(Position.parse("???\n1?1"), loss=Loss(((1, 1),), (), ())))
    assert after(app).heading == "This game is lost"
    assert after(app, ("click", "open", (1, 1)), ("type", "2")).heading.startswith("Open 1,2")


@pytest.mark.parametrize("assumed", [False, True])
def test_an_edge_clicked_twice_keeps_the_total(assumed):
    position = Position.parse("???\n121").with_total(2, assumed)
    app = app_on("step", position)
    assert after(app, ("toggle_cut", "top"), ("toggle_cut", "left")).position.mines is None
    assert after(app, ("toggle_cut", "top"), ("toggle_cut", "left")).position == position


def test_naming_another_mine_as_hit_invents_no_flag():
    app = app_on("step", Position.parse("????\n1211\n0000", 2))
    after(app, ("click", "open", (0, 1)), "name_hit")
    view = after(app, ("click", "open", (0, 0)), "name_hit")
    assert view.heading == "Lost by a mistake" and "flag" not in str(view.lines)


def test_one_click_or_key_too_many_leaves_the_result():
    now = time.monotonic()
    app = won(app_on("play", SMALL), now)
    for key in ("Space", "Enter"):
        app.press(key, now + 0.2)
    assert after(app, ("click", "open", (0, 0))).reading.heading == "Won"
    app.press("Space", now + 5)
    assert after(app).heading == "Playing back"
    app = app_on("play", DRILL)
    click = "click", "open", library.odds(after(app).position).safe[0]
    assert after(app, click, click).lines[0].text.startswith("Right")
    app.press("Enter")
    assert after(app).lines[0].text.startswith("Right")
    app.press("Enter", time.monotonic() + 1)
    assert after(app).heading.startswith("Question 2")


def test_the_first_click_is_safe_again_in_a_reopened_game_that_was_undone():
    app = app_on("play", BEGINNER)
    app.run("open")
    layout, app = game_in(app).layout, reopened()
    mine = next(cell for cell in after(app, "undo").position.find("?") if layout.is_mine(cell))
    assert after(app, ("click", "open", mine)).position[mine] == "0"


def test_a_drill_that_was_stopped_can_be_dealt_again():
    assert after(app := app_on("play", DRILL), "stop").heading == "No question"
    assert after(app, "next_question").heading.startswith("Question 1")


def test_a_drill_s_question_cannot_be_skipped_and_its_clock_waits():
    app = app_on("play", DRILL)
    question = after(app).position
    assert after(app, "next_question").position == question
    for away, back in (("leave", "enter"), ("lesson", "close"), ("cover", "uncover")):
        app.run(away)
        app.run(back, moment=(later := time.monotonic() + 100))
        assert after(app).clock.rate and after(app).clock.at(later) < 50


def test_a_drill_that_cannot_be_dealt_says_why(monkeypatch):
    monkeypatch.setattr("minesat.puzzles.sampling.MOST_FRUITLESS_CELLS", 2_000)
    view = after(started(job="drill", width=3, height=3, mines=0, topic="1-2-1"))
    assert view.heading == "No question" and "No new position" in view.lines[0].text
    assert "“Board…”" in view.lines[1].text


def test_a_new_board_is_shown_as_busy_and_without_the_old_answer():
    app = app_on("step", Position.parse("???\n121"))
    assert after(app).odds
    app.open(Source("pasted", b"1?\n??"))
    view = app.view()
    assert view.busy and view.position.rows == ["1?", "??"] and not (view.odds or view.scene.marks)


@pytest.mark.parametrize("command", ["lesson", "next_board", "take_over"])
def test_back_returns_to_the_same_game(command):
    app = app_on("step", EXPERT, AGENT)
    before = after(app, "next_sat")
    there = after(app, command)
    back = after(app, ("revisit", before.board_id, before.kind))
    assert (back.kind, back.title, back.position) == ("watch", before.title, before.position)
    assert after(app, ("revisit", there.board_id, there.kind)).kind == there.kind


def test_after_a_restart_the_unfinished_game_is_one_command_away():
    left = after(app_on("play", BEGINNER), "open")
    won(app_on("play", BEGINNER._replace(seed=7)))
    app = started(offer_unfinished=True)
    assert app.take_notices() == ["“Last board” goes back to your unfinished game."]
    assert left.is_saved and not after(app).is_saved
    assert after(app, "previous_board").position == left.position
    assert after(app, "lesson").is_saved and after(app, "close").is_saved
    won(app)
    assert len(saved_game_files()) == 2 and not started(offer_unfinished=True).take_notices()
    assert not after(started(job="analyse")).is_saved and not after(started(job="drill")).is_saved


@pytest.mark.parametrize(
    "text",
    ['{"rows": ["*."]}\n{"rows": [".*"]}', "1 x .\n. ? 1", "2 2\n*.\n..\n1 1\n*\n0 0"],
)
def test_a_refusal_on_a_screen_names_no_option(text):
    with pytest.raises(BadInput) as refusal:
        started(job="analyse").open(Source("pasted", text.encode()))
    assert "--" in refusal.value.for_people() and "--" not in refusal.value.for_screens()
    assert refusal.value.for_people().startswith(refusal.value.for_screens() + ": ")


def test_a_copied_folder_keeps_its_dates_and_a_copy_counts_once(tmp_path):
    won(app_on("play", BEGINNER))
    (game,) = library.stats()["games"]
    shutil.copytree(games_folder(), tmp_path / "copy")
    for path in (tmp_path / "copy").iterdir():
        os.utime(path, (10**9, 10**9))
    for folders in ([tmp_path / "copy"], [tmp_path / "copy", games_folder()]):
        assert [each["played"] for each in library.stats(*folders)["games"]] == [game["played"]]


def test_step_opens_a_game_where_it_was_saved(tmp_path):
    app = app_on("step", EXPERT, AGENT)
    shown = after(app, "next_guess", "back", "back")
    (path := tmp_path / "game.json").write_text(app.export()[1])
    again = after(app_on("step", read_saved_game(path), AGENT))
    assert (again.index, again.position) == (shown.index, shown.position) and again.index > 2


def test_a_game_is_saved_and_loaded_from_python(tmp_path):
    game, path = Game("beginner", seed=5, rule="modern"), tmp_path / "game.json"
    game.save(path)
    unbegun = library.load(path)
    assert unbegun.open((8, 8)) and game.open((8, 8)) and unbegun.position == game.position
    game.flag(game.position.hidden()[0])
    game.save(path)
    game.save(tmp_path / "copy.json")
    loaded = library.load(path)
    assert (loaded.record.actions, loaded.seed, loaded.setup.rules) == (
        game.record.actions,
        5,
        game.setup.rules,
    )
    assert len(library.stats(tmp_path)["games"]) == 1
    (tmp_path / "agent.py").write_text("pass")
    with pytest.raises(BadInput, match="would overwrite a program"):
        game.save(tmp_path / "agent.py")


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_every_version_of_a_saved_game_opens_whole(version, tmp_path):
    old = json.loads((sample := SAMPLES / f"game-format-{version}.json").read_text())
    library.load(sample).save(tmp_path / "new.json")
    new = json.loads((tmp_path / "new.json").read_text())
    aids = {move.pop("aid") for move in old["moves"] if "aid" in move}
    assert (old["version"], new["version"]) == (version, 4)
    assert all(new[key] == old[key] for key in old if key != "version")
    assert aids <= set(new.get("help", ()))


@pytest.mark.parametrize("command", ["watch --plain", "watch --json", "generate"])
def test_mines_that_were_printed_set_no_record(command, minesat):
    assert minesat(f"{command} --level beginner --seed 6").status == 0
    won(app_on("play", BEGINNER))
    assert helps() == [["seen"]]


def test_a_copy_of_a_saved_game_is_listed_once():
    won(app_on("play", BEGINNER))
    won(app_on("play", BEGINNER._replace(seed=7)))
    originals = saved_game_files()
    shutil.copy(originals[0], games_folder() / "other.json")
    assert len(saved_game_files()) == 3 and without_copies(saved_game_files()) == originals


def test_an_earlier_copy_of_a_finished_game_is_neither_listed_nor_offered():
    after(app := app_on("play", BEGINNER), "open")
    (path,) = saved_game_files()
    shutil.copy(path, games_folder() / "other.json")
    won(app)
    assert without_copies(saved_game_files()) == [path]
    assert last_unfinished(saved_game_files()) is None


@pytest.mark.parametrize("command", ["convert --to text", "clicks"])
def test_mines_that_were_printed_from_a_saved_game_set_no_record(command, minesat):
    after(app := app_on("play", BEGINNER), "open")
    assert minesat(command, saved_game_files()[0]).status == 0
    won(app)
    assert helps() == [["seen"]]


def test_a_double_press_does_not_skip_a_drill_s_result():
    app, now = app_on("play", DRILL), time.monotonic()
    for _ in range(DRILL.length):
        after(app, "solution")
        app.run("next_question", moment=(now := now + 10))
    app.press("Enter", moment=now + 0.1)
    assert app.state.finished
    app.press("Enter", moment=now + 1)
    assert not app.state.finished


def test_other_methods_never_cut_a_saved_game_short():
    app = app_on("play", BEGINNER, AGENT)
    after(app, "open", "hand_over", "forward", "forward", "take_over", "flag", "hand_over")
    (path,) = saved_game_files()
    after(app, ("go", 1))
    before = read_saved_game(path).moves
    after(app, ("set_methods", {"encoding": "totalizer"}), "last")
    assert read_saved_game(path).moves == before and len(after(app, "previous_board").actions) == 2
