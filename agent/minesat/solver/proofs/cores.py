"""Small sets of clues that cannot all hold. A set is a bit mask over a list of constraints."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from minesat.board import DIGITS, SAFE, Position
from minesat.errors import OutOfBudget
from minesat.limits import SAT_CONFLICTS, TOTAL_PROOF_WORK, checkpoint
from minesat.solver.budget import afford, spend
from minesat.solver.components import Constraint
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.logic.solvers import Assumption, PySatSolver

_CLUES_BLANKED = str.maketrans(DIGITS, SAFE * len(DIGITS))
HITTING_STEPS_A_QUERY = 40


def members(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def mask_of(numbers: Sequence[int]) -> int:
    return sum(1 << number for number in numbers)


class ClueOracle:
    """SAT, with a selector literal that switches each clue on."""

    def __init__(self, constraints: Sequence[Constraint]) -> None:
        self.solver = PySatSolver()
        cnf = self.solver.cnf
        cnf.variables = len(constraints)
        for selector, (_, need, cells) in enumerate(constraints, 1):
            start = len(cnf.clauses)
            self.solver.require(cells, need, need)
            cnf.switch_on_by(selector, start)
        self.count = len(constraints)

    def clash(self, clues: int, supposed: Assumption | None) -> int | None:
        """None if the clues allow the supposition; otherwise some of them that do not."""
        literal = [self.solver.cnf.literal(*supposed)] if supposed else []
        selectors = [number for number, bit in enumerate(bin(clues)[:1:-1], 1) if bit == "1"]
        if self.solver.is_satisfiable(literal + selectors, SAT_CONFLICTS):
            return None
        return mask_of([x - 1 for x in self.solver.backend.get_core() or [] if 0 < x <= self.count])


class TotalOracle:
    """The same question with the total, put to the exact counter, because SAT is bad at it."""

    def __init__(self, position: Position, constraints: Sequence[Constraint]) -> None:
        self.position, self.constraints = position, constraints
        self.work_left = TOTAL_PROOF_WORK
        self.blank = position.cells.translate(_CLUES_BLANKED).encode()

    def clash(self, clues: int, supposed: Assumption | None) -> int | None:
        checkpoint()
        if self.work_left < 0:
            raise OutOfBudget("the work allowed for proofs with the total is spent")
        afford(self.position.size + 20 * len(self.constraints))
        position, symbols = self.position, bytearray(self.blank)
        for number in members(clues):
            clue = self.constraints[number].clue
            symbols[clue] = ord(position.cells[clue])
        if supposed:
            symbols[supposed[0]] = ord("*" if supposed[1] else SAFE)
        knowledge = KnowledgeBase.of(replace(position, cells=symbols.decode()))
        possible = knowledge.is_possible()
        self.work_left -= knowledge.work + position.size + 20 * len(self.constraints)
        spend(knowledge.work // 4)
        if possible is None:
            raise OutOfBudget("the counter gave up")
        return None if possible else clues


class Core(NamedTuple):
    clues: int
    irreducible: bool
    smallest: bool


def shrink(clash: Callable[[int], int | None], clues: int) -> Core:
    """Drop clues, the last first and in runs that halve, until each one left is needed."""
    irreducible = True
    runs = [list(members(clues))]
    while runs:
        run = [number for number in runs.pop() if clues >> number & 1]
        if not run:
            continue
        try:
            smaller = clash(clues & ~mask_of(run))
        except OutOfBudget:
            smaller, irreducible = None, irreducible and len(run) > 1
        if smaller is not None:
            clues = smaller
        elif len(run) > 1:
            runs += [run[: len(run) // 2], run[len(run) // 2 :]]
    return Core(clues, irreducible, False)


class SmallestCore:
    """By hitting sets.

    Switch on as many clues as can hold together with the supposition: every proof must use one
    of those left off. So the fewest clues that meet every such remainder found so far bound the
    proof's size from below. If they clash they are a smallest proof; if not, they grow into a new
    remainder.
    """

    def __init__(self, clash: Callable[[int], int | None], every: int, queries: int) -> None:
        self.ask, self.every = clash, every
        self.remainders: list[int] = []
        self.steps_left = queries * HITTING_STEPS_A_QUERY

    def improve(self, core: Core, at_least: int) -> Core:
        size = at_least
        try:
            while size < core.clues.bit_count():
                chosen = self._hit(self.remainders, size)
                if chosen is None:
                    size += 1
                elif self._clash(chosen) is not None:
                    return Core(chosen, True, True)
                else:
                    self.remainders.append(self._remainder(chosen))
                    self.remainders.sort(key=int.bit_count)
        except OutOfBudget:
            return core
        return Core(core.clues, True, True)

    @property
    def queries_left(self) -> int:
        return max(self.steps_left, 0) // HITTING_STEPS_A_QUERY

    def _spend(self, steps: int) -> None:
        afford(10 * steps)
        self.steps_left -= steps
        if self.steps_left < 0:
            raise OutOfBudget("the search for a smaller proof gave up")

    def _clash(self, clues: int) -> int | None:
        self._spend(HITTING_STEPS_A_QUERY)
        return self.ask(clues)

    def _remainder(self, held: int) -> int:
        runs = [list(members(self.every & ~held))]
        while runs:
            run = runs.pop()
            if self._clash(held | mask_of(run)) is None:
                held |= mask_of(run)
            elif len(run) > 1:
                runs += [run[: len(run) // 2], run[len(run) // 2 :]]
        return self.every & ~held

    def _hit(self, unmet: list[int], size: int) -> int | None:
        """At most `size` clues with one in every set, or None."""
        if not unmet:
            return 0
        self._spend(1 + len(unmet) // 16)
        taken = apart = 0
        for clues in unmet:  # sets that share nothing need a clue each
            if not clues & taken:
                taken, apart = taken | clues, apart + 1
        if apart > size:
            return None
        tried = 0
        for number in members(unmet[0]):
            bit = 1 << number
            rest = self._hit([clues & ~tried for clues in unmet if not clues & bit], size - 1)
            if rest is not None:
                return rest | bit
            tried |= bit
        return None
