"""A proof that uses the total, as sums."""

from typing import NamedTuple

from minesat.board import DIGITS, FLAG, HIDDEN, MINE, SAFE, Position
from minesat.errors import ImpossiblePosition
from minesat.solver.components import Constraint, cells_of, linked_groups
from minesat.solver.counting.tally import convolve_all, frontier_models
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.step import Proof


class Share(NamedTuple):
    """Clues that overlap, and the numbers of mines that their cells can hold in all."""

    constraints: tuple[Constraint, ...]
    mines: tuple[int, ...]


class Sums(NamedTuple):
    """With the proof's first cell supposed the other way, no choice of `shares` gives `left`."""

    left: int
    shares: tuple[Share, ...]
    others: int  # undecided cells that none of the clues touch, not counting the supposed one
    touches_clues: bool  # whether the supposed cell is in one of the shares

    @property
    def possible(self) -> list[int]:
        return sorted(convolve_all(dict.fromkeys(share.mines, 1) for share in self.shares))


def sums_of(proof: Proof) -> Sums:
    position, cell = proof.position, proof.indices[0]
    assert position.mines is not None
    shares = tuple(_share(proof, tuple(group)) for group in linked_groups(proof.constraints))
    covered = {cell, *cells_of(proof.constraints)}
    undecided = sum(symbol in HIDDEN + FLAG for symbol in position.cells)
    return Sums(
        position.mines - position.cells.count(MINE),
        shares,
        undecided - len(covered),
        any(cell in constraint.cells for constraint in proof.constraints),
    )


def _share(proof: Proof, group: tuple[Constraint, ...]) -> Share:
    clues, cell = {constraint.clue for constraint in group}, proof.indices[0]
    symbols = [
        SAFE if symbol in DIGITS and index not in clues else symbol
        for index, symbol in enumerate(proof.position.cells)
    ]
    symbols[cell] = SAFE if proof.mined else MINE
    supposed_here = not proof.mined and cell in cells_of(group)
    alone = Position(proof.position.width, proof.position.height, "".join(symbols))
    try:
        models = frontier_models(KnowledgeBase.of(alone))
    except ImpossiblePosition:
        models = {}
    return Share(group, tuple(sorted(mines + supposed_here for mines in models)))
