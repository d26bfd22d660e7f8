"""Graded boards, fair games and skipping the trivial, against plain code of the tests' own."""

import json
import random
from dataclasses import replace
from itertools import combinations, product

import pytest

import minesat as library
import oracle
from app_user import after, app_on, game_in
from minesat import Game
from minesat.app import App, StartSpec, start_state
from minesat.board import Rules
from minesat.coach import Drill, read_saved_game, saved_game_files
from minesat.game import DIFFICULTIES, Setup


def plain_grade(board):
    """Only a stall asks the library, for the odds, which other tests check by brute force."""
    game, mines, stalls, paired = Game(layout=board), set(), 0, False
    game.open(game.setup.first_click)

    def forced_by(*clues):
        cells = sorted({cell for near, _ in clues for cell in near})
        fitting = [
            {cell for cell, mined in zip(cells, row, strict=True) if mined}
            for row in product((0, 1), repeat=len(cells))
        ]
        fitting = [each for each in fitting if all(len(each & near) == n for near, n in clues)]
        return {*cells} - set.union(*fitting), set.intersection(*fitting)

    while not game.over:
        position = game.position
        near = {i: oracle.neighbours(position, i) for i, s in enumerate(position.cells) if s != "?"}
        clues = [
            (hidden, int(position.cells[i]) - len(around & mines))
            for i, around in near.items()
            if (hidden := {cell for cell in around - mines if position.cells[cell] == "?"})
        ]
        found = next(filter(any, map(forced_by, clues)), None)
        if not found:
            pairs = (pair for pair in combinations(clues, 2) if pair[0][0] & pair[1][0])
            found = next(filter(any, (forced_by(*pair) for pair in pairs)), None)
            paired = True
        if not found:
            found, stalls = (
                (set(map(position.index, library.odds(position).safe)), set()),
                stalls + 1,
            )
            assert found[0], "it needs a guess"
        mines |= found[1]
        game.open(*map(position.cell, found[0]))
    assert game.won
    return "evil" if stalls > 2 else "hard" if stalls else "medium" if paired else "easy"


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_board_has_just_the_grade_that_was_asked_for(difficulty):
    boards = library.generate("beginner", count=4, difficulty=difficulty, seed=1)
    boards += library.generate("intermediate", difficulty=difficulty, seed=1, rule="classic")
    boards += library.generate(width=9, height=9, mines=30, difficulty=difficulty, seed=1)
    assert {(plain_grade(board), board["difficulty"]) for board in boards} == {(difficulty,) * 2}


def test_any_no_guess_board_says_its_grade():
    boards = library.generate("beginner", count=25, seed=1)
    assert [board["difficulty"] for board in boards] == [*map(plain_grade, boards)]
    assert len({board["difficulty"] for board in boards}) > 2


def test_a_seed_and_a_grade_name_one_board_everywhere(minesat):
    made = {}
    for difficulty in DIFFICULTIES:
        options = f"--level beginner --difficulty {difficulty} --seed 7"
        board = json.loads(minesat(f"generate {options}").out)
        game = Game("beginner", seed=7, rule="modern", difficulty=difficulty)
        assert game.open((2, 2)) and game.layout.rows == board["rows"]
        assert "Won without a guess" in minesat(f"watch {options} --plain").out
        made[difficulty] = sum(game.layout.mine_indices)
    assert made == {"easy": 360, "medium": 558, "hard": 497, "evil": 364}


def test_a_grade_that_cannot_be_met_is_refused(minesat):
    status, _, err = minesat("generate --size 5x5 --mines 1 --difficulty evil --seed 1")
    assert status == 3 and "no evil 5x5/1 board was found" in err


@pytest.mark.parametrize("seed", range(120))
def test_a_fair_game_agrees_with_brute_force(seed, tmp_path):
    def begun():
        return Game(width=4, height=3 + seed % 2, mines=3 + seed % 3, seed=seed, fair=True)

    game, dice, clicks = begun(), random.Random(seed), []
    game.open((0, 0))
    while not game.over:
        before, layout = game.position, game.layout
        risks = {before.index(cell): risk for cell, risk in oracle.risks(before).items()}
        hidden = [*map(before.index, before.hidden())]
        safe = [index for index in hidden if risks[index] == 0]
        index = dice.choice(safe if safe and dice.random() < 0.85 else hidden)
        game.open(before.cell(index))
        survives = risks[index] == 0 or (not safe and risks[index] < 1)
        assert (game.exploded is None) == survives and game.layout.mines == layout.mines
        numbers = zip(game.position.cells, game.layout.numbers, strict=True)
        assert all(shown in ("?", number) for shown, number in numbers)
        if dice.random() < 0.2:
            assert game.undo() and (game.position, game.layout) == (before, layout)
        else:
            clicks.append(before.cell(index))
    again = begun()
    for cell in [(0, 0), *clicks]:
        again.open(cell)
    game.save(tmp_path / "game.json")
    redone = Game.of(game.setup._replace(moves=tuple(game.record.actions)))
    for other in (again, redone, library.load(tmp_path / "game.json")):
        assert (other.layout, other.position, other.setup.fair) == (
            game.layout,
            game.position,
            True,
        )


def test_an_agent_never_loses_a_fair_game_even_past_the_budget(monkeypatch):
    for budget in (300_000, 200):
        monkeypatch.setattr("minesat.puzzles.fair.COUNT_BUDGET", budget)
        games = [Game("intermediate", mines=60, seed=seed, fair=True) for seed in range(8)]
        steps = [step for game in games for step in library.Agent(strategy="safest").steps(game)]
        assert sum(step.rung == "guess" for step in steps) > 10
        assert sum(game.won for game in games) == 8


def test_a_needless_guess_in_a_fair_game_is_reviewed_with_the_safe_cell_s_proof():
    app = app_on("play", Setup(Rules.level("beginner", "modern"), 6, fair=True))
    found = library.odds(after(app, ("click", "open", (3, 3))).position)
    layout = game_in(app).layout
    cell = next(c for c in found.position.hidden() if found.risk(c) and not layout.is_mine(c))
    view = after(app, ("click", "open", cell))
    safe = {at for at, mark in view.scene.marks.items() if mark.role == "safe"}
    assert view.ending.verdict == "by a mistake" and set() < safe <= set(found.safe)
    assert "in a fair game" in view.lines[0].text


def started(**choices):
    spec = StartSpec("play", 16, 16, 40, seed="3", **choices)
    app = App(replace(start_state(spec, library.Agent()), client="page"))
    after(app, ("click", "open", (3, 3)))
    return app


def test_skipping_the_trivial_leaves_only_moves_that_take_thought():
    app = started(difficulty="hard", skip_trivial=True)
    opening = app.view().position
    after(app, ("click", "flag", library.odds(opening).safe[0]), "undo")
    assert app.view().position == opening
    while app.view().kind == "play":
        position = app.view().position
        assert all(0 < clue.mines < len(clue.cells) for clue in library.constraints(position)[:-1])
        cell = library.odds(position).safe[0]
        if after(app, ("click", "open", cell)).kind == "play" and not app.state.info.help:
            assert after(app, "undo").position == position
    assert app.view().won and not app.view().scores.helped and not app.view().scores.efficiency
    at_once = after(started(difficulty="easy", skip_trivial=True)).ending
    assert at_once.won and not (at_once.new_best or at_once.seconds)


VARIANTS = {
    "": {},
    "no guess": {"no_guess": True},
    "evil": {"difficulty": "evil"},
    "fair": {"fair": True},
    "medium, fair, skip trivial": {
        "difficulty": "medium",
        "fair": True,
        "skip_trivial": True,
    },
}


def test_each_variant_comes_back_as_itself_and_has_records_of_its_own():
    for number, (variant, choices) in enumerate(VARIANTS.items()):
        spec = StartSpec("play", 9, 9, 10, seed=str(40 + number), **choices)
        after(App(start_state(spec, library.Agent())), ("click", "open", (2, 2)))
        path = saved_game_files()[-1]
        app = App(start_state(StartSpec(saved=path.name), library.Agent()))
        while after(app).kind == "play":
            after(app, ("click", "open", library.hint(app.view().position).open[0]))
        assert app.view().ending.new_best and read_saved_game(path).info.variant == variant
        assert after(app, "next_board") and app.state.info.variant == variant
    assert sorted(level["variant"] for level in library.stats()["levels"]) == sorted(VARIANTS)


def test_drills_count_towards_progress(minesat):
    app = app_on("play", Drill.of(Setup(Rules.level("beginner", "modern"), 1), ["1-1"], [], 10))
    for number in range(10):
        safe = library.odds(after(app).position).safe[0]
        after(app, ("click", "open", safe) if number > 3 else "solution")
        app.run("next_question", moment=app.state.now + 1)
    (drilled,) = minesat("stats --json").json["drills"]
    assert (drilled["topic"], drilled["trend"], drilled["answers"]) == ("1-1", "better", 10)
    assert "Better: 100% right" in minesat("stats").out


@pytest.mark.parametrize(
    "given",
    [{"layout": "*.."}, {"layout": ["*."], "mines": 1}, {"difficulty": "cruel"}, {"fair": "no"}],
)
def test_a_bad_keyword_for_a_game_is_refused(given):
    with pytest.raises(library.BadInput):
        Game(**given)


def test_a_game_from_rows_starts_an_agent_on_a_safe_cell():
    game = Game(layout=["*...", "...."])
    assert next(library.Agent().steps(game)).open == ((0, 2),)
