"""Whether unit propagation alone finds all that follows from an encoding of "exactly k"."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from minesat.solver.logic.cnf import Cnf
from minesat.solver.logic.encodings import (
    BINOMIAL_CELLS,
    Encoding,
    check_afresh,
    encode,
    name_of,
    takes_long_sums,
)


class PropagationGap(NamedTuple):
    """A case in which propagation stops short. The variables are 1 to `size`."""

    size: int
    k: int
    given: tuple[int, ...]
    missed: int  # a literal that follows


class EncodingCheck(NamedTuple):
    name: str
    unnoticed: PropagationGap | None  # the smallest, if there is one
    takes_total: bool  # or else it grows too fast, and the totalizer stands in for it

    @property
    def propagates(self) -> bool:
        return self.unnoticed is None

    def __str__(self) -> str:
        right = f"The encoding {self.name} is right for every k of up to {BINOMIAL_CELLS} cells."
        if not self.takes_total:
            right += " It grows too fast for the total, so there the totalizer stands in for it."
        if self.unnoticed is None:
            return f"{right} Unit propagation alone finds all that follows from it in those cases."
        size, k, given, missed = self.unnoticed
        return (
            f"{right} Unit propagation alone does not find all that follows from it: for exactly "
            f"{k} of {size}, given {list(given)}, it does not reach {missed}."
        )


def propagation_of(encoding: Encoding) -> EncodingCheck:
    check_afresh(encoding)
    return EncodingCheck(
        name_of(encoding), next(_unnoticed(encoding), None), takes_long_sums(encoding)
    )


def _unnoticed(encoding: Encoding) -> Iterator[PropagationGap]:
    """Nothing follows until k are true or the rest are false, so only those cases need trying."""
    for size in range(1, BINOMIAL_CELLS + 1):
        for k in range(size + 1):
            encode(cnf := Cnf(), encoding, range(size), k, k)
            for sign, number in ((1, k), (-1, size - k)):
                literals = [sign * variable for variable in range(1, size + 1)]
                for given in combinations(literals, number):
                    reached = _propagated(cnf.clauses, given)
                    for literal in literals:
                        if literal not in given and -literal not in reached:
                            yield PropagationGap(size, k, given, -literal)


def _propagated(clauses: Sequence[Sequence[int]], given: Sequence[int]) -> set[int]:
    true, before = set(given), -1
    while len(true) > before:
        before = len(true)
        for clause in clauses:
            if len(unrefuted := {literal for literal in clause if -literal not in true}) == 1:
                true |= unrefuted
    return true
