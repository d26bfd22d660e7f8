"""A player that never guesses."""

from collections.abc import Iterator

from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.ladder import Ladder, Rungs
from minesat.solver.methods import Methods
from minesat.solver.step import Step


class Reasoner:
    """It gives up where its rungs run out, and `stuck_on` is then the ladder as it stands."""

    def __init__(self, methods: Methods, rungs: Rungs | None = None) -> None:
        self.methods, self.rungs, self.count_budget = methods, rungs, methods.count_budget
        self.stuck_on: Ladder | None = None

    def think(self, knowledge: KnowledgeBase, explain: bool) -> Iterator[Step]:
        ladder = Ladder(knowledge, self.methods, self.rungs)
        prove = ladder.climb_with_proof if explain else ladder.climb
        while step := prove():
            yield step
        self.stuck_on = ladder
