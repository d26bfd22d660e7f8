"""Commands that take the position on show, and answer it by other methods or open it to edit."""

from collections.abc import Mapping
from dataclasses import replace

from minesat.app.commands.game import hand_over, play_from
from minesat.app.commands.navigation import open_board
from minesat.app.derived import at_end
from minesat.app.methods import chosen_agent
from minesat.app.start import state_for
from minesat.app.state import GameState, PositionState, State, moved
from minesat.app.views import board_view
from minesat.board import HIDDEN, SAFE


def can_set_methods(state: GameState | PositionState) -> bool:
    return isinstance(state, PositionState) or not (state.player or at_end(state))


def set_methods(state: GameState | PositionState, chosen: Mapping[str, str]) -> State:
    """A game's later moves go, as they do when a person takes over."""
    agent = chosen_agent(state, chosen)
    if isinstance(state, PositionState):
        return moved(state, agent=agent, status="solving", steps=0, thoughts=())
    game = play_from(state, state.index)
    assert isinstance(game, GameState)
    reopened = game.reopened or game.index > 0
    return replace(hand_over(game), agent=agent, running=False, reopened=reopened, thoughts=())


def edit_position(state: GameState) -> State:
    position = board_view(state).position.swapped(SAFE, HIDDEN)
    board = state_for(state.mode, position, state.agent)
    return open_board(
        state, replace(board, cursor=state.cursor or board_view(state).focus or (0, 0))
    )
