"""An encoding that someone else wrote: a function `(literals, k, fresh)` that gives clauses.

It is called once for each size and k, and its clauses are checked and then used as a template. So
nothing that it does on a later call can slip past the check.
"""

import hashlib
import operator
import os
import random
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import redirect_stdout
from functools import cached_property, lru_cache
from importlib import import_module
from itertools import islice, product
from typing import NoReturn

from minesat.errors import BadInput, described
from minesat.solver.logic.cnf import Cnf

Exactly = Callable[[list[int], int, Callable[[], int]], Iterable[Iterable[int]]]

CHECKED_CELLS = 8  # a clue's most. Up to here the whole truth table is checked
MOST_CLAUSES = 1_000_000  # of one sum
SAMPLES = 30  # of a longer sum's assignments
# An encoding with more clauses than this for 8 of 16 would explode on the total, as binomial does.
MOST_CLAUSES_FOR_16 = 6_000


class OwnEncoding:
    def __init__(self, name: str, function: Exactly) -> None:
        self.name, self._function = name, function
        self._templates: dict[tuple[int, int], Cnf] = {}
        self._check_the_small()

    def _check_the_small(self) -> None:
        sizes = range(1, CHECKED_CELLS + 1)
        small = [self.template(size, k).clauses for size in sizes for k in range(size + 1)]
        self.digest = hashlib.sha256(repr(small).encode()).hexdigest()[:12]

    def ask_afresh(self) -> None:
        """In a notebook, what the function calls may have been changed since it was checked."""
        known, self._templates = self._templates, {}
        vars(self).pop("scales", None)
        for (size, k), template in known.items():
            if size <= CHECKED_CELLS and self._asked(size, k).clauses == template.clauses:
                self._templates[size, k] = template
        self._check_the_small()

    @cached_property
    def scales(self) -> bool:
        """Whether it can take the total too. The sizes rise slowly, in case it explodes."""
        sizes = range(CHECKED_CELLS + 2, 17, 2)
        return all(len(self._asked(n, n // 2).clauses) <= MOST_CLAUSES_FOR_16 for n in sizes)

    def __call__(self, cnf: Cnf, literals: list[int], at_least: int, at_most: int) -> None:
        """A range is made exact by variables that take up the slack."""
        inputs = literals + [cnf.new_variable() for _ in range(at_most - at_least)]
        cnf.add_copy(self.template(len(inputs), at_most), inputs)

    def template(self, size: int, k: int) -> Cnf:
        if (size, k) not in self._templates:
            template = self._asked(size, k)
            every = product((False, True), repeat=size)
            self._check(template, k, every if size <= CHECKED_CELLS else _near_misses(size, k))
            self._templates[size, k] = template
        return self._templates[size, k]

    def _asked(self, size: int, k: int) -> Cnf:
        template, case = Cnf(), f"the encoding {self.name}, asked for exactly {k} of {size},"
        template.variables = size
        try:
            with redirect_stdout(sys.stderr):  # or a stray print would spoil a formula
                given = self._function(list(range(1, size + 1)), k, template.new_variable)
                given = given if given is None else list(islice(given, MOST_CLAUSES + 1))
        except Exception as error:
            raise BadInput(f"{case} raised {described(error)}") from error
        if given is None or given[MOST_CLAUSES:]:
            raise BadInput(f"{case} gave {f'over {MOST_CLAUSES:,} clauses' if given else None}")
        for clause in given:
            try:
                template.clauses.append([operator.index(literal) for literal in clause])
            except TypeError:
                raise BadInput(
                    f"{case} gave the clause {clause!r:.40}. Clauses are lists of integers, "
                    "from the literals and from calls of fresh()"
                ) from None
        for literal in (literal for clause in template.clauses for literal in clause):
            if not 0 < abs(literal) <= template.variables:
                raise BadInput(f"{case} used {literal}, which is neither given nor from fresh()")
        return template

    def _check(self, template: Cnf, k: int, assignments: Iterable[Sequence[bool]]) -> None:
        from pysat.solvers import Solver

        with Solver(name="minisat22") as solver:
            for clause in template.clauses:
                solver.add_clause(clause)
            for values in assignments:
                assumed = [n if value else -n for n, value in enumerate(values, 1)]
                if solver.solve_limited(assumed, expect_interrupt=True) != (sum(values) == k):
                    self._refuse(values, k)

    def refuse_for_sum(self, values: list[bool], at_least: int, at_most: int) -> None:
        """If it is wrong on these values of a sum's cells, with the slack that suits them."""
        slack = [n < at_most - sum(values) for n in range(at_most - at_least)]
        if not at_least <= sum(values) <= at_most:
            raise BadInput(
                f"the encoding {self.name} is wrong: it lets {sum(values)} of {len(values)} be "
                f"true where {at_least} to {at_most} may be: {_spelled(values)}"
            )
        self._check(self.template(len(values + slack), at_most), at_most, [values + slack])

    def _refuse(self, values: Sequence[bool], k: int) -> NoReturn:
        does = "forbids" if sum(values) == k else "allows"
        raise BadInput(
            f"the encoding {self.name} is wrong: for exactly {k} of {len(values)}, it {does} "
            f"the assignment {_spelled(values)}, in which {sum(values)} are true"
        )


def _spelled(values: Sequence[bool]) -> str:
    return str([n if value else -n for n, value in enumerate(values, 1)])


def _near_misses(size: int, k: int) -> Iterator[list[bool]]:
    """With k true, one more and one fewer: bunched at either end, and scattered."""
    dice = random.Random(size * 1000 + k)
    for true in range(max(k - 1, 0), min(k + 1, size) + 1):
        values = [n < true for n in range(size)]
        yield from (values, values[::-1])
        yield from (dice.sample(values, size) for _ in range(SAMPLES // 3))


@lru_cache(maxsize=32)
def own_encoding(given: str | Exactly) -> OwnEncoding:
    """From a function, or its name as module:function."""
    if not isinstance(given, str):
        name = getattr(given, "__name__", type(given).__name__)
        return OwnEncoding(f"{getattr(given, '__module__', '')}:{name}", given)
    module, _, name = given.partition(":")
    if module.endswith(".py") or "/" in module:
        raise BadInput(f"the encoding {given} must name a module in this folder, without its .py")
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        with redirect_stdout(sys.stderr):
            loaded = import_module(module)
    except Exception as error:
        raise BadInput(f"the encoding {given} cannot be loaded: {described(error)}") from None
    if (function := getattr(loaded, name, None)) is None:
        place = getattr(loaded, "__file__", module)
        raise BadInput(f"the encoding {given} cannot be loaded: {place} has no {name!r}")
    return OwnEncoding(given, function)
