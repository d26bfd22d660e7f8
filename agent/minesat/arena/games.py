"""Playing a stretch of a run's games: what a worker does."""

import struct
import time
from collections.abc import Sequence
from typing import NamedTuple

from minesat.arena.luck import adjusted_result
from minesat.arena.plan import Arm, Plan, identity
from minesat.errors import AgentFault, BadInput, ImpossiblePosition, MinesatError
from minesat.game import Game, Layout, Setup, child_seed
from minesat.limits import COUNT_BUDGET
from minesat.players import Player, play
from minesat.solver.step import RUNGS, Guess

CHECK_EVERY = 200


class Result(NamedTuple):
    """One game. The fields are the columns of a stored run."""

    game: int  # from 0
    arm: int
    seed: int | None  # None for a board from a file
    won: int
    guesses: int
    estimated: int  # guesses made on estimated odds
    opened: float  # the fraction of the safe cells
    lost_row: int | None  # from 1
    lost_column: int | None
    cpu_ms: float
    adjusted: float | None
    checked: int  # 1 if it was also played on the SAT ladder
    risks: bytes  # of each guess, as little-endian doubles
    start_steps: int
    clue_steps: int
    sat_steps: int
    total_steps: int
    count_steps: int
    guess_steps: int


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
    for offset, number in enumerate(chunk.games):
        layout = chunk.layouts[offset] if chunk.layouts else None
        seed = None if layout else child_seed(plan.seed, number)
        results = []
        for place, arm in enumerate(plan.arms):
            try:
                results.append(_play(arm, place, number, seed, layout, plan.adjust))
            except MinesatError as error:
                which = f"line {number + 1} of the layouts" if layout else f"seed {seed}"
                kind = AgentFault if isinstance(error, ImpossiblePosition) else type(error)
                return Played(
                    rounds, 0.0, kind(f"{arm.label}, game {number + 1}, {which}: ", *error.phrase)
                )
        rounds.append(results)
    return Played(rounds, time.perf_counter() - started)


def _play(
    arm: Arm, place: int, number: int, seed: int | None, layout: Layout | None, adjust: bool
) -> Result:
    player, started = arm.player, arm.player.cpu_seconds()
    if layout:
        setup = Setup.of_layout(layout)
    else:
        assert arm.rules is not None and seed is not None
        setup = Setup(arm.rules, seed, arm.first)
    game, by_rung, guesses = Game.of(setup), dict.fromkeys(RUNGS, 0), []
    for step in play(game, player):
        by_rung[step.rung] += 1
        if step.guess:
            guesses.append(step.guess)
    seconds = player.cpu_seconds() - started

    double = player.double() if number % CHECK_EVERY == 0 else None
    checked = double is not None and _check_against(double, setup, guesses)
    searches_in_full = player.count_budget >= COUNT_BUDGET
    adjusted = adjusted_result(game, guesses, searches_in_full) if adjust else None
    lost_at = game.exploded
    return Result(
        number,
        place,
        seed,
        int(game.won),
        len(guesses),
        sum([not guess.odds.exact for guess in guesses]),
        1 - game.safe_left / (setup.rules.size - setup.rules.mines),
        lost_at[0] + 1 if lost_at else None,
        lost_at[1] + 1 if lost_at else None,
        1000 * seconds,
        adjusted,
        int(checked),
        struct.pack(f"<{len(guesses)}d", *[guess.risk for guess in guesses]),
        *by_rung.values(),
    )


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
