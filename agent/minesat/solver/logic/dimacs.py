"""A formula as text, in the form that SAT solvers read."""

from collections.abc import Iterable, Sequence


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
