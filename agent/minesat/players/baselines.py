"""Weak agents to measure against. They know no more than their names say."""

from minesat.board import HIDDEN, SAFE, Cell, Position
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.ladder import Ladder, clues_by_sat
from minesat.solver.methods import Methods
from minesat.solver.strategy.simple import drawn_from

_BY_SAT = Methods(prover="sat")


class Blind:
    """Any hidden cell, whatever the clues say."""

    def start(self, random: int) -> None:
        from random import Random  # every command loads this file, and few need dice

        self._dice = Random(random)

    def decide(self, position: Position) -> list[Cell]:
        return [self._dice.choice(position.find(HIDDEN))]


class SingleClue(Blind):
    """What one clue at a time can prove, and otherwise any cell that is not a proved mine."""

    def decide(self, position: Position) -> list[Cell]:
        knowledge = KnowledgeBase.of(position)
        knowledge.learn_from_single_clues()
        marked = knowledge.position()
        return marked.find(SAFE) or super().decide(marked)


class NoTotal:
    """What SAT can prove from the clues, and otherwise any cell that is not a proved mine.

    It draws that as `random` does, so the two part only where the total has proved something.
    """

    def decide(self, position: Position) -> list[Cell]:
        knowledge = KnowledgeBase.of(position.with_total(None))
        ladder = Ladder(knowledge, _BY_SAT, [("sat", clues_by_sat)])
        while step := ladder.climb():
            if step.to_open:
                return list(step.open)
        return [drawn_from(knowledge.position())]


BASELINES = {"blind": Blind, "single-clue": SingleClue, "no-total": NoTotal}
