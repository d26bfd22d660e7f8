"""Which clues prove a cell: by arithmetic for one or two, by search for more."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence, Set
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial

from minesat.board import FLAG, HIDDEN, Position, unpack
from minesat.errors import OutOfBudget
from minesat.limits import POSITION_QUERIES, PROOF_QUERIES, TOTAL_PROOF_WORK, checkpoint
from minesat.solver.budget import in_request, spend, work_left
from minesat.solver.components import Constraint, boxes_of
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.proofs.balance import by_itself, of_pair, series_of, sum_of
from minesat.solver.proofs.chain import refutation
from minesat.solver.proofs.cores import (
    ClueOracle,
    Core,
    SmallestCore,
    TotalOracle,
    mask_of,
    members,
    shrink,
)
from minesat.solver.proofs.one_two_one import runs_among
from minesat.solver.step import Proof

NEARBY_CLUES = 24  # most proofs lie among this many; the search widens until it finds one
WORK_A_PROOF = 2_500  # to find a short one, and to print any
LARGEST_SEARCH = 600  # clues among which the very smallest proof is looked for


def one_clue_proof(knowledge: KnowledgeBase, wanted: Set[int] | None = None) -> Proof | None:
    constraint = knowledge.settling_clue()
    if constraint and wanted is not None and wanted.isdisjoint(constraint.cells):
        settling = (each for each in knowledge.constraints() if each.need in (0, len(each.cells)))
        constraint = next((each for each in settling if not wanted.isdisjoint(each.cells)), None)
    if constraint is None:
        return None
    mined, balance = constraint.need > 0, by_itself(constraint)
    return Proof(knowledge.position(), constraint.cells, mined, (constraint,), balance=balance)


class ProofSearch:
    """Proofs in one position. They lean on the mines and safe cells marked in it, and no others."""

    def __init__(self, position: Position, constraints: Sequence[Constraint]) -> None:
        self.position, self.constraints = position, constraints
        self.queries_left, self.last_total_core = POSITION_QUERIES, 0
        # Kept for proofs, once the smallest are too dear.
        self.reserve = min(work_left() / 2, 2**62)
        self.touching: dict[int, list[int]] = {}
        for number, constraint in enumerate(constraints):
            for cell in constraint.cells:
                self.touching.setdefault(cell, []).append(number)

    def short_proof(self, cell: int, mined: bool) -> Proof | None:
        """By one clue, or else by the two that involve the fewest cells."""
        own = [self.constraints[number] for number in self.touching.get(cell, [])]
        for clue in own:
            if clue.need == (len(clue.cells) if mined else 0):
                return Proof(self.position, clue.cells, mined, (clue,), balance=by_itself(clue))
        pairs = [
            (clue, self.constraints[number])
            for clue in own
            for number in sorted({n for other in clue.cells for n in self.touching[other]})
        ]
        pairs.sort(key=lambda pair: len(pair[0].cells) + len(pair[1].cells))
        for clue, other in pairs:
            balance = of_pair(clue, other) if mined else of_pair(other, clue)
            if balance and cell in (cells := balance.settled(mined)):
                return Proof(self.position, cells, mined, (clue, other), balance=balance)
        return None

    def run_proof(self, facts: Collection[tuple[int, bool]]) -> Proof | None:
        """A whole 1-2-1 or 1-2-2-1 that proves one of the facts."""
        for run in runs_among(self.position, self.constraints):
            if proved := [(c, w > 0) for c, w in run.weights.items() if (c, w > 0) in facts]:
                mined, clues = len(run.added) == 2, tuple(sorted(run.clues))
                cells = run.settled(True) if mined else run.added[0].cells[1:2]
                if (cells[0], mined) not in facts:  # the proof must be of a cell that was asked for
                    mined = proved[0][1]
                    cells = tuple(cell for cell, is_mine in proved if is_mine == mined)
                smallest = self.short_proof(cells[0], mined) is None
                return Proof(self.position, cells, mined, clues, smallest=smallest, balance=run)
        return None

    def long_proof(self, cell: int, mined: bool, must_beat: int | None = None) -> Proof | None:
        """From the clues alone, where no one or two of them will do."""
        if cell not in self.touching:
            return None
        reach, supposed = NEARBY_CLUES, (cell, not mined)
        while True:
            near = self._nearest(cell, reach, must_beat)
            clues = [self.constraints[number] for number in near]
            spend(400 * len(clues))
            oracle = ClueOracle(clues)
            try:
                found = oracle.clash(mask_of(range(len(near))), supposed)
            except OutOfBudget:
                return None
            if found is not None:
                break
            if len(near) < reach:
                return None
            reach *= 4
        core = shrink(partial(oracle.clash, supposed=supposed), found)
        # A smaller proof is connected, so it lies within that many links of the cell.
        wider = self._nearest(cell, LARGEST_SEARCH + 1, core.clues.bit_count())
        if core.clues.bit_count() == 3:
            core = Core(core.clues, True, True)
        elif len(wider) <= LARGEST_SEARCH and work_left() > self.reserve:
            if len(wider) > len(near):  # `near` is how it starts, so the core's bits still hold
                clues = [self.constraints[number] for number in wider]
                oracle = ClueOracle(clues)
            clash = partial(oracle.clash, supposed=supposed)
            core = self._smallest(clash, len(clues), core, at_least=3)
        return self._proof(cell, mined, clues, core, uses_total=False)

    def total_proof(self, cell: int, mined: bool) -> Proof:
        """With the budget spent, this is simply everything that is known, and says so."""
        oracle, count = self._total_oracle, len(self.constraints)
        clash, start = partial(oracle.clash, supposed=(cell, not mined)), mask_of(range(count))
        with suppress(OutOfBudget):  # the last such proof often serves again
            start = clash(self.last_total_core) or start
        core = shrink(clash, start)
        ample = 2 * oracle.work_left > TOTAL_PROOF_WORK and work_left() > self.reserve
        if count <= LARGEST_SEARCH and ample:
            core = self._smallest(clash, count, core, at_least=0)
        self.last_total_core = core.clues
        return self._proof(cell, mined, self.constraints, core, self.position.mines is not None)

    def _smallest(
        self, clash: Callable[[int], int | None], count: int, core: Core, at_least: int
    ) -> Core:
        allowed = min(PROOF_QUERIES, self.queries_left)
        search = SmallestCore(clash, mask_of(range(count)), allowed)
        core = search.improve(core, at_least)
        self.queries_left -= allowed - search.queries_left
        return core

    def proof(self, cell: int, mined: bool) -> Proof | None:
        """The total is used only if the clues will not do. None if the request's budget is spent.

        Precondition: the fact is certain.
        """
        checkpoint()
        found = self.short_proof(cell, mined)
        if found or work_left() <= 0:
            return found
        found = self.long_proof(cell, mined)
        found = found or (self.total_proof(cell, mined) if work_left() > 0 else None)
        return found and _added_up(found)

    @cached_property
    def _total_oracle(self) -> TotalOracle:
        return TotalOracle(self.position, self.constraints)

    def _nearest(self, cell: int, count: int, fewer_than: int | None) -> list[int]:
        """Clues by their distance from the cell in links, as far as a short proof could reach."""
        links = dict.fromkeys(self.touching.get(cell, []), 1)
        found = list(links)
        for number in found:
            if len(found) >= count or (fewer_than and links[number] + 1 >= fewer_than):
                break
            for other in (n for c in self.constraints[number].cells for n in self.touching[c]):
                if other not in links:
                    links[other] = links[number] + 1
                    found.append(other)
        return found[:count]

    def _proof(
        self, cell: int, mined: bool, clues: Sequence[Constraint], core: Core, uses_total: bool
    ) -> Proof:
        used = tuple(sorted(clues[number] for number in members(core.clues)))
        # The same argument holds for every cell that these clues cannot tell from this one.
        boxes = boxes_of(used)
        alike = next((box for box in boxes if cell in box), None)
        if alike is None:
            covered = {index for box in boxes for index in box}
            hidden = map(self.position.index, self.position.find(HIDDEN + FLAG))
            alike = tuple(index for index in hidden if index not in covered)
        cells = tuple(sorted(alike))
        return Proof(self.position, cells, mined, used, uses_total, core.smallest, core.irreducible)


def _facts(safe: Iterable[int], mines: Iterable[int]) -> list[tuple[int, bool]]:
    return [(cell, False) for cell in safe] + [(cell, True) for cell in mines]


def simplest_proof(knowledge: KnowledgeBase, safe: bytes, mines: bytes) -> Proof:
    """Of some certain cells: a whole run if there is one, and else the proof with fewest clues.

    Safe cells come first among equals.
    """
    search = ProofSearch(knowledge.position(), knowledge.constraints())
    facts = _facts(unpack(safe), unpack(mines))
    short = next(filter(None, (search.short_proof(*fact) for fact in facts)), None)
    if short and len(short.constraints) == 1:
        return short
    if plain := search.run_proof(set(facts)) or short:
        return plain
    best = None
    for fact in facts:
        size = len(best.constraints) if best else None
        if size == 3:
            break
        proof = search.long_proof(*fact, must_beat=size)
        if proof and (size is None or len(proof.constraints) < size):
            best = proof
    # Arguments about the total are dear to find. The one for the interior is usually the plainest.
    best = best or search.total_proof(*min(facts, key=lambda fact: fact[0] in search.touching))
    return _added_up(best)


def _added_up(proof: Proof) -> Proof:
    return replace(proof, balance=sum_of(proof))


def proofs_of(position: Position, safe: Iterable[int], mines: Iterable[int]) -> Iterator[Proof]:
    """A proof of its own for each certain cell, standing on the position as it is given."""
    search = ProofSearch(position, KnowledgeBase.of(position).constraints())
    by_clues_touched: dict[tuple[int, ...], Proof | None] = {}
    for cell, mined in _facts(safe, mines):
        if position.cells[cell] not in HIDDEN + FLAG:
            yield Proof(position, (cell,), mined, ())
            continue
        box = tuple(search.touching.get(cell, []))
        if box not in by_clues_touched:
            by_clues_touched[box] = search.proof(cell, mined)
        if shared := by_clues_touched[box]:
            proof = replace(shared, indices=(cell,))
            _pay_for_words(proof)
            yield proof


def _pay_for_words(proof: Proof) -> None:
    """The working can cost more than the proof, so in a request it is found now, and kept."""
    spend(WORK_A_PROOF)
    if proof.irreducible and in_request() and series_of(proof) is None:
        refutation(proof)
