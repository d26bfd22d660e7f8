"""Reasons for moves that came without any: a player's, or those of a saved game."""

from dataclasses import replace

from minesat.board import DIGITS, FLAG, MINE, Cell, Position, surroundings_of
from minesat.solver.analysis import Analysis, analyze
from minesat.solver.chances import with_chances
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.ladder import Ladder
from minesat.solver.methods import Methods
from minesat.solver.proofs.search import simplest_proof
from minesat.solver.step import Guess, Proof, Rung, Step


def easiest_proof(analysis: Analysis, safe: tuple[Cell, ...], mines: tuple[Cell, ...]) -> Proof:
    """Of some certain cells. It may lean on those flags that are themselves proved."""
    position = surroundings_of(analysis.position)
    sound = [c for c in position.find(FLAG) if c in analysis.odds.mines and c not in mines]
    knowledge = KnowledgeBase.of(position.changed(dict.fromkeys(sound, MINE)))
    return simplest_proof(knowledge, position.batch(safe), position.batch(mines))


def simplest_step(analysis: Analysis) -> Step | None:
    """The one that opens a cell with the smallest proof, or else the guess."""
    geometry = analysis.position.geometry
    if not analysis.odds.safe:
        return Step.guessing(analysis.guess, geometry) if analysis.guess else None
    proof = easiest_proof(analysis, analysis.odds.safe, ())
    rung: Rung = "total" if proof.uses_total else "sat" if len(proof.constraints) > 1 else "clue"
    cells = [cell for cell in proof.cells if cell in analysis.odds.safe]
    return Step(rung, geometry, analysis.position.batch(cells), proof=proof)


def with_evidence(step: Step, position: Position, methods: Methods) -> Step:
    """The step, with whatever can be said for it in the position where it was made."""
    if step.rung == "start":
        return step
    analysis = analyze(position, methods, with_guess=step.rung == "guess")
    odds = analysis.odds
    if step.rung == "guess":
        cell = step.open[0]
        if analysis.guess and analysis.guess.cell == cell:
            return replace(step, guess=analysis.guess)
        replayed = Guess(cell, odds.risk(cell), odds, "replayed")
        return replace(step, guess=with_chances(replayed, methods.guesser))
    if step.open and all(position[cell] in DIGITS for cell in step.open):
        opened = tuple(map(position.index, step.open))
        return replace(step, proof=Proof(position, opened, False, ()))
    if not (set(step.open) <= set(odds.safe) and set(step.mark) <= set(odds.mines)):
        return step
    if step.rung in ("sat", "total"):  # asked again, so that the solver's own work can be shown
        again = Ladder(KnowledgeBase.of(position, methods.count_budget), methods).climb_with_proof()
        if again and (again.rung, again.open, again.mark) == (step.rung, step.open, step.mark):
            return again
    proof = easiest_proof(analysis, step.open, step.mark)
    own = tuple(index for index in proof.indices if position.cell(index) in step.open + step.mark)
    return replace(step, proof=replace(proof, indices=own or proof.indices))
