"""The command that answers the position on show again, by other methods."""

from collections.abc import Mapping
from dataclasses import replace

from minesat.app.commands.game import hand_over, play_from
from minesat.app.derived import at_end
from minesat.app.methods import chosen_agent
from minesat.app.state import GameState, PositionState, State, with_board_changed


def can_set_methods(state: GameState | PositionState) -> bool:
    return isinstance(state, PositionState) or not (state.player or at_end(state))


def set_methods(state: GameState | PositionState, chosen: Mapping[str, str]) -> State:
    """A game goes on from here. If that would cut a saved game short, a copy does."""
    agent = chosen_agent(state, chosen)
    if isinstance(state, PositionState):
        return with_board_changed(state, agent=agent, status="solving", steps=0, thoughts=())
    is_saved = bool(state.autosave or state.file)
    game = play_from(state, state.index, in_copy=is_saved and state.index < state.played)
    assert isinstance(game, GameState)
    reopened = game.reopened or game.index > 0
    return replace(hand_over(game), agent=agent, running=False, reopened=reopened, thoughts=())
