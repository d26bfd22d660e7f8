"""Everything that can be said of one position."""

from dataclasses import dataclass
from itertools import islice
from typing import Literal

from minesat.agent import Agent, Ladder
from minesat.board import DIGITS, FLAG, MINE, SAFE, Cell, Position
from minesat.errors import ImpossiblePosition
from minesat.solver.counting.counter import confirm_possible
from minesat.solver.counting.layouts import list_layouts
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.proofs import Clash, find_clash, proofs_of
from minesat.solver.step import Guess, Odds, Proof
from minesat.solver.strategy import STRATEGIES

FlagVerdict = Literal["proved", "unproved", "wrong"]


class Refused(ImpossiblePosition):
    """An impossible position, with the reason."""

    def __init__(self, clash: Clash) -> None:
        super().__init__()
        self.clash = clash


@dataclass(frozen=True)
class Analysis:
    position: Position
    odds: Odds
    guess: Guess | None  # None while a safe cell is left, or no hidden cell at all
    confirmed: bool  # that some layout fits; over budget, that can stay unknown

    def flags(self) -> dict[Cell, FlagVerdict]:
        verdicts: dict[float, FlagVerdict] = {1.0: "proved", 0.0: "wrong"}
        return {c: verdicts.get(self.odds.risk(c), "unproved") for c in self.position.find(FLAG)}

    def proofs(self) -> list[Proof]:
        index = self.position.index
        return list(
            proofs_of(self.position, map(index, self.odds.safe), map(index, self.odds.mines))
        )

    def why(self, cell: Cell) -> Proof | list[Position]:
        """A certain cell's proof; or else a layout with a mine there, and one without."""
        position, risk = self.position, self.odds.risk(cell)
        assert position[cell] not in DIGITS
        if risk not in (0.0, 1.0):
            known = self.odds.position
            with_mine, without = (
                list(islice(list_layouts(known.changed({cell: symbol})), 1))
                for symbol in (MINE, SAFE)
            )
            if with_mine and without:
                return with_mine + without
            if not (with_mine or without):
                raise Refused(find_clash(position))
            risk = float(bool(with_mine))  # an estimate had left a certain cell in doubt
        only = [position.index(cell)]
        return next(proofs_of(position, [] if risk else only, only if risk else []))


def analyze(position: Position, agent: Agent, with_guess: bool = True) -> Analysis:
    """Climb the agent's ladder until nothing more is certain. Raises Refused if no layout fits."""
    knowledge = KnowledgeBase.of(position, agent.count_budget)
    ladder = Ladder(agent, knowledge)
    try:
        knowledge.require_possible()
        while True:
            knowledge.grid.propagate()
            found = ladder.prove()
            if isinstance(found, Odds):
                break
            knowledge.learn(*found[1])
        confirmed = confirm_possible(knowledge, found)
    except ImpossiblePosition:
        raise Refused(find_clash(position)) from None
    guess_due = with_guess and knowledge.grid.undecided and not found.safe
    guess = STRATEGIES[agent.strategy](knowledge, found, True) if guess_due else None
    return Analysis(position, found, guess, confirmed)
