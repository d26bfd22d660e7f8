"""The ladder: ways to prove a cell, cheapest first. It sees a knowledge base and nothing else.

Every ladder starts with single clues. Each of the provers below it returns the cells that it can
prove, or None, and the lists at the end of this file say which are tried in what order.
"""

from collections.abc import Callable, Sequence, Set
from dataclasses import replace

from minesat.board import HIDDEN, pack, unpack
from minesat.checks import require_type
from minesat.errors import AgentFault
from minesat.messages import CellName
from minesat.solver.budget import request
from minesat.solver.chances import with_chances
from minesat.solver.counting.counter import Counter
from minesat.solver.counting.odds import Odds
from minesat.solver.knowledge import Facts, KnowledgeBase
from minesat.solver.logic.backends import solver_factory
from minesat.solver.logic.prover import SatProver
from minesat.solver.logic.work import Question
from minesat.solver.methods import Methods
from minesat.solver.proofs.one_two_one import is_run, whole_run
from minesat.solver.proofs.search import one_clue_proof, simplest_proof
from minesat.solver.step import Guess, Proof, Rung, Step
from minesat.solver.tiles import forced_in_tiles

Rungs = Sequence[tuple[Rung, Callable[["Ladder"], Facts | None]]]
PROVING_SHARE = 0.4  # of a request's budget; the rest is for finding layouts and explaining


class Ladder:
    def __init__(
        self,
        knowledge: KnowledgeBase,
        methods: Methods,
        rungs: Rungs | None = None,
        wanted: Set[int] | None = None,
    ) -> None:
        """A step with a proof settles only `wanted` cells, if those are given."""
        self.knowledge, self.methods, self.wanted = knowledge, methods, wanted
        usual = BY_COUNTING if methods.prover == "count" else BY_SAT
        self.rungs = usual if rungs is None else rungs
        self.counter = Counter(
            knowledge, methods.counter, methods.epsilon, methods.delta, methods.counter_seed
        )
        self._sat: SatProver | None = None
        self._refuted: dict[int, Question] | None = None  # only while proofs are asked for

    def climb(self) -> Step | None:
        """All that the first rung to yield can prove, which the knowledge base then holds."""
        knowledge = self.knowledge
        if facts := knowledge.learn_from_single_clues():
            return Step("clue", knowledge.geometry, facts.safe, facts.mines)
        for rung, prove in self.rungs:
            if facts := prove(self):
                knowledge.learn(facts)
                step = Step(rung, knowledge.geometry, facts.safe, facts.mines)
                step.by_total = prove in WITH_TOTAL
                return step
        return None

    def climb_with_proof(self) -> Step | None:
        """One deduction, the simplest there is, with its proof."""
        if proof := one_clue_proof(self.knowledge, self.wanted):
            cells = pack(proof.indices)  # nine steps in ten: too many to add up weights for
            settled = Facts(b"", cells) if proof.mined else Facts(cells, b"")
            return self._proved("clue", proof, settled)
        refuted: dict[int, Question] = {}
        self._refuted, self._sat = refuted, None
        for rung, prove in self.rungs:
            if facts := self._wanted_of(prove(self)):
                proof = simplest_proof(self.knowledge, facts.safe, facts.mines)
                argument = whole_run(proof.balance) if proof.balance and is_run(proof) else proof
                safe, mines = argument.settled(False), argument.settled(True)
                asked = filter(None, map(refuted.get, proof.indices + safe + mines))
                proof = replace(proof, question=next(asked, None))
                return self._proved(rung, proof, Facts(pack(safe), pack(mines)))
        return None

    def settle(self) -> Odds:
        """Climb until nothing more can be proved, and count what is left."""
        with request(self.knowledge.geometry.size, self.methods.count_budget, PROVING_SHARE):
            while self.climb():
                pass
        return self.counter.odds()

    def guess(self, explain: bool) -> Step | None:
        """None if no cell is undecided. Precondition: nothing can be proved."""
        if not self.knowledge.undecided:
            return None
        return Step.guessing(self.choose(self.counter.odds(), explain), self.knowledge.geometry)

    def choose(self, odds: Odds, explain: bool) -> Guess:
        """The strategy's guess, from the odds of what is known."""
        guess = self.methods.guesser.guess(self.knowledge, odds, explain)
        if not isinstance(self.methods.strategy, str):
            self._check_foreign(guess)
        return with_chances(guess, self.methods.guesser) if explain else guess

    def _check_foreign(self, guess: Guess) -> None:
        require_type("a strategy's guess", guess, Guess, "a Guess")
        if self.knowledge.position()[guess.cell] != HIDDEN:
            raise AgentFault(
                "the strategy guessed ", CellName(*guess.cell), ", which is not in doubt"
            )

    def _wanted_of(self, facts: Facts | None) -> Facts | None:
        if facts is None or (wanted := self.wanted) is None:
            return facts
        safe, mines = (
            [n for n in unpack(each) if n in wanted] for each in (facts.safe, facts.mines)
        )
        return Facts(pack(safe), pack(mines)) if safe or mines else None

    def _proved(self, rung: Rung, proof: Proof, facts: Facts) -> Step:
        if (wanted := self.wanted) is not None:
            facts = self._wanted_of(facts) or facts
            proof = replace(proof, indices=tuple(n for n in proof.indices if n in wanted))
        self.knowledge.learn(facts)
        return Step(rung, self.knowledge.geometry, facts.safe, facts.mines, proof=proof)

    @property
    def sat(self) -> SatProver:
        if self._sat is None:
            methods = self.methods
            new_solver = solver_factory(
                methods.prover, methods.encoding, methods.solver, self._refuted
            )
            self._sat = SatProver(self.knowledge, new_solver, incremental=self._refuted is None)
        return self._sat

    @property
    def in_endgame(self) -> bool:
        knowledge = self.knowledge
        return self.methods.gives_sat_the_total(knowledge.geometry.size, knowledge.undecided)


def clues_by_sat(ladder: Ladder) -> Facts | None:
    """Only the components that no prover has drawn a blank on."""
    unexamined = ladder.knowledge.components(unexamined_only=True)
    return ladder.sat.by_clues(unexamined) if unexamined else None


def clues_by_counting(ladder: Ladder) -> Facts | None:
    return ladder.knowledge.forced_by_clues()


def clues_by_tiles(ladder: Ladder) -> Facts | None:
    unexamined = ladder.knowledge.components(unexamined_only=True)
    return forced_in_tiles(ladder.knowledge, unexamined) if unexamined else None


def total_by_sat(ladder: Ladder) -> Facts | None:
    return ladder.sat.by_total() if ladder.in_endgame else None


def total_by_counting(ladder: Ladder) -> Facts | None:
    return ladder.counter.certain()


def total_by_sat_if_inexact(ladder: Ladder) -> Facts | None:
    """An estimate proves nothing, so SAT has to try, endgame or not."""
    return None if ladder.counter.is_exact() or ladder.in_endgame else ladder.sat.by_total()


def anything_by_sat_if_inexact(ladder: Ladder) -> Facts | None:
    """Exact odds already say all that is certain, so for them there is nothing to prove."""
    if ladder.counter.is_exact():
        return None
    return clues_by_tiles(ladder) or clues_by_sat(ladder) or ladder.sat.by_total()


BY_SAT: Rungs = (
    ("sat", clues_by_sat),
    ("total", total_by_sat),
    ("count", total_by_counting),
    ("total", total_by_sat_if_inexact),
)
BY_COUNTING: Rungs = (
    ("count", clues_by_counting),
    ("count", clues_by_tiles),  # these two take what was over the counter's budget
    ("sat", clues_by_sat),
    ("count", total_by_counting),
    ("total", total_by_sat_if_inexact),
)
WITH_TOTAL = total_by_sat, total_by_counting, total_by_sat_if_inexact
FOR_ODDS: Rungs = (("sat", anything_by_sat_if_inexact),)
