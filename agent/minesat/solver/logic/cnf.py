"""A formula in conjunctive normal form, with a variable for each cell in it."""

from collections.abc import Iterable, Sequence


class Cnf:
    def __init__(self) -> None:
        self.variables = 0
        self.clauses: list[list[int]] = []
        self.at_most: list[tuple[list[int], int]] = []  # for solvers with native cardinality
        self.variable_of: dict[int, int] = {}  # by cell; true means a mine

    def new_variable(self) -> int:
        self.variables += 1
        return self.variables

    def add_copy(self, template: "Cnf", inputs: Sequence[int]) -> None:
        """Its first variables stand for `inputs`, and the rest are made afresh."""
        names = [
            0,
            *inputs,
            *(self.new_variable() for _ in range(template.variables - len(inputs))),
        ]
        self.clauses += [[names[x] if x > 0 else -names[-x] for x in c] for c in template.clauses]

    def literal(self, cell: int, mined: bool = True) -> int:
        if cell not in self.variable_of:
            self.variable_of[cell] = self.new_variable()
        return self.variable_of[cell] if mined else -self.variable_of[cell]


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
