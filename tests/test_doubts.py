"""A total, a cell or an edge that is in doubt shapes the risks, and proves nothing."""

import random
from pathlib import Path

import pytest
from PIL import ImageDraw

import minesat
import oracle
from app_user import after, app_on
from minesat import Agent, Doubt, Position
from minesat.explanations.words import explain_cell
from minesat.formats import BoardFile, Reading, Source, read_board
from screenshots import game_under_way, saved, window_of


def test_only_what_the_clues_settle_is_certain():
    resting = 0
    for seed in range(250):
        true = oracle.random_position(seed, 8, with_total=True)
        assumed = true.with_total(true.mines, assumed=True)
        with_total, without = oracle.risks(true), oracle.risks(true.with_total(None))
        found = minesat.analyze(assumed)
        assert found.odds == minesat.odds(assumed)
        for cell, risk in with_total.items():
            assert found.odds.risk(cell) == pytest.approx(risk, abs=1e-9)
            certain = without[cell] in (0, 1)
            assert (found.odds.risk(cell) in (0, 1)) == certain
            assert isinstance(minesat.explain(assumed, cell), Doubt) != certain
            for outcome in minesat.outcomes(assumed, cell):
                shown = oracle.risks(true.changed({cell: str(outcome.shows)}).with_total(None))
                assert all(shown[freed] == 0 for freed in outcome.safe)
            if risk == 0 and not certain:
                resting += 1
                assert found.odds.safe or "is safe if there" in str(found.guess)
        move = Agent().decide(assumed)
        assert not move.certain or all(without[cell] == 0 for cell in move.open)
        assert not any(proof.uses_total for proof in found.proofs())
        assert all(each.clue for each in minesat.constraints(assumed))
        assert found.odds.layouts == len(oracle.layouts(true))
        assert Position.parse(str(assumed)) == assumed and str(found)
    assert resting > 30


def test_what_is_certain_holds_however_a_doubtful_cell_and_a_doubtful_edge_are_read():
    resting = 0
    for seed in range(300):
        dice, likeliest = random.Random(seed), oracle.random_position(seed, 6)
        cell, edges = likeliest.cell(dice.randrange(likeliest.size)), ["right"][: seed % 2]
        found = minesat.analyze(doubted := likeliest.doubting([cell], edges))
        readings = [likeliest.changed({cell: symbol}) for symbol in "?012345678"]
        readings += [Position.parse([f"{row}?" for row in each.rows]) for each in readings if edges]
        for reading in readings:
            for mines in oracle.layouts(reading):
                assert mines.isdisjoint(map(reading.index, found.odds.safe))
                assert mines.issuperset(map(reading.index, found.odds.mines))
        for other, risk in oracle.risks(likeliest).items():
            assert found.odds.risk(other) == pytest.approx(risk, abs=1e-9)
            if risk == 0 and other not in found.odds.safe:
                resting += 1
                assert found.odds.safe or found.guess.reason == "assumed"
                answer = minesat.explain(doubted, other)
                assert "<svg" in answer._repr_svg_()
                assert " is safe if " in str(answer) or other == cell
        assert all(explain_cell(doubted, doubted.cell(n), Agent()) for n in range(doubted.size))
        move = Agent().decide(doubted)
        assert not move.certain or {*move.open} <= {*found.odds.safe}
        assert Position.parse(str(doubted)) == doubted and str(found)
    assert resting > 30


DOUBTED = Position.parse("???\n121", 2).doubting([(1, 1)], ["bottom"])


def test_the_answer_says_what_its_risks_rest_on_and_keeps_its_doubts_when_it_is_read_back(minesat):
    out = minesat("analyze BOARD", board=str(DOUBTED)).out
    assert "The risks assume that the board is whole and 2,2 shows 2, but no proof does." in out
    assert "Safe (o): none" in out and out.startswith("1,2 is safe if the board is whole and 2,2")
    record = minesat("analyze BOARD --json").json
    assert (record["doubtful_cells"], record["doubtful_edges"]) == ([[2, 2]], ["bottom"])
    assert record["if_read_rightly"] == {"safe": [[1, 2]], "mines": [[1, 1], [1, 3]]}
    for again in ("convert BOARD --to text", "analyze BOARD --json"):
        Path("again").write_text(minesat(again).out)
        assert minesat("analyze again --json").json == record
    assert minesat("analyze BOARD --json --cut none").json["doubtful_edges"] == []
    assert "cannot say what is in doubt" in minesat("convert BOARD --to mine").err
    assert "--cut none" in minesat("solve BOARD").err
    assert "doubtful reading of 2,2" in minesat("solve BOARD --cut none").err


def test_no_doubt_is_dropped_in_silence_however_its_line_is_saved():
    for line in (
        "# in doubt: 2;2 bottom;",
        '"# In doubt: 2, 2 Bottom",,',
        "#in doubt: 2\t2 bottom",
    ):
        assert Position.parse(f"{line}\r\n???\r\n121", 2) == DOUBTED
    for named, cause in (("2 2", "ROW,COLUMN"), ("9,9", "off the board"), ("botom", "botom")):
        with pytest.raises(minesat.BadInput, match=cause):
            Position.parse(f"# in doubt: {named}\n???\n121")


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_doubts_and_cuts_are_kept_with_any_line_ending(minesat, end):
    for position in (DOUBTED.with_total(2, assumed=True), DOUBTED.cut_at(["left"])):
        text = str(position).replace("\n", end)
        assert minesat("convert BOARD --to text", board=text.encode()).out == f"{position}\n"


def test_each_doubt_is_confirmed_by_itself_and_can_be_undone():
    app = app_on("step", DOUBTED, client="page")
    assert after(app).to_confirm == ("the board is whole", "2,2 shows 2")
    assert after(app).scene.marks[1, 1].role == "unsure"
    twice = [("confirm", "2,2 shows 2")] * 2
    assert after(app, *twice).to_confirm == ("the board is whole",) and not after(app).odds.mines
    assert after(app, ("confirm", "the board is whole")).odds.mines == ((0, 0), (0, 2))
    assert after(app, "undo", "undo").position == DOUBTED
    assert after(app, "confirm_all").position == DOUBTED.likeliest


def test_a_note_does_not_take_the_marks_of_the_answer():
    board = BoardFile(Position.parse("?10\n?10\n?21\n???").doubting([(2, 2)]), notes=[("a note",)])
    view = after(app_on("step", board, client="page"))
    assert {"safe", "unsure"} <= {mark.role for mark in view.scene.marks.values()}


def test_every_step_settles_cells_that_are_in_sight_and_together_they_settle_all():
    for seed in range(150):
        position = oracle.random_position(seed).cut_at(["left"][: seed % 2])
        position = position.doubting([position.cell(0)], ["top", "right"])
        view = after(app_on("step", position, Agent(prover="sat")), ("go", 10**6))
        settled = [cell for step in view.actions for cell in (*step.open, *step.mark)]
        assert sorted(settled) == sorted(view.odds.safe + view.odds.mines)


def test_the_knowledge_base_says_which_reading_it_has():
    app = app_on("step", DOUBTED)
    assert "likeliest reading" in after(app).knowledge[0].text
    assert after(app).knowledge[1].text.startswith("2 mines left, 3 undecided cells")
    facts = [fact.text for fact in after(app, ("confirm", "2,2 shows 2"), "forward").knowledge]
    assert "in doubt" in facts[0] and "It allows for unseen cells in row 3." in facts


def test_stepping_stops_short_of_the_cells_that_need_it():
    app = app_on(
        "step", Position.parse("?1???", 1).with_total(1, assumed=True), Agent(prover="sat")
    )
    assert "safe if there is 1 mine" in after(app).lines[-1].text
    app.run("forward")
    assert not any(mark.role == "safe" for mark in after(app).scene.marks.values())
    app.run("set_total", 1)
    assert after(app).odds.safe == ((0, 3), (0, 4))


def test_what_is_pasted_takes_nothing_from_the_board_before():
    picture = window_of(game_under_way(seed=3))
    uncounted, fragment = picture.copy(), picture.crop((0, 0, 160, 200))
    ImageDraw.Draw(uncounted).rectangle((0, 24, picture.width, 62), "#c0c0c0")
    boards = [*map(saved, (picture, uncounted, fragment)), b"???\n11?"]
    app = app_on("step", Position(9, 9, "?" * 81, 33), Agent())
    for first in boards:
        for data in boards:
            app.open(Source("pasted", first))
            app.run(*("set_cut", "left") if first is boards[2] else ("set_total", 4))
            app.open(Source("pasted", data))
            assert after(app).position == read_board(Source("", data), Reading()).position


@pytest.mark.parametrize("form", ["mine", "link"])
def test_a_format_that_cannot_mark_it_does_not_state_it(minesat, form):
    board = str(Position.parse("?1???", 1).with_total(1, assumed=True))
    refusal = minesat(f"convert BOARD --to {form}", board=board)
    assert refusal.status == 2 and "only assumed: give it with --mines" in refusal.err
    assert minesat(f"convert BOARD --to {form} --mines 1").status == 0


def test_a_density_takes_its_place_and_that_of_its_note(minesat):
    ImageDraw.Draw(picture := window_of(game_under_way(seed=3))).rectangle(
        (0, 24, picture.width, 62), "#c0c0c0"
    )
    assert "taken to be 10" in minesat("analyze BOARD", board=saved(picture)).err
    _, out, err = minesat("analyze BOARD --density 0.3")
    assert "30%" in out and "taken to be" not in err


def test_thinking_passes_over_a_cell_that_the_likeliest_reading_settles():
    position = Position.parse("2x4x2\n# in doubt: 2,1 2,2 left\n00\n22\n??\n?2")
    app = app_on("step", position)
    assert after(app, "think").guess.cell == (3, 0)
    with pytest.raises(minesat.BadInput, match="as it is read, that cell is a mine"):
        minesat.think(position, 30, also=[(2, 0)])


def test_a_picked_line_is_let_go_when_the_words_are_gone():
    app = app_on("step", Position.parse("# in doubt: 1,2 bottom\n??"), editing=True, client="page")
    assert after(app, "next_rival").line == 1
    assert not after(app, "edit").scene.marks
