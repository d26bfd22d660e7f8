"""Analysing, watching and drilling on the page."""

from pathlib import Path

import pytest

import minesat as library
import page_user
from replays import events_of, played, rawvf
from screenshots import game_under_way, lost_picture, saved, window_of

SAMPLES = Path(__file__).parents[1] / "samples"
BEGINNER = game_under_way(seed=3)


def named(cells):
    return sorted((row + 1, column + 1) for row, column in cells)


def test_a_pasted_screenshot_is_answered_on_itself_and_a_cell_is_proved_by_pointing(user):
    safe = named(library.odds(BEGINNER).safe)
    user.visit("play").give(saved(window_of(BEGINNER))).says("certainly safe")
    assert user.cells("[data-role=safe]") == safe and user.cells(".cursor") == safe[:1]
    user.page.wait_for_function("() => document.querySelector('#picture').naturalWidth == 216")
    user.point(*safe[-1])
    assert user.says("Cell {},{}".format(*safe[-1])).cells("[data-clue][data-role]")
    user.page.mouse.move(5, 5)
    user.says("certainly safe")


def test_a_cell_an_edge_and_the_total_are_put_right_by_clicks(user):
    clue = named(BEGINNER.find("1"))[0]
    user.visit().give(saved(window_of(BEGINNER.changed({BEGINNER.find("1")[0]: "5"}))))
    user.says("No answer").push("Edit").click(*clue).push("Make it 1").says("certainly safe")
    assert user.cells(".corrected") == [clue]
    assert "cut at the left" in user.push("It goes on beyond the left").text("title")
    total = user.page.locator("#total")
    total.fill("10")
    total.press("Enter")
    user.says("fragment", "editor").push("It goes on beyond the left")
    assert "fragment" not in user.text("editor")
    assert "needs one mine among" in user.click(*clue).text("reading")
    user.page.locator("#left").fill("7")
    user.page.keyboard.press("Enter")
    user.says(f"{7 + BEGINNER.cells.count('F')} mines", "title")


def test_each_doubt_is_one_click_to_confirm(user):
    user.visit("analyse").give("# in doubt: 2,2 bottom\n???\n121")
    user.says("1,2 is safe if the board is whole and 2,2 shows 2")
    user.push("Yes, 2,2 shows 2")
    user.push("Yes, the board is whole")
    user.says("Open 1,2: it is certainly safe")


@pytest.mark.parametrize(("width", "height", "mines"), [(9, 9, 10), (30, 16, 99)])
def test_a_screenshot_of_the_page_itself_is_read_rightly(user, width, height, mines, tmp_path):
    board = {"width": width, "height": height, "mines": mines, "seed": 5}
    user.page.set_viewport_size({"width": 1280, "height": 800})
    user.visit("play").choose(**board).click(4, 4).page.mouse.move(0, 0)
    user.page.screenshot(path=tmp_path / "page.png")
    game = library.Game(**board, rule="modern")
    game.open((3, 3))
    assert library.read(tmp_path / "page.png").likeliest == game.position


def test_a_position_is_drawn_from_nothing(user):
    user.visit("analyse").choose(width=3, height=2, mines="").click(2, 1)
    user.push("Make it 1").press("2", "1").says("Open 1,2")
    assert "1-2-1" in user.push("Next step").push("Why?").text("reading")


def test_a_new_paste_replaces_the_last_and_a_bad_one_leaves_it(user):
    user.visit().give("???\n121").says("Open 1,2").give("1?\n??", how="drop").says("Guess")
    user.give(b"\x89PNG\r\n\x1a\n", "<img src=x>.png")
    assert "<img src=x>.png: this PNG picture is damaged" in user.text("panel")
    assert "Guess" in user.text("lines")
    with user.page.expect_file_chooser() as chooser:
        user.push("Open…")
    chooser.value.set_files(SAMPLES / "game-format-2.json")
    user.says("game-format-2.json", "title")
    assert "damaged" not in user.text("panel")


def test_a_lost_game_is_judged_from_its_picture(user):
    picture, before, hit = lost_picture(lambda odds, cell: odds.risk(cell) == 1 and odds.safe)
    user.visit().give(picture).says("Lost by a mistake")
    assert user.cells("[data-role=hit]") == named([hit])
    assert set(user.cells("[data-role=safe]")) <= set(named(library.odds(before).safe))


def test_a_file_on_the_command_line_is_on_show(user_of):
    with page_user.server(SAMPLES / "pattern121.mine") as server:
        user_of(server).visit().says("certainly safe")


def test_a_watched_game_shows_its_ladder_proofs_rivals_outcomes_and_thought(user):
    user.visit("watch").choose(seed=70101).press("Home", ">", ">", ">").says("That completes")
    assert user.shows(9, 21) == "clue 2, outlined, needs 1" and user.text("outlines") == "1"
    user.push("Why?").says("The 1-1R pattern")
    assert user.page.locator("#stages [data-state=answered]").inner_text().startswith("SAT")
    assert user.shows(9, 21) == "clue 2, plus, B, needs 1"
    assert "clause" in user.push("Solver's view").text("reading")
    user.push("Solver's view").push("Lesson: The 1-1R pattern").says("Lesson", "title")
    user.push("Close").push("Next guess").says("Guess A, at 13,1")
    user.push("14,2").says("What B, at 14,2, could show")
    assert user.cells("[data-role=shows]") == [(14, 2)]
    user.push("Think longer").says("games played out")
    assert user.page.locator("#thinking").is_visible()
    user.press("Escape").says("It was stopped")
    with user.page.expect_download() as download:
        user.push("Save")
    assert download.value.suggested_filename == "minesat-70101.json"


def test_a_drill_takes_flags_and_answers_and_has_its_lessons(user):
    user.visit("drill").choose(seed=1, topic="1-2-1").says("Question 1 of 10")
    hidden = user.cells(".tile:not([data-clue], [data-art])")[-1]
    assert user.click(*hidden, "right").shows(*hidden) == "flag"
    safe = user.push("Show answer").cells("[data-role=safe]")[0]
    assert user.push("Lesson").text("heading").startswith("The 1-2-1")
    assert user.push("The 1-2-2-1 pattern").text("heading") == "The 1-2-2-1 pattern"
    user.push("Close").push("Next").says("Question 2 of 10")
    user.choose(seed=1, topic="1-2-1").click(*safe).says("1 of 1", "figures")
    assert user.text("result") == "✓ Right"
    user.choose(questions=3).says("Question 1 of 3").push("Show answer").push("End drill")
    user.says("Score: 0 of 1")


def test_a_drill_s_clock_waits_behind_a_dialog(user):
    user.visit("drill").says("Question 1").press("n").page.wait_for_timeout(2_500)
    assert int(user.press("Escape").text("timer")) < 2


def test_the_solver_s_view_stays_on_in_every_section(user):
    user.visit("analyse").visit("watch").push("Solver's view")
    for job in ("analyse", "drill", "watch"):
        toggle = user.visit(job).page.locator("#do-solver_view")
        assert toggle.get_attribute("aria-pressed") == "true"


@pytest.mark.parametrize("width", [360, 1280, 3840])
def test_nothing_spills_over_or_moves_as_the_words_change(user, width):
    user.page.set_viewport_size({"width": width, "height": max(width * 9 // 16, 700)})
    user.visit("watch").choose(seed=70101).press("Home")
    places = set()
    for key in (">", "g", "o", "End"):
        user.press(key)
        boxes = (user.page.locator(name).bounding_box() for name in ("#player", "#controls"))
        places.add(str(list(boxes)))
        assert user.page.evaluate("document.documentElement.scrollWidth") <= width
    assert len(places) == 1


def test_a_review_leads_to_the_clicks_the_shortest_play_and_the_slow_stretches(user):
    game, clicks = played("intermediate", 2)
    events = [(n + 40 * (n > 30), *rest) for n, *rest in events_of(clicks)]
    user.visit("analyse").give(rawvf(game.layout, events)).says("Won")
    user.push("Slow stretch").says("3BV a second")
    user.page.locator("#pace button").last.click()
    user.settle().push("Wasted clicks").says("flags that no chord used").press("ArrowRight").says(
        "Place 1 of 3"
    )
    plan = library.fewest_clicks(game)
    user.push("Shortest play").press("ArrowRight").says(
        f"Click 2 of {plan.clicks}: {plan.moves[1]}"
    )
    user.press("Escape", "Escape").says("Move")


def test_progress_is_charted_for_a_folder_and_leads_to_a_drill(user, tmp_path):
    for seed in range(6):
        game, clicks = played("beginner", seed, blunder_at=3 if seed % 2 else None)
        (tmp_path / f"{seed}.rawvf").write_text(rawvf(game.layout, events_of(clicks)))
    (tmp_path / "<b>.rawvf").write_text("RawVF_Version: Rev5\n")
    user.visit("progress").says("0 of 0 games", "records")
    user.page.set_input_files("#folder", tmp_path)
    user.says("1 other could not be read", "records").says("6 of 6 games", "records")
    assert "<b>.rawvf: the replay is damaged" in user.text("records")
    assert user.page.locator("#records .bars").count() == 7 and tmp_path.name in user.text("whose")
    assert user.text("records").startswith("Best times")
    with user.page.expect_download() as download:
        user.page.click("#csv")
    assert len(Path(download.value.path()).read_text().splitlines()) == 7
    user.page.locator("#records li button").first.click()
    user.says("Question 1")


def test_a_recorded_game_shows_an_agent_s_words_as_text(user_of, tmp_path):
    def agent(position):
        return library.Move((position.hidden()[0],), note="<img src=x> is safe")

    library.evaluate(agent, "beginner", games=2, seed=1, out=tmp_path / "run.db", record=True)
    with page_user.server(str(tmp_path / "run.db"), "--game", "2") as server:
        user_of(server).visit().says("Lost").press("ArrowLeft").says("It said: <img src=x> is safe")


def test_the_knowledge_base_follows_the_steps_and_lights_the_board(user):
    user.visit("watch").choose(seed=70101).press("Home", "s").says("94 mines left", "knowledge")
    user.page.locator("#knowledge > :last-child [data-used=true]").first.click()
    assert {(1, 1), (2, 1), (3, 1)} < set(user.settle().cells(".lit"))
    user.page.get_by_role("button", name="Model counting").click()
    user.says("the risk at 13,1", "knowledge")


@pytest.mark.parametrize("size", [(360, 640), (390, 844), (1366, 650)])
def test_the_argument_its_sentence_and_the_next_button_are_on_screen_together(user, size):
    user.page.set_viewport_size({"width": size[0], "height": size[1]})
    user.visit("watch").choose(seed=8939).press("Home")
    for key in ">>AG":
        user.press(key)
        for inner, outer in (
            ("#board [data-role]:not([data-role^=known])", "#scroller"),
            (".lead", "#reading"),
            ("#primary", "body"),
        ):
            room = user.page.locator(outer).bounding_box()
            for box in (each.bounding_box() for each in user.page.locator(inner).all()):
                for start, length in (("x", "width"), ("y", "height")):
                    assert -1 < box[start] - room[start] < room[length] - box[length] + 1, inner


def test_the_second_click_of_a_double_click_never_hits_another_button(user):
    user.visit("watch").press("Home", ">", "L").says("Lesson", "title")
    user.page.locator("#primary").dblclick(delay=200)
    index = user.settle().page.locator("#seek").input_value()
    assert user.press("Home", ">").page.locator("#seek").input_value() == index
