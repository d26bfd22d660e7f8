"""Which cells the board picks out, and as what."""

from minesat.board import FLAG, Cell
from minesat.explanations import Line
from minesat_tui.sessions import View


def roles_in(view: View, lines: list[Line], link: int | None, with_guess: bool) -> dict[Cell, str]:
    roles = _spoken_of(lines, link)
    if view.ending:
        flags = dict.fromkeys(view.position.find(FLAG), "wrong")
        roles = flags | dict.fromkeys(view.ending.mines, "shown") | roles
        if view.ending.exploded:
            roles[view.ending.exploded] = "hit"
    if view.guess and with_guess:
        roles[view.guess.cell] = "guess"
    return roles


def _spoken_of(lines: list[Line], link: int | None) -> dict[Cell, str]:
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
