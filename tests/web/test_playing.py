"""Playing and reviewing on the page, with real mouse, touch and key events."""

import json
import time
from pathlib import Path
from queue import SimpleQueue
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

import page_user
from minesat import Agent, Game
from minesat.coach import read_saved_game, saved_game_files, saved_games
from minesat.formats.saved_game import write_game
from minesat_web.browser import browser_on

BEGINNER = {"width": 9, "height": 9, "mines": 10, "seed": 6}


def named(cell):
    return cell[0] + 1, cell[1] + 1


def begun(user):
    """Also gives the same game, played here."""
    user.visit("play").choose(**BEGINNER).click(4, 4)
    game = Game("beginner", seed=6, rule="modern")
    game.open((3, 3))
    return game


def chord_in(game):
    """A clue, its mines, and the cells that its chord would open."""
    position = game.position
    for clue in position.find("12"):
        near = [position.cell(n) for n in position.around(position.index(clue))]
        mines = [named(cell) for cell in near if game.layout.is_mine(cell)]
        if safe := [named(c) for c in near if position[c] == "?" and named(c) not in mines]:
            return named(clue), mines, safe
    raise AssertionError


def hidden_in(game, mined):
    return [named(c) for c in game.position.find("?") if game.layout.is_mine(c) == mined]


def moves_kept():
    return [len(read_saved_game(path).moves) for path in saved_game_files()]


def test_a_press_shows_the_cell_down_and_only_its_release_opens_it(user):
    first, second, *_ = hidden_in(begun(user), False)
    mouse = user.page.mouse
    user.point(*first)
    mouse.down()
    assert user.cells(".down") == [first] and user.shows(*first) == "hidden"
    user.point(*second)
    assert user.cells(".down") == [second]
    mouse.move(5, 5)
    mouse.up()
    assert not user.settle().cells(".down") and moves_kept() == [1]
    user.point(*first)
    mouse.down(button="right")  # a flag does not wait for the release
    assert user.settle().shows(*first) == "flag" and user.text("counter") == "9"
    mouse.up(button="right")
    assert user.click(*first).shows(*first) == "flag"
    assert user.click(*first, "right").click(*first).shows(*first).startswith("clue")


@pytest.mark.parametrize("buttons", ["left", "middle", "left right", "right left"])
def test_a_chord_is_one_click_by_any_of_the_usual_ways(user, buttons):
    clue, mines, safe = chord_in(begun(user))
    for mine in mines:
        user.click(*mine, "right")
    user.page.locator("#heading").dblclick()  # the middle button must not paste what is selected
    user.point(*clue)
    for button in buttons.split():
        user.page.mouse.down(button=button)
    assert set(safe) <= set(user.settle().cells(".down:not([data-clue])"))
    for button in buttons.split():
        user.page.mouse.up(button=button)
    user.settle()
    assert all(user.shows(*cell).startswith("clue") for cell in safe)
    assert f"Clicks\n{2 + len(mines)}" in user.text("figures") and "#play" in user.page.url


def test_a_long_press_flags_and_in_flag_mode_a_tap_does(user_of, server):
    user = user_of(server, has_touch=True)
    game = begun(user)
    (one, other, *_), (safe, *_) = hidden_in(game, True), hidden_in(game, False)
    box, fingers = user.cell(*one).bounding_box(), user.page.context.new_cdp_session(user.page)
    at = {"x": box["x"] + 9, "y": box["y"] + 9}
    fingers.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [at]})
    user.page.locator("#board [data-art=flag]").wait_for()
    fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    user.cell(*safe).tap()
    user.push("Flag mode").cell(*other).tap()
    assert user.settle().cells("[data-art=flag]") == [one, other]
    assert user.shows(*safe).startswith("clue")


def test_the_keyboard_plays_hints_undoes_hands_over_and_deals_again(user):
    user.visit("play").choose(**BEGINNER, no_guess=True).press("Enter", "i", "i", "i")
    assert "no guess, seed 6" in user.text("title") and user.text("heading").startswith("Hint 3")
    row, column = safe = user.cells("[data-role=safe]")[0]
    user.press(
        *["ArrowUp", "ArrowLeft"] * 2, *["ArrowDown"] * (row - 1), *["ArrowRight"] * (column - 1)
    )
    assert user.press("f").shows(*safe) == "flag"
    assert user.press("u").shows(*safe) == "hidden"
    assert user.press("Space").shows(*safe).startswith("clue")
    user.press("a", "End").says("Won")
    assert Game.of(read_saved_game(saved_game_files()[-1])).won  # the agent's moves are kept too
    assert "seed 7" in user.press("N").text("title") and not user.cells("[data-clue]")
    assert "Open, or chord" in user.press("?").text("keys")
    user.press("Escape").visit("games").says("the agent's moves", "games")
    assert "Beginner, modern, no guess" in user.text("games")
    user.page.get_by_role("link", name="Watch").click()
    user.page.locator("#app[data-kind=watch] #board:focus").wait_for()  # so that Space is for it


def test_a_bad_board_is_refused_on_its_form(user):
    user.visit("play").choose(width=9, height=9, mines=90)
    assert "90 mines" in user.text("setup") and user.page.locator("#setup").is_visible()


def test_a_game_ends_in_its_review_where_a_mistake_can_be_tried_again(user):
    game = begun(user)
    step = next(step for step in Agent().steps(game) if step.mark)
    user.click(*named(step.mark[0])).says("Lost")
    assert user.cells("[data-role=hit]") == [named(step.mark[0])]
    user.page.locator("#graph .mistake").click()
    user.says("Can you do better?")
    assert not user.cells("[data-role=safe], [data-role=hit]")
    assert user.cells("[data-role=mistake]") == [named(step.mark[0])]
    better = user.push("Better move").cells("[data-role=safe]")[0]
    user.push("Try again").click(*better).says("Right")
    assert "by a mistake" in user.press("Escape", "m").text("result")
    assert user.push("Move 2: missed a single clue").text("heading").startswith("Mistake 1 of 1")
    user.visit("games").says("lost by a mistake", "games").page.on("dialog", lambda it: it.accept())
    assert user.push("Delete").says("There are none yet", "games") and not saved_game_files()


def test_one_click_changes_the_level_and_cells_keep_the_size_that_was_set(user):
    side = user.visit("play").cell(1, 1).bounding_box()["width"]
    user.push("Larger cells").push("Beginner").says("Beginner", "title").page.reload()
    assert user.settle().cell(1, 1).bounding_box()["width"] == side + 2


def test_a_game_plays_back_in_its_own_time_and_can_be_paused_and_sought(user):
    game = Game("beginner", seed=6, rule="modern")
    game.open((3, 3))
    for seconds, (row, column) in zip((0.3, 0.6, 500), hidden_in(game, True), strict=False):
        game.flag((row - 1, column - 1))
        game.stamp(seconds, len(game.record))
    user.visit().give(write_game(game.layout, game.record.actions).encode(), "<b>.json", "drop")
    assert "from <b>.json" in user.text("title")
    user.push("Run or pause").page.locator("#counter", has_text="8").wait_for()
    user.push("Faster").page.locator("[data-speed='2×']").wait_for()
    assert user.text("heading") == "Playing back"
    assert user.press("Space").text("heading").startswith("Move 4")
    user.page.locator("#seek").fill("2")
    assert user.settle().text("counter") == "9"
    user.page.locator("#graph svg").click(position={"x": 2, "y": 45})
    user.says("Move 1")


def test_a_move_is_timed_by_the_browser_however_late_it_arrives(user):
    one, other, *_ = hidden_in(begun(user), True)
    user.click(*one, "right")
    user.page.evaluate("""() => {
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) {
            setTimeout(() => send.call(this, text), 3000);
        };
    }""")
    started = time.monotonic()
    user.click(*other, "right")
    waited = time.monotonic() - started
    *_, earlier, later = read_saved_game(saved_game_files()[-1]).moves
    assert later.time - earlier.time < waited - 1.5


def test_back_forward_and_reload_keep_each_board(user):
    begun(user)
    opened = user.cells("[data-clue]")
    user.page.get_by_role("link", name="Analyse").click()
    user.says("Paste or drop", "welcome").page.go_back()
    assert user.says("seed 6", "title").cells("[data-clue]") == opened
    user.page.reload()
    assert user.settle().cells("[data-clue]") == opened
    user.page.go_forward()
    user.says("Paste or drop", "welcome")
    user.visit("play/gone").says("Beginner", "title")


def test_closing_a_lesson_leaves_no_step_in_the_history(user):
    begun(user)
    user.page.get_by_role("link", name="Analyse").click()
    user.push("Draw a board").says("Position", "title").press("L").says("esson", "title")
    user.press("Escape").says("Position", "title")
    user.page.wait_for_url("**/position")
    user.page.go_back()
    user.says("seed 6", "title")


def test_a_killed_server_is_owned_up_to_and_loses_no_move(user, server, user_of, minesat):
    mine = hidden_in(begun(user), True)[0]
    user.click(*mine, "right")
    server.kill()
    user.page.locator("#gone").wait_for()
    assert len(json.loads(saved_game_files()[0].read_text())["moves"]) == 2
    assert minesat("review --json").json["result"] == "unfinished"
    with page_user.server() as again:
        user = user_of(again).visit("games").says("unfinished", "games")
        user.page.locator("#games .open").click()
        assert user.says("from minesat-", "title").shows(*mine) == "flag"
        user.click(*mine, "right")
    assert moves_kept() == [3]


def test_two_tabs_on_one_game_lose_no_move(user, server, user_of):
    one, other, third, *_ = hidden_in(begun(user), True)
    twin, apart = user_of(server), user_of(server)
    twin.page.goto(user.page.url)
    twin.settle().click(*one, "right")
    user.says("9", "counter")
    apart.visit("games").page.locator("#games .open").click()
    apart.says("from minesat-", "title").click(*other, "right")
    user.click(*third, "right")
    last = [named(read_saved_game(path).moves[-1].mark[0]) for path in saved_game_files()]
    assert last == [other, third] and moves_kept() == [3, 3]


def test_the_browser_is_opened_without_the_token_in_its_arguments(user, monkeypatch):
    opened = SimpleQueue()
    monkeypatch.setattr("webbrowser.open", opened.put)
    with browser_on(user.address):
        link = opened.get(timeout=30)
        file = Path(url2pathname(urlsplit(link).path))
        assert "token" not in link and not file.stat().st_mode & 0o077
        user.page.goto(link)
        user.page.locator("#cell-1-1").wait_for()
    assert not file.exists()


def test_a_game_that_cannot_be_saved_says_so_until_it_can(user):
    folder = saved_games.games_folder()
    folder.parent.mkdir(parents=True)
    folder.write_text("in the way")
    user.visit("play").cell(4, 4).click()
    user.says("not saved", "panel")
    user.page.keyboard.press("i")
    assert "not saved" in user.says("Hint").text("panel")
    folder.unlink()
    user.page.keyboard.press("i")
    assert "not saved" not in user.says("Hint 2").text("panel") and saved_games.saved_game_files()


def test_the_agent_s_work_is_shown_and_its_methods_can_be_changed(user):
    user.visit("watch").press("Home", "s").says("minisat22, binomial", "knowledge")
    user.page.locator("#knowledge button", has_text="2,11: 1 mine").hover()
    user.page.locator("#cell-3-12.lit").wait_for()
    user.press("G").push("Methods…")
    user.page.locator("#methods [name=counter]").select_option("enumerate")
    user.page.locator("#methods [name=encoding]").select_option("native")
    user.page.locator("#methods [name=solver]").select_option("cadical195")
    user.page.get_by_role("button", name="Answer again").click()
    user.says("native", "methods [role=alert]")
    user.page.locator("#methods [name=encoding]").select_option("binomial")
    user.push("Answer again").says("Enumeration, beside the exact count", "knowledge")
    user.push("Edit position").says("Position 30x16", "title")


def test_a_graded_fair_game_that_skips_the_trivial_is_played_to_its_review(user):
    user.visit("play").choose(**BEGINNER, difficulty="hard", fair=True, skip_trivial=True)
    assert "hard, fair, skip trivial" in user.click(3, 3).text("title")
    while not user.page.locator("#result b").count():
        user.click(*user.press("i", "i", "i").cells("[data-role=safe]")[0])
    assert "Won" in user.text("result")
