"""Commands that edit a position."""

from dataclasses import replace

from minesat.app.commands.stepping import go_to_deduction
from minesat.app.derived import findings_of
from minesat.app.draft import Draft
from minesat.app.state import OVERVIEW, PositionState, with_board_changed
from minesat.app.views import board_view
from minesat.board import DIGITS, FLAG, HIDDEN, MINE, WALL, Cell, edges_named
from minesat.checks import require_choice
from minesat.explanations.words import assumptions_of, marks_of
from minesat.explanations.words.cells import next_cell
from minesat.formats import Reading
from minesat.limits import checkpoint


def solve_position(state: PositionState) -> PositionState:
    """After a paste, the cursor goes to what stands in the way, or else to a picture's answer."""
    draft, solved = state.draft, replace(state, status="ready")
    if state.awaits_board:
        return solved
    if state.index != OVERVIEW:  # the step on show is to be answered again
        solved = go_to_deduction(solved, state.index)
        checkpoint()
    board_view(solved)
    (history, lines), cell = findings_of(solved), None
    if history is None:
        cell = next(filter(draft.position.contains, marks_of(lines)), None)
    elif draft.screenshot:
        cell = (draft.loss and next(iter(draft.loss.hit), None)) or next_cell(history.analysis)
    cursor = cell if cell and state.cursor_follows else state.cursor
    return replace(solved, cursor=cursor, cursor_follows=False)


def _with_drafts(state: PositionState, drafts: tuple[Draft, ...]) -> PositionState:
    draft = drafts[-1]
    cursor = state.cursor if state.cursor and draft.position.contains(state.cursor) else (0, 0)
    return with_board_changed(
        state, drafts=drafts, status="solving", index=OVERVIEW, steps=0, cursor=cursor
    )


def edit(state: PositionState, draft: Draft) -> PositionState:
    return _with_drafts(state, (*state.drafts, draft))


def toggle_editing(state: PositionState) -> PositionState:
    status = "solving" if state.awaits_board else state.status
    return replace(state, editing=not state.editing, status=status)


def undo(state: PositionState) -> PositionState:
    return _with_drafts(state, state.drafts[:-1])


def _cursor(state: PositionState) -> Cell:
    return state.cursor or (0, 0)


def put(state: PositionState, symbol: str) -> PositionState:
    require_choice("symbol", symbol, [*DIGITS, HIDDEN, FLAG, MINE, WALL])
    return edit(state, state.draft.with_cell(_cursor(state), symbol))


def type_symbol(state: PositionState, symbol: str) -> PositionState:
    return _move_along(put(replace(state, cursor_follows=False), symbol), 1)


def backspace(state: PositionState) -> PositionState:
    return put(_move_along(state, -1), HIDDEN)


def _move_along(state: PositionState, by: int) -> PositionState:
    board = state.draft.position
    cursor = board.cell(min(max(board.index(_cursor(state)) + by, 0), board.size - 1))
    return replace(state, cursor=cursor, wrapped=by > 0 and cursor[1] == 0)


def next_row(state: PositionState) -> PositionState:
    """On a doubtful cell, it confirms that instead."""
    draft, cursor = state.draft, _cursor(state)
    if here := [each for each in assumptions_of(draft.position) if each.cell == cursor]:
        return edit(state, draft.confirming(here))
    below = min(cursor[0] + 1, draft.position.height - 1), 0
    return replace(state, cursor=cursor if state.wrapped else below, wrapped=False)


def confirm_all(state: PositionState) -> PositionState:
    return edit(state, state.draft.confirming(assumptions_of(state.draft.position)))


def confirm(state: PositionState, text: str) -> PositionState:
    """One thing that is in doubt, named by its words so that a second click does nothing."""
    chosen = [each for each in assumptions_of(state.draft.position) if each.text == text]
    return edit(state, state.draft.confirming(chosen)) if chosen else state


def set_total(state: PositionState, mines: int | None) -> PositionState:
    return edit(state, state.draft.with_total(mines))


def set_counter(state: PositionState, left: int | None) -> PositionState:
    """Set the total from what the game's counter shows."""
    return set_total(state, Reading(left=left).total_in(state.draft.position))


def set_cut(state: PositionState, edges: str) -> PositionState:
    """The edges beyond which the board goes on are given with commas between."""
    return edit(state, state.draft.with_cut(edges_named(edges)))


def toggle_cut(state: PositionState, edge: str) -> PositionState:
    return set_cut(state, ",".join({edge} ^ {*state.draft.position.cut}))


def awaits_hit(state: PositionState) -> bool:
    loss = state.draft.loss
    return bool(loss and (len(loss.hit) != 1 or loss.hit[0] not in loss.mines))


def name_hit(state: PositionState) -> PositionState:
    """The cell under the cursor is the mine that lost the game."""
    position = state.draft.position
    position.require_covered(position.index(_cursor(state)))
    return edit(state, state.draft._replace(hit=_cursor(state)))
