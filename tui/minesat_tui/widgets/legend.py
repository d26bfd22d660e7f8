"""What the board's signs mean."""

from minesat.explanations import Role
from minesat.explanations.lines import Span

Entry = tuple[str, Role | None, str]

OF_PROOFS: tuple[Entry, ...] = (
    ("A2+", "plus", "a clue that needs mines"),
    ("B1-", "minus", "a clue that limits them"),
    ("a b", "plus", "cells that they share, lettered by clue"),
    ("✓", "safe", "proved safe by this step"),
    ("●", "mine", "proved a mine by this step"),
    ("●?", None, "only supposed, for the sake of argument"),
)
OF_GUESSES: tuple[Entry, ...] = (
    ("A", "guess", "the guess"),
    ("B C", "rival", "its rivals"),
    ("12", None, "a risk in percent; one figure stands for all the cells that touch no clue"),
    ("½", "toss", "part of a coin toss that no number can settle"),
    ("×", None, "dead: it can show only one number"),
)
OF_BOARDS: tuple[Entry, ...] = (
    ("· ● F", None, "hidden; a known mine; a flag"),
    ("◇", "group", "cells spoken of together"),
    ("▒", None, "a wall"),
    ("X", "hit", "the mine that was hit, or in a review the mistake"),
    ("✗", "wrong", "a wrong flag"),
)


def legend(entries: tuple[Entry, ...]) -> list[list[Span]]:
    return [
        [(sign, role), (f"{' ' * (6 - len(sign))}{meaning}", None)]
        for sign, role, meaning in entries
    ]
