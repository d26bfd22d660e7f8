"""The solver's check of what was seen: it clears some doubts, and raises others."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from minesat.board import (
    COVERED,
    DIGITS,
    FLAG,
    HIDDEN,
    MINE,
    Cell,
    Position,
    surroundings_of,
)
from minesat.formats.consistency import fits
from minesat.solver.analysis import analyze
from minesat.solver.methods import Methods
from minesat.solver.proofs.clash import refusal_of

MOST_RETRIED, MOST_CLASHES, MOST_DONE_WITHOUT = 80, 4, 6


def cleared(position: Position, rivals: Mapping[int, str]) -> tuple[Position, list[Cell]]:
    """With each doubtful cell as the one thing that fits there; and those where that is no help."""
    doubts = {position.cell(index): symbols for index, symbols in sorted(rivals.items())}
    # Each is tried with the others left out, since two mistakes can cover for each other.
    known, before = position.changed(dict.fromkeys(doubts, HIDDEN)), None
    while len(doubts) <= MOST_RETRIED and known != before:
        before = known
        for cell, others in list(doubts.items()):
            # A flag may be wrong, but a doubtful tile is not suspected of being a wrong flag.
            tried = {symbol: symbol.replace(FLAG, MINE) for symbol in others}
            tried[position[cell]] = position[cell]
            fitting = [symbol for symbol in tried if fits(known.changed({cell: tried[symbol]}))]
            if others and len(fitting) == 1 and fitting[0] in position[cell] + DIGITS:
                known = known.changed({cell: fitting[0]})
                del doubts[cell]
    return known.changed({cell: position[cell] for cell in doubts}), list(doubts)


def can_do_without(position: Position, unsure: Sequence[Cell]) -> bool:
    """Whether these are few, and some other cell is safe whatever they show."""
    if len(unsure) > MOST_DONE_WITHOUT:
        return False
    rest = position.changed(dict.fromkeys(unsure, HIDDEN))
    if not fits(rest):
        return False
    return any(cell not in unsure for cell in analyze(rest, Methods(), with_guess=False).odds.safe)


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
