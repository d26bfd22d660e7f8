"""A step in words."""

from minesat.board import FLAG, HIDDEN, Position, cell_name
from minesat.explanations.guesses import explain_guess
from minesat.explanations.proofs import explain_proof
from minesat.explanations.words import Line, cell_list
from minesat.game import PLAYER, Action
from minesat.solver.methods import Methods
from minesat.solver.step import Rung, Step


def headline(action: Action, most: int = 3) -> str:
    if action.open:
        return f"open {cell_list(action.open, most)}"
    return f"{'flag' if action.by == PLAYER else 'mine at'} {cell_list(action.mark, most)}"


def explain_step(step: Step) -> list[Line]:
    if step.proof:
        return explain_proof(step.proof)
    if step.guess:
        return explain_guess(step.guess)
    if step.rung == "start":
        return [Line(f"Nothing is known yet. The first click is {cell_name(step.open[0])}.")]
    what = f"opens {cell_list(step.open)}" if step.open else f"marks {cell_list(step.mark)}"
    return [Line(f"The saved game {what}, but the clues on the board do not prove it.")]


def rungs_skipped(position: Position, methods: Methods) -> tuple[Rung, ...]:
    """Those that the ladder passes over here without trying them."""
    if methods.prover == "count":
        return "sat", "total"
    undecided = position.cells.count(HIDDEN) + position.cells.count(FLAG)
    tried = position.mines is not None and methods.gives_sat_the_total(position.size, undecided)
    return () if tried else ("total",)
