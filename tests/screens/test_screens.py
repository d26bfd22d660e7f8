"""Real keys through watching, stepping and editing."""

import re
import shlex
import threading
import unicodedata
from pathlib import Path

import pytest
from PIL import ImageGrab
from textual import events

from app_user import app_on
from minesat import Position
from minesat.board import Rules
from minesat.coach import saved_games
from minesat.coach.history import History
from minesat.errors import Cancelled
from minesat.game import Setup
from minesat.limits import checkpoint
from minesat.runs.external.python_player import PythonPlayer
from minesat_tui.app.main import MinesatApp
from minesat_tui.examples import example
from screen_user import AGENT, EXPERT, SMALL, User, on_screen
from screenshots import game_under_way, saved, window_of


@on_screen("step", EXPERT)
async def test_stepping_jumps_and_going_back_restores_the_screen(user):
    await user.press("s")
    assert user.view.rung == "sat" and user.sees("▶SAT 1")
    before = user.app.export_screenshot()
    await user.press("right right right left left left")
    assert user.app.export_screenshot() == before
    await user.press("g")
    assert user.sees("at a risk of") and not user.sees("Guess: exact")
    await user.press("y")
    assert user.sees("Nothing is certainly safe") and user.sees("Guess: exact")
    await user.press("end")
    assert user.sees(
        "Replay: minesat watch --level expert --rule modern --seed 6 --strategy safest"
    )
    await user.pilot.click(user.app.screen.step_log, (3, 1))
    await user.settle()
    assert not user.view.at_end and user.view.index > 100
    await user.press("home colon 1 2 enter")
    assert user.sees("Step 12:")


@on_screen("step", EXPERT)
async def test_a_sum_is_lettered_and_the_solvers_view_is_walked_link_by_link(user):
    await user.press("tab")
    assert user.sees("outline") and {"outlined", "compared"} <= set(user.roles.values())
    await user.press("y")
    assert user.sees("in group") and {"plus", "minus"} <= set(user.roles.values())
    index = user.view.index
    await user.press("v")
    conclusion = user.roles
    while not user.sees("▶ ┆ Assume"):
        await user.press("down")
    ((cell, supposed),) = user.roles.items()
    assert (supposed, conclusion[cell]) in (("if safe", "mine"), ("if mine", "safe"))
    assert re.search(r"[●✓]\?", user.text)
    await user.press("down " * 9)
    assert user.roles == conclusion and user.sees("Conflict")
    await user.press("v tab shift+tab")
    assert user.view.index == index and user.sees("in group")


@on_screen("step", Setup(Rules.level("expert", "modern"), 2270))
async def test_risks_are_numbers_at_80x24_and_the_interior_has_one(user):
    await user.press("g y")
    odds, rows = user.view.odds, user.text.splitlines()
    assert not set(rows[7][2:14]) & set("0123456789")  # which are for clues
    assert unicodedata.normalize("NFKC", rows[7][2:14]) == "".join(
        " A" if (5, c) == user.view.guess.cell else f"{int(10 * odds.risk((5, c))):2}"
        for c in range(6)
    )
    assert "".join(row[:62] for row in rows[2:18]).count(f"{odds.risk((9, 9)):.0%}") == 1


@on_screen("step", EXPERT)
async def test_a_board_is_typed_in_without_moving_the_cursor_by_hand(user):
    await user.press("B")
    user.app.screen.query_one("Input").value = "5x3x2"
    await user.press("enter")
    await user.pilot.press("enter", *"11211", "enter", "0", "7", "backspace", "slash", "y")
    await user.settle()
    assert str(user.view.position) == "5x3x2\n?????\n11211\n0/???" and user.sees("Mines: 1,2")
    await user.press("up right")
    assert user.view.cursor == (1, 3)


@on_screen("play", EXPERT)
async def test_a_paste_works_on_every_screen_and_loses_nothing(user):
    async def paste(text):
        user.app.post_message(events.Paste(text))
        await user.settle()

    await user.press("enter")
    played = user.view.position
    await paste("what is this")
    assert user.view.position == played
    Path("my board.txt").write_text("???\n11?\n")
    await user.press("question_mark")
    await paste(shlex.quote(str(Path("my board.txt").resolve())) + " ")
    assert user.view.position.rows == ["???", "11?"]
    await user.press("P")
    assert user.view.position == played
    await paste('{"rows": ["*..", "..."], "first": [2, 3]}')
    await user.press("enter")
    assert user.view.position.rows == ["?10", "?10"]


@on_screen("watch", EXPERT, pause_on_guess=True)
async def test_watching_runs_by_itself_and_pauses_before_a_guess(user):
    await user.press("g left left left plus plus plus space")
    while not user.view.guess:
        await user.pilot.pause(0.05)
    assert user.sees("paused 8x")
    await user.press("N")
    assert user.sees("seed 7") and user.sees("playing")


@on_screen("step", Position.parse("?1?1?????", mines=2), size=(160, 50))
async def test_the_cursor_explains_cells_and_clues(user):
    await user.press("y")
    assert user.sees("5 layouts, counted exactly")
    await user.click((0, 2))
    assert user.sees("1,3 is uncertain, with a risk of 80.0%")
    await user.press("full_stop full_stop")
    assert user.roles[0, 2] == "if mine"
    await user.press("full_stop")
    assert user.roles == {(0, 2): "if safe", (0, 0): "if mine", (0, 4): "if mine"}
    await user.press("h")
    assert user.sees("[1,1] + [1,3] = 1") and user.sees("(¬[1,1] ∨ ¬[1,3])")
    await user.press("b")
    assert user.sees("2 mines left, 7 undecided cells, 5 layouts")


@on_screen("step", Position.parse("?1?1?????", mines=2))
async def test_edits_are_analysed_and_an_impossible_one_loses_nothing(user):
    await user.click((0, 3))
    await user.press("0 y")
    assert user.sees("Safe: 1,3 and 1,5. Mines: 1,1.")
    await user.press("h h h 2")
    assert user.sees("the 2 at 1,2 and the 0 at 1,4 cannot both be met")
    assert user.roles == {(0, 1): "clue", (0, 3): "clue"}
    await user.press("c")
    assert user.app.clipboard == "9x1x2\n?2?0?????\n"
    await user.press("z m 1 enter end")
    assert user.view.position.cells == "*1s0sssss"
    user.app.post_message(events.Paste("H H\n1 1"))
    await user.settle()
    assert user.view.position.rows == ["??", "11"]


@on_screen("step", EXPERT)
async def test_the_new_game_dialog_help_and_the_palette(user):
    await user.press("n tab 3 x 3 enter")
    assert user.sees("99 mines do not fit")
    await user.press("tab 0 tab tab 5 enter")
    assert user.sees("3x3/0, modern, seed 5")
    await user.press("question_mark")
    assert user.sees("Next guess")
    await user.press("escape ctrl+p e n d")
    await user.pilot.pause(0.6)
    await user.press("enter")
    assert user.sees("Won without a guess")
    await user.press("n tab tab tab tab tab tab tab tab tab enter down enter tab enter")
    assert user.app.core.state.setup == example("three-stages")


@on_screen("step", Setup(Rules(100, 100, 1500, "modern"), 1, (90, 90)), ascii_only=True)
async def test_a_large_board_follows_the_action_in_ascii_and_resizes(user):
    await user.press("s")
    assert user.text.isascii() and user.app.screen.board.scroll_y > 50
    for size in ((160, 50), (30, 8), (80, 24)):
        await user.pilot.resize_terminal(*size)
        await user.settle()
    row = user.view.actions[-1].open or user.view.actions[-1].mark
    assert f"\n{row[0][0] + 1:>3}" in user.text


@on_screen("step", EXPERT)
async def test_slow_solving_shows_progress_and_blocks_nothing(user):
    def endless(history):
        while True:
            threading.Event().wait(0.01)
            checkpoint()

    user.monkeypatch.setattr(History, "advance", endless)
    await user.pilot.press("end")
    while not user.sees("solving"):
        await user.pilot.pause(0.05)
    await user.press("escape")
    assert user.sees("paused")
    await user.pilot.press("end", "ctrl+c")
    assert user.app.return_code == 130


@on_screen("step", EXPERT, problem="game.json: saved in format [bold]2")
async def test_a_file_that_cannot_be_opened_is_explained_on_screen(user):
    assert user.sees("saved in format [bold]2")


@pytest.mark.parametrize(
    ("mode", "subject", "keys", "size"),
    [
        pytest.param("step", EXPERT, "s", (80, 24), id="proof"),
        pytest.param("step", EXPERT, "g d", (80, 24), id="guess-light"),
        pytest.param("step", EXPERT, "g", (200, 55), id="large"),
        pytest.param("step", EXPERT, "end", (80, 24), id="ending"),
        pytest.param("play", SMALL, "enter i i", (80, 24), id="hint"),
        pytest.param(
            "step", Position.parse("?????\n11211"), "right_square_bracket", (120, 36), id="position"
        ),
    ],
)
def test_snapshots(snap_compare, monkeypatch, mode, subject, keys, size):
    monkeypatch.setattr("minesat.app.state.Stopwatch.at", lambda *_: 2.0)

    async def press(pilot):
        await User(pilot).settle()
        await User(pilot).press(keys)

    assert snap_compare(
        MinesatApp(app_on(mode, subject, AGENT)), terminal_size=size, run_before=press
    )


@on_screen("play", EXPERT)
async def test_stopping_the_agent_before_its_first_step_leaves_a_screen(user):
    def cancelled(history):
        raise Cancelled

    user.monkeypatch.setattr(History, "advance", cancelled)
    await user.press("a space")
    assert user.sees("Stopped")


@on_screen("step", Setup(Rules.level("beginner"), 2), player=PythonPlayer("minesat:Agent"))
async def test_an_outside_agent_plays_on_screen_and_is_named_in_the_replay(user):
    await user.press("end")
    command = "minesat watch --level beginner --rule classic --seed 2 --agent minesat:Agent"
    assert user.view.lines[-1].text == f"The agent on this board: {command}"
    await user.press("N end")
    assert user.view.lines[-1].text.endswith("--seed 3 --agent minesat:Agent")


@on_screen("step", Position(5, 2, "/????10?2?", cut="left"))
async def test_walls_and_fragments_are_drawn_stepped_and_edited(user):
    assert user.sees("cut at the left") and user.sees("▒")
    await user.press("w")
    assert user.sees("1,1 is a wall")
    await user.press("end")
    assert user.view.position.rows == ["/ss??", "10s2?"]
    await user.press("l slash c")
    assert user.app.clipboard == "# cut: left\n//???\n10?2?\n"


@on_screen("step", Position.parse("???\n121").doubting([(1, 0), (1, 1), (1, 2)]), (120, 50))
async def test_a_doubtful_cell_is_confirmed_by_a_click_by_enter_or_by_typing_over_it(user):
    assert user.sees("2?") and user.view.odds.safe == ()
    await user.pilot.click(user.app.screen.why, (4, 1))
    await user.settle()
    assert user.view.position.doubtful_cells == ((1, 1), (1, 2))
    await user.press("down right enter right 1")
    assert user.view.odds.safe == ((0, 1),) and not user.sees("[Yes")
    await user.press("z z a")
    assert user.view.position == Position.parse("???\n121")


@on_screen("watch", EXPERT)
async def test_the_next_screenshot_is_one_key_away_and_takes_no_total_from_the_last(user):
    first, second = (game_under_way("intermediate", share=share) for share in (0.3, 0.5))
    Path("my shot.png").write_bytes(saved(window_of(first)))
    user.app.post_message(events.Paste(f"'{Path('my shot.png').resolve()}' "))
    await user.settle()
    assert user.view.position.cells == first.cells and user.sees("40 mines")
    await user.press("m 4 1 enter")
    user.monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: window_of(second))
    await user.press("r")
    assert (user.view.position.cells, user.view.position.mines) == (second.cells, 40)
    user.monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: None)
    await user.press("r z")
    assert user.view.position.cells == first.cells


@on_screen("step", EXPERT)
async def test_the_graph_marks_each_guess_so_far_and_ends_at_the_result(user):
    assert not user.view.chances
    await user.press("g")
    begun, *_, point = user.view.chances
    assert not begun.guess and 0 < begun.opened < point.opened
    assert point.guess and point.chance == user.view.guess.chance
    await user.press("end")
    assert user.sees("Win chance")
    guesses = sum(action.by == "guess" for action in user.view.actions)
    assert user.text.count("▲") == guesses and user.view.chances[-1].chance == user.view.won


@on_screen("play", SMALL)
async def test_a_prompt_that_is_answered_twice_at_once_acts_once(user):
    await user.press("B")
    box = user.app.screen.query_one("Input")
    for _ in range(3):
        user.app.screen.post_message(box.Submitted(box, box.value))
    await user.settle()
    await user.settle()
    assert user.view.position.size == 480 and len(user.app.screen_stack) == 2


@on_screen("play", EXPERT)
async def test_a_game_that_cannot_be_saved_says_so_until_it_can(user):
    folder = saved_games.games_folder()
    folder.parent.mkdir(parents=True)
    folder.write_text("in the way")
    await user.press("enter right right")
    assert user.sees("NOT SAVED")
    folder.unlink()
    await user.press("right")
    assert not user.sees("NOT SAVED") and saved_games.saved_game_files()


@on_screen("step", Setup(Rules.level("expert", "modern"), 70101), size=(80, 24))
async def test_stepping_goes_on_while_the_knowledge_base_is_open(user):
    await user.press("s")
    assert not user.sees("mines left")
    await user.press("b")
    assert user.sees("3,2: 2 mines in 2,1 3,1 4,1") and user.sees("Step 9")
    await user.press("G")
    assert user.sees("the risk at 13,1") and user.sees("(0×1 + 1×0.2517) / (1×1 +")


@on_screen("step", example("three-stages"), size=(120, 35))
async def test_the_pointer_lights_rows_and_cells_and_a_dialog_changes_the_solver(user):
    await user.press("s")
    screen = user.app.screen
    row = next(y for y, (_, text) in enumerate(screen.knowledge.rows) if "2,11: 1 mine" in text)
    await user.pilot.hover(screen.knowledge, (5, row + 1))
    await user.settle()
    assert screen.board.tiles.lit == {(1, 10), (0, 11), (1, 11), (2, 11)}
    await user.pilot.hover(screen.board, screen.board.corner_of((2, 11)))
    await user.settle()
    assert not screen.board.tiles.lit and user.view.is_lit(screen.knowledge.rows[row][0])
    await user.press("M enter down enter tab tab tab tab enter")
    await user.settle()
    assert user.sees("SAT: maplechrono, binomial encoding") and user.sees("Step 23")
