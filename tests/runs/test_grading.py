"""Grades and kinds of position, against brute force."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

import minesat as library
import oracle
from minesat import Position
from minesat.coach.judge import grades_of, judge
from minesat.game import Game
from minesat.players import play
from minesat.runs.external.naming import external_agent_named

BOARD = {"width": 4, "height": 4, "mines": 4}


def risks_in(position):
    layouts = oracle.layouts(position)
    return {
        cell: sum(position.index(cell) in mines for mines in layouts) / len(layouts)
        for cell in position.hidden()
    }


def by_single_clues(position):
    known = {}
    for _ in range(position.size):
        for clue in (i for i, symbol in enumerate(position.cells) if symbol.isdigit()):
            near = [i for i in oracle.neighbours(position, clue) if position.cells[i] == "?"]
            need = int(position.cells[clue]) - sum(known.get(i, 0) for i in near)
            undecided = [i for i in near if i not in known]
            if need in (0, len(undecided)):
                known |= dict.fromkeys(undecided, int(need > 0))
    return {position.cell(index): risk for index, risk in known.items()}


def need_in(position, mine=None):
    finders = {
        "clue": by_single_clues,
        "sat": lambda p: risks_in(replace(p, mines=None)),
        "total": risks_in,
    }
    for need, finder in finders.items():
        risks = finder(position)
        if risks.get(mine) == 1 if mine else 0 in risks.values():
            return need
    return "guess"


def test_every_grade():
    dice, totals, missed = Random(1), Counter(), Counter()

    def agent(position):
        risks = risks_in(position)
        cell = dice.choice(sorted(risks, key=risks.get)[: dice.choice([1, 3, 16])])
        risk, least = risks[cell], min(risks.values())
        totals.update(clicks=1, guesses=risk > 0, excess=risk - least)
        chances = oracle.winning_chances(position) if 0 == least < risk < 1 else {}
        needless = risk > 0 == least and chances.get(cell) != max(chances.values(), default=0)
        totals.update(
            needless=needless, mines=risk == 1, excused=risk > 0 == least and not needless
        )
        assert (judge(position, [cell]).kind == "needless") == (needless or risk == 1)
        if needless or risk == 1:
            missed[need_in(position, cell if least else None)] += 1
        return cell

    found = library.evaluate(agent, games=250, seed=1, **BOARD)
    assert (found.clicks, found.needless_guesses) == (totals["clicks"], totals["needless"])
    assert found.mine_clicks == totals["mines"] > 5 < totals["excused"]
    assert found.excess_risk == pytest.approx(totals["excess"] / totals["guesses"])
    assert found.missed == missed and found.hardest_missed == "total"


@pytest.mark.parametrize("need", ["clue", "sat", "total", "guess"])
def test_positions_need_what_they_say_and_are_answered_as_analyze_would(minesat, need):
    line = f"positions --size 4x4 --mines 4 --rule classic --seed 1 --count 15 --needs {need}"
    out = minesat(line).out
    records = [json.loads(text) for text in out.splitlines()]
    assert len({tuple(record["rows"]) for record in records}) == 15 and out == minesat(line).out
    for record in records:
        position = Position.parse("\n".join(record["rows"]), mines=4)
        assert need_in(position) == record["needs"] == need
        analyzed = minesat("analyze BOARD --explain --json", board=str(position)).json
        assert analyzed.items() <= record.items()
    assert minesat("analyze BOARD --line 2 --json", board=out).json["risk"] == records[1]["risk"]


def test_a_fragments_json_is_read_back_as_a_fragment(minesat):
    first = minesat("analyze BOARD --cut top --json", board="1?\n11").out
    assert minesat("analyze BOARD --json", board=first).out == first


def test_positions_gives_up_on_what_no_game_has(minesat):
    status, _, err = minesat("positions --size 5x5 --mines 0 --needs sat --seed 1")
    assert status == 3 and "no new position" in err


def test_agents_that_never_win_are_told_apart_by_their_moves(minesat):
    report = minesat("compare blind single-clue --mines 120 --seed 1 --adjust --json").json
    (pair,) = report["comparisons"]
    assert (pair["verdict"], pair["basis"]) == ("stronger", "moves") and report["games"] <= 300
    assert not pair["luck_adjusted"] and pair["difference"] == 0
    for arm in report["arms"]:
        low, high = arm["adjusted"]["interval"]
        assert 0 <= low <= arm["adjusted"]["win_rate"] <= high
        assert (arm["wins"], arm["interval_method"]) == (0, "sequential")
    same = minesat("compare blind blind --seed 1 --games 100 --json --workers 1").json
    assert same["comparisons"][0]["verdict"] == "unclear"


@pytest.mark.parametrize("seed", range(20))
def test_the_judges_quick_way_in_agrees_with_a_review(seed):
    game = Game(width=6, height=6, mines=7, seed=seed)
    for step in play(game, external_agent_named("blind" if seed % 2 else "single-clue")):
        if step.rung != "start":
            verdict = judge(game.record.position(len(game.record) - 1), step.open)
            grades = grades_of([step.guess] if step.guess else [])
            quick = "needless" if grades.needless or grades.mine_clicks else "forced"
            assert verdict.kind == (quick if step.guess else "proved")
            assert grades.mine_clicks == (verdict.risk == 1)
