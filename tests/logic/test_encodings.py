from itertools import product

import pytest

from minesat.solver.logic.backends import solver_factory
from minesat.solver.logic.cnf import Cnf
from minesat.solver.logic.encodings import ENCODINGS, encode


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_each_encoding_allows_exactly_the_right_sums(encoding):
    for size in range(10):
        bounds = product(range(-1, size + 2), repeat=2) if size < 6 else [(2, 2), (0, 3), (4, 9)]
        for at_least, at_most in bounds:
            solver = solver_factory("sat", encoding, None)()
            solver.require(range(size), at_least, at_most)
            for values in product([False, True], repeat=size):
                allowed = solver.solve(enumerate(values), 1_000) is not None
                assert allowed == (at_least <= sum(values) <= at_most), (values, at_least, at_most)


def test_two_of_eight_is_64_binomial_clauses_and_no_extra_variable():
    cnf = Cnf()
    encode(cnf, "binomial", range(8), 2, 2)
    assert (len(cnf.clauses), cnf.variables) == (64, 8)


def test_the_sorting_network_is_fixed_by_two_unit_clauses():
    cnf = Cnf()
    encode(cnf, "sorting-network", range(8), 2, 2)
    assert sum(len(clause) == 1 for clause in cnf.clauses) == 2
