"""The picture of each kind of record: what minesat.display asks for."""

from collections.abc import Sequence
from functools import reduce

from minesat.board import Cell, Position
from minesat.display import picture_of
from minesat.explanations.drawing.diagrams import (
    Diagram,
    cropped,
    diagram_of_lesson,
    diagrams_of,
    whole_board,
)
from minesat.explanations.drawing.scene import (
    Scene,
    scene_of_answer,
    scene_of_game,
    scene_of_layout,
)
from minesat.explanations.drawing.svg import Picture, draw
from minesat.explanations.words import Line, at_a_glance, explain_step, marked, marks_of
from minesat.explanations.words.cells import explain_analysis, explain_doubt, explain_odds
from minesat.explanations.words.guesses import explain_guess
from minesat.explanations.words.pattern_lessons import PatternLesson
from minesat.explanations.words.proofs import explain_proof
from minesat.game import Game
from minesat.solver.analysis import Analysis, Doubt
from minesat.solver.counting.odds import Odds
from minesat.solver.counting.solutions import Solution
from minesat.solver.step import EfficientStep, Guess, Proof, Step

LARGEST_WHOLE = 40  # past this many rows or columns, the picture of a guess or a doubt is cropped


def _stacked(pictures: Sequence[Picture]) -> str:
    return reduce(Picture.above, pictures).svg


def _around(scene: Scene, cell: Cell, lines: Sequence[Line]) -> Diagram:
    if max(scene.position.width, scene.position.height) <= LARGEST_WHOLE:
        return whole_board(scene, lines)
    near = Scene(scene.position, {cell: scene.marks[cell]})
    return cropped(near, lines, margin=8)._replace(scene=scene)


picture_of.register(Position, lambda position: draw(whole_board(Scene(position))).svg)
picture_of.register(Solution, lambda layout: draw(whole_board(scene_of_layout(layout))).svg)
picture_of.register(Game, lambda game: draw(whole_board(scene_of_game(game))).svg)


@picture_of.register(Odds)
def _odds_picture(odds: Odds) -> str:
    scene = Scene(odds.position, explain_odds(odds, odds.position).marks, odds)
    return draw(whole_board(scene, [Line(str(odds))])).svg


@picture_of.register(Analysis)
def _analysis_picture(analysis: Analysis) -> str:
    return draw(whole_board(scene_of_answer(analysis), explain_analysis(analysis))).svg


@picture_of.register(Proof)
def _proof_picture(proof: Proof) -> str:
    lines = at_a_glance(explain_proof(proof))
    return draw(cropped(Scene(proof.position, marks_of(lines)), lines)).svg


@picture_of.register(Guess)
def _guess_picture(guess: Guess) -> str:
    lines = at_a_glance(explain_guess(guess))
    return draw(
        _around(Scene(guess.odds.position, marks_of(lines), guess.odds), guess.cell, lines)
    ).svg


@picture_of.register(Doubt)
def _doubt_picture(doubt: Doubt) -> str:
    opening, *cases = (Line(line.text) for line in explain_doubt(doubt))
    if not cases:  # the likeliest reading settles the cell
        scene = Scene(doubt.odds.position, marked("unsure", [doubt.cell]), doubt.odds)
        return draw(_around(scene, doubt.cell, [opening])).svg
    with_mine = scene_of_layout(doubt.with_mine, marked("if mine", [doubt.cell]))
    without = scene_of_layout(doubt.without, marked("if safe", [doubt.cell]))
    first = _around(with_mine, doubt.cell, [opening, cases[0]])
    second = _around(without, doubt.cell, cases[1:])
    return _stacked([draw(first), draw(second)])


@picture_of.register(Step)
def _step_picture(step: Step) -> str:
    if evidence := step.proof or step.guess:
        return picture_of(evidence)
    if isinstance(step, EfficientStep) and step.saving:
        return _stacked(
            [draw(each) for each in diagrams_of(step.saving.position, explain_step(step))]
        )
    cells = step.open + step.mark
    scene = Scene(Position.blank(step.geometry, None), marked("guess", cells))
    return draw(_around(scene, cells[0], [Line(str(step))])).svg


@picture_of.register(PatternLesson)
def _lesson_picture(lesson: PatternLesson) -> str:
    return draw(diagram_of_lesson(lesson)).svg
