"""Playing a stretch of a run's games: what a worker does."""

import struct
import time
from collections.abc import Mapping, Sequence
from contextlib import nullcontext, suppress
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from minesat.coach.judge import grades_of
from minesat.errors import (
    AgentFault,
    BadInput,
    Forfeit,
    ImpossiblePosition,
    MinesatError,
    Unavailable,
)
from minesat.formats.saved_game import write_game
from minesat.game import PLAYER, Game, Layout, Setup, bbbv_of, child_seed
from minesat.limits import COUNT_BUDGET
from minesat.messages import Setting, printable
from minesat.players import NamedPlayer, Player, play, play_moves
from minesat.players.usage import Usage
from minesat.runs.external.agent import ExternalAgent
from minesat.runs.luck_adjustment import adjusted_result
from minesat.runs.plan import Plan, identity
from minesat.runs.results import Outage, Result
from minesat.runs.store import store_finished
from minesat.solver.logic.work import SatWork, counted_in
from minesat.solver.step import RUNGS, Guess

CHECK_EVERY = 200
_NO_STEPS: dict[str, int] = dict.fromkeys(RUNGS, 0)
_PAST_SINGLE_CLUES = ("sat", "total", "count")
_UNCOUNTED = nullcontext()


Turn = tuple[int, int]  # a game's number, and an arm's


class Chunk(NamedTuple):
    plan: Plan
    turns: Sequence[Turn]
    layouts: Mapping[int, Layout] | None
    identity: str
    store: Path | None = None  # in which the worker itself is to keep each game as it ends


class Played(NamedTuple):
    endings: list[Result | Outage]  # of the turns, as far as any fault
    saved: dict[Turn, str]  # games, where the plan is to record them
    seconds: float
    fault: tuple[int, MinesatError] | None = None  # with its game's number


def play_chunk(chunk: Chunk) -> Played:
    if chunk.identity != identity():
        raise BadInput(f"a worker runs minesat {identity()}, but this is {chunk.identity}")
    plan, started, played = chunk.plan, time.perf_counter(), Played([], {}, 0.0)
    # Each chunk has its own copy of an external agent, since other threads may be playing others.
    external_agents = {id(external): copy(external) for external in plan.external_agents}
    try:
        for number, arm_number in chunk.turns:
            arm, layout = plan.arms[arm_number], chunk.layouts and chunk.layouts[number]
            seed = None if layout else child_seed(plan.seed, number)
            game = Game.of(Setup.of_layout(layout) if layout else arm.setup(seed))
            try:
                player = external_agents.get(id(arm.player), arm.player)
                played.endings.append(_play_turn(chunk, (number, arm_number), seed, game, player))
            except MinesatError as error:
                if isinstance(error, Unavailable) and not error.permanent:
                    played.endings.append(Outage(number, arm_number, printable(str(error))[:300]))
                    continue
                fault = _placed(error, game_name(arm.label, number, seed))
                return played._replace(fault=(number, fault))
            if plan.record and not chunk.store:
                played.saved[number, arm_number] = _saved(game, isinstance(player, ExternalAgent))
    finally:
        for external in external_agents.values():
            external.rest()
    return played._replace(seconds=time.perf_counter() - started)


def _saved(game: Game, by_external_agent: bool) -> str:
    """An external agent's clicks have no proofs, so they are saved as a person's, to be judged."""
    moves = [
        replace(move, by=PLAYER) if by_external_agent else move for move in game.record.actions
    ]
    return write_game(game.layout or game.setup.deal(game.setup.first_click), moves)


def stop_external_agents(plan: Plan) -> None:
    """End their programs in this process."""
    for external in plan.external_agents:
        external.dismiss()


def game_name(label: str, number: int, seed: int | None) -> str:
    which = f"line {number + 1} of the layouts" if seed is None else f"seed {seed}"
    return f"{label}, game {number + 1}, {which}"


def _placed(error: MinesatError, game: str) -> MinesatError:
    kind = AgentFault if isinstance(error, ImpossiblePosition) else type(error)
    way_on = (". To count that as a loss, give ", Setting("on_illegal", "lose"))
    placed = kind(f"{game}: ", *error.phrase, *(way_on if isinstance(error, Forfeit) else ()))
    placed.__cause__ = error.__cause__  # a notebook then shows the agent's own traceback
    return placed


def _play_turn(
    chunk: Chunk, turn: Turn, seed: int | None, game: Game, player: NamedPlayer
) -> Result:
    """A game is kept before its agent is told that it has ended, so that no kill can lose it."""
    plan, external = chunk.plan, player if isinstance(player, ExternalAgent) else None

    def kept(result: Result) -> Result:
        if chunk.store:
            store_finished(
                chunk.store, result, _saved(game, bool(external)) if plan.record else None
            )
        return result

    if external is None:
        return kept(_play(plan, turn, seed, game, player))
    try:
        result = kept(_play(plan, turn, seed, game, external))
    except Forfeit:
        with suppress(Forfeit):
            external.finish(False)
        raise
    cpu, wall = external.cpu_seconds(), external.wall_seconds()
    try:
        external.finish(bool(result.won))
    except Forfeit as fault:
        if plan.on_illegal == "stop":
            raise
        result = result if result.forfeit else kept(_forfeited(result, fault))
    return result._replace(
        cpu_ms=result.cpu_ms + 1000 * max(external.cpu_seconds() - cpu, 0.0),
        wall_ms=(result.wall_ms or 0) + 1000 * max(external.wall_seconds() - wall, 0.0),
    )


def _forfeited(result: Result, fault: Forfeit) -> Result:
    adjusted = None if result.adjusted is None else result.adjusted - result.won
    reason = printable(fault.for_people())
    return result._replace(won=0, adjusted=adjusted, forfeit=fault.kind, reason=reason)


def _play(plan: Plan, turn: Turn, seed: int | None, game: Game, player: NamedPlayer) -> Result:
    (number, arm_number), setup = turn, game.setup
    arm, cpu, wall = plan.arms[arm_number], player.cpu_seconds(), player.wall_seconds()
    by_rung, guesses, forfeit = _NO_STEPS.copy(), [], None
    external = player if isinstance(player, ExternalAgent) else None
    # Clues together, and the total. The efficient style also proves what it has no need of.
    needed: list[int | None] = [None, None] if external or arm.counts_clicks else [0, 0]
    work = SatWork() if arm.proves_by_sat else None
    try:
        with counted_in(work) if work else _UNCOUNTED:
            if external:
                external.usage = Usage()
                external.start(number + 1, setup.players_seed)
            for step in play_moves(game, player):
                by_rung[rung := step.rung] += 1
                if step.guess:
                    guesses.append(step.guess)
                elif rung in _PAST_SINGLE_CLUES and step.to_open:
                    needed[step.by_total] = 1
    except Forfeit as fault:
        if plan.on_illegal == "stop":
            raise
        forfeit = fault
    cpu, wall = player.cpu_seconds() - cpu, player.wall_seconds() - wall

    checked = _cross_checked(number, player, setup, guesses)
    adjusted = _adjusted(game, guesses, player) if plan.adjust else None
    lost_row, lost_column = [each + 1 for each in game.exploded] if game.exploded else (None, None)
    grades, sat = grades_of(guesses), work.counts() if work else {}
    mouse_clicks, bbbv = _efficiency_of(game) if arm.counts_clicks else (None, None)
    result = Result(
        game=number,
        arm=arm_number,
        seed=seed,
        won=int(game.won),
        guesses=len(guesses),
        estimated=_estimated(guesses),
        opened=1 - game.safe_left / (setup.rules.size - setup.rules.mines),
        lost_row=lost_row,
        lost_column=lost_column,
        cpu_ms=1000 * max(cpu, 0.0),
        adjusted=adjusted,
        checked=int(checked),
        risks=_packed_risks(guesses),
        start_steps=by_rung["start"],
        clue_steps=by_rung["clue"],
        sat_steps=by_rung["sat"],
        total_steps=by_rung["total"],
        count_steps=by_rung["count"],
        guess_steps=by_rung["guess"],
        checked_steps=by_rung["checked"],
        forfeit=None,
        reason=None,
        wall_ms=1000 * max(wall, 0.0),
        clicks=max(game.record.cells_chosen - 1, 0),
        needless=grades.needless,
        mine_clicks=grades.mine_clicks,
        excess_risk=grades.excess_risk,
        missed_clue=grades.missed_clue,
        missed_sat=grades.missed_sat,
        missed_total=grades.missed_total,
        mouse_clicks=mouse_clicks,
        bbbv=bbbv,
        sat_queries=sat.get("queries"),
        sat_variables=sat.get("variables"),
        sat_clauses=sat.get("clauses"),
        sat_conflicts=sat.get("conflicts"),
        sat_decisions=sat.get("decisions"),
        sat_propagations=sat.get("propagations"),
        needed_sat=needed[0],
        needed_total=needed[1],
    )
    if external:
        result = result._replace(**vars(external.usage))
    return _forfeited(result, forfeit) if forfeit else result


def _cross_checked(number: int, player: NamedPlayer, setup: Setup, guesses: list[Guess]) -> bool:
    second = player.cross_check_agent() if number % CHECK_EVERY == 0 else None
    return second is not None and _check_against(second, setup, guesses)


def _adjusted(game: Game, guesses: list[Guess], player: NamedPlayer) -> float:
    searches_in_full = player.count_budget >= COUNT_BUDGET
    return adjusted_result(game, guesses, searches_in_full) if game.layout else 0.0


def _estimated(guesses: list[Guess]) -> int:
    return sum([not guess.odds.exact for guess in guesses])


def _packed_risks(guesses: list[Guess]) -> bytes:
    return struct.pack(f"<{len(guesses)}d", *[guess.risk for guess in guesses])


def _efficiency_of(game: Game) -> tuple[int, int]:
    assert game.layout is not None
    return sum(action.clicks_made for action in game.record.actions), bbbv_of(game.layout)


def _check_against(second: Player, setup: Setup, guesses: list[Guess]) -> bool:
    """Both provers must reach the same position before each guess. False if that could not be
    followed to the end, because a count was not exact."""
    steps = play(Game.of(setup), second)
    by_sat = (step.guess for step in steps if step.guess)
    for number, ours in enumerate([*guesses, None], 1):
        theirs = next(by_sat, None)
        if any(guess and not guess.odds.exact for guess in (ours, theirs)):
            return False
        if (ours and (ours.cell, ours.odds.position)) != (
            theirs and (theirs.cell, theirs.odds.position)
        ):
            raise AgentFault(f"the counting prover and the SAT ladder part at guess {number}")
    return True
