"""The view of one of the agent's steps, in a game or a position."""

from minesat.app.state import GameState, PositionState
from minesat.app.view import View
from minesat.coach.history import History
from minesat.explanations.words.steps import explain_step, headline, is_trivial, rungs_skipped


def step_view(state: GameState | PositionState, title: str, history: History) -> View:
    index, record = state.index, history.record
    step, position = history.step(index), record.agents_position(index)
    by_ladder = step.rung != "click" and not (step.guess and step.guess.odds.safe)
    return View(
        title,
        index,
        position.inside,
        heading=f"Step {index + 1}: {headline(record.actions[index])}",
        lines=explain_step(step, state.preferences.solver_view),
        actions=tuple(record.actions[: index + 1]),
        rung=step.rung if by_ladder else None,
        skipped=rungs_skipped(position, state.agent),
        guess=step.guess,
        proof=step.proof,
        trivial=is_trivial(step),
        odds=step.guess.odds if step.guess else None,
    )
