"""Playing a stretch of a run's games: what a worker does."""

import struct
import time
from collections.abc import Mapping, Sequence
from contextlib import nullcontext, suppress
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, cast

from minesat.arena.luck import adjusted_result
from minesat.arena.plan import Plan, identity
from minesat.arena.results import Outage, Result
from minesat.arena.store import keep_finished
from minesat.coach.judge import grades_of
from minesat.errors import (
    AgentFault,
    BadInput,
    Forfeit,
    ImpossiblePosition,
    MinesatError,
    Unavailable,
)
from minesat.formats import write_game
from minesat.game import PLAYER, Game, Layout, Setup, bbbv_of, child_seed
from minesat.guests.guest import Guest
from minesat.limits import COUNT_BUDGET
from minesat.players import Contestant, Player, play, play_moves
from minesat.solver.logic.work import SatWork, counted_in
from minesat.solver.step import RUNGS, Guess, written_as
from minesat.terms import Setting, printable

CHECK_EVERY = 200
_NO_STEPS: dict[str, int] = dict.fromkeys((*RUNGS, "checked", "click"), 0)
_UNCOUNTED = nullcontext()
_ByRung = tuple[int, int, int, int, int, int]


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
    # Each chunk has its own copy of a guest, since other threads may be playing others.
    guests = {id(guest): copy(guest) for guest in plan.guests}
    try:
        for number, arm_number in chunk.turns:
            arm, layout = plan.arms[arm_number], chunk.layouts and chunk.layouts[number]
            seed = None if layout else child_seed(plan.seed, number)
            game = Game.of(Setup.of_layout(layout) if layout else arm.setup(seed))
            try:
                player = guests.get(id(arm.player), arm.player)
                played.endings.append(_play_turn(chunk, (number, arm_number), seed, game, player))
            except Unavailable as outage:
                played.endings.append(Outage(number, arm_number, printable(str(outage))[:300]))
                continue
            except MinesatError as error:
                fault = _placed(error, game_name(arm.label, number, seed))
                return played._replace(fault=(number, fault))
            if plan.record and not chunk.store:
                played.saved[number, arm_number] = _saved(game, isinstance(player, Guest))
    finally:
        for guest in guests.values():
            guest.rest()
    return played._replace(seconds=time.perf_counter() - started)


def _saved(game: Game, by_guest: bool) -> str:
    """A guest's clicks came with no proof, so they are kept as a person's are, to be judged."""
    moves = [replace(move, by=PLAYER) if by_guest else move for move in game.record.actions]
    return write_game(game.layout or game.setup.deal(game.setup.first_click), moves)


def dismiss_guests(plan: Plan) -> None:
    """End their programs in this process."""
    for guest in plan.guests:
        guest.dismiss()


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
    chunk: Chunk, turn: Turn, seed: int | None, game: Game, player: Contestant
) -> Result:
    """A game is kept before its agent is told that it has ended, so that no kill can lose it."""
    plan, guest = chunk.plan, player if isinstance(player, Guest) else None

    def kept(result: Result) -> Result:
        if chunk.store:
            keep_finished(chunk.store, result, _saved(game, bool(guest)) if plan.record else None)
        return result

    if guest is None:
        return kept(_play(plan, turn, seed, game, player))
    try:
        result = kept(_play(plan, turn, seed, game, guest))
    except Forfeit:
        with suppress(Forfeit):
            guest.finish(False)
        raise
    cpu, wall = guest.cpu_seconds(), guest.wall_seconds()
    try:
        guest.finish(bool(result.won))
    except Forfeit as fault:
        if plan.on_illegal == "stop":
            raise
        result = result if result.forfeit else kept(_forfeited(result, fault))
    return result._replace(
        cpu_ms=result.cpu_ms + 1000 * max(guest.cpu_seconds() - cpu, 0.0),
        wall_ms=(result.wall_ms or 0) + 1000 * max(guest.wall_seconds() - wall, 0.0),
    )


def _forfeited(result: Result, fault: Forfeit) -> Result:
    adjusted = None if result.adjusted is None else result.adjusted - result.won
    reason = printable(fault.for_people())
    return result._replace(won=0, adjusted=adjusted, forfeit=fault.kind, reason=reason)


def _play(plan: Plan, turn: Turn, seed: int | None, game: Game, player: Contestant) -> Result:
    (number, arm_number), setup = turn, game.setup
    arm, cpu, wall = plan.arms[arm_number], player.cpu_seconds(), player.wall_seconds()
    by_rung, guesses, forfeit = _NO_STEPS.copy(), [], None
    work = SatWork() if arm.proves_by_sat else None
    try:
        with counted_in(work) if work else _UNCOUNTED:
            if isinstance(player, Guest):
                player.start(number + 1, setup.players_seed)
            for step in play_moves(game, player):
                by_rung[step.rung] += 1
                if step.guess:
                    guesses.append(step.guess)
    except Forfeit as fault:
        if plan.on_illegal == "stop":
            raise
        forfeit = fault
    cpu, wall = player.cpu_seconds() - cpu, player.wall_seconds() - wall

    by_rung.pop("click")
    checked_steps = by_rung.pop("checked")
    by_rung[written_as("checked")] += checked_steps
    double = player.double() if number % CHECK_EVERY == 0 else None
    checked = double is not None and _check_against(double, setup, guesses)
    adjusted = None
    if plan.adjust:
        searches_in_full = player.count_budget >= COUNT_BUDGET
        adjusted = adjusted_result(game, guesses, searches_in_full) if game.layout else 0.0
    lost_at = game.exploded
    result = Result(
        number,
        arm_number,
        seed,
        int(game.won),
        len(guesses),
        sum([not guess.odds.exact for guess in guesses]),
        1 - game.safe_left / (setup.rules.size - setup.rules.mines),
        lost_at[0] + 1 if lost_at else None,
        lost_at[1] + 1 if lost_at else None,
        1000 * max(cpu, 0.0),
        adjusted,
        int(checked),
        struct.pack(f"<{len(guesses)}d", *[guess.risk for guess in guesses]),
        *cast(_ByRung, by_rung.values()),
        None,
        None,
        1000 * max(wall, 0.0),
        max(game.record.cells_chosen - 1, 0),
        *grades_of(guesses),
        *(_efficiency_of(game) if arm.counts_clicks else (None, None)),
        *(work.counts.values() if work else ()),
    )
    return _forfeited(result, forfeit) if forfeit else result


def _efficiency_of(game: Game) -> tuple[int, int]:
    assert game.layout is not None
    return sum(action.clicks_made for action in game.record.actions), bbbv_of(game.layout)


def _check_against(double: Player, setup: Setup, guesses: list[Guess]) -> bool:
    """Both provers must reach the same position before each guess. False if that could not be
    followed to the end, because a count was not exact."""
    steps = play(Game.of(setup), double)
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
