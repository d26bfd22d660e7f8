"""What is in doubt in a screenshot, and so what its risks rest on."""

from typing import NamedTuple

from minesat.board import DIGITS, FLAG, Cell, Position, cell_name
from minesat.explanations.words.wording import cell_list, plural
from minesat.messages import joined
from minesat.solver.counting.odds import Odds

MOST_SPELLED_OUT = 3  # doubtful cells in one sentence


class Assumption(NamedTuple):
    """One thing for a person to confirm: a cell, the edges, or else the total."""

    text: str
    cell: Cell | None = None
    edges: tuple[str, ...] = ()

    def confirmed_in(self, position: Position) -> Position:
        if not (self.cell or self.edges):
            return position.with_total(position.mines)
        cells = {*position.doubtful_cells} - {self.cell}
        return position.doubting(cells, {*position.doubtful_edges} - {*self.edges})


def assumptions_of(position: Position) -> list[Assumption]:
    found = []
    if edges := position.doubtful_edges:
        ends = f"ends at the {joined(edges)}" if position.cut else "is whole"
        found.append(Assumption(f"the board {ends}", edges=edges))
    if position.total_assumed:
        total = position.mines or 0
        found.append(Assumption(f"there {'is' if total == 1 else 'are'} {plural(total, 'mine')}"))
    for cell in position.doubtful_cells:
        symbol = position[cell]
        shows = "is flagged" if symbol == FLAG else "is hidden"
        shows = f"shows {symbol}" if symbol in DIGITS else shows
        found.append(Assumption(f"{cell_name(cell)} {shows}", cell))
    return found


def if_read_rightly(odds: Odds) -> str:
    """The condition on a cell that only the likeliest reading settles."""
    texts = [each.text for each in assumptions_of(odds.position)]
    return f"if {joined(texts)}" if len(texts) <= 2 else "if the picture is read rightly"


def settled_if_read_rightly(odds: Odds, cell: Cell) -> str:
    """Nothing for a cell that the likeliest reading does not settle."""
    for mined, what in ((False, "safe"), (True, "a mine")):
        if cell in odds.if_read_rightly(mined):
            return f"{cell_name(cell)} is {what} {if_read_rightly(odds)}. That is not yet sure."
    return ""


def assumed_by(odds: Odds) -> str | None:
    """What the risks rest on, beyond what is sure."""
    position, said = odds.position, []
    assumptions, cells = assumptions_of(position), position.doubtful_cells
    texts = [each.text for each in assumptions if not each.cell or len(cells) <= MOST_SPELLED_OUT]
    texts += [f"{cell_list(cells)} are read rightly"] if len(cells) > MOST_SPELLED_OUT else []
    if texts:
        said.append(f"The risks assume that {joined(texts)}, but no proof does.")
    if odds.density and not odds.is_settled:
        cut = position.cut
        why = f"The board goes on beyond the {joined(cut)}, so" if cut else "With no total,"
        said.append(f"{why} the risks assume that {100 * odds.density:g}% of cells are mines.")
    return " ".join(said) or None
