"""Going from one board to another. The state on show holds the others, each of them once."""

from dataclasses import replace

from minesat.app.derived import is_dealt
from minesat.app.state import GameState, QuizState, State, with_notice
from minesat.app.view import Instruction

MOST_BOARDS = 20
OVERLAYS = ("retry", "lesson", "clicks", "plan")  # they open in front of a board, and are closed
WAY_BACK = Instruction("{previous_board} goes back to the board that you left.")


def leave(state: State) -> State:
    """Nobody is looking at the board, so nothing runs."""
    state = replace(state, thinking=None, hover=None)
    if isinstance(state, GameState):
        return replace(state, running=False, stopwatch=state.stopwatch.stopped(state.now))
    if isinstance(state, QuizState):
        return replace(state, stopwatch=state.stopwatch.stopped(state.now))
    return state


def enter(state: State) -> State:
    """The board comes on show, and its clock runs if an answer or a move is awaited."""
    if isinstance(state, GameState) and state.kind == "play" and is_dealt(state):
        return replace(state, stopwatch=state.stopwatch.running(state.now))
    if isinstance(state, QuizState) and state.question and not state.settled:
        return replace(state, stopwatch=state.stopwatch.running(state.now))
    return state


def switch_to(state: State, board: State) -> State:
    boards = (*state.earlier, replace(leave(state), earlier=(), notices=()))
    earlier = tuple(each for each in boards if each.id != board.id)[-MOST_BOARDS:]
    shared = replace(board, client=state.client, preferences=state.preferences, now=state.now)
    return enter(replace(shared, earlier=earlier))


def open_board(state: State, board: State) -> State:
    """The first time that a person's own work is left behind, they are told of the way back."""
    while state.kind in OVERLAYS and state.earlier:
        state = close(state)
    first = _has_own_work(state) and not any(map(_has_own_work, state.earlier))
    shown = switch_to(state, board)
    return with_notice(shown, WAY_BACK) if first else shown


def _has_own_work(state: State) -> bool:
    if isinstance(state, GameState):
        return state.autosave or state.kind == "review"
    return state.kind == "position" and len(state.drafts) > 1


def previous_board(state: State) -> State:
    return switch_to(state, state.earlier[-1])


def close(state: State) -> State:
    behind = previous_board(state)
    return replace(behind, earlier=behind.earlier[:-1])
