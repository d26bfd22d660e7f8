"""Which cells an argument points at, and as what."""

from collections.abc import Sequence

from minesat.board import Cell
from minesat.explanations.words import Line


def roles_of(lines: Sequence[Line], link: int | None = None) -> dict[Cell, str]:
    """A whole argument shows its conclusion; one being walked, all that is supposed so far."""
    shown = [line for line in lines if not line.supposed]
    if link is not None:
        shown = []
        for line in lines[: link + 1]:
            standing = [s for s in shown if s.supposed and s.depth <= line.depth]
            shown = [*standing, line] if line.supposed else [line]
    roles: dict[Cell, str] = {}
    for line in shown:
        if link is None or line is shown[-1]:
            roles = dict.fromkeys(line.group, "group") | roles | dict.fromkeys(line.clues, "clue")
        roles |= dict.fromkeys(line.safe, "safe") | dict.fromkeys(line.mines, "mine")
    return roles
