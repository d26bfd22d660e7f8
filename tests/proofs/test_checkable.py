"""Whether a player can check a proof from what is drawn: reductions, names and lessons."""

import re
from collections import Counter

import pytest

import minesat as library
import oracle
from minesat import Agent, Game, Position, analyze, explain
from minesat.board import Rules, cell_name
from minesat.coach import Drill
from minesat.explanations.drawing import Scene, key_of
from minesat.explanations.drawing.scene import GLYPHS, SIGNS
from minesat.explanations.words import explain_proof, marks_of
from minesat.explanations.words.pattern_lessons import LESSONS
from minesat.game import Setup
from minesat.solver.knowledge import KnowledgeBase
from minesat_tui.app.widgets.graph import GUESS_SIGN, MISTAKE_SIGN
from minesat_tui.app.widgets.panels import STAGE_SIGNS

NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"]


def step_of(seed, number):
    return list(Agent(prover="sat").steps(Game("expert", seed=seed, rule="modern")))[number - 1]


def proofs_of_games(seeds):
    for seed in seeds:
        game = Game(width=16, height=12, mines=42, rule="modern", seed=seed)
        yield from (step.proof for step in Agent(prover="sat").steps(game) if step.proof)


def test_each_clue_shows_what_it_needs_and_the_mines_taken_off_it_are_marked():
    reduced = 0
    for proof in proofs_of_games(range(25)):
        position, marks = proof.position, marks_of(explain_proof(proof))
        taken = set()
        for clue in (clue for clue in proof.clues if clue in marks):
            near = map(position.cell, oracle.neighbours(position, position.index(clue)))
            mines = {cell for cell in near if position[cell] == "*"}
            assert marks[clue].need == (int(position[clue]) - len(mines) if mines else None)
            taken |= mines
        assert taken == {cell for cell, mark in marks.items() if mark.role == "taken"}
        reduced += bool(taken)
    assert reduced > 500


def test_what_the_words_say_of_a_group_is_true_of_every_layout():
    """Each is checked against brute force, under the proof's own position."""
    claim = r"at (\d+),(\d+) (?:puts|has|allows) (only |at least |at most )?(\w+) (more )?mines? "
    checked = Counter()
    for seed in range(900):
        position = oracle.random_position(seed, 14)
        for proof in analyze(position).proofs():
            line, *more = explain_proof(proof)
            found = re.findall(claim + r"(?:among|at) ((?:\d+,\d+(?: and | )?)+)", line.text)
            for row, column, bound, number, is_more, listed in found if not more else []:
                cells = [(int(r) - 1, int(c) - 1) for r, c in re.findall(r"(\d+),(\d+)", listed)]
                group, said = set(map(position.index, cells)), NUMBERS.index(number)
                if " and the " in line.text or "more," in listed:
                    continue
                held = {len(group.intersection(mines)) for mines in oracle.layouts(position)}
                assert held == {said}, line.text
                near = oracle.neighbours(position, position.index((int(row) - 1, int(column) - 1)))
                assert bool(is_more) == any(position.cells[n] == "*" for n in near), line.text
                checked[bound] += 1
    assert checked[""] > 30 and checked["only "] > 30


def test_a_clue_that_has_a_mine_already_puts_one_more():
    assert re.search(r"The 2 at \S+ puts one more mine", str(step_of(70101, 148)))


def test_the_total_is_argued_as_a_player_counts():
    words = str(step_of(70111, 230))
    assert "The rest of the 4 at 13,29 and the 3 at 15,29 need four more mines (1 + 3)." in words
    assert "Four mines are left" in words and words.endswith("nowhere to go, so 14,28 is safe.")


def test_a_long_chain_is_told_link_by_link():
    assert (
        "The 2 at 10,18 has one more mine among 10,19 and 11,19. "
        "So the 2 at 11,20 has at most one mine among 12,20 and 12,21. "
        "So the 3 at 13,20 has at least one more mine among 13,21 and 14,21. That fills the 3"
    ) in str(step_of(70114, 135))


def test_an_answer_names_the_cell_that_was_asked_about():
    long_lists = 0
    for proof in proofs_of_games(range(12)):
        if len(proof.clues) > 1 or proof.uses_total:
            odds = library.odds(proof.position)
            for cell in odds.safe[-2:]:
                answer = explain(proof.position, cell)
                last = explain_proof(answer, asked=True)[-1]
                for words in (str(answer), last.lettered or last.text):
                    assert re.search(rf"\b{cell_name(cell)}\b", words)
                assert last.marks[cell].role == "safe"
                long_lists += "more are safe" in str(answer)
    wide = explain(Position.parse("?1" + "?" * 28, 1), (0, 29))
    assert "4 more are safe" in str(wide) and str(wide).endswith("So 1,30 is safe.")


@pytest.mark.parametrize("name", LESSONS)
def test_a_lessons_example_is_its_own_pattern_and_is_true(minesat, name):
    lesson = library.lesson(name)
    position, odds = lesson.position, library.odds(lesson.position)
    proofs = [explain(position, cell) for cell in odds.safe + odds.mines if position[cell] == "?"]
    assert proofs and lesson.title[1:] in str(lesson) and "<svg" in lesson._repr_svg_()
    out = minesat("drill --lesson", name).out
    assert ("[o]" in out, "[*]" in out) == tuple(any(p.mined == m for p in proofs) for m in (0, 1))
    step = next(Agent().think(KnowledgeBase.of(position), explain=True))
    assert library.lesson(step) is lesson


@pytest.mark.parametrize("name", ["all-mines", "full", "1-1+", "1-2C", "1-2R", "1>2<1", "chain"])
def test_a_drill_asks_about_any_pattern(name):
    question = Drill.of(Setup(Rules.level("expert", "modern"), 1), [name], []).question_after([])
    lines = question.solution()
    role = "mine" if name == "all-mines" else "safe"
    cell = next(cell for cell, mark in marks_of(lines).items() if mark.role == role)
    assert name in [line.pattern for line in lines] and question.reply(cell).right
    other = next(
        c for c in question.position.find("?") if 0 < library.odds(question.position).risk(c) < 1
    )
    assert not question.reply(other).right


@pytest.mark.parametrize("width", [2, 3, 5])
def test_the_key_has_the_very_signs_that_are_on_the_board(width):
    proof = step_of(70101, 148).proof
    scene = Scene(proof.position, marks_of(explain_proof(proof)))
    drawn = {scene.face(cell).label(width).strip() for cell in scene.marks}
    signs = {sign for entry in key_of(scene, width) if entry.role for sign in entry.sign.split()}
    assert signs == drawn and max(map(len, drawn)) <= width


def test_one_symbol_has_one_meaning():
    of_roles = {sign for role, sign in SIGNS.items() if not role.startswith("known")}
    others = [
        GLYPHS["*"],
        GUESS_SIGN,
        *filter(str.strip, STAGE_SIGNS.values()),
        GLYPHS["?"],
    ]
    assert len(of_roles) == len(SIGNS) - 2 and len({*of_roles, *others}) == len(of_roles) + len(
        others
    )
    assert SIGNS["mistake"] == MISTAKE_SIGN
    assert sum(sign in "xX×✗" for sign in (*of_roles, *others)) == 1
