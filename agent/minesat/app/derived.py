"""What is costly to work out from a state: a game's engine, and a position's analysis.

These are memos. Each is brought into line with the state whenever it is asked for, so losing one
costs only time.
"""

from functools import lru_cache
from typing import NamedTuple

from minesat.agent import Agent
from minesat.app.draft import Draft
from minesat.app.state import GameState, PositionState
from minesat.coach import Review
from minesat.coach.chance_graph import ChanceHistory
from minesat.coach.history import Deductions, GameHistory, History
from minesat.errors import Cancelled, MinesatError
from minesat.explanations.words import Line, marked, sentence
from minesat.explanations.words.cells import explain_counter_total
from minesat.explanations.words.steps import is_trivial
from minesat.game import PLAYER, Game, Setup
from minesat.players import NamedPlayer
from minesat.solver.advice import resting_on_total
from minesat.solver.proofs.clash import Refused

BOARDS_MEMOISED = 8


class Engine(NamedTuple):
    game: Game
    history: GameHistory
    review: Review
    chances: ChanceHistory


def engine_of(state: GameState) -> Engine:
    """With all the state's moves made, even those that have only been announced."""
    engine, moves = _engine(state.id, state.setup, state.agent, state.player), state.moves
    made = engine.game.record.actions
    shared = min(len(made), len(moves))
    while shared and made[shared - 1] is not moves[shared - 1]:
        shared -= 1
    if shared < max(len(made), len(moves)):
        engine.history.rewind(shared)
        for move in moves[shared:]:
            engine.game.redo(move)
    return engine


@lru_cache(BOARDS_MEMOISED)
def _engine(_id: str, setup: Setup, agent: Agent, player: NamedPlayer | None) -> Engine:
    game = Game.of(setup)
    history, review = GameHistory(game, player or agent, agent), Review(game)
    return Engine(game, history, review, ChanceHistory(history, review))


def at_end(state: GameState) -> bool:
    return state.index == len(state.moves) and engine_of(state).game.over


def is_dealt(state: GameState) -> bool:
    """Whether a cell has been opened."""
    return any(move.to_open for move in state.moves[: state.played])


class Findings(NamedTuple):
    deductions: Deductions | None
    lines: list[Line]  # on what was read or assumed, or else on why there are no deductions


def findings_of(state: PositionState) -> Findings:
    found = _findings(state.id, state.draft, state.agent)
    while found.deductions and len(found.deductions.record) < state.steps:
        found.deductions.advance()
    return found


@lru_cache(BOARDS_MEMOISED)
def _findings(_id: str, draft: Draft, agent: Agent) -> Findings:
    try:
        deductions = Deductions(draft.position, agent.for_one_question())
        said = [" ".join(draft.notes)]
        if draft.total_from_counter:
            resting = resting_on_total(deductions.analysis, agent, from_counter=True)
            said.append(explain_counter_total(deductions.analysis.odds, resting or ()))
        return Findings(deductions, [Line(text) for text in said if text])
    except Cancelled:
        raise
    except MinesatError as error:
        clues = error.clash.clues if isinstance(error, Refused) else ()
        return Findings(None, [Line(f"{sentence(error.for_screens())}.", marked("clue", clues))])


def history_of(state: GameState | PositionState) -> History | None:
    """None for a position that has no answer."""
    if isinstance(state, GameState):
        return engine_of(state).history
    has_none = state.status != "ready" or state.awaits_board
    return None if has_none else findings_of(state).deductions


def is_trivial_step(history: History, index: int) -> bool:
    by = history.record.actions[index].by
    return by in ("start", "clue") or (
        by not in ("guess", PLAYER) and is_trivial(history.step(index))
    )
