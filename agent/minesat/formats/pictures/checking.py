"""The solver's check of what was seen: it clears some doubts, and raises others."""

from collections.abc import Mapping
from dataclasses import replace

from minesat.board import COVERED, DIGITS, HIDDEN, Cell, Position, surroundings_of
from minesat.formats.fitting import fits
from minesat.solver.proofs.clash import refusal_of

MOST_RETRIED, MOST_CLASHES = 40, 4


def still_doubtful(position: Position, rivals: Mapping[int, str]) -> list[Cell]:
    """Of the cells that may each be something else, those where that would fit as well."""
    doubts = {position.cell(index): symbols for index, symbols in sorted(rivals.items())}
    if len(doubts) > MOST_RETRIED or not fits(position):
        return list(doubts)
    # Each is tried with the others left out, since two mistakes can cover for each other.
    without = position.changed(dict.fromkeys(doubts, HIDDEN))
    return [
        cell
        for cell, symbols in doubts.items()
        if not symbols or any(fits(without.changed({cell: symbol})) for symbol in symbols)
    ]


def clashing_clues(position: Position) -> list[Cell]:
    """Clues that cannot all hold. Somewhere among or beside them a cell is misread."""
    clues: list[Cell] = []
    for _ in range(MOST_CLASHES):
        if fits(position):
            break
        clues += refusal_of(surroundings_of(replace(position, mines=None))).clash.clues
        position = position.changed(dict.fromkeys(clues, HIDDEN))
    return clues


def is_won(position: Position) -> bool:
    """Every covered cell is a mine, as the clues or the total show."""
    covered = {index for index, symbol in enumerate(position.cells) if symbol in COVERED}
    touching = {
        index: covered.intersection(position.around(index))
        for index, symbol in enumerate(position.cells)
        if symbol in DIGITS
    }
    if position.cut or any(len(touching[i]) != int(position.cells[i]) for i in touching):
        return False
    return len(covered) == position.mines or covered == set().union(*touching.values())
