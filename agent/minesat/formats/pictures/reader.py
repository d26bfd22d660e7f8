"""From a screenshot to a position, with all that was assumed or could not be told."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from threadpoolctl import threadpool_limits

from minesat.board import DIGITS, HIDDEN, MINE, Cell, Position
from minesat.errors import BadInput
from minesat.formats.board_file import BoardFile, Loss, Reading, Screenshot
from minesat.formats.consistency import fits
from minesat.formats.pictures.checking import can_do_without, clashing_clues, cleared, is_won
from minesat.formats.pictures.classifying import TileLabels, cells_with
from minesat.formats.pictures.decoding import decode
from minesat.formats.pictures.edges import cut_edges, framing_of
from minesat.formats.pictures.lattice import cut_tiles
from minesat.formats.pictures.networks import OBSCURED
from minesat.formats.pictures.search import FoundBoard, boards_in
from minesat.formats.pictures.totals import take_total, take_total_of_loss
from minesat.messages import CellName, OptionHint, Part, Phrase, Setting, joined

MOST_NAMED = 12
MOST_MARKED = 2  # hidden cells with a mark on them. With more, one may well be a flag
HIT_REDNESS = 35  # levels, over a whole tile; a red cross over a wrong flag has less


def read(data: bytes, reading: Reading) -> BoardFile:
    if reading.expect == "layout":
        raise BadInput("a picture is read as a position, which does not say where the mines are")
    # The products are small: threads gain nothing, and on a busy machine they wait for each other.
    with threadpool_limits(1):
        return _read(data, reading)


def _read(data: bytes, reading: Reading) -> BoardFile:
    boards = boards_in(decode(data))
    if not boards:
        raise BadInput(
            "no board was found in this picture. It needs square cells, "
            "upright, 12 pixels across or more, with some of them open"
        )
    (_, extent, naming), *others = boards
    cells = "".join(naming.symbols).replace(OBSCURED, HIDDEN).replace(MINE, HIDDEN)
    position = Position(len(extent.columns), len(extent.rows), cells)
    board = BoardFile(screenshot=Screenshot(data, boards[0].box))
    reading = replace(reading, mines=reading.total_in(position))
    if others:
        board.notes.append((f"the picture has {len(boards)} boards, and the largest is read",))
    first_sight = _with_edges(board, position, boards[0], reading)
    position, doubtful = cleared(first_sight, naming.rivals)
    if mended := [c for c in map(position.cell, naming.rivals) if position[c] != first_sight[c]]:
        board.notes.append(("the clues round ", *_named(mended), " settled what is there"))
    board.position, mines = position, cells_with(naming.symbols, MINE)
    if mines:
        board.loss = loss = _loss(boards[0], mines, doubtful)
        showing = CellName(*(loss.hit or loss.mines)[0])
        board.objection = ("this game is over: a mine is showing at ", showing)
        if not position.cut and reading.mines is None:
            take_total_of_loss(board, position, loss.mines)
        return board
    _settle(board, position, boards[0], doubtful, reading)
    return board


def _settle(
    board: BoardFile, position: Position, seen: FoundBoard, doubtful: list[Cell], reading: Reading
) -> None:
    """Whether a game under way can be answered, and with what total."""
    naming = seen.naming
    unsure = sorted({*doubtful, *_account_for_covered(board, position, naming)})
    flags_sure = not (unsure or naming.marked[MOST_MARKED:] or OBSCURED in naming.symbols)
    if unsure and can_do_without(position, unsure):
        position = board.position = position.changed(dict.fromkeys(unsure, HIDDEN))
        taken = " could not be read for sure: taken as hidden, so what is certain holds either way"
        board.notes.append((*_named(unsure), taken))
        unsure = []
    _object(board, unsure, clashing_clues(position))
    if not position.cut and reading.mines is None:
        take_total(board, position, seen, flags_sure)
    if not position.cut and not board.objection:
        total = (board.position or position).mines if reading.mines is None else reading.mines
        _check_total(board, replace(position, mines=total))


def _loss(seen: FoundBoard, mines: list[int], unsure: list[Cell]) -> Loss:
    """The mine that was hit lies on a ground that is redder than the others'."""
    cells, geometry = seen.extent.cells, seen.extent.geometry
    tiles = cut_tiles(seen.sheet.image, seen.sheet.lattice, *seen.extent).reshape(len(cells), -1, 4)
    colours = tiles[mines, :, :3].astype(float)
    redness = (colours[..., 0] - colours[..., 1:].mean(axis=2)).mean(axis=1)
    others = [np.median(np.delete(redness, n)) if len(mines) > 1 else 0 for n in range(len(mines))]
    hit = [index for index, over in zip(mines, redness - others, strict=True) if over > HIT_REDNESS]
    doubtful = [index for index in map(geometry.index, unsure) if index not in mines]
    doubtful += cells_with(seen.naming.symbols, OBSCURED)
    return Loss(*(tuple(map(geometry.cell, sorted(set(some)))) for some in (mines, hit, doubtful)))


def _account_for_covered(board: BoardFile, position: Position, naming: TileLabels) -> list[Cell]:
    """Notes the cells that something lies over. Returns those that may well be clues."""
    marked = [index for index in naming.marked if index not in naming.rivals]
    covered_up = map(position.cell, sorted([*cells_with(naming.symbols, OBSCURED), *marked]))
    # A scrolled view is partial anyway. On a whole board, a clue that is lost must be asked for.
    lost = [cell for cell in map(position.cell, naming.maybe_open) if _beside_open(position, cell)]
    lost = [] if position.cut else lost
    if taken := [cell for cell in covered_up if cell not in lost]:
        board.notes.append(("something lies over ", *_named(taken), ": taken as hidden"))
    return lost


def _with_edges(
    board: BoardFile, position: Position, seen: FoundBoard, reading: Reading
) -> Position:
    sure = position.changed(dict.fromkeys(map(position.cell, seen.naming.rivals), HIDDEN))
    cut = () if reading.uncut else cut_edges(sure, framing_of(seen.sheet, seen.extent), reading)
    if more := [edge for edge in cut if edge not in reading.cut]:
        whole = Setting("cut", ",".join(["none", *reading.cut]))
        hint = OptionHint(whole, ". If it does not, give ", "")
        board.notes.append((f"the board may go on beyond the {joined(more)}", hint))
    return position.cut_at((*cut, *reading.cut))


def _beside_open(position: Position, cell: Cell) -> bool:
    return any(position.cells[near] in DIGITS for near in position.around(position.index(cell)))


def _object(board: BoardFile, doubtful: list[Cell], clashing: list[Cell]) -> None:
    board.unsure = tuple(doubtful)
    reasons: list[Part] = []
    if doubtful:
        reasons += [*_named(doubtful), " could not be read for sure" + ("; " if clashing else "")]
    if clashing:
        reasons += ["as read, no layout fits the clues at ", *_named(clashing)]
    board.objection = tuple(reasons) or None


def _check_total(board: BoardFile, position: Position) -> None:
    if not fits(position, with_total=True):
        size = f"{position.width}x{position.height}"
        board.objection = (f"the {size} board, as read, cannot have {position.mines} mines",)
    elif is_won(position):
        board.notes.append(("this game is won: every safe cell is open",))


def _named(cells: Sequence[Cell]) -> Phrase:
    parts: list[Part] = [part for cell in cells[:MOST_NAMED] for part in (" ", CellName(*cell))]
    more = len(cells) - MOST_NAMED
    return (*parts[1:], f" and {more} more") if more > 0 else tuple(parts[1:])
