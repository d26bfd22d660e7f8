"""Two weak agents to measure against. They know no more than their names say."""

from minesat.board import HIDDEN, SAFE, Cell, Position
from minesat.solver.knowledge import KnowledgeBase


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


BASELINES = {"blind": Blind, "single-clue": SingleClue}
