"""The words and the picture of each kind of record: what minesat.display asks for."""

from collections.abc import Sequence

from minesat.board import HIDDEN, MINE, Cell, Position
from minesat.display import picture_of, words_of
from minesat.explanations.cells import explain_analysis, explain_doubt, explain_odds
from minesat.explanations.guesses import explain_guess
from minesat.explanations.picture import draw
from minesat.explanations.proofs import explain_proof
from minesat.explanations.roles import roles_of
from minesat.explanations.steps import explain_step
from minesat.explanations.words import Line
from minesat.game import Game
from minesat.solver.analysis import Analysis, Doubt
from minesat.solver.counting.odds import Odds
from minesat.solver.counting.solutions import Solution
from minesat.solver.step import Guess, Proof, Step

__all__ = ["picture_of", "words_of"]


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


def _certain(odds: Odds, position: Position) -> dict[Cell, str]:
    mines = [cell for cell in odds.mines if position[cell] != MINE]
    return dict.fromkeys(odds.safe, "safe") | dict.fromkeys(mines, "mine")


@picture_of.register(Position)
@picture_of.register(Solution)
def _board_picture(board: Position | Solution) -> str:
    return draw(board.rows).svg


@picture_of.register(Game)
def _game_picture(game: Game) -> str:
    position, exploded = game.position, game.exploded
    if game.over and game.layout:
        position = position.changed(
            dict.fromkeys(map(position.cell, game.layout.mine_indices), MINE)
        )
    return draw(position.rows, {exploded: "hit"} if exploded else {}).svg


@picture_of.register(Odds)
def _odds_picture(odds: Odds) -> str:
    return draw(odds.position.rows, _certain(odds, odds.position), odds, [str(odds)]).svg


@picture_of.register(Analysis)
def _analysis_picture(analysis: Analysis) -> str:
    roles = _certain(analysis.odds, analysis.position)
    if analysis.guess:
        roles[analysis.guess.cell] = "guess"
    caption = [line.text for line in explain_analysis(analysis)]
    return draw(analysis.position.rows, roles, analysis.odds, caption).svg


@picture_of.register(Proof)
def _proof_picture(proof: Proof) -> str:
    lines = explain_proof(proof)
    return draw(proof.position.inside.rows, roles_of(lines), caption=[_text(lines)], crop=True).svg


@picture_of.register(Guess)
def _guess_picture(guess: Guess) -> str:
    rows = guess.odds.position.rows
    return draw(rows, {guess.cell: "guess"}, guess.odds, [str(guess)], crop=True).svg


@picture_of.register(Doubt)
def _doubt_picture(doubt: Doubt) -> str:
    opening, with_mine, without = (line.text for line in explain_doubt(doubt))
    first = draw(doubt.with_mine.rows, {doubt.cell: "mine"}, None, [opening, with_mine], crop=True)
    second = draw(doubt.without.rows, {doubt.cell: "safe"}, None, [without], crop=True)
    return first.above(second).svg


@picture_of.register(Step)
def _step_picture(step: Step) -> str:
    if evidence := step.proof or step.guess:
        return picture_of(evidence)
    rows = [HIDDEN * step.geometry.width] * step.geometry.height
    return draw(rows, dict.fromkeys(step.open, "guess"), caption=[str(step)], crop=True).svg
