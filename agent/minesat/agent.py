"""The agent: prove what can be proved, and guess only when nothing can.

The ways to prove are in solver/ladder.py, and the ways to guess in solver/strategy/.
"""

import os
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from minesat.board import SAFE, Position
from minesat.checks import require_choice, require_type
from minesat.errors import ImpossiblePosition
from minesat.game import Game
from minesat.players import Move, play
from minesat.solver.analysis import analyze
from minesat.solver.budget import request
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.ladder import Ladder
from minesat.solver.methods import STYLES, Methods
from minesat.solver.proofs.clash import refusal_of
from minesat.solver.step import Step


@dataclass(frozen=True, kw_only=True)
class Agent(Methods):
    """It has settings and no state: the same position always gets the same move."""

    style: str = "plain"  # or "efficient", which flags and chords to save clicks

    def __post_init__(self) -> None:
        super().__post_init__()
        require_choice("style", self.style, STYLES)

    def think(self, knowledge: KnowledgeBase, explain: bool) -> Iterator[Step]:
        """Between steps, the knowledge base is told what the opened cells show."""
        ladder = Ladder(knowledge, self)
        if self.style == "efficient":
            from minesat.solver.efficiency import efficient_steps

            yield from efficient_steps(ladder, explain)
            return
        prove = ladder.climb_with_proof if explain else ladder.climb
        while step := prove() or ladder.guess(explain):
            yield step

    def steps(self, game: Game) -> Iterator[Step]:
        """Play the game on from where it stands, one deduction or guess at a time."""
        require_type("game", game, Game, "a Game")
        return play(game, self, explain=True)

    def decide(self, position: Position) -> Move:
        """The cells to open next; none only if no hidden cell can be safe."""
        require_type("position", position, Position, "a Position")
        if position.cut or position.in_doubt:
            found = analyze(position, self)
            return Move((found.guess.cell,)) if found.guess else Move(found.odds.safe, certain=True)
        knowledge = KnowledgeBase.of(position, self.count_budget)
        try:
            knowledge.require_possible()
            if proved := position.find(SAFE):
                return Move(tuple(proved), certain=True)
            with request(position.size, self.count_budget):
                for step in self.think(knowledge, explain=False):
                    if step.open:
                        return Move(step.open, step.certain)
        except ImpossiblePosition:
            raise refusal_of(position) from None
        return Move((), certain=True)

    def settings(self) -> dict[str, Any]:
        return super().settings() | {"style": self.style}

    def cross_check_agent(self) -> "Agent | None":
        """SAT must reach the same guesses as counting does, so a run checks some games on it."""
        return self.but(prover="sat") if self.prover == "count" else None

    def wall_seconds(self) -> float:
        return time.perf_counter()

    def cpu_seconds(self) -> float:
        if self.solver or self.counter == "approxmc":
            spent = os.times()  # these may work in child processes
            # CaDiCaL searches on a thread of its own.
            own = (
                time.process_time()
                if str(self.solver).startswith("cadical")
                else time.thread_time()
            )
            return own + spent.children_user + spent.children_system
        return time.thread_time()
