"""The agent: a ladder of methods, cheapest first. It sees a knowledge base and nothing else."""

from dataclasses import dataclass
from functools import cached_property

from minesat.board import SAFE, Position, pack
from minesat.errors import BadInput
from minesat.limits import COUNT_BUDGET
from minesat.solver.counting import Counter
from minesat.solver.knowledge import Facts, KnowledgeBase
from minesat.solver.logic.encodings import ENCODINGS
from minesat.solver.logic.prover import SatProver
from minesat.solver.logic.solvers import solver_factory
from minesat.solver.step import Move, Odds, Rung, Step
from minesat.solver.strategy import STRATEGIES

PROVERS = ("sat", "z3", "count")


@dataclass(frozen=True, kw_only=True)
class Agent:
    """An agent's settings. It keeps no state: the same position always gets the same move."""

    strategy: str = "lookahead"
    prover: str = "count"
    encoding: str = "binomial"
    solver: str | None = None  # a PySAT solver's name, or a DIMACS solver's path
    counter: str = "auto"
    count_budget: int = COUNT_BUDGET
    endgame: int | None = None  # undecided cells from which SAT is given the total
    epsilon: float = 0.8
    delta: float = 0.2

    def __post_init__(self) -> None:
        for kind, name, choices in (
            ("strategy", self.strategy, STRATEGIES),
            ("prover", self.prover, PROVERS),
            ("encoding", self.encoding, ENCODINGS),
        ):
            if name not in choices:
                raise BadInput(f"there is no {kind} {name!r}: use {', '.join(choices)}")
        if self.count_budget < 0 or (self.endgame or 0) < 0:
            raise BadInput("the count budget and the endgame's size cannot be negative")
        Counter(self.counter, self.epsilon, self.delta)
        solver_factory(self.prover, self.encoding, self.solver)

    @cached_property
    def _counter(self) -> Counter:
        return Counter(self.counter, self.epsilon, self.delta)

    def decide(self, position: Position) -> Move:
        """The cells to open next; none only if no hidden cell can be safe."""
        knowledge = KnowledgeBase.of(position, self.count_budget)
        knowledge.require_possible()
        ladder = Ladder(self, knowledge)
        cells, certain = position.find(SAFE), True
        while not cells and knowledge.grid.undecided:
            step = ladder.step()
            cells, certain = step.open, step.guess is None
        return Move(tuple(cells), certain)


class Ladder:
    """An agent at work on one knowledge base. Each step takes the first rung that yields."""

    def __init__(self, agent: Agent, knowledge: KnowledgeBase) -> None:
        self.agent = agent
        self.knowledge = knowledge
        self.grid = knowledge.grid
        self.width = knowledge.shape.width

    def step(self) -> Step:
        """All that the first rung can prove, added to the knowledge base; or else a guess."""
        if facts := self.grid.propagate():
            return Step("clue", self.width, *facts)
        step = self._past_single_clues(explain=False)
        if step.guess is None:
            self.knowledge.learn(step.to_open, step.to_mark)
        return step

    def explained_step(self) -> Step:
        """One deduction, the simplest there is, with its proof; or a guess, with its rivals."""
        from minesat.solver.proofs import one_clue_proof, simplest_proof

        step = Step("clue", self.width, b"")
        proof = one_clue_proof(self.knowledge)
        if proof is None:
            step = self._past_single_clues(explain=True)
            if step.guess:
                return step
            proof = simplest_proof(self.knowledge, step.to_open, step.to_mark)
        safe, mines = (b"", pack(proof.cells)) if proof.mined else (pack(proof.cells), b"")
        self.knowledge.learn(safe, mines)
        return Step(step.rung, self.width, safe, mines, proof=proof)

    def _past_single_clues(self, explain: bool) -> Step:
        found = self.prove()
        if isinstance(found, Odds):
            guess = STRATEGIES[self.agent.strategy](self.knowledge, found, explain)
            index = guess.cell[0] * self.width + guess.cell[1]
            return Step("guess", self.width, pack([index]), guess=guess)
        return Step(found[0], self.width, *found[1])

    def prove(self) -> tuple[Rung, Facts] | Odds:
        """Certain cells and the rung that found them; or, if there are none, the odds."""
        by_counting = self.agent.prover == "count"
        if by_counting and (facts := self.grid.forced_by_clues()):
            return "count", facts
        # The counting prover leaves only the components that were over its budget to SAT.
        if (not by_counting or self.grid.components(True)) and (facts := self.sat.by_clues()):
            return "sat", facts
        total_tried = not by_counting and self.in_endgame
        if total_tried and (facts := self.sat.by_total()):
            return "total", facts
        odds = self.agent._counter.count(self.knowledge)
        if odds.exact and (facts := self.grid.certain()):
            return "count", facts
        if not odds.exact and not total_tried and (facts := self.sat.by_total()):
            return "total", facts
        return odds

    @property
    def in_endgame(self) -> bool:
        usual = max(self.knowledge.shape.size // 10, 48)
        return self.grid.undecided <= (usual if self.agent.endgame is None else self.agent.endgame)

    @cached_property
    def sat(self) -> SatProver:
        agent = self.agent
        return SatProver(self.knowledge, solver_factory(agent.prover, agent.encoding, agent.solver))
