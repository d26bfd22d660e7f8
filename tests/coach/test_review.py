"""Verdicts and costs against brute force, and the review and the drill as commands."""

import io
import json
import re
from collections import Counter
from pathlib import Path
from random import Random

import pytest

import minesat as library
import oracle
from minesat import Agent, Game, Position, odds, review
from minesat.board import Rules, cell_name
from minesat.coach.drills import USUAL_TOPICS, Answer, Drill
from minesat.coach.hints import hint
from minesat.coach.judge import judge
from minesat.coach.lessons import lesson_in
from minesat.coach.recap import Recap
from minesat.coach.review import Review
from minesat.formats.saved_game import write_game
from minesat.game import Layout, Setup
from replays import played

SAMPLES = Path(__file__).parents[1] / "samples"
RUN = Setup(Rules.level("intermediate", "modern"), 1)


def test_every_verdict_risk_and_cost():
    seen = Counter()
    for seed in range(150):
        game, dice = Game(width=4, height=3, mines=3, seed=seed), Random(seed)
        game.open((0, 0))
        while not game.over:
            position = game.position
            cells = dice.sample(position.hidden(), dice.choice([1, 1, 2, 3]))
            layouts, verdict = oracle.layouts(position), judge(position, cells)
            mined = [{position.cell(index) for index in mines} for mines in layouts]
            risk = sum(not mines.isdisjoint(cells) for mines in mined) / len(mined)
            safe = set(position.hidden()).difference(*mined)
            kind = "proved"
            if risk:
                best = max(oracle.winning_chances(position).values())
                cost = best - oracle.winning_chances(position, cells)[cells[0]]
                kind = "needless" if cost and (safe or risk == 1) else "forced"
                assert (verdict.basis, verdict.cost) == ("exact", pytest.approx(cost)), position
                assert verdict.is_mistake == (kind == "needless" or cost >= 0.03)
            assert (verdict.kind, verdict.risk) == (kind, pytest.approx(risk))
            seen[verdict.label] += 1
            game.open(*cells)
    assert min(seen[label] for label in ("proved", "forced", "bad", "needless")) > 5


@pytest.mark.parametrize("size", [{"level": "expert"}, {"width": 50, "height": 40, "mines": 450}])
def test_a_reckless_forced_guess_is_bad_and_the_agents_own_costs_nothing(size):
    guesses = [
        s.guess for seed in range(4) for s in Agent().steps(Game(seed=seed, **size)) if s.guess
    ]
    reckless = 0
    for guess in guesses[:8]:
        position = guess.odds.position.swapped("*", "?")
        assert judge(position, [guess.cell]).cost == 0
        worst = max(guess.odds.position.hidden(), key=guess.odds.risk)
        if guess.odds.risk(worst) > guess.risk + 0.3:
            reckless += 1
            assert judge(position, [worst]).label == "bad"
    assert reckless


def game_of(rows, first, *clicks):
    game = Game.of(Setup.of_layout(Layout.of_rows(rows)))
    for number, cell in enumerate((first, *clicks)):
        game.open(cell)
        game.stamp(2.0 * number**2, number + 1)
    return game


def test_the_summary_tells_luck_from_a_mistake_and_names_the_pattern():
    rows = [".*.*.", ".....", "....."]
    missed = Recap(Review(game_of(rows, (2, 2), (0, 1))))
    assert (missed.lost_by, list(missed.topics.values())) == ("mistake", ["1-2"])
    assert "2.0 s before move 2, when the 1-2-1 pattern gave 1,3" in missed.lines()[-1]
    assert "1,3 is safe" in missed.review.explain(1)[-1].text
    tossed = Recap(Review(game_of(["*.", "..", ".."], (2, 0), (0, 0))))
    assert (tossed.lost_by, tossed.mistakes) == ("luck", []) and "50/50" in tossed.lines()[0]


def test_a_toss_that_is_taken_early_is_no_mistake():
    verdict = judge(Position.parse("??\n11\n00\n??", mines=1), [(0, 0)])
    assert (verdict.kind, verdict.cost, verdict.is_mistake) == ("forced", 0, False)


@pytest.mark.parametrize(("rows", "result"), [(["..", "*."], "won"), (["*.", ".."], "lost")])
def test_a_chord_that_wins_outright_if_it_is_survived_costs_nothing(rows, result):
    game = Game.of(Setup.of_layout(Layout.of_rows(rows)))
    game.open((1, 1)), game.flag((1, 0)), game.chord((1, 1))
    found = review(game)
    chord = found["moves"][-1]
    assert (found["result"], chord["cost"], chord["mistake"]) == (result, 0, False)
    assert chord["risk"] == pytest.approx(2 / 3)
    if game.won:
        assert "surviving it was 33.3%" in found["summary"][0]
    else:
        assert (found["lost_by"], chord["best"]) == ("luck", None)


def test_the_mine_that_a_chord_hit_is_never_offered_as_the_better_move():
    bad_chords = 0
    for seed in range(400):
        game, dice = Game(width=4, height=3, mines=3, seed=seed), Random(seed)
        game.open((0, 1))
        for cell in dice.sample([(0, 0), (0, 2), (1, 0), (1, 1), (1, 2)], int(game.position[0, 1])):
            game.flag(cell)
        if game.chord((0, 1)) and game.exploded:
            recap, last = Recap(Review(game)), len(game.record) - 1
            assert library.review(game)["moves"][-1]["best"] != [n + 1 for n in game.exploded]
            assert f"where {cell_name(game.exploded)} " not in recap.lines()[0]
            bad_chords += recap.review.best_guess_exploded(last) and last in recap.mistakes
    assert bad_chords


def test_the_command_on_one_game_and_on_several(minesat):
    for seed in (1, 2):
        game, _ = played("intermediate", seed, blunder_at=20)
        Path(f"{seed}.json").write_text(write_game(game.layout, game.record.actions))
    one = minesat("review 2.json --json").json
    assert [move["open"] for move in one["moves"]] == [
        [[row + 1, column + 1] for row, column in action.open]
        for action in game.record.actions
        if action.open
    ]
    first, *_, last = one["moves"]
    assert (first["verdict"], first["cost"], one["time"]) == ("start", 0, None)
    assert (last["verdict"], one["lost_by"]) == ("needless", "mistake") and last["cost"] > 0
    assert "is safe" in minesat("review 2.json --plain").out
    status, out, err = minesat("review 1.json missing.json 2.json --json")
    both = json.loads(out)
    assert status == 2 and "missing.json" in err and both["games"][1] == one | {"file": "2.json"}
    assert both["summary"]["lost_by_mistake"] == 2
    assert "2 games: 2 lost" in minesat("review 1.json 2.json").out


def test_every_version_of_a_saved_game_opens_whole(minesat):
    for version in (1, 3, 2):
        saved = json.loads((SAMPLES / f"game-format-{version}.json").read_text())
        found = minesat("review --json", SAMPLES / f"game-format-{version}.json").json
        opens = [move for move in saved["moves"] if move["open"]]
        assert [(m["open"], m["time"]) for m in found["moves"]] == [
            (move["open"], move.get("time")) for move in opens
        ]
    assert [m["cell"] for m in found["moves"] if m["chord"]] == [
        move["chord"] for move in opens if "chord" in move
    ]
    assert (found["time"], found["clicks"]) == (opens[-1]["time"], opens[-1]["clicks"])


def test_the_cell_that_a_hint_or_a_lesson_calls_safe_is_safe():
    positions = [Position.parse("????\n1221"), Position.parse("?????\n/121/")]
    for seed in range(40):
        game = Game("intermediate", seed=seed, rule="modern")
        positions += [
            step.proof.position.swapped("*", "F")
            for step in Agent().steps(game)
            if step.proof and step.proof.clues[1:]
        ]
    for position in positions:
        if safe := odds(position).safe:
            (line,) = hint(position, Agent(), 3)
            (called,) = (cell for cell, mark in line.marks.items() if mark.role == "safe")
            assert called in safe and lesson_in(position).cell in safe, position


def test_a_hint_deals_with_flags_first():
    (wrong,) = hint(Position.parse("F????\n11211", mines=2), Agent(), 1)
    assert wrong.text == "Your flag at 1,1 is provably wrong."
    assert "1,1 is unproved" in hint(Position.parse("F?\n11", mines=1), Agent(), 1)[-1].text
    assert len(hint(Position.parse("?F???\n11211", mines=2), Agent(), 1)) == 1


@pytest.mark.parametrize("topic", [*USUAL_TOPICS, "hole", "triangle"])
def test_any_right_answer_counts_and_a_wrong_one_is_shown_why(topic):
    question = Drill.of(RUN, [topic], []).question_after([])
    position, found = question.position, odds(question.position)
    assert bool(found.safe) == (topic != "guess")
    assert topic in ("sat", "guess") or lesson_in(position).topic == topic
    replies = {cell: question.reply(cell) for cell in (*position.find("?")[-25:], *found.safe)}
    for cell, reply in replies.items():
        roles = {at: mark.role for line in reply.lines for at, mark in line.marks.items()}
        assert topic == "guess" or reply.right == (cell in found.safe)
        if not reply.right and found.risk(cell) < 1:
            shown = [at for at, role in roles.items() if role in ("hit", "if mine")]
            assert cell in shown and odds(position.changed(dict.fromkeys(shown, "*"))).layouts
        elif not reply.right:
            assert roles[cell] in ("mine", "known mine")
    assert any(reply.right for reply in replies.values())
    assert not all(reply.right for reply in replies.values())
    while topic == "total" and question:
        question = question.reply(odds(question.position).safe[0]).then


def test_a_drill_is_seeded_and_brings_back_what_was_missed():
    def asked(missing):
        drill, questions = Drill.of(RUN, USUAL_TOPICS, []), []
        answers = []
        for number in range(8):
            questions.append(drill.question_after(answers))
            answers.append(Answer(questions[-1].topic, number not in missing, 1.0))
        return questions

    perfect, flawed = asked(()), asked((0, 3))
    assert perfect == asked(()) and {q.topic for q in perfect} == set(USUAL_TOPICS)
    assert flawed[0].topic == flawed[3].topic == flawed[6].topic and flawed[0] != flawed[3]


def test_a_drill_in_text_asks_about_ones_own_mistakes(minesat, monkeypatch):
    game = game_of([".*.*.", ".....", "....."], (2, 2), (0, 1))
    Path("mine.json").write_text(write_game(game.layout, game.record.actions))
    monkeypatch.setattr("sys.stdin", io.StringIO("what\n2,2\n1,5\n?\n"))
    status, out, err = minesat("drill mine.json --seed 1")
    assert status == 0 and "not a cell" in err and "not a hidden cell" in err
    assert re.search(
        r"1 of 2, from your games: the 1-2-1.*Right: 1,5.*2 of 2: the 1-2-1.*Score: 1 of 2",
        out,
        re.S,
    )


def test_what_the_agent_played_is_not_put_down_to_the_person():
    game = Game("beginner", seed=6, rule="modern")
    game.open((2, 2))
    game.stamp(1.0, 1)
    list(Agent().steps(game))
    recap = Recap(Review(game))
    assert "The agent made" in recap.lines()[0] and recap.scores.efficiency is None
