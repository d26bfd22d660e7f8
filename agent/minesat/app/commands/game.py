"""Commands that play a game, take moves back, and pass the board between person and agent."""

import time
from dataclasses import replace
from datetime import datetime
from typing import Literal

from minesat.app.commands.navigation import enter, leave, open_board, switch_to
from minesat.app.derived import at_end, engine_of, is_dealt
from minesat.app.draft import Draft
from minesat.app.start import game_state
from minesat.app.state import GameState, PositionState, State, Stopwatch, with_board_changed
from minesat.app.views import board_view
from minesat.board import DIGITS, HIDDEN, SAFE, Cell, Click
from minesat.coach.saved_games import before_the_deal
from minesat.game import MAX_SEED, PLAYER, Help, Setup, drawn_seed, new_id
from minesat.players import play_moves
from minesat.players.never_guesses import Reasoner
from minesat.puzzles import dealt_as

Button = Literal["open", "flag", "chord", "flag or chord"]  # on a clue, all but "flag" chord


def with_help(state: GameState, taken: Help) -> GameState:
    """Help keeps a game out of the records. Before the first click, a hint tells nothing."""
    if taken != "undo" and not is_dealt(state):
        return state
    return replace(
        state, info=state.info.with_help(taken), autosave=state.autosave or bool(state.file)
    )


def in_flag_mode(state: State, button: Button) -> Button:
    """Flag mode swaps a plain click or tap with a long press."""
    swapped: dict[Button, Button] = {"open": "flag or chord", "flag or chord": "open"}
    return swapped.get(button, button) if state.flag_mode else button


def click(state: GameState, button: Button, cell: Cell | None = None) -> GameState:
    """Click that cell, or the one under the cursor. The last click leads to the review."""
    game, history, *_ = engine_of(state)
    cell = cell or state.cursor or state.setup.first_click
    is_clue, state = game.position[cell] in DIGITS, with_board_changed(state, cursor=cell, hints=0)
    if is_clue and button == "flag":  # it is the start of a chord with both buttons
        return state
    clicks, began = state.clicks + 1, time.monotonic()
    if (button == "chord" and not is_clue) or not history.click(cell, "flag" in button):
        idle = Click("chord" if is_clue or button == "chord" else "open", cell)
        return replace(state, clicks=clicks, idle=(*state.idle, idle))
    earlier = max((move.time or 0 for move in state.moves), default=0)
    seconds = max(round(state.stopwatch.at(state.now), 3), earlier)
    game.record.annotate(time=seconds, clicks=clicks, idle=state.idle)
    dealing = 0.0 if is_dealt(state) else time.monotonic() - began  # which is not on the clock
    if state.setup.skip_trivial and game.layout:
        for _ in play_moves(game, Reasoner(state.agent, rungs=())):
            game.record.annotate(time=seconds)
    moves, info = tuple(game.record.actions), state.info._replace(date=datetime.now().astimezone())
    state = replace(
        state,
        moves=moves,
        index=len(moves),
        played=len(moves),
        info=info,
        clicks=clicks,
        idle=(),
        autosave=True,
    )
    if not game.over:
        stopwatch = state.stopwatch.running(state.now + dealing)
        return replace(state, stopwatch=stopwatch) if game.layout else state
    return replace(
        state,
        kind="review",
        status="solving",
        stopwatch=Stopwatch(seconds),
        cursor=None,
        flag_mode=False,
        ended_at=state.now,
    )


def play_from(state: GameState, index: int, in_copy: bool = False) -> State:
    """Give the person the board before that move. A finished or reviewed game stays as it is,
    and they play on in a copy.
    """
    in_copy = in_copy or state.kind == "review" or at_end(replace(state, index=state.played))
    taken = with_help(state, "undo") if index < state.played or state.kind == "review" else state
    moves = state.moves[:index]
    game = with_board_changed(
        taken,
        kind="play",
        status="ready",
        moves=moves,
        index=index,
        played=index,
        batch=1,
        running=False,
        hints=0,
        idle=(),
        ended_at=None,
        new_best=False,
        revealed=frozenset(),
        cursor=state.cursor or state.setup.first_click,
    )
    if not is_dealt(game):
        setup = before_the_deal(game.setup, game.info)
        game = replace(game, setup=setup, stopwatch=Stopwatch(), clicks=len(moves))
    if not in_copy:
        return enter(game)
    info = game.info._replace(id=new_id(), date=datetime.now().astimezone())
    return open_board(state, replace(game, id=new_id(), info=info, file=None, notices=()))


def play_on(state: GameState, back: int = 0) -> State:
    """From the move on show; or from the person's own, if the game made that one after it."""
    index = state.index - back
    while 0 < index < len(state.moves) and _is_automatic(state, index):
        index -= 1
    return play_from(state, index)


def undo(state: GameState) -> State:
    """With a move go those that the game made after it."""
    return play_on(state, back=1)


def _is_automatic(state: GameState, index: int) -> bool:
    move = state.moves[index]
    return move.by != PLAYER and not engine_of(state).game.record.is_agents(move)


def hand_over(state: GameState) -> GameState:
    stopwatch = state.stopwatch.stopped(state.now)
    return with_board_changed(
        state,
        kind="watch",
        status="solving",
        running=True,
        stopwatch=stopwatch,
        cursor=None,
        flag_mode=False,
    )


def next_board(state: GameState) -> State:
    """The next seed; or after a game from a file, a fresh board of the same rule and kind."""
    setup, info = state.setup, state.info
    if layout := setup.layout:
        opens_area = layout.first and layout.numbers[layout.index(layout.first)] == "0"
        rules = replace(setup.rules, rule=info.rule or ("modern" if opens_area else "classic"))
        setup = Setup(rules, drawn_seed(), fair=info.fair, skip_trivial=info.skip_trivial)
        setup = dealt_as(setup, info.kind)
    else:
        setup = setup._replace(seed=(setup.seed + 1) & MAX_SEED)
    return open_board(state, game_state(state.mode, setup, state.agent, state.player))


def same_board(state: GameState) -> State:
    """The same mines, from the same first click, which might otherwise be on one of them."""
    opening = next(move for move in state.moves if move.to_open)
    info = state.info._replace(id=new_id(), date=None, help=("seen",))
    board = game_state("play", state.setup._replace(info=info), state.agent, state.player)
    board = replace(board, mode=state.mode, now=state.now)
    return open_board(state, click(board, "open", opening.open[0]))


def revisit(state: State, board_id: str, kind: str) -> State:
    """For a browser's Back and Forward. A game comes back as it now stands, watched or played."""
    if board := next((each for each in state.earlier if each.id == board_id), None):
        state = switch_to(state, board)
    if not isinstance(state, GameState) or state.id != board_id or at_end(state):
        return state
    if (state.kind, kind) == ("play", "watch"):
        return leave(hand_over(state))
    return play_from(state, state.index) if (state.kind, kind) == ("watch", "play") else state


def edit_position(state: GameState) -> State:
    position = board_view(state).position.swapped(SAFE, HIDDEN)
    board = PositionState(drafts=(Draft(position),), agent=state.agent)
    return open_board(
        state,
        replace(board, editing=True, cursor=state.cursor or board_view(state).focus or (0, 0)),
    )
