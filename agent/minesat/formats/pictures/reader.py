"""From a screenshot to its likeliest position, with all that is still in doubt."""

import math
from dataclasses import replace

from threadpoolctl import threadpool_limits

from minesat.board import COVERED, DIGITS, FLAG, MINE, Position
from minesat.errors import BadInput
from minesat.formats.board_file import BoardFile, Loss, Reading, Screenshot
from minesat.formats.consistency import fits
from minesat.formats.pictures.background import safe_as_background
from minesat.formats.pictures.cells import clashing_clues, plain_cells, shown_by, weigh_cells
from minesat.formats.pictures.classifying import cells_with
from minesat.formats.pictures.decoding import decode
from minesat.formats.pictures.edges import PLAIN_FRAME, weigh_edges
from minesat.formats.pictures.losses import loss_in
from minesat.formats.pictures.networks import OBSCURED
from minesat.formats.pictures.search import FoundBoard, boards_in
from minesat.formats.pictures.totals import MineCounter, chance_of_total, usual_total, weigh_totals
from minesat.messages import CellName, OptionHint, Setting, cell_names, joined

FAIRLY_SURE = 0.01  # the chance of being misread under which a clue is evidence about an edge


def read(data: bytes, reading: Reading) -> BoardFile:
    if reading.expect == "layout":
        raise BadInput("a picture is read as a position, which does not say where the mines are")
    # The products are small: threads gain nothing, and on a busy machine they wait for each other.
    with threadpool_limits(1):
        boards = boards_in(decode(data))
        if not boards:
            raise BadInput(
                "no board was found in this picture. It needs square cells, "
                "upright, 12 pixels across or more, with some of them open and showing digits"
            )
        board = BoardFile(screenshot=Screenshot(data, boards[0].box))
        if len(boards) > 1:
            board.notes.append((f"the picture has {len(boards)} boards, and the largest is read",))
        _weigh(board, boards[0], reading)
        return board


def _weigh(board: BoardFile, seen: FoundBoard, reading: Reading) -> None:
    counter = MineCounter(seen)
    edges = _edges_of(seen, counter, reading)
    if more := [edge for edge in edges.cut if edge not in reading.cut]:
        hint = OptionHint(
            Setting("cut", ",".join(["none", *reading.cut])), ". If it does not, give ", ""
        )
        board.notes.append((f"the board may go on beyond the {joined(more)}", hint))
    symbols, doubtful, unclear = cells = weigh_cells(edges, seen.naming)
    position = shown_by(edges, symbols).doubting(map(edges.cell, doubtful), edges.doubtful_edges)
    if covered := [cell for cell in cells_with(symbols, OBSCURED) if cell not in doubtful]:
        named = cell_names([*map(position.cell, covered)])
        board.notes.append(("something lies over ", *named, ": taken as hidden"))
    if loss := loss_in(seen, position, cells):
        _take_loss(board, position, loss, reading)
        return
    # In a game under way, what looks like a mine is most likely a small flag.
    flags = dict.fromkeys(map(position.cell, cells_with(symbols, MINE)), FLAG)
    outermost = safe_as_background(seen.sheet, seen.extent, position.sure)
    doubts = [*position.doubtful_cells, *flags, *outermost]
    position = position.doubting(doubts, position.doubtful_edges)
    position = board.position = position.changed(flags)
    if clashing := clashing_clues(position.likeliest):
        board.objection = ("as read, no layout fits the clues at ", *cell_names(clashing))
    elif not position.cut:
        flags_sure = not (position.doubtful_cells or unclear)
        _take_total(board, position, counter, flags_sure, reading.total_in(position))


def _edges_of(seen: FoundBoard, counter: MineCounter, reading: Reading) -> Position:
    """A blank board, with the edges that are cut and those that are in doubt."""
    blank = Position.blank(seen.extent.geometry, None).cut_at(reading.cut)
    unframed = [edge for edge, odds in seen.framing.items() if odds < PLAIN_FRAME]
    if reading.uncut or not unframed:
        return blank
    symbols = seen.naming.symbols

    def has_usual_total() -> bool:
        given, flags = reading.total_in(shown_by(blank, symbols)), symbols.count(FLAG)
        if given is not None or MINE in symbols:
            return (given or flags + symbols.count(MINE)) == counter.usual
        counted = counter.total(flags, flags_sure=False)
        return counted is not None and counted.mines == counter.usual

    plain = replace(plain_cells(blank.cut_at(unframed), seen.naming, FAIRLY_SURE), cut=blank.cut)
    return Position.on(weigh_edges(plain, seen.framing, has_usual_total), blank.cells, None)


def _take_total(
    board: BoardFile, position: Position, counter: MineCounter, flags_sure: bool, given: int | None
) -> None:
    if given is None:
        total, notes = weigh_totals(position, counter.total(position.cells.count(FLAG), flags_sure))
        board.position = position.with_total(total.mines, assumed=not total.is_sure)
        board.total_from_counter, given = total.from_counter, total.mines
        board.notes += notes
    if not fits(position.likeliest.with_total(given), with_total=True):
        size = f"{position.width}x{position.height}"
        board.objection = (f"the {size} board, as read, cannot have {given} mines",)
    elif _is_won(position, given):
        board.notes.append(("this game is won: every safe cell is open",))


def _take_loss(board: BoardFile, position: Position, loss: Loss, reading: Reading) -> None:
    """A lost game's counter is not used, since some games reset it."""
    board.position, board.loss = position, loss
    showing = CellName(*(loss.hit or loss.mines)[0])
    board.objection = ("this game is over: a mine is showing at ", showing)
    if position.cut or reading.total_in(position) is not None:
        return
    if loss.totals:
        board.position = position.with_total(loss.totals[0], assumed=len(loss.totals) > 1)
        said = f"the total is {loss.totals[0]}, by the mines and the flags that are in sight"
        board.notes.append((said, OptionHint(Setting("mines"))))
    elif chance_of_total(position, (usual := usual_total(position)).mines) > -math.inf:
        board.position = position.with_total(usual.mines, assumed=True)
        board.notes.append(usual.note)


def _is_won(position: Position, total: int | None) -> bool:
    """Every covered cell is a mine, as the clues or the total show."""
    covered = {index for index, symbol in enumerate(position.cells) if symbol in COVERED}
    touching = {
        index: covered.intersection(position.around(index))
        for index, symbol in enumerate(position.cells)
        if symbol in DIGITS
    }
    if any(len(touching[index]) != int(position.cells[index]) for index in touching):
        return False
    return len(covered) == total or covered == set().union(*touching.values())
