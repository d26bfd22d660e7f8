"""Cardinality by sorting.

Sort the literals so that the true ones come first, and the outputs form a thermometer: output i
is true just when more than i inputs are. Each bound on the sum is then one unit clause.
"""

from minesat.solver.logic.cnf import Cnf


def comparator(cnf: Cnf, a: int, b: int) -> list[int]:
    """Sort two literals: the larger is their OR, the smaller their AND."""
    either, both = cnf.new_variable(), cnf.new_variable()
    cnf.clauses += [[-a, either], [-b, either], [a, b, -either]]
    cnf.clauses += [[a, -both], [b, -both], [-a, -b, both]]
    return [either, both]


def merge(cnf: Cnf, left: list[int], right: list[int]) -> list[int]:
    """Batcher's odd-even merge of two sorted lists."""
    if not left or not right:
        return left + right
    if len(left) == len(right) == 1:
        return comparator(cnf, left[0], right[0])
    evens = merge(cnf, left[::2], right[::2])
    odds = merge(cnf, left[1::2], right[1::2])
    # The evens hold as many true literals as the odds, or one or two more. So interleaved they
    # are sorted but for one pair at most, and one row of comparators finishes the job.
    pairs = min(len(odds), len(evens) - 1)
    merged = evens[:1]
    for i in range(pairs):
        merged += comparator(cnf, odds[i], evens[i + 1])
    return merged + odds[pairs:] + evens[pairs + 1 :]


def thermometer(cnf: Cnf, literals: list[int]) -> list[int]:
    if len(literals) <= 1:
        return literals
    half = len(literals) // 2
    return merge(cnf, thermometer(cnf, literals[:half]), thermometer(cnf, literals[half:]))


def between(cnf: Cnf, literals: list[int], at_least: int, at_most: int) -> None:
    """Exactly k is at_least = at_most = k. A bound of 0 or len(literals) adds nothing."""
    more_than = thermometer(cnf, literals)
    if at_least > 0:
        cnf.clauses.append([more_than[at_least - 1]])
    if at_most < len(literals):
        cnf.clauses.append([-more_than[at_most]])
