"""Help for a player, a little at a time."""

from minesat.board import DIGITS, Cell, Position, cell_name
from minesat.explanations.words import Line, marked
from minesat.explanations.words.guesses import explain_guess
from minesat.explanations.words.proofs import explain_proof
from minesat.explanations.words.wording import cell_list
from minesat.solver.analysis import analyze
from minesat.solver.evidence import easiest_proof
from minesat.solver.methods import Methods
from minesat.solver.step import Guess, Proof

HINT_DEGREES = 4


def hint(position: Position, methods: Methods, degree: int, as_solver: bool = False) -> list[Line]:
    """Whether to guess, where to look, which cell, and why: degrees 1 to 4. Flags come first."""
    if not position.find(DIGITS):
        return [Line("Nothing is open yet, so click anywhere.")]
    analysis = analyze(position, methods.for_one_question())
    flags = analysis.flags()
    if wrong := tuple(cell for cell, verdict in flags.items() if verdict == "wrong"):
        return _towards_wrong_flag(easiest_proof(analysis, wrong, ()), wrong, as_solver)[degree - 1]
    if analysis.odds.safe:
        proof = easiest_proof(analysis, analysis.odds.safe, ())
        lines = [*_towards_proof(proof), explain_proof(proof, as_solver)][degree - 1]
    elif analysis.guess:
        lines = _towards_guess(analysis.guess)[degree - 1]
    else:
        lines = [Line("There is nothing left to open.")]
    unproved = [cell for cell, verdict in flags.items() if verdict == "unproved"]
    if unproved and degree == 1:
        doubt = "flags at {} are" if len(unproved) > 1 else "flag at {} is"
        text = f"Your {doubt.format(cell_list(unproved, 4))} unproved, so chord with care."
        lines.append(Line(text, marked("unsure", unproved)))
    return lines


def _towards_wrong_flag(proof: Proof, wrong: tuple[Cell, ...], as_solver: bool) -> list[list[Line]]:
    cell = next((cell for cell in proof.cells if cell in wrong), wrong[0])
    named = Line(f"Your flag at {cell_name(cell)} is provably wrong.", marked("wrong", [cell]))
    _, where, which = _towards_proof(proof)
    where = [line._replace(marks={**line.marks, **named.marks}) for line in where]
    safe = Line(f"{cell_name(cell)} is safe.", {**which[0].marks, **marked("safe", [cell])})
    return [[named], where, [safe], explain_proof(proof, as_solver)]


def _towards_proof(proof: Proof) -> list[list[Line]]:
    places = [f"the clues at {cell_list(proof.clues)}"] if proof.clues else []
    if proof.uses_total:
        places.append("the number of mines left")
    clues = marked("clue", proof.clues)
    return [
        [Line("No guess is needed: some cell is certainly safe.")],
        [Line(f"Look at {' and '.join(places)}.", clues)],
        [Line(f"{cell_name(proof.cells[0])} is safe.", clues | marked("safe", proof.cells[:1]))],
    ]


def _towards_guess(guess: Guess) -> list[list[Line]]:
    return [
        [Line("Nothing is certainly safe, so a guess is needed.")],
        [Line(f"Look in row {guess.cell[0] + 1}.")],
        [Line(f"The agent would open {cell_name(guess.cell)}.", marked("guess", [guess.cell]))],
        explain_guess(guess),
    ]
