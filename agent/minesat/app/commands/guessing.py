"""Commands that look into a guess: what it could show, and thinking longer about it."""

import math
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from minesat.agent import Agent
from minesat.app.state import Query, State, Thinking
from minesat.app.views import board_view, content_of
from minesat.app.views.asides import own_guess, thought_on, with_thought
from minesat.board import Cell, Position
from minesat.solver.analysis import analyze
from minesat.solver.step import Guess
from minesat.solver.strategy.simple import RIVALS_SHOWN

if TYPE_CHECKING:
    from minesat.runs import Thought

TICK_SECONDS = 0.15  # of thinking, after which other commands get their turn


def has_guess(state: State) -> bool:
    return board_view(state).guess is not None


def _guess(state: State) -> Guess:
    guess = with_thought(board_view(state), state).guess
    assert guess is not None
    return guess


def _asked_about(state: State) -> Cell | None:
    """The cursor's cell, if it is uncertain and the person has asked about it."""
    cell = state.cursor if state.query else None
    return cell if cell and 0 < _guess(state).odds.risk(cell) < 1 else None


def show_outcomes_of(state: State, cell: Cell) -> State:
    position = board_view(state).position
    position.require_covered(position.index(cell))
    state = replace(
        state, query=Query("outcomes", cell), hover=None, line=None, cursor=state.cursor and cell
    )
    return replace(state, line=1) if len(content_of(state).reading.lines) > 1 else state


def next_outcome(state: State) -> State:
    """The next number that the cell under the cursor, or else the guess, could show."""
    if not (state.query and state.query.about == "outcomes"):
        return show_outcomes_of(state, _asked_about(state) or _guess(state).cell)
    state = replace(state, hover=None)
    numbers = len(content_of(state).reading.lines) - 1
    return replace(state, line=(state.line or 0) % numbers + 1 if numbers else None)


def next_rival(state: State) -> State:
    """The outcomes of the next rival, and after the last those of the guess."""
    guess = _guess(state)
    cells = [rival.cell for rival in guess.rivals[: 1 + RIVALS_SHOWN]] or [guess.cell]
    shown = state.query.cell if state.query and state.query.about == "outcomes" else None
    return show_outcomes_of(
        state, cells[((cells.index(shown) if shown in cells else 0) + 1) % len(cells)]
    )


def toggle_thinking(state: State) -> State:
    """It also tries the person's own move, and the cell that they asked about."""
    if state.thinking:
        return replace(state, thinking=None)
    odds = _guess(state).odds
    cells = tuple(
        cell for cell in (own_guess(state), _asked_about(state)) if cell and odds.is_uncertain(cell)
    )
    return think_on(replace(state, thinking=Thinking(state.now, cells), query=None, hover=None))


def think_on(state: State) -> State:
    guess, until = board_view(state).guess, time.monotonic() + TICK_SECONDS
    assert guess is not None and state.thinking is not None
    adviser = state.agent.for_one_question() if state.kind == "position" else state.agent
    for thought in _search(state.id, state.thinking, guess.odds.position, adviser, state.agent):
        if thought.stopped or time.monotonic() > until:
            old = thought_on(state, guess)
            thoughts = (*(each for each in state.thoughts if each is not old), thought)
            line = state.line if state.query else None  # the words have changed under it
            return replace(
                state,
                thoughts=thoughts,
                line=line,
                thinking=None if thought.stopped else state.thinking,
            )
    return replace(state, thinking=None)


@lru_cache(8)
def _search(
    _id: str, thinking: Thinking, position: Position, adviser: Agent, agent: Agent
) -> Iterator["Thought"]:
    """Memoised, so that each tick goes on from where the last one stopped."""
    from minesat.runs import thoughts  # slow to import

    return thoughts(analyze(position, adviser), agent, thinking.cells, seconds=math.inf)
