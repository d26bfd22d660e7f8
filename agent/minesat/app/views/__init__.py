"""From a state to what is on show. Nothing here changes a state or saves anything."""

from dataclasses import replace
from functools import lru_cache

from minesat.app.methods import choices_in
from minesat.app.state import (
    GameState,
    PositionState,
    Preferences,
    QuizState,
    State,
    with_board_changed,
)
from minesat.app.view import View
from minesat.app.views.asides import aside_for, hovered_cell, with_thought
from minesat.app.views.game import game_view, with_timing
from minesat.app.views.position import position_view
from minesat.app.views.quiz import quiz_view
from minesat.app.views.slides import slides_view
from minesat.explanations.words import at_a_glance


def content_of(state: State) -> View:
    """The whole view, but for its commands."""
    board = with_thought(board_view(state), state)
    view = replace(
        board,
        kind=state.kind,
        board_id=state.id,
        cursor=None if isinstance(state, QuizState) and state.settled else state.cursor,
        pointed=state.hover
        or (state.cursor if state.query and state.query.about == "cell" else None),
        aside=None if state.status == "solving" else aside_for(state, _bare(state), board),
        fact=state.fact if board.knowledge else None,
        methods=choices_in(state),
        line=None if hovered_cell(state, board) else state.line,
        preferences=state.preferences,
    )
    view = _at_its_depth(view)
    if view.line is not None and view.line >= len(view.reading.lines):  # the words have changed
        view = replace(view, line=None)
    view = with_timing(view, state) if isinstance(state, GameState) else view
    return replace(view, busy=True, delay=0.0) if state.status == "solving" else view


def _at_its_depth(view: View) -> View:
    """With headlines in place of the arguments, unless the person has asked why."""
    has_more = any(line.headline or line.detail for line in view.reading.lines)
    if not view.preferences.brief:
        return replace(view, has_more=has_more)
    aside = view.aside and view.aside._replace(lines=at_a_glance(view.aside.lines))
    return replace(view, has_more=has_more, lines=at_a_glance(view.lines), aside=aside)


def board_view(state: State) -> View:
    """The board and its own words, whatever has been pointed at or asked."""
    return _board_view(_bare(state))


def _bare(state: State) -> State:
    """Without what the board's view does not depend on, so that its memo is found again."""
    preferences = Preferences(solver_view=state.preferences.solver_view)
    return with_board_changed(
        state, cursor=None, thoughts=(), preferences=preferences, earlier=(), now=0.0, notices=()
    )


@lru_cache(16)
def _board_view(state: State) -> View:
    if isinstance(state, GameState):
        return game_view(state)
    if isinstance(state, PositionState):
        return position_view(state)
    return quiz_view(state) if isinstance(state, QuizState) else slides_view(state)
