"""The words and the picture of each kind of record: what minesat.display asks for."""

from collections.abc import Sequence
from functools import reduce

from minesat.board import HIDDEN, MINE, Cell, Position
from minesat.display import picture_of, words_of
from minesat.explanations.cells import explain_analysis, explain_doubt, explain_odds
from minesat.explanations.diagrams import Diagram, cropped, diagrams_of, whole_board
from minesat.explanations.guesses import explain_guess
from minesat.explanations.lines import Line, Marks, marked, marks_of
from minesat.explanations.picture import Picture, draw
from minesat.explanations.proofs import explain_proof
from minesat.explanations.steps import explain_step
from minesat.game import Game
from minesat.solver.analysis import Analysis, Doubt
from minesat.solver.counting.odds import Odds
from minesat.solver.counting.solutions import Solution
from minesat.solver.step import Guess, Proof, Step

__all__ = ["picture_of", "words_of"]

LARGEST_WHOLE = 40  # past this many rows or columns, the picture of a guess or a doubt is cropped


def _text(lines: Sequence[Line]) -> str:
    return " ".join(line.text for line in lines)


words_of.register(Odds, lambda odds: _text([explain_odds(odds)]))
words_of.register(Proof, lambda proof: _text(explain_proof(proof)))
words_of.register(Guess, lambda guess: _text(explain_guess(guess)))
words_of.register(Step, lambda step: _text(explain_step(step)))
words_of.register(Analysis, lambda analysis: _text(explain_analysis(analysis)))


@words_of.register(Doubt)
def _doubt_in_words(doubt: Doubt) -> str:
    opening, with_mine, without = (line.text for line in explain_doubt(doubt))
    return "\n\n".join([opening, f"{with_mine}\n{doubt.with_mine}", f"{without}\n{doubt.without}"])


def _stacked(pictures: Sequence[Picture]) -> str:
    return reduce(Picture.above, pictures).svg


def _around(position: Position, cell: Cell, marks: Marks, lines: Sequence[Line]) -> Diagram:
    if max(position.width, position.height) <= LARGEST_WHOLE:
        return whole_board(position, marks, lines)
    return cropped(position, {cell: marks[cell]}, lines, margin=8)._replace(marks=marks)


def _as_position(layout: Solution) -> Position:
    return Position(layout.width, layout.height, "".join(layout.rows).replace(".", HIDDEN))


picture_of.register(Position, lambda position: draw(whole_board(position, {})).svg)
picture_of.register(Solution, lambda layout: picture_of(_as_position(layout)))


@picture_of.register(Game)
def _game_picture(game: Game) -> str:
    position, exploded = game.position, game.exploded
    if game.over and game.layout:
        position = position.changed(
            dict.fromkeys(map(position.cell, game.layout.mine_indices), MINE)
        )
    return draw(whole_board(position, marked("hit", [exploded] if exploded else []))).svg


@picture_of.register(Odds)
def _odds_picture(odds: Odds) -> str:
    marks = explain_odds(odds, odds.position).marks
    return draw(whole_board(odds.position, marks, [Line(str(odds))]), odds).svg


@picture_of.register(Analysis)
def _analysis_picture(analysis: Analysis) -> str:
    lines = explain_analysis(analysis)
    return draw(whole_board(analysis.position, marks_of(lines), lines), analysis.odds).svg


@picture_of.register(Proof)
def _proof_picture(proof: Proof) -> str:
    return _stacked([draw(part) for part in diagrams_of(proof.position, explain_proof(proof))])


@picture_of.register(Guess)
def _guess_picture(guess: Guess) -> str:
    lines = explain_guess(guess)
    return draw(_around(guess.odds.position, guess.cell, marks_of(lines), lines), guess.odds).svg


@picture_of.register(Doubt)
def _doubt_picture(doubt: Doubt) -> str:
    opening, *cases = (Line(line.text) for line in explain_doubt(doubt))
    cell, with_mine, without = doubt.cell, *map(_as_position, (doubt.with_mine, doubt.without))
    first = _around(with_mine, cell, marked("if mine", [cell]), [opening, cases[0]])
    second = _around(without, cell, marked("if safe", [cell]), [cases[1]])
    return _stacked([draw(first), draw(second)])


@picture_of.register(Step)
def _step_picture(step: Step) -> str:
    if evidence := step.proof or step.guess:
        return picture_of(evidence)
    cells = step.open + step.mark
    blank, marks = Position.blank(step.geometry, None), marked("guess", cells)
    return draw(_around(blank, cells[0], marks, [Line(str(step))])).svg
