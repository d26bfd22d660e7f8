"""Steps in words, for the screen and for plain text alike."""

import math
from collections.abc import Sequence

from minesat.board import cell_name
from minesat.coach import Verdict
from minesat.explanations.guesses import explain_guess
from minesat.explanations.proofs import explain_proof
from minesat.explanations.words import Line, cell_list, count_of, percent
from minesat.game import Game
from minesat.history import Action
from minesat.solver.step import Step

__all__ = [
    "Line",
    "explain_guess",
    "explain_proof",
    "explain_step",
    "explain_verdict",
    "headline",
    "outcome",
]


def headline(action: Action, most: int = 3) -> str:
    if action.open:
        return f"open {cell_list(action.open, most)}"
    return f"{'mine at' if action.rung else 'flag'} {cell_list(action.mark, most)}"


def explain_step(step: Step) -> list[Line]:
    if step.proof:
        return explain_proof(step.proof)
    if step.guess:
        return explain_guess(step.guess)
    if step.rung == "start":
        return [Line(f"Nothing is known yet. The first click is {cell_name(step.open[0])}.")]
    what = f"opens {cell_list(step.open)}" if step.open else f"marks {cell_list(step.mark)}"
    return [Line(f"The saved game {what}, but the clues on the board do not prove it.")]


def explain_verdict(verdict: Verdict) -> str:
    name, risk, guess = cell_name(verdict.cell), percent(verdict.risk), verdict.analysis.guess
    safe = verdict.analysis.odds.safe
    if verdict.kind == "first":
        return f"Your first click, {name}."
    if verdict.kind == "proved":
        return f"Proved: {name} was certainly safe."
    if verdict.risk == 1:
        wrong = [cell for cell, found in verdict.analysis.flags().items() if found == "wrong"]
        flags = f" The flag at {cell_name(wrong[0])} was wrong." if wrong else ""
        return f"A needless loss: {name} was provably a mine.{flags}"
    if verdict.kind == "needless":
        return f"A needless guess: {name} had a risk of {risk}, but {cell_name(safe[0])} was safe."
    if guess is None or guess.cell == verdict.cell:
        return f"A forced guess: {name}, at a risk of {risk}. The agent would have chosen it too."
    return (
        f"A forced guess: {name}, at a risk of {risk}. "
        f"The agent would have opened {cell_name(guess.cell)}, at {percent(guess.risk)}."
    )


def outcome(game: Game, risks: Sequence[float]) -> str:
    if game.exploded and risks and risks[-1] == 1:
        return f"Lost at {cell_name(game.exploded)}, which was provably a mine."
    survival = math.prod(1 - risk for risk in risks)
    guesses = count_of(len(risks), "guess", "guesses")
    them = "it" if len(risks) == 1 else "them all"
    luck = f"{guesses}; the chance of surviving {them} was {percent(survival)}"
    ending = f"Lost at {cell_name(game.exploded)}" if game.exploded else "Won"
    return f"{ending} after {luck}." if risks else f"{ending} without a guess."
