"""What each cell shows, by how its tile looks and by how well that suits the other clues."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from minesat.board import DIGITS, FLAG, HIDDEN, MINE, Cell, Position, surroundings_of
from minesat.formats.consistency import evidence_for, fits, log_chance
from minesat.formats.pictures.classifying import TileLabels, cells_with
from minesat.formats.pictures.networks import CROSSED_OUT, KINDS, OBSCURED, Floats
from minesat.limits import checkpoint
from minesat.solver.proofs.clash import refusal_of

# The chance of being wrong at which a cell is in doubt: if it is read as a number, on which proofs
# would rest, and if it is not.
DOUBT, HARMLESS_DOUBT = 3e-5, 0.03
UNCLEAR = 0.003  # the same at which a covered cell may have a flag more or less than is read
UNHEARD_OF = 1e-4  # the networks' chance under which a symbol is not thought of
USUAL_CHANCE = 0.25  # of a cell's showing some number, which the networks have already allowed for
USUAL_RISK = 0.3  # likewise of its being a mine
WRONG_FLAGS = 0.03  # the share of flags that are on safe cells
UNOPENED = 0.02  # the chance that a hidden cell is beside a zero, which would have opened it
AMONG_DOUBTS = 0.7  # of a cell's neighbours
MOST_WEIGHED, MOST_CLASHES = 300, 4
AS_SEEN = str.maketrans({MINE: HIDDEN, OBSCURED: HIDDEN, CROSSED_OUT: FLAG})


class CellReading(NamedTuple):
    symbols: list[str]  # the likeliest of KINDS for each cell
    doubtful: list[int]  # that may be a number, or another number
    unclear: list[int]  # covered, but perhaps in another way, as by a flag


def shown_by(board: Position, symbols: Sequence[str]) -> Position:
    """As the player saw it, so with no mine on show."""
    cells = "".join(symbols).translate(AS_SEEN)
    return Position.on(board, cells, board.mines)


def plain_cells(board: Position, labels: TileLabels, doubt: float = DOUBT) -> Position:
    """The cells that the networks are sure of, and that do not clash. The rest are hidden."""
    is_plain = labels.chances.max(axis=1) > 1 - doubt
    symbols = [
        symbol if plain else HIDDEN for symbol, plain in zip(labels.symbols, is_plain, strict=True)
    ]
    position = shown_by(board, symbols)
    return position.changed(dict.fromkeys(clashing_clues(position), HIDDEN))


def clashing_clues(position: Position) -> list[Cell]:
    """Clues that cannot all hold. Somewhere among or beside them a cell is misread."""
    clues: list[Cell] = []
    for _ in range(MOST_CLASHES):
        if fits(position):
            break
        clues += refusal_of(surroundings_of(position.with_total(None))).clash.clues
        position = position.changed(dict.fromkeys(clues, HIDDEN))
    return clues


def weigh_cells(board: Position, labels: TileLabels) -> CellReading:
    """`board` gives the edges. A cell is made sure only by what is sure already."""
    labels = _opened_by_zeros(board, labels)
    symbols, surest = labels.symbols, labels.chances.max(axis=1)
    known = plain_cells(board.sure, labels)
    waiting = [
        index
        for index in np.argsort(-surest, kind="stable").tolist()
        if known.cells[index] == HIDDEN
        and (symbols[index] in DIGITS or surest[index] < 1 - UNCLEAR)
    ]
    waiting, doubtful = waiting[-MOST_WEIGHED:], waiting[:-MOST_WEIGHED]
    for _ in range(2):  # so that the early ones gain by the late ones too
        for index in waiting.copy():
            if (found := _weighed(known, index, labels.chances[index])).is_settled:
                symbols[index], known = found.symbol, _with(known, index, found.symbol)
                waiting.remove(index)
    likeliest = Position.on(board.likeliest, known.cells, None)
    for index in waiting:
        symbols[index] = _weighed(likeliest, index, labels.chances[index]).symbol
        likeliest = _with(likeliest, index, symbols[index])
    obscured = cells_with(symbols, OBSCURED)
    doubtful += [
        i for i in obscured if not labels.looks_covered[i] and _is_beside(likeliest, i, DIGITS)
    ]
    # A zero would have opened these, so they may be background, or not yet drawn.
    doubtful += [i for i in cells_with(symbols, HIDDEN) if _is_beside(likeliest, i, "0")]
    doubted = {*doubtful, *waiting}
    doubted |= {i for i in _surrounded_by(board, doubted) if symbols[i] in DIGITS}
    unclear = [
        i for i, kind in enumerate(symbols) if kind not in DIGITS and surest[i] < 1 - UNCLEAR
    ]
    return CellReading(symbols, sorted(doubted), [*unclear, *obscured])


def _surrounded_by(board: Position, doubted: set[int]) -> list[int]:
    """Errors come together, so a clue whose neighbours are mostly in doubt is in doubt too."""
    beside = Counter(near for index in doubted for near in board.around(index))
    return [i for i, count in beside.items() if count / len(board.around(i)) > AMONG_DOUBTS]


def _opened_by_zeros(board: Position, labels: TileLabels) -> TileLabels:
    """A tile that cannot be seen is open if it is beside a zero. The clues must say its number."""
    seen, chances = shown_by(board, labels.symbols), labels.chances.copy()
    for index in cells_with(labels.symbols, OBSCURED):
        if _is_beside(seen, index, "0"):
            chances[index] = [(kind in DIGITS + HIDDEN) / 10 for kind in KINDS]
    return labels._replace(chances=chances)


def _with(position: Position, index: int, symbol: str) -> Position:
    return position.changed({position.cell(index): symbol.translate(AS_SEEN)})


def _is_beside(position: Position, index: int, symbols: str) -> bool:
    return any(position.cells[near] in symbols for near in position.around(index))


class _Weighed(NamedTuple):
    symbol: str  # the likeliest
    is_settled: bool  # which number it shows, if any


def _weighed(known: Position, index: int, looks: Floats) -> _Weighed:
    checkpoint()
    before, cell = log_chance(known), known.cell(index)

    def chance_of(symbol: str) -> float:
        return math.exp(evidence_for(known.changed({cell: symbol}), before))

    seen = {
        kind: look for kind, look in zip(KINDS, looks.tolist(), strict=True) if look > UNHEARD_OF
    }
    risk = chance_of(MINE) if seen.keys() & {FLAG, MINE} else 0.0
    as_mine = min(risk / USUAL_RISK + WRONG_FLAGS, 1)  # a proved mine need not be flagged
    suits = {kind: chance_of(kind) / USUAL_CHANCE for kind in seen if kind in DIGITS}
    suits |= {
        FLAG: as_mine,
        MINE: as_mine,
        HIDDEN: UNOPENED if _is_beside(known, index, "0") else 1,
    }
    weights = {kind: look * suits.get(kind, 1) for kind, look in seen.items()}
    if not (whole := sum(weights.values())):  # nothing that it looks like fits, so the clash stands
        return _Weighed(max(seen, key=seen.__getitem__), False)
    best = max(weights, key=weights.__getitem__)
    if best not in DIGITS:
        as_number = sum(weight for kind, weight in weights.items() if kind in DIGITS) / whole
        return _Weighed(best, as_number < HARMLESS_DOUBT)
    # A number that the other clues force tells nothing new, so no proof can go wrong by it.
    is_forced = math.isfinite(before) and suits[best] * USUAL_CHANCE > 1 - 1e-9
    return _Weighed(best, weights[best] / whole > 1 - (HARMLESS_DOUBT if is_forced else DOUBT))
