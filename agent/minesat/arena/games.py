"""Playing a stretch of a run's games: what a worker does."""

import struct
import time
from collections.abc import Sequence
from typing import NamedTuple, cast

from minesat.arena.luck import adjusted_result
from minesat.arena.plan import Plan, identity
from minesat.arena.results import Result
from minesat.coach.judge import grades_of
from minesat.errors import AgentFault, BadInput, Forfeit, ImpossiblePosition, MinesatError
from minesat.game import Game, Layout, Setup, bbbv_of, child_seed
from minesat.limits import COUNT_BUDGET
from minesat.players import Player, play
from minesat.solver.step import RUNGS, Guess, written_as
from minesat.terms import Setting, printable

CHECK_EVERY = 200
_NO_STEPS: dict[str, int] = dict.fromkeys((*RUNGS, "checked", "click"), 0)
_ByRung = tuple[int, int, int, int, int, int]


class Chunk(NamedTuple):
    plan: Plan
    games: range
    layouts: Sequence[Layout] | None
    identity: str


class Played(NamedTuple):
    rounds: list[list[Result]]  # for each game, a result for each arm
    seconds: float
    fault: MinesatError | None = None  # in the game after the last round


def play_chunk(chunk: Chunk) -> Played:
    if chunk.identity != identity():
        raise BadInput(f"a worker runs minesat {identity()}, but this is {chunk.identity}")
    plan, started = chunk.plan, time.perf_counter()
    rounds: list[list[Result]] = []
    try:
        for offset, number in enumerate(chunk.games):
            layout = chunk.layouts[offset] if chunk.layouts else None
            seed = None if layout else child_seed(plan.seed, number)
            results = []
            for arm_number, arm in enumerate(plan.arms):
                try:
                    results.append(_play(plan, arm_number, number, seed, layout))
                except MinesatError as error:
                    return Played(rounds, 0.0, _placed(error, game_name(arm.label, number, seed)))
            rounds.append(results)
    finally:
        for guest in plan.guests:
            guest.rest()
    return Played(rounds, time.perf_counter() - started)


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


def _play(
    plan: Plan, arm_number: int, number: int, seed: int | None, layout: Layout | None
) -> Result:
    arm = plan.arms[arm_number]
    player, cpu, wall = arm.player, arm.player.cpu_seconds(), arm.player.wall_seconds()
    if layout:
        setup = Setup.of_layout(layout)
    else:
        assert arm.rules is not None and seed is not None
        setup = Setup(arm.rules, seed, arm.first)
    game, by_rung, guesses, forfeit = Game.of(setup), _NO_STEPS.copy(), [], None
    try:
        for step in play(game, player, False, number + 1):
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
    won, adjusted = game.won and not forfeit, None
    if plan.adjust:
        searches_in_full = player.count_budget >= COUNT_BUDGET
        luck_free = adjusted_result(game, guesses, searches_in_full) if game.layout else 0.0
        adjusted = luck_free - (game.won - won)
    lost_at = game.exploded
    return Result(
        number,
        arm_number,
        seed,
        int(won),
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
        forfeit.kind if forfeit else None,
        printable(forfeit.for_people()) if forfeit else None,
        1000 * max(wall, 0.0),
        max(game.record.cells_chosen - 1, 0),
        *grades_of(guesses),
        *(_efficiency_of(game) if arm.counts_clicks else (None, None)),
    )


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
