"""The view of one of the agent's steps, in a game or a position."""

from dataclasses import replace

from minesat.app.stages import stages_of
from minesat.app.state import GameState, PositionState
from minesat.app.view import View
from minesat.coach.history import History
from minesat.explanations.words.knowledge import knowledge_facts
from minesat.explanations.words.steps import explain_step, headline, is_trivial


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
        guess=step.guess,
        proof=step.proof,
        trivial=is_trivial(step),
        odds=step.guess.odds if step.guess else None,
    )


def with_agents_work(view: View, state: GameState | PositionState, history: History) -> View:
    """With the stages and the knowledge base, as they stand just before the move on show."""
    record, index = history.record, max(view.index, 0)
    position = record.agents_position(index)
    before = record.agents_position(index - 1) if index else None
    is_ours = not (isinstance(state, GameState) and state.player)  # another agent has no stages
    stages = stages_of(view.actions, view.rung, position, state.agent) if is_ours else ()
    if view.won is not None:
        return replace(view, stages=stages)
    facts = knowledge_facts(
        position.inside, state.agent, before and before.inside, view.proof, view.guess
    )
    return replace(view, stages=stages, knowledge=facts)
