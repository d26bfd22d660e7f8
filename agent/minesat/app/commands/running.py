"""Commands for a game that moves on by itself: the agent's, or a review that is played back."""

from bisect import bisect_right
from dataclasses import replace

from minesat.app.commands.stepping import go_to_move
from minesat.app.derived import at_end, engine_of, is_trivial_step
from minesat.app.state import SPEEDS, GameState, Stopwatch, with_board_changed
from minesat.app.views import board_view
from minesat.app.views.game import move_times, paused_playback
from minesat.board import DIGITS
from minesat.coach.saved_games import is_best_time
from minesat.limits import checkpoint

LARGEST_BATCH = 40  # steps
GRACE_SECONDS = 1.0  # after a game's last click, in which one key too many does nothing


def solve_game(state: GameState) -> GameState:
    """Take the step that is to be shown, or judge the clicks that are to be reviewed."""
    state = _paused_if_due(go_to_move(state, state.index))
    if state.ended_at is not None:
        state = replace(state, new_best=is_best_time(engine_of(state).game, state.info))
    checkpoint()  # a step that was cut short is to be taken again
    board_view(state)
    return state


def toggle_running(state: GameState) -> GameState:
    """A review is played back in its own time, from here or else from the start."""
    if state.running or (state.ended_at is not None and state.now < state.ended_at + GRACE_SECONDS):
        return replace(state, running=False, playback=state.playback.stopped(state.now))
    if state.kind == "review":
        index = 0 if state.index == len(state.moves) else state.index
        playback = paused_playback(state) or Stopwatch(move_times(state.moves)[index])
        state = with_board_changed(state, index=index, playback=playback)
    return advance(replace(state, running=True))


def change_speed(state: GameState, by: int) -> GameState:
    number = min(max(bisect_right(SPEEDS, state.preferences.speed) - 1 + by, 0), len(SPEEDS) - 1)
    state = replace(state, preferences=replace(state.preferences, speed=SPEEDS[number]))
    return advance(state) if state.running and state.kind == "review" else state


def toggle_pause_on_guess(state: GameState) -> GameState:
    preferences = replace(state.preferences, pause_on_guess=not state.preferences.pause_on_guess)
    return replace(state, preferences=preferences)


def advance(state: GameState) -> GameState:
    return _play_back(state) if state.kind == "review" else _paused_if_due(_next_batch(state))


def _play_back(state: GameState) -> GameState:
    """It goes by the clock, so that a slow screen skips moves rather than falls behind."""
    playback = state.playback.running(state.now, state.preferences.speed)
    index = bisect_right(move_times(state.moves), playback.at(state.now)) - 1
    running = index < len(state.moves)
    cursor = state.moves[index - 1].cell if running and index else None
    return with_board_changed(
        state, index=index, playback=playback, running=running, cursor=cursor, status="ready"
    )


def _next_batch(state: GameState) -> GameState:
    """The next step; and if that is trivial, all that follow from the clues already on show."""
    state = go_to_move(state, state.index + state.batch)
    game, history, *_ = engine_of(state)
    position, start, ahead = game.record.position(state.index), state.index, state
    while ahead.index < min(len(ahead.moves), start + LARGEST_BATCH):
        proof = history.step(ahead.index).proof if is_trivial_step(history, ahead.index) else None
        if proof is None or any(position[clue] not in DIGITS for clue in proof.clues):
            break
        index, ahead = ahead.index, go_to_move(ahead, ahead.index + 1)
        if ahead.index == index:  # the agent was stopped
            break
    return replace(ahead, index=start, played=state.played, batch=max(ahead.index - start, 1))


def _paused_if_due(state: GameState) -> GameState:
    at_guess = state.running and state.preferences.pause_on_guess and board_view(state).guess
    return replace(state, running=False) if at_guess or at_end(state) else state
