"""A proof as one sum of clues, or as a short series of such sums."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from minesat.board import DIGITS, HIDDEN, SAFE, Position
from minesat.errors import OutOfBudget
from minesat.solver.budget import spend
from minesat.solver.components import TOTAL, Constraint, boxes_of, cells_of
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.step import Proof, Sum

MOST_CLUES = 120  # in a proof whose sum is looked for
MOST_TRIALS = 2_000  # of one clue's sign
_ANY = MOST_CLUES + 1  # past any weight

Risks = Mapping[int, float]


class _Box(NamedTuple):
    """Cells that the same clues touch, and the weights that would leave a sum no slack."""

    clues: tuple[int, ...]  # by their places in the list
    least: int
    most: int


class _SignSearch:
    """A sum has no slack just when no cell that can be safe weighs more than 0, and no cell that
    can be a mine weighs less. So mend one such cell at a time, by bringing in a clue beside it.
    """

    def __init__(self, boxes: Sequence[_Box]) -> None:
        self.boxes, self.trials_left = boxes, MOST_TRIALS

    def complete(
        self, signs: dict[int, int], barred: frozenset[tuple[int, int]] = frozenset()
    ) -> dict[int, int] | None:
        spend(10 * len(self.boxes))
        self.trials_left -= 1
        mends = min(self._mends(signs, barred), key=len, default=None)
        if mends is None:
            return signs
        for tried, (clue, sign) in enumerate(mends):
            if self.trials_left < 0:
                break
            if found := self.complete(signs | {clue: sign}, barred.union(mends[:tried])):
                return found
        return None

    def _mends(
        self, signs: dict[int, int], barred: frozenset[tuple[int, int]]
    ) -> Iterator[list[tuple[int, int]]]:
        """For each box whose weight is out of range, the signs that would help."""
        for clues, least, most in self.boxes:
            weight = sum(signs.get(clue, 0) for clue in clues)
            if not least <= weight <= most:
                sign = 1 if weight < least else -1
                yield [(c, sign) for c in clues if c not in signs and (c, sign) not in barred]


def _sum_for(target: int, clues: Sequence[Constraint], risks: Risks) -> Sum | None:
    """Some of the clues, signed so as to settle the target. The total, if given, is among them."""
    touching: dict[int, list[int]] = {}
    for number, clue in enumerate(clues):
        for cell in clue.cells:
            touching.setdefault(cell, []).append(number)
    boxes = []
    for box in boxes_of(clues):
        risk, at_least = risks[box[0]], int(target in box)
        ends = (at_least, _ANY) if risk == 1 else (-_ANY, -at_least) if risk == 0 else (0, 0)
        boxes.append(_Box(tuple(touching[box[0]]), *ends))
    last = len(clues) - 1
    for start in [{last: -1}, {last: 1}] if clues[last].clue == TOTAL else [{}]:
        if signs := _SignSearch(boxes).complete(start):
            plus, minus = ([c for n, c in enumerate(clues) if signs.get(n) == s] for s in (1, -1))
            return Sum(tuple(plus), tuple(minus))
    return None


def _risks_under(proof: Proof) -> Risks:
    """As the proof's own clues leave them. Only the rows that those touch need be counted."""
    position, cells = proof.position, cells_of(proof.premises)
    if len(proof.constraints) > MOST_CLUES or not proof.irreducible:
        raise OutOfBudget("there are too many clues to add up")
    places = [*cells, *(clue.clue for clue in proof.constraints)]
    width = position.width
    start, end = min(places) // width * width, (max(places) // width + 1) * width
    symbols = [SAFE] * (end - start)
    for cell in cells:
        symbols[cell - start] = HIDDEN
    for clue in proof.constraints:
        symbols[clue.clue - start] = DIGITS[clue.need]
    left = proof.premises[-1].need if proof.uses_total else None
    spend(1_000 + 5 * len(symbols))
    count = KnowledgeBase.of(Position(width, len(symbols) // width, "".join(symbols), left)).count()
    if count is None:
        raise OutOfBudget("the counter gave up")
    risks = memoryview(count.risks).cast("d")
    return {cell: risks[cell - start] for cell in cells}


def sum_of(proof: Proof) -> Sum | None:
    """The one sum that settles the proof's first cell, if there is one."""
    try:
        return _sum_for(proof.indices[0], proof.premises, _risks_under(proof))
    except OutOfBudget:
        return None


def by_itself(clue: Constraint) -> Sum | None:
    if clue.need == len(clue.cells):
        return Sum((clue,), ())
    return Sum((), (clue,)) if clue.need == 0 else None


def of_pair(more: Constraint, less: Constraint) -> Sum | None:
    """Where the first needs all that the second allows, and a mine in every cell of its own."""
    own = sum(cell not in less.cells for cell in more.cells)
    settles = more.need - less.need == own < len(more.cells) and more.cells != less.cells
    return Sum((more,), (less,)) if settles else None


def series_of(proof: Proof) -> Sequence[Sum] | None:
    """Sums that each lean on those before, with single clues taken first, as a player takes them.

    None if no such series reaches the proof's first cell.
    """
    if proof.balance and (len(proof.premises) == 1 or not any(map(by_itself, proof.premises))):
        return [proof.balance]
    return _series(proof)


@lru_cache(maxsize=4096)
def _series(proof: Proof) -> Sequence[Sum] | None:
    clues, target, rounds = list(proof.premises), proof.indices[0], list[list[Sum]]()
    if len(clues) > MOST_CLUES:
        return None
    while not (rounds and any(target in step.weights for step in rounds[-1])):
        spend(200 * len(clues))
        steps = _next_round(proof, clues)
        if not steps:
            return [proof.balance] if proof.balance else None
        rounds.append(steps)
        weights = {cell: weight for step in steps for cell, weight in step.weights.items()}
        clues = [rest for clue in clues if (rest := _less(clue, weights)).cells]
    return _only_what_is_used(rounds, target, proof.premises)


def _next_round(proof: Proof, clues: Sequence[Constraint]) -> list[Sum]:
    """Every clue that finds mines alone; or else safe cells; or else one sum."""
    alone = [step for clue in clues if (step := by_itself(clue))]
    if last := [step for step in alone if proof.indices[0] in step.weights]:
        return last[:1]
    if alone:
        alone = [step for step in alone if step.clues[0].clue != TOTAL] or alone
        return [step for step in alone if step.added] or alone
    try:
        whole = _sum_for(proof.indices[0], clues, _risks_under(proof))
    except OutOfBudget:
        return []
    pairs = (of_pair(*pair) for pair in permutations(clues, 2))
    step = whole or next(filter(None, pairs), None)
    return [step] if step else []


def _less(clue: Constraint, settled: Mapping[int, int]) -> Constraint:
    need = clue.need - sum(settled.get(cell, 0) > 0 for cell in clue.cells)
    return Constraint(clue.clue, need, tuple(c for c in clue.cells if c not in settled))


def _only_what_is_used(
    rounds: Sequence[Sequence[Sum]], target: int, premises: Sequence[Constraint]
) -> list[Sum]:
    """What is left of each round is told as one sum."""
    cells_at_first = {clue.clue: clue.cells for clue in premises}
    wanted, series = {target}, []
    for steps in reversed(rounds):
        used = []
        for step in steps:
            if wanted & step.weights.keys():
                used.append(step)
                wanted -= step.weights.keys()
        for clue in (clue for step in used for clue in step.clues):
            wanted |= set(cells_at_first[clue.clue]) - set(clue.cells)
        if used:
            plus = tuple(clue for step in used for clue in step.added)
            series.append(Sum(plus, tuple(clue for step in used for clue in step.subtracted)))
    return series[::-1]
