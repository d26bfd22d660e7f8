"""The view of one of the agent's steps, in a game or a position."""

from dataclasses import replace

from minesat.app.stages import stages_of
from minesat.app.state import GameState, PositionState
from minesat.app.view import View
from minesat.board import Position
from minesat.coach.history import History
from minesat.explanations.words.counting_work import comparison_facts, risk_facts
from minesat.explanations.words.knowledge import Fact, knowledge_facts
from minesat.explanations.words.sat_work import sat_facts, total_facts
from minesat.explanations.words.steps import explain_step, is_trivial, move_in_words
from minesat.solver.methods import Methods

GAME_OVER = Fact("The game is over. Go back a step to see what the agent knew.", section="state")
ONLY_SURE = Fact("Proofs leave out all that is in doubt.", section="state")
LIKELIEST = Fact("The risks come from the likeliest reading.", section="state")


def step_view(state: GameState | PositionState, title: str, history: History) -> View:
    index, record = state.index, history.record
    step, position = history.step(index), record.agents_position(index)
    by_ladder = step.rung != "click" and not (step.guess and step.guess.odds.safe)
    return View(
        title,
        index,
        position.inside,
        heading=f"Step {index + 1}: {move_in_words(record.actions[index])}",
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
    record, index, agent = history.record, max(view.index, 0), state.agent
    position = record.agents_position(index)
    before = record.agents_position(index - 1) if index else None
    lead = (
        (ONLY_SURE,) if isinstance(state, PositionState) and state.draft.position.in_doubt else ()
    )
    if lead and view.odds:  # the risks on show are those of the likeliest reading
        position, before, lead = view.odds.position.likeliest, None, (LIKELIEST,)
    is_ours = not (isinstance(state, GameState) and state.player)  # another agent has no stages
    if is_ours:
        made, rung = [move.by for move in view.actions], view.rung
        if isinstance(state, PositionState) and view.guess:  # which is shown, and never made
            made.append(rung := "guess")
        view = replace(view, stages=stages_of(made, rung, position, agent))
    if view.won is not None:
        return replace(view, knowledge=(GAME_OVER,))
    work = _work_behind(view, position.inside, agent) if is_ours else []
    facts = knowledge_facts(position.inside, agent, before and before.inside, view.proof, work)
    return replace(view, knowledge=(*lead, *facts))


def _work_behind(view: View, position: Position, agent: Methods) -> list[Fact]:
    """What the stage that made the step did."""
    proof, guess, budget = view.proof, view.guess, agent.count_budget
    if proof and view.rung == "count":
        why = total_facts(proof, proof.indices[0], not proof.mined) if proof.uses_total else ()
        return [*risk_facts(position, proof.cells[0], budget), *why]
    if proof:
        return [*sat_facts(proof, agent, with_total=view.rung == "total")]
    if view.odds is None:
        return []
    leaders = [guess.cell, *(rival.cell for rival in guess.rivals)] if guess else []
    working = risk_facts(position, guess.cell, budget) if guess else []
    return [*comparison_facts(view.odds, leaders, budget), *working]
