"""Why a guess pays: what each number that it could show would lead to."""

from minesat.board import Cell, cell_name
from minesat.explanations.words.doubts import if_read_rightly
from minesat.explanations.words.lines import Line, Mark, marked
from minesat.explanations.words.wording import are, percent
from minesat.messages import joined
from minesat.solver.counting.odds import Odds
from minesat.solver.outcomes import Outcome, outcomes_of


def explain_outcomes(odds: Odds, cell: Cell) -> list[Line]:
    """A line that sums them up, and then one for each number, those that free cells first."""
    name, outcomes = cell_name(cell), outcomes_of(odds, cell)
    if not outcomes:
        why = (
            "is certainly a mine"
            if outcomes == ()
            else "has outcomes that cannot be counted exactly"
        )
        if cell in odds.if_read_rightly(mined=True):
            why = f"is a mine {if_read_rightly(odds)}"
        return [Line(f"{name} {why}.")]
    risk, onward = odds.risk(cell), sum(one.chance for one in outcomes if one.safe)
    stuck = sum(one.chance for one in outcomes if not one.safe)
    if cell in odds.if_read_rightly(mined=False):
        parts, onward = [f"is safe ({if_read_rightly(odds)})"], round(onward, 9)
    else:
        parts = [f"is a mine {percent(risk)} of the time"] if risk else []
    parts += [f"frees other cells {percent(min(onward, 1))} of the time"] if onward else []
    parts += [f"is safe but frees nothing {percent(min(stuck, 1))} of the time"] if stuck else []
    in_order = sorted(outcomes, key=lambda one: (not one.safe, -round(one.chance, 12)))
    summary = Line(f"{name} {joined(parts)}.", marked("group", [cell]))
    return [summary, *(_outcome_line(cell, outcome) for outcome in in_order)]


def _outcome_line(cell: Cell, outcome: Outcome) -> Line:
    shows, chance, safe, mines = outcome
    marks = {cell: Mark("shows", str(shows))} | marked("if safe", safe)
    said = f"{percent(min(chance, 1))}: {cell_name(cell)} shows {shows}"
    # The mines are the links by which a cell far off comes to be freed.
    found = ", and ".join(are(cells, cells is mines) for cells in (mines, safe) if cells)
    said += ("" if safe else ", which frees no other cell") + (f". Then {found}." if found else ".")
    return Line(said, marks | marked("if mine", mines), supposed=True)
