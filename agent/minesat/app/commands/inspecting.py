"""Commands that look at a board: the cursor, queries, the lines of an argument, and lessons."""

from dataclasses import replace

from minesat.app.commands.game import with_help
from minesat.app.commands.navigation import switch_to
from minesat.app.state import (
    GameState,
    PositionState,
    Query,
    QuizState,
    SlidesState,
    State,
    with_board_changed,
)
from minesat.app.views import board_view, content_of
from minesat.board import Cell
from minesat.coach import HINT_DEGREES
from minesat.explanations.words import LESSONS, pattern_in


def point(state: State, cell: Cell) -> State:
    board_view(state).position.index(cell)
    if isinstance(state, PositionState):
        return replace(state, cursor=cell, wrapped=False, cursor_follows=False)
    return replace(state, cursor=cell)


def inspect(state: State, cell: Cell) -> State:
    return ask(point(state, cell))


def move_cursor(state: State, down: int, right: int) -> State:
    """With no cursor yet, it appears at whatever is marked. Where steps are shown, it also asks."""
    position = board_view(state).position
    if state.cursor is None:
        cell = next(filter(position.contains, content_of(state).scene.marks), (0, 0))
    else:
        cell = state.cursor[0] + down, state.cursor[1] + right
        cell = cell if position.contains(cell) else state.cursor
    return (inspect if state.kind in ("watch", "review", "position") else point)(state, cell)


def query(state: State, asked: Query | None) -> State:
    """Whatever a player asks during their game is a hint."""
    if asked and isinstance(state, GameState) and state.kind == "play":
        state = with_help(state, "hint")
    return replace(state, query=asked, hover=None, fact=None, line=None)


def ask(state: State) -> State:
    return query(state, Query("cell", state.cursor)) if state.cursor else state


def hint(state: GameState) -> State:
    degree = min(state.hints + 1, HINT_DEGREES)
    return query(replace(state, hints=degree), Query("hint", number=degree))


def hover(state: State, cell: Cell | None) -> State:
    return replace(
        state, hover=cell if cell and board_view(state).position.contains(cell) else None
    )


def stop(state: State) -> State:
    """Give up any solving or thinking, and go back to the board's own words."""
    state = replace(query(state, None), thinking=None)
    if state.status == "solving" and not isinstance(state, SlidesState):
        return replace(state, status="stopped", problem="It was stopped.")
    return state


def select_line(state: State, by: int) -> State:
    """Pick out the next line of the argument, or the one before."""
    state = replace(state, hover=None)
    lines = content_of(state).reading.lines
    line = (-1 if state.line is None else state.line) + by
    return replace(state, line=None if line < 0 or len(lines) < 2 else min(line, len(lines) - 1))


def pick_line(state: State, number: int) -> State:
    """Picking the line that is picked already goes back to the whole argument."""
    return select_line(replace(state, line=None), 0 if number == state.line else number + 1)


def toggle_solver_view(state: State) -> State:
    preferences = replace(state.preferences, solver_view=not state.preferences.solver_view)
    return replace(state, preferences=preferences, line=None)


def has_more(state: State) -> bool:
    return content_of(state).has_more


def toggle_whole_argument(state: State) -> State:
    whole = not state.preferences.whole_argument
    return replace(state, preferences=replace(state.preferences, whole_argument=whole), line=None)


def toggle_wide_knowledge(state: State) -> State:
    wide = not state.preferences.wide_knowledge
    return replace(state, preferences=replace(state.preferences, wide_knowledge=wide))


def point_at_fact(state: State, number: int | None) -> State:
    """Light the cells of a row of the knowledge base."""
    return replace(state, fact=number if number in _rows_with_cells(state) else None)


def next_fact(state: State, by: int) -> State:
    """Past the last row, or before the first, none is lit."""
    rows = [None, *_rows_with_cells(state)]
    return replace(state, fact=rows[(rows.index(state.fact) + by) % len(rows)])


def _rows_with_cells(state: State) -> list[int]:
    return [n for n, fact in enumerate(board_view(state).knowledge) if fact.cells or fact.clues]


def open_lesson(state: State) -> State:
    """The lesson on the pattern that is used or asked about, or else the first of all."""
    view, names = content_of(state), list(LESSONS)
    lines = view.reading.lines
    name = pattern_in(lines if view.line is None else [lines[view.line]]) or pattern_in(lines)
    if isinstance(state, QuizState) and state.question and state.question.names_topic:
        name = state.question.topic if state.question.topic in LESSONS else name
    index = names.index(name) if name else 0
    return switch_to(state, SlidesState(kind="lesson", index=index, last=len(names) - 1))


def turn_lesson(state: SlidesState, by: int) -> State:
    return with_board_changed(state, index=(state.index + by) % len(LESSONS), cursor=None)
