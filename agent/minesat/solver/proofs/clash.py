"""Why no layout fits a position."""

from dataclasses import dataclass, replace
from functools import partial

from minesat.board import DIGITS, MINE, Cell, Position
from minesat.errors import ImpossiblePosition, OutOfBudget
from minesat.messages import Part, ranges
from minesat.solver.budget import request
from minesat.solver.components import Constraint, constraint_at
from minesat.solver.counting.tally import frontier_models
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.proofs.cores import ClueOracle, mask_of, members, shrink


@dataclass(frozen=True)
class Clash:
    """Why no layout fits: some clues cannot all hold, or else they allow only these totals."""

    position: Position
    constraints: tuple[Constraint, ...] = ()
    totals: tuple[int, ...] = ()  # empty where they are over budget to list

    @property
    def clues(self) -> list[Cell]:
        return [self.position.cell(constraint.clue) for constraint in self.constraints]


class Refused(ImpossiblePosition):
    """An impossible position, with the reason."""

    clash: Clash


def refusal_of(position: Position) -> Refused:
    """Precondition: the position is impossible."""
    with request(position.size):
        clash = _find_clash(position)
    refusal = Refused("impossible position: ", *_reason(clash))
    refusal.clash = clash
    return refusal


def _reason(clash: Clash) -> list[Part]:
    position, clues = clash.position, clash.constraints
    named: list[Part] = []
    for number, (clue, _, _) in enumerate(clues):
        before = "" if number == 0 else " and " if number == len(clues) - 1 else ", "
        named += [f"{before}the {position.cells[clue]} at ", position.geometry.name_of(clue)]
    if len(clues) == 1:
        ((clue, need, cells),) = clues
        known = int(position.cells[clue]) - need
        has, reach = (
            ("already touches", known) if need < 0 else ("can touch at most", known + len(cells))
        )
        return [*named, f" {has} {reach} {'mine' if reach == 1 else 'mines'}"]
    if clues:
        return [*named, f" cannot {'both' if len(clues) == 2 else 'all'} be met"]
    if clash.totals:
        totals = ranges(clash.totals)
        return [f"the total is {position.mines}, but the clues fit only a total of {totals}"]
    return ["no layout fits, and finding the place is over budget"]


def _find_clash(position: Position) -> Clash:
    for index, symbol in enumerate(position.cells):
        if symbol in DIGITS:
            clue = constraint_at(position, index)
            if not 0 <= clue.need <= len(clue.cells):
                return Clash(position, (clue,))
    knowledge = KnowledgeBase.of(position)
    try:
        for component in knowledge.components():
            clash = partial(ClueOracle(component).clash, supposed=None)
            if (found := clash(mask_of(range(len(component))))) is not None:
                clues = members(shrink(clash, found).clues)
                return Clash(position, tuple(component[number] for number in clues))
        knowledge = KnowledgeBase.of(replace(position, mines=None))
        knowledge.learn_from_single_clues()
        frontier = frontier_models(knowledge)
    except OutOfBudget:
        return Clash(position)
    known, interior = knowledge.position().cells.count(MINE), len(knowledge.interior())
    reachable = 0
    for mines in frontier:
        reachable |= (2 << interior) - 1 << known + mines
    totals = [total for total, bit in enumerate(reversed(bin(reachable))) if bit == "1"]
    return Clash(position, totals=tuple(totals))
