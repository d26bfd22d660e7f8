"""Sums, checked from the JSON and the board alone, with none of the code that finds them."""

import json
import re
from collections import Counter
from itertools import product

import pytest

import oracle
from minesat import Agent, Game, Position, analyze, explain
from minesat.coach.history import Deductions
from minesat.explanations.words.proofs import explain_proof
from minesat.solver.proofs.balance import series_of

NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


def settled_by(position, plus, minus, total):
    """The mines and the safe cells, or None if the sum has slack."""
    undecided = {i for i, symbol in enumerate(position.cells) if symbol in "?F"}
    known = {i for i, symbol in enumerate(position.cells) if symbol == "*"}
    weights = Counter(dict.fromkeys(undecided, total))
    need = total and total * (position.mines - len(known))
    for sign, cells in ((1, plus), (-1, minus)):
        for cell in cells:
            near = oracle.neighbours(position, position.index(cell))
            need += sign * (int(position[cell]) - len(near & known))
            weights.update(dict.fromkeys(near & undecided, sign))
    if need != sum(weight for weight in weights.values() if weight > 0):
        return None
    return [{position.cell(i) for i, w in weights.items() if sign * w > 0} for sign in (1, -1)]


def from_json(cells):
    return [(row - 1, column - 1) for row, column in cells]


def sentences(text):
    return len(re.findall(r"\.(?: |$)", text))


def test_each_step_of_a_game_is_all_that_its_sum_settles(minesat):
    long = Counter()
    for seed in range(60):
        board = "--size 16x12 --mines 42 --strategy safest"
        out = minesat(f"watch --json {board} --seed {seed}").out
        game = Game(width=16, height=12, mines=42, rule="modern", seed=seed)
        marked = {}
        for step in map(json.loads, out.splitlines()[:-1]):
            opened, mines, proof = (
                from_json(step["open"]),
                from_json(step["mark"]),
                step.get("proof"),
            )
            if proof and (added := proof["sum"]):
                plus, minus = from_json(added["plus"]), from_json(added["minus"])
                settled = settled_by(game.position.changed(marked), plus, minus, added["total"])
                if "-2-1" in proof["why"].partition(" pattern")[0][:12]:  # a run settles more
                    assert settled[0] <= set(mines) and settled[1] <= set(opened)
                    assert len(mines) == 2
                else:
                    assert settled == [set(mines), set(opened)], (seed, step)
                assert sorted(plus + minus) == sorted(from_json(proof["clues"]))
                assert proof["total"] == bool(added["total"])
                assert (
                    sentences(proof["why"]) <= 5 + len(plus + minus)
                    and "uppose" not in proof["why"]
                )
            if proof and (proof["total"] or proof["clues"][2:]) and "1-2-" not in proof["why"]:
                long[bool(proof["sum"])] += 1
            game.open(*opened)
            marked |= dict.fromkeys(mines, "*")
    assert long[True] >= 19 * long[False] and long[True] > 25


def small_proofs(seeds):
    for seed in seeds:
        yield from analyze(oracle.random_position(seed, 14)).proofs()


def test_a_sum_is_found_wherever_some_choice_of_signs_gives_one():
    found = Counter()
    for proof in small_proofs(range(700)):
        position, clues, cell = proof.position, proof.clues, proof.cells[0]
        if len(clues) > 7:
            continue
        exists = False
        for *signs, total in product(*[(1, -1)] * len(clues), (1, -1) if proof.uses_total else [0]):
            sides = (
                [c for c, s in zip(clues, signs, strict=True) if s == side] for side in (1, -1)
            )
            settled = settled_by(position, *sides, total)
            exists |= bool(settled) and cell in settled[not proof.mined]
        assert exists == bool(proof.sum), position
        assert (
            not exists
            or cell
            in settled_by(position, proof.sum.plus, proof.sum.minus, proof.sum.total)[
                not proof.mined
            ]
        )
        found[exists, len(clues) > 2] += 1
    assert found[True, True] > 100 and found[False, True] > 10


def test_each_sum_of_a_series_holds_given_those_before_and_is_used_by_one_after():
    lengths = Counter()
    for proof in small_proofs(range(700)):
        position, series = proof.position, series_of(proof) or []
        for number, balance in enumerate(series):
            sides = [
                [position.cell(c.clue) for c in s if c.clue >= 0]
                for s in (balance.added, balance.subtracted)
            ]
            total = len(balance.added) - len(sides[0]) - len(balance.subtracted) + len(sides[1])
            mines, safe = settled_by(position, *sides, total)
            assert mines | safe == set(map(position.cell, balance.weights))
            later = [clue.clue for step in series[number + 1 :] for clue in step.clues]
            touched = {n for clue in later for n in oracle.neighbours(position, clue)}
            assert not later or -1 in later or touched & balance.weights.keys()
            position = position.changed(dict.fromkeys(mines, "*") | dict.fromkeys(safe, "s"))
        assert not series or position[proof.cells[0]] == ("*" if proof.mined else "s")
        lengths[min(len(series), 3)] += 1
    assert lengths[3] > 20


def test_the_words_add_up_and_every_letter_in_them_is_on_the_board():
    additions = 0
    for proof in small_proofs(range(700)):
        for line in explain_proof(proof):
            for total, terms in re.findall(r"(\w+) (?:more )?mines \(([\d +]+)\)", line.text):
                assert NUMBERS.index(total) == sum(map(int, terms.split("+")))
                additions += 1
            if line.lettered:
                assert "  " not in line.lettered
                assert (
                    line.supposed
                    or "the rest of" in line.text
                    or not re.search(r"\d,\d", line.lettered)
                )
                assert "{" not in line.text and "group" not in line.text
                assert any(role for _, role in line.spans())
    assert additions > 20


def first_step(rows):
    """That a position takes when it is stepped through."""
    history = Deductions(Position.parse("\n".join(rows)), Agent())
    history.advance()
    return history.step(0)


@pytest.mark.parametrize(
    ("rows", "name", "clues"),
    [
        ("???? 11//", "1-1 pattern", 2),
        ("???? 11??", "1-1+ pattern", 2),
        ("/??? /12/ ////", "1-2 pattern", 2),
        ("???? /12/ ////", "1-2C pattern", 2),
        ("???? /14? ///?", "1-4 pattern", 2),
        ("????? /121/ /////", "1-2-1 pattern", 3),
        ("?????? /1221/ //////", "1-2-2-1 pattern", 4),
        ("???? /13? //1? ///?", "1-3-1 corner", 3),
        ("???? /22? //2? ///?", "2-2-2 corner", 3),
        ("??? ?1? /1/ ///", "hole pattern", 2),
        ("??? ?1? ?1/ ///", "triangle pattern", 2),
    ],
)
@pytest.mark.parametrize("turned", [False, True])
def test_shapes_are_named_and_taken_as_one_step(rows, name, clues, turned):
    grid = rows.split()
    grid = ["".join(column) for column in zip(*grid[::-1], strict=True)] if turned else grid
    step = first_step(grid)
    assert str(step).startswith(f"The {name}.") and len(step.proof.clues) == clues


def test_a_reduction_is_shown():
    position = Position.parse("????\n*22/\n////")
    assert "this 2-2 is a 1-2 once its mines are taken off" in str(explain(position, (0, 3)))


def test_overlapping_clues_against_the_total_are_argued(minesat):
    steps = minesat("watch --seed 858 --plain").out
    assert "need six mines (1 + 2 + 2 + 1), but only five mines are left" in steps
