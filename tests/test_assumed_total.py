"""A total that is only assumed shapes the risks, and proves nothing."""

import pytest
from PIL import ImageDraw

import minesat
import oracle
from app_user import after, app_on
from minesat import Agent, Doubt, Position
from minesat.formats import Reading, Source, read_board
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


def test_stepping_stops_short_of_the_cells_that_need_it():
    app = app_on(
        "step", Position.parse("?1???", 1).with_total(1, assumed=True), Agent(prover="sat")
    )
    assert "safe if there is 1 mine" in after(app).heading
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
