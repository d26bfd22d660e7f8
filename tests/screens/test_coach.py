"""Real keys through playing, reviewing and drilling."""

import asyncio
from dataclasses import replace
from pathlib import Path

from minesat import Agent, Game, odds
from minesat.app.commands.quiz import DOUBLE_PRESS_SECONDS
from minesat.coach.drills import Drill
from minesat.coach.saved_games import saved_game_files
from minesat.formats import Reading, read_board, read_source
from minesat.game import Setup
from minesat_tui.cli.games import recorded_game
from replays import played
from screen_user import AGENT, EXPERT, SMALL, on_screen


@on_screen("play", SMALL)
async def test_playing_with_hints_undo_and_a_review(user):
    await user.press("enter")
    assert user.view.position.rows == ["?100", "?100", "?211", "????"]
    for words in ("No guess is needed", "Look at the clues at", "is safe.", "That completes"):
        await user.press("i")
        assert user.sees(words)
    await user.click((3, 2), button=3)
    await user.click((2, 3))
    assert user.view.position.rows[3] == "??F1"
    await user.press("N P")
    assert user.view.position.rows[3] == "??F1"
    await user.press("u u")
    assert user.view.position.rows[3] == "????"
    await user.click((2, 0))
    await user.click((3, 0))
    await user.press("y")
    assert user.sees("Lost at 4,1") and "1 proved, 0 forced, 1 needless" in str(user.view.lines)
    await user.press("left")
    assert user.sees("A needless loss: 4,1 was provably a mine")
    await user.press("end u")
    assert user.sees("your move") and user.view.position.rows[3] == "????"


@on_screen("play", EXPERT)
async def test_handing_over_taking_back_saving_and_reopening(user):
    await user.press("enter a g t")
    assert user.sees("your move")
    await user.press("i")
    assert user.sees("a guess is needed")
    stopped_at = user.view.position
    await user.press("S enter x enter S enter")
    assert user.sees("That file exists") and Path("minesat.svg").read_text().startswith("<svg")
    await user.press("escape")
    board = read_board(read_source("minesat-6.json"), Reading("either"))
    user.app.core.mode = "step"
    user.app.start(Setup.of_layout(board.layout, moves=board.actions), Agent())
    await user.settle()
    assert user.sees("Your first click")
    await user.press("s")
    assert user.view.rung == "sat" and user.view.lines[-1].marks
    await user.press("g")
    assert user.view.position == stopped_at


@on_screen("play", SMALL)
async def test_losing_leads_to_the_review_and_a_second_try(user):
    await user.press("enter")
    assert user.sees("3BV 1/5") and user.sees("Clicks 1") and not user.sees("Stages")
    await user.click((1, 0))
    await user.click((0, 0))
    assert user.sees("by a mistake") and any(point.mistake for point in user.view.chances)
    await user.press("home g")
    assert user.view.index == 1
    await user.press("end M")
    assert user.sees("t lets you try") and "safe" not in user.roles.values()
    await user.press("t enter")
    assert user.sees("No: 1,1 is a mine")
    await user.click((2, 0))
    assert user.sees("Right: 3,1 is safe")
    await user.press("enter enter")
    assert user.sees("Mistake") and "safe" in user.roles.values()
    await user.press("T")
    assert user.sees("your move") and user.view.position.rows[1] == "1100"
    await user.press("P end")
    assert user.sees("Lost at 1,1")


@on_screen("play", EXPERT)
async def test_a_game_is_kept_move_by_move_and_carried_on(user):
    await user.press("enter up up up f")
    (kept,) = saved_game_files()
    stopped_at, setup = user.view.position, recorded_game(str(kept))
    assert "F" in stopped_at.cells and setup.moves[-1].time > 0
    user.app.start(setup, AGENT)
    await user.settle()
    assert user.view.position == stopped_at and user.sees("Your move") and user.sees("Clicks 2")


@on_screen("play", Drill.of(EXPERT, ["1-2"], [], 2))
async def test_a_drill_keeps_its_score(user):
    assert user.sees("Question 1 of 2: the 1-2 pattern")
    await user.click(odds(user.view.position).safe[0])
    assert user.sees("Right 1 of 1")
    await asyncio.sleep(DOUBLE_PRESS_SECONDS)
    await user.press("enter i")
    assert user.sees("Right 1 of 2") and "safe" in user.roles.values()
    await user.press("enter")
    assert user.sees("Missed: the 1-2 pattern (1 of 2)")


@on_screen("play", SMALL)
async def test_undoing_a_loss_keeps_the_lost_game_too(user):
    await user.press("enter")
    await user.click((0, 0))
    await user.press("u")
    games = [Game.of(recorded_game(str(path))) for path in saved_game_files()]
    assert sorted(game.over for game in games) == [False, True]


def timed_game():
    game, _ = played("intermediate", 2)
    moves = [replace(m, time=n / 4 + 9 * (n > 30)) for n, m in enumerate(game.record.actions)]
    return Setup.of_layout(game.layout, moves=moves)


@on_screen("review", timed_game())
async def test_from_a_review_to_its_pace_its_clicks_and_the_shortest_play(user):
    await user.press("p")
    assert user.sees("Slow stretch 1") and user.sees("Pace")
    await user.press("E right")
    assert user.sees("Place 1 of 3")
    await user.press("p right right")
    assert user.sees("Click 3 of")
    await user.press("escape escape")
    assert user.sees("review")
