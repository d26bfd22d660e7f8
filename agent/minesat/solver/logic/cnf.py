"""A formula in conjunctive normal form, with a variable for each cell in it."""

from collections.abc import Iterable, Sequence
from operator import neg


class Cnf:
    def __init__(self) -> None:
        self.variables = 0
        self.clauses: list[Sequence[int]] = []
        self.at_most: list[tuple[list[int], int]] = []  # for solvers with native cardinality
        self.variable_of: dict[int, int] = {}  # by cell; true means a mine

    def new_variable(self) -> int:
        self.variables += 1
        return self.variables

    def add_copy(self, template: "Cnf", inputs: Sequence[int]) -> None:
        """Its first variables stand for `inputs`, and the rest are made afresh."""
        first, self.variables = (
            self.variables + 1,
            self.variables + template.variables - len(inputs),
        )
        names = [*inputs, *range(first, self.variables + 1)]
        renamed = [0, *names, *map(neg, reversed(names))].__getitem__  # by literal, negative too
        self.clauses += [tuple(map(renamed, clause)) for clause in template.clauses]

    def switch_on_by(self, selector: int, start: int) -> None:
        """Make the clauses from number `start` on hold only while that variable is true."""
        self.clauses[start:] = [(*clause, -selector) for clause in self.clauses[start:]]

    def literal(self, cell: int, mined: bool = True) -> int:
        variable = self.variable_of.get(cell)
        if variable is None:
            variable = self.variable_of[cell] = self.variables = self.variables + 1
        return variable if mined else -variable


def dimacs(
    variables: int,
    clauses: Sequence[Sequence[int]],
    comments: Iterable[str] = (),
    projection: Iterable[int] | None = None,
) -> str:
    """A model counter counts over the `projection`, which is given as its competition has it."""
    lines = [*(f"c {comment}" for comment in comments), f"p cnf {variables} {len(clauses)}"]
    if projection is not None:
        shown = " ".join(map(str, [*projection, 0]))
        lines = ["c t pmc", *lines, f"c p show {shown}", f"c ind {shown}"]  # the last is older
    lines += [" ".join(map(str, [*clause, 0])) for clause in clauses]
    return "\n".join(lines) + "\n"
