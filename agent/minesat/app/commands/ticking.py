"""Long work is done a little at a time: a view has a `delay`, after which `tick` is due."""

from dataclasses import replace

from minesat.app.commands.guessing import think_on
from minesat.app.commands.navigation import leave
from minesat.app.commands.position import solve_position
from minesat.app.commands.quiz import deal_question
from minesat.app.commands.running import advance, solve_game
from minesat.app.state import GameState, PositionState, SlidesState, State
from minesat.errors import Cancelled, MinesatError
from minesat.explanations.words import sentence


def solve(state: State) -> State:
    """Do the slow work that a new board, or an edit, has left waiting."""
    if state.status != "solving" or isinstance(state, SlidesState):
        return state
    try:
        if isinstance(state, GameState):
            return solve_game(state)
        if isinstance(state, PositionState):
            return solve_position(state)
        return deal_question(state)
    except Cancelled:
        raise
    except MinesatError as error:
        return replace(leave(state), status="stopped", problem=f"{sentence(error.for_screens())}.")


def tick(state: State) -> State:
    if state.status == "solving":
        return solve(state)
    if isinstance(state, GameState) and state.running:
        return advance(state)
    return think_on(state) if state.thinking else state
