"""A person's records."""

import csv
import json
import os
import re
from io import StringIO
from pathlib import Path

import pytest

import minesat as library
from app_user import after, app_on
from minesat import Agent
from minesat.coach import saved_game_files
from minesat.coach.progress.drill_log import Run, TopicRecords
from minesat.game import Layout, Setup
from replays import events_of, played, rawvf

SMALL = Setup.of_layout(Layout.of_rows(["*...", "....", "....", "*.*."], (0, 3)))
WIN = [("click", "open", cell) for cell in ((0, 3), (2, 0), (1, 0), (3, 1), (3, 3))]


def play(*actions):
    app = app_on("play", SMALL, Agent())
    for action in actions:
        app.run(*((action,) if isinstance(action, str) else action))
        after(app)
    return app


@pytest.fixture
def folder(minesat):
    Path("games/old").mkdir(parents=True)
    for seed in range(10):
        game, clicks = played("beginner", seed, blunder_at=3 if seed % 3 == 0 else None)
        stamp = f"Timestamp: 2024-03-{20 - seed}T12:00:00\n"
        name = f"games/{'old/' * (seed % 2)}={seed}.rawvf"
        Path(name).write_text(rawvf(game.layout, events_of(clicks), stamp))
    Path("games/notes.txt").write_text("no game")
    return "games"


def test_a_folder_s_records_are_those_of_its_reviews(minesat, folder):
    stats = minesat("stats games --json").json
    reviews = [library.review(game["file"]) for game in stats["games"]]
    wins = [review for review in reviews if review["result"] == "won"]
    (level,) = stats["levels"]
    assert (level["level"], level["games"], level["wins"]) == ("beginner", 10, len(wins))
    assert level["best_time"] == min(review["time"] for review in wins)
    assert level["efficiency"] == pytest.approx(sum(r["efficiency"] for r in wins) / len(wins))
    assert level["lost_by_mistake"] == sum(r["lost_by"] == "mistake" for r in reviews) > 0
    assert [Path(game["file"]).stem for game in stats["games"]] == [f"={9 - n}" for n in range(10)]
    assert level["periods"][0] == {"from": "2024-03-11", "to": "2024-03-12", "games": 2}
    assert stats == library.stats(folder)
    text, drill = minesat("stats games").out, stats["missed"][0]["drill"]
    assert "▇" in text and f"minesat drill --kind {drill}" in text


def test_the_second_time_no_game_is_worked_out_again_unless_it_has_changed(
    minesat, folder, monkeypatch
):
    first = library.stats(folder)
    os.rename("games/old", "games/moved")
    Path("games/=0.rawvf").write_text("RawVF_Version: Rev5\n")
    monkeypatch.setattr("minesat.coach.progress.game_stats.Review", None)
    again = minesat("stats games --json")
    assert "games/=0.rawvf: the replay is damaged" in again.err
    assert [game["time"] for game in again.json["games"]] == [
        g["time"] for g in first["games"][:-1]
    ]
    assert "moved" in again.json["games"][0]["file"] and len(again.json["damaged"]) == 1


def test_a_damaged_cache_only_costs_time(folder):
    first = library.stats(folder)
    (cache,) = Path(os.environ["XDG_CACHE_HOME"]).rglob("*.db")
    cache.write_bytes(b"no database" * 100)
    assert library.stats(folder, f"./{folder}")["levels"][0]["games"] == 10
    assert library.stats(folder) == first and cache.read_bytes().startswith(b"SQLite")


def test_every_game_of_a_set_counts_and_the_csv_keeps_names_as_text(minesat, folder):
    Path("=set.rawvf").write_text("\n".join(p.read_text() for p in Path(folder).glob("*.rawvf")))
    assert minesat("stats =set.rawvf --csv out.csv").status == 0
    rows = list(csv.DictReader(Path("out.csv").read_text().splitlines()))
    assert sorted(row["line"] for row in rows) == list("12345")
    assert {row["file"] for row in rows} == {"'=set.rawvf"}
    assert "would overwrite" in minesat("stats =set.rawvf --csv =set.rawvf").err
    Path("empty").mkdir()
    assert "holds no saved games" in minesat("stats empty").err
    assert minesat("stats missing.avf").status == 2


@pytest.mark.parametrize(
    ("actions", "help"),
    [
        (WIN, []),
        (["hint", *WIN], []),
        ([WIN[0], "hint", *WIN[1:]], ["hint"]),
        ([WIN[0], "cursor_down", "ask", *WIN[1:]], ["hint"]),
        ([*WIN[:2], "undo", *WIN[1:]], ["undo"]),
        ([WIN[0], "undo", *WIN], ["undo"]),
        ([WIN[0], "hand_over", "take_over", *WIN[1:]], ["agent"]),
        ([WIN[0], "hand_over", ("go", 99)], ["agent"]),
    ],
)
def test_games_with_help_stay_out_of_the_records(minesat, actions, help):
    play(*actions)
    stats = minesat("stats --json").json
    assert [(game["result"], game["help"]) for game in stats["games"]] == [("won", help)]
    assert (stats["counted"], stats["helped"]) == ((0, 1) if help else (1, 0))
    assert ("1 that had help" in minesat("stats").out) == bool(help)


def test_what_was_missed_in_a_game_with_help_is_still_named(minesat):
    play(WIN[0], "hint", ("click", "open", (0, 0)))
    stats = minesat("stats --json").json
    assert stats["counted"] == 0 and [miss["times"] for miss in stats["missed"]] == [1]


def test_a_loss_that_was_undone_still_counts_and_a_hint_is_kept_at_once(minesat):
    play(WIN[0], ("click", "open", (0, 0)), "undo", *WIN[1:])
    games = minesat("stats --json").json["games"]
    assert sorted((game["result"], game["counted"]) for game in games) == [
        ("lost", True),
        ("won", False),
    ]
    play(WIN[0], "hint")
    assert json.loads(saved_game_files()[-1].read_text())["help"] == ["hint", "seen"]


def test_a_drill_says_how_many_questions_are_the_person_s_own(minesat, monkeypatch):
    assert "no games yet" in minesat("stats").out
    play(WIN[0], ("click", "open", (0, 0)))
    monkeypatch.setattr("sys.stdin", Path(os.devnull).open())  # noqa: SIM115
    said = minesat("drill --own --plain --count 5").out
    assert "1 of the 5 questions comes from your own games" in said and "from your games" in said


def test_a_drill_in_text_asks_each_question_once(minesat, monkeypatch):
    everywhere = "".join(f"{row},{column}\n" for row in range(1, 10) for column in range(1, 10))
    monkeypatch.setattr("sys.stdin", StringIO(everywhere))
    said = minesat("drill --plain --kind clue --level beginner --count 3 --seed 2").out
    assert re.findall(r"Question (\d)", said) == ["1", "2", "3"]


@pytest.mark.parametrize(("right", "trend"), [(0.4, "steady"), (0.5, "better"), (0.2, "worse")])
def test_quicker_answers_are_better_only_if_no_fewer_are_right(right, trend):
    assert TopicRecords("clue", 20, Run(10, 0.5, 4.0), Run(10, right, 2.0)).trend == trend
