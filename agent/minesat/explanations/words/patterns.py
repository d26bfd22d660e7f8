"""The names that players have for some sums."""

from typing import NamedTuple

from minesat.board import DIGITS, Cell, Position
from minesat.explanations.words.pattern_lessons import LESSONS
from minesat.solver.components import TOTAL, Constraint, constraint_at
from minesat.solver.proofs.one_two_one import runs_among
from minesat.solver.step import Sum

RUNS = ("1-2-1", "1-2-1R", "1-2-2-1")
LONGEST_CHAIN = 12  # clues


class Pattern(NamedTuple):
    name: str = ""  # a key of LESSONS, or nothing
    line_up: tuple[Constraint, ...] = ()  # clues side by side, as their numbers are read out
    half_of: str = ""  # a run
    links: tuple[Constraint, ...] = ()  # of a chain that is too long to take in at once, in order

    @property
    def title(self) -> str:
        half = f", half of a {self.half_of}" if self.half_of else ""
        return LESSONS[self.name].title + half if self.name else ""


def pattern_of(position: Position, balance: Sum) -> Pattern:
    clues = tuple(sorted(balance.clues))
    if clues[0].clue == TOTAL:
        return Pattern("total")
    if not (balance.added and balance.subtracted):
        return Pattern("all-mines" if balance.added else "full")
    if len(clues) == 2:
        return _pair(position, balance) if _is_beside(position, *clues) else Pattern()
    if any(set(run.clues) == set(clues) for run in runs_among(position, clues)):
        short = "1-2-1R" if _is_reduced(position, balance) else "1-2-1"
        return Pattern(short if len(clues) == 3 else "1-2-2-1", clues)
    trio = _trio(position, balance) if len(clues) == 3 else None
    chain = _chain_of(balance)
    return trio or Pattern("chain" if chain else "", links=chain if len(chain) > 3 else ())


def _is_reduced(position: Position, balance: Sum) -> bool:
    return any(position.cells[clue.clue] != str(clue.need) for clue in balance.clues)


def _offset(position: Position, start: int, end: int) -> Cell:
    (row, column), (end_row, end_column) = position.cell(start), position.cell(end)
    return end_row - row, end_column - column


def _is_beside(position: Position, first: Constraint, second: Constraint) -> bool:
    return sum(map(abs, _offset(position, first.clue, second.clue))) == 1


def _pair(position: Position, balance: Sum) -> Pattern:
    name = _name_of_pair(position, balance)
    run = _run_around(position, balance) if name.startswith("1-") else ""
    return Pattern(name, tuple(sorted(balance.clues)), run)


def _name_of_pair(position: Position, balance: Sum) -> str:
    (more,), (less,) = balance.added, balance.subtracted
    shared, needs = [cell for cell in more.cells if cell in less.cells], (less.need, more.need)
    if len(shared) == 3:  # two clues side by side share four cells, so three make a triangle
        return "triangle"
    if needs == (1, 1) and len(shared) == 2:
        across = int(_offset(position, more.clue, less.clue)[1] == 0)
        if sum(_offset(position, less.clue, cell)[across] for cell in shared) == 0:
            return "hole"  # the two cells lie on either side of the clues
    safe, reduced = balance.settled(False), _is_reduced(position, balance)
    return {
        (1, 1): "1-1R" if reduced else "1-1+" if len(safe) > 1 else "1-1",
        (1, 2): "1-2R" if reduced else "1-2C" if safe else "1-2",
        (1, 3): "1-2+",
        (1, 4): "1-4",
    }.get(needs, "")


def _run_around(position: Position, pair: Sum) -> str:
    """A proof of one cell takes no more clues than it needs, which can be half of a run."""
    near = {cell for clue in pair.clues for cell in position.around(clue.clue)}
    near |= {cell for index in near for cell in position.around(index)}
    clues = [constraint_at(position, cell) for cell in near if position.cells[cell] in DIGITS]
    for run in runs_among(position, clues):
        if set(pair.clues) <= set(run.clues):
            return "1-2-2-1" if len(run.added) > 1 else "1-2-1"
    return ""


def _trio(position: Position, balance: Sum) -> Pattern | None:
    """One clue, set against two that share its cells between them."""
    (middle,), (first, last) = map(sorted, sorted((balance.added, balance.subtracted), key=len))
    beside = _is_beside(position, first, middle) and _is_beside(position, middle, last)
    needs = "-".join(str(clue.need) for clue in (first, middle, last))
    if beside and all(_offset(position, first.clue, last.clue)) and needs in ("1-3-1", "2-2-2"):
        return Pattern(needs, (first, middle, last))
    if set(first.cells) & set(last.cells):
        return None
    if needs == "1-2-1" and not balance.settled(True):
        return Pattern("1>2<1")
    return Pattern("T") if needs == "1-3-1" and middle in balance.added else None


def _chain_of(balance: Sum) -> tuple[Constraint, ...]:
    """In order, if each shares cells only with its neighbours, and they take sides by turns."""
    clues = sorted(balance.clues)
    if len(clues) > LONGEST_CHAIN:
        return ()
    beside = {c: [o for o in clues if o != c and set(c.cells) & set(o.cells)] for c in clues}
    ends = [clue for clue in clues if len(beside[clue]) == 1]
    # It is easiest to follow from an end whose cells are all shared.
    chain = sorted(ends, key=lambda end: not balance.weights.keys().isdisjoint(end.cells))[:1]
    while chain and len(onward := [c for c in beside[chain[-1]] if c not in chain[-2:]]) == 1:
        if onward[0] in chain or (onward[0] in balance.added) == (chain[-1] in balance.added):
            return ()
        chain += onward
    return tuple(chain) if len(chain) == len(clues) else ()
