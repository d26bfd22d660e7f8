"""Commands that go back and forth through the steps of a game or a position, or through slides."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from minesat.app.commands.game import with_help
from minesat.app.derived import engine_of, history_of, is_trivial_step
from minesat.app.state import (
    OVERVIEW,
    GameState,
    PositionState,
    SlidesState,
    State,
    Stopwatch,
    with_board_changed,
    with_notice,
)
from minesat.app.views.game import move_times
from minesat.coach.history import History
from minesat.errors import Cancelled, MinesatError
from minesat.explanations.words import sentence
from minesat.game import PLAYER
from minesat.limits import checkpoint

Stepped = TypeVar("Stepped", GameState, PositionState)


def go(state: GameState | PositionState | SlidesState, index: int) -> State:
    """Go to that step, or as near to it as there is one."""
    if isinstance(state, SlidesState):
        return with_board_changed(state, index=max(min(index, state.last), 0))
    if isinstance(state, GameState):
        state = go_to_move(state, index)
        playback = Stopwatch(move_times(state.moves)[state.index])
        running = state.running and state.index < len(state.moves)
        playback = playback.running(state.now, state.preferences.speed) if running else playback
        return replace(state, running=running, playback=playback)
    return with_board_changed(state, index=OVERVIEW) if index < 0 else go_to_deduction(state, index)


def go_to_deduction(state: PositionState, index: int) -> PositionState:
    return _find(state, index, 1, lambda *_: True)


def go_to_move(state: GameState, index: int) -> GameState:
    return _find(state, max(index, 0), 1, lambda *_: True)


def step(state: GameState | PositionState | SlidesState, by: int) -> State:
    """Where the agent was stopped, going on takes the step that it had not yet made."""
    is_due = (
        isinstance(state, GameState) and state.kind == "watch" and state.index == len(state.moves)
    )
    return go(state, state.index + (0 if is_due and by > 0 else by))


def seek(state: Stepped, rungs: tuple[str, ...]) -> Stepped:
    """Go to the next step on one of these rungs, or else to the end."""
    review = engine_of(state).review if isinstance(state, GameState) else None

    def wanted(history: History, index: int) -> bool:
        move = history.record.actions[index]
        if review and move.by == PLAYER and move.to_open:
            return "guess" in rungs and review.verdict(index).odds is not None
        return move.by in rungs

    return _find(state, state.index + 1, 1, wanted)


def seek_stage(state: Stepped, rungs: tuple[str, ...]) -> State:
    """Go to a stage's next step, or after its last to its first."""
    history = history_of(found := seek(state, rungs))
    if history is None or found.index < len(history.record) or found.notices:
        return found
    first = next((n for n, move in enumerate(history.record.actions) if move.by in rungs), None)
    if first is None:
        return with_notice(go(state, state.index), "That stage makes no step here.")
    return with_notice(go(state, first), "That stage makes no later step, so this is its first.")


def seek_idea(state: Stepped, by: int) -> State:
    """Go to the agent's next step that is not trivial, or with -1 to the one before."""

    def wanted(history: History, index: int) -> bool:
        return history.record.actions[index].by != PLAYER and not is_trivial_step(history, index)

    return _find(state, max(state.index + by, 0), by, wanted)


def _find(state: Stepped, index: int, by: int, wanted: Callable[[History, int], bool]) -> Stepped:
    """The agent takes steps as they are needed. If it is stopped, those that it took are kept."""
    if (history := history_of(state)) is None:
        return state
    record, notices = history.record, []
    try:
        while True:
            while len(record) <= index and state.kind != "review" and not history.finished:
                checkpoint()
                history.advance()
            if index >= len(record) or index + by < 0 or wanted(history, index):
                break
            checkpoint()
            index += by
    except MinesatError as error:
        index = min(index, max(len(record) - 1, state.index))
        notices = [] if isinstance(error, Cancelled) else [f"{sentence(error.for_screens())}."]
    index = min(index, len(record))
    if isinstance(state, PositionState):
        steps = max(state.steps, min(index + 1, len(record)))
        return with_notice(with_board_changed(state, index=index, steps=steps), *notices)
    game = with_help(state, "agent") if len(record) > len(state.moves) else state
    moves, played = tuple(record.actions), max(state.played, index)
    running = state.running and not notices
    return with_notice(
        with_board_changed(
            game, index=index, moves=moves, played=played, batch=1, running=running, status="ready"
        ),
        *notices,
    )
