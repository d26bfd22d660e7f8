"""Ways to say in clauses that some cells hold a number of mines."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import combinations

from minesat.solver.logic import sorting_network
from minesat.solver.logic.cnf import Cnf

Encoder = Callable[[Cnf, list[int], int, int], None]
BINOMIAL_CELLS = 8  # a clue's most; past that the truth table explodes, and a totalizer stands in


def binomial(cnf: Cnf, literals: list[int], at_least: int, at_most: int) -> None:
    """No extra variables: any at_most + 1 cells hold a safe one, and likewise for mines."""
    cnf.clauses += [[-x for x in some] for some in combinations(literals, at_most + 1)]
    cnf.clauses += [list(some) for some in combinations(literals, len(literals) - at_least + 1)]


def native(cnf: Cnf, literals: list[int], at_least: int, at_most: int) -> None:
    cnf.at_most.append((literals, at_most))
    cnf.at_most.append(([-x for x in literals], len(literals) - at_least))


@lru_cache(maxsize=512)
def _pysat_template(kind: str, size: int, at_least: int, at_most: int) -> Cnf:
    from pysat.card import CardEnc, EncType

    template, inputs = Cnf(), list(range(1, size + 1))
    template.variables = size
    for encode, bound, trivial in ((CardEnc.atleast, at_least, 0), (CardEnc.atmost, at_most, size)):
        if bound != trivial:
            part = encode(inputs, bound, template.variables, encoding=getattr(EncType, kind))
            template.clauses += part.clauses
            template.variables = max(template.variables, part.nv)  # nv can be below top_id
    return template


def _from_pysat(kind: str, cnf: Cnf, literals: list[int], at_least: int, at_most: int) -> None:
    template = _pysat_template(kind, len(literals), at_least, at_most)
    names = [0, *literals, *(cnf.new_variable() for _ in range(template.variables - len(literals)))]
    cnf.clauses += [[names[x] if x > 0 else -names[-x] for x in c] for c in template.clauses]


ENCODINGS: dict[str, Encoder] = {
    "binomial": binomial,
    "sorting-network": sorting_network.between,
    "sequential": partial(_from_pysat, "seqcounter"),
    "totalizer": partial(_from_pysat, "totalizer"),
    "native": native,
}


def encode(cnf: Cnf, encoding: str, cells: Sequence[int], at_least: int, at_most: int) -> None:
    """Add that `cells` hold from `at_least` to `at_most` mines."""
    literals = [cnf.literal(cell) for cell in cells]
    at_least, at_most = max(at_least, 0), min(at_most, len(literals))
    if at_least > at_most:
        contradiction = cnf.new_variable()  # not every solver takes an empty clause
        cnf.clauses += [[contradiction], [-contradiction]]
    elif at_least > 0 or at_most < len(literals):
        if encoding == "binomial" and len(literals) > BINOMIAL_CELLS:
            encoding = "totalizer"
        ENCODINGS[encoding](cnf, literals, at_least, at_most)
