"""Which cells the board picks out, and as what."""

from minesat.board import FLAG, Cell
from minesat.explanations import Line, roles_of
from minesat_tui.sessions import View


def roles_in(view: View, lines: list[Line], link: int | None, with_guess: bool) -> dict[Cell, str]:
    roles = roles_of(lines, link)
    if view.ending:
        flags = dict.fromkeys(view.position.find(FLAG), "wrong")
        roles = flags | dict.fromkeys(view.ending.mines, "shown") | roles
        if view.ending.exploded:
            roles[view.ending.exploded] = "hit"
    if view.guess and with_guess:
        roles[view.guess.cell] = "guess"
    return roles
