"""What is said beside the board: the answer to a query, and the result of thinking longer."""

from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from minesat.app.derived import engine_of, history_of
from minesat.app.state import GameState, PositionState, Query, State
from minesat.app.view import Aside, Instruction, View
from minesat.board import DIGITS, MINE, SAFE, Cell, Position, cell_name
from minesat.coach import HINT_DEGREES, hint, pace_of, slow_stretches
from minesat.coach.pace import explain_stretch
from minesat.errors import Cancelled, MinesatError
from minesat.explanations.words import (
    Line,
    Mark,
    explain_outcomes,
    explain_step,
    marks_of,
    sentence,
)
from minesat.explanations.words.cells import explain_cell
from minesat.explanations.words.guesses import explain_guess, marks_for
from minesat.explanations.words.knowledge import knowledge_facts
from minesat.game import PLAYER
from minesat.solver.step import Guess

if TYPE_CHECKING:
    from minesat.runs import Thought

THINKING = Instruction("Thinking longer ({think} stops)")


def hovered_cell(state: State, view: View) -> Cell | None:
    """On the page, a position explains the covered cell that the pointer rests on."""
    explains = state.kind == "position" and state.client == "page"
    return (
        state.hover
        if explains and state.hover and view.position[state.hover] not in DIGITS
        else None
    )


def aside_for(state: State, bare: State, view: View) -> Aside | None:
    """`bare` is the state without what has been pointed at, and is the key of the memo."""
    query = Query("cell", cell) if (cell := hovered_cell(state, view)) else state.query
    if query is None or not isinstance(bare, GameState | PositionState):
        return None
    try:
        if query.about == "outcomes" and view.guess:
            return _outcomes(view.guess, query.cell)
        return _answer(bare, query, view.position)
    except Cancelled:
        raise
    except MinesatError as error:
        return Aside("No answer", [Line(f"{sentence(error.for_screens())}.")])


@lru_cache(16)
def _answer(state: GameState | PositionState, query: Query, position: Position) -> Aside | None:
    if query.about == "hint":
        lines = hint(position, state.agent, query.number, state.preferences.solver_view)
        return Aside(f"Hint {query.number} of {HINT_DEGREES}", lines)
    if query.about == "knowledge":
        facts = knowledge_facts(position, state.agent)
        return Aside("Knowledge base", [Line(fact.text) for fact in facts])
    if query.about == "slow stretch" and isinstance(state, GameState):
        game = engine_of(state).game
        slow = slow_stretches(pace_of(game))
        heading = f"Slow stretch {query.number + 1} of {len(slow)}"
        return Aside(heading, explain_stretch(game, slow[query.number]))
    return _about_cell(state, query.cell, position)


def _about_cell(state: GameState | PositionState, cell: Cell, position: Position) -> Aside | None:
    if (history := history_of(state)) is None:
        return None
    solver_view = state.preferences.solver_view
    heading = f"{'Clue' if position[cell] in DIGITS else 'Cell'} {cell_name(cell)}"
    earlier = history.record.actions[: max(state.index, 0)] if position[cell] in MINE + SAFE else []
    for index, move in enumerate(earlier):
        settled = position.cells_in(move.to_mark + move.to_open + move.cleared)
        if move.by != PLAYER and cell in settled:
            first, *rest = (
                line.unlettered() for line in explain_step(history.step(index), solver_view)
            )
            return Aside(heading, [first.prefixed(f"Proved at step {index + 1}. "), *rest])
    with_clauses = solver_view or state.client == "terminal"
    return Aside(heading, explain_cell(position, cell, state.agent, solver_view, with_clauses))


def _outcomes(guess: Guess, cell: Cell) -> Aside:
    letter = marks_for(guess).get(cell, Mark("group")).letter
    name = f"{letter}, at {cell_name(cell)}," if letter else cell_name(cell)
    return Aside(f"What {name} could show", explain_outcomes(guess.odds, cell))


def own_guess(state: State) -> Cell | None:
    """The cell that a person opened in the position on show."""
    if not isinstance(state, GameState) or state.index == len(state.moves):
        return None
    move = state.moves[state.index]
    return (
        engine_of(state).review.verdict(state.index).cell
        if move.by == PLAYER and move.open
        else None
    )


def thought_on(state: State, guess: Guess) -> "Thought | None":
    position = guess.odds.position
    return next((each for each in state.thoughts if each.guess.odds.position == position), None)


def with_thought(view: View, state: State) -> View:
    """Where a guess has been thought about, the result takes the place of the agent's reasons."""
    if state.thinking:
        view = replace(view, heading=THINKING, thinking=True, delay=0.01)
    if not (view.guess and (thought := thought_on(state, view.guess))):
        return view
    said = [thought.verdict] if thought.stopped else []
    if not (state.thinking or thought.stopped):
        said = ["It was stopped before the leader was clear."]
    if own := own_guess(state):
        said.insert(0, thought.describe_cell(own, "Your move"))
    proved = {cell: mark for cell, mark in marks_of(view.lines).items() if mark.role == "mine"}
    reasons = (line.over(proved) for line in explain_guess(thought.guess))
    lines = [*map(Line, filter(None, said)), *reasons]
    heading = THINKING if state.thinking else f"After {thought.games:,} games"
    return replace(view, heading=heading, lines=lines, guess=thought.guess, odds=thought.guess.odds)
