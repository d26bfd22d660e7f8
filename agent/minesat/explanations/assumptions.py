"""What rests on a total that nobody gave."""

from collections.abc import Sequence
from dataclasses import replace

from minesat.board import Cell
from minesat.explanations.words import cell_list
from minesat.solver.analysis import Analysis, analyze
from minesat.solver.methods import Methods


def resting_on_total(analysis: Analysis, methods: Methods) -> list[Cell]:
    """The certain cells that the clues alone are not shown to settle."""
    odds = analysis.odds
    alone = analyze(replace(analysis.position, mines=None), methods, with_guess=False).odds
    return sorted({*odds.safe, *odds.mines} - {*alone.safe, *alone.mines})


def explain_assumed_total(total: int | None, resting: Sequence[Cell], most: int = 8) -> str:
    said = f"The total of {total} is assumed. Risks and guesses rest on it"
    if not resting:
        return f"{said}, but no certain cell does."
    return f"{said}, and of the certain cells only {cell_list(resting, most)}."
