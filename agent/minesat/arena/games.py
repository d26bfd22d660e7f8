"""Playing a stretch of a run's games: what a worker does."""

import os
import struct
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from minesat.agent import Agent
from minesat.arena.luck import adjusted_result
from minesat.arena.outside import OutsideAgent, Referee
from minesat.arena.plan import Arm, Plan, identity
from minesat.board import cell_name
from minesat.errors import AgentFault, BadInput, ImpossiblePosition, MinesatError
from minesat.game import Game, Layout, child_seed
from minesat.limits import COUNT_BUDGET
from minesat.play import play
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


def _short_of_budget(agent: Agent | OutsideAgent) -> bool:
    return isinstance(agent, Agent) and agent.count_budget < COUNT_BUDGET


def _cpu_seconds(agent: Agent | OutsideAgent) -> float:
    if isinstance(agent, Agent) and (
        agent.solver or agent.counter == "approxmc" or _short_of_budget(agent)
    ):
        return time.thread_time() + sum(os.times()[2:4])  # these may work in child processes
    return time.thread_time()


def _play(
    arm: Arm, place: int, number: int, seed: int | None, layout: Layout | None, adjust: bool
) -> Result:
    agent, started = arm.agent, _cpu_seconds(arm.agent)
    if layout is None:
        assert arm.rules is not None and seed is not None
        layout = Layout.deal(arm.rules, seed, arm.first)
    assert layout.first is not None
    game, referee = Game(layout), None
    if isinstance(agent, Agent):
        steps = play(game, agent, layout.first)
    else:
        referee = Referee(agent)
        steps = referee.play(game, layout.first)
    by_rung, guesses = dict.fromkeys(RUNGS, 0), []
    for step in steps:
        by_rung[step.rung] += 1
        if step.guess:
            guesses.append(step.guess)
    seconds = referee.seconds if referee else _cpu_seconds(agent) - started

    lost_at = game.exploded
    if lost_at and step.rung not in ("guess", "start"):
        raise AgentFault(f"it lost on {cell_name(lost_at)}, which it called certain")
    checked = False
    if number % CHECK_EVERY == 0 and isinstance(agent, Agent) and agent.prover == "count":
        checked = _check_on_sat(layout, agent, guesses)
    return Result(
        number,
        place,
        seed,
        int(game.won),
        len(guesses),
        sum([not guess.odds.exact for guess in guesses]),
        1 - game.field.safe_left / max(layout.size - layout.mines, 1),
        lost_at[0] + 1 if lost_at else None,
        lost_at[1] + 1 if lost_at else None,
        1000 * seconds,
        adjusted_result(game, arm.rules, guesses, not _short_of_budget(agent))
        if adjust and arm.rules
        else None,
        int(checked),
        struct.pack(f"<{len(guesses)}d", *[guess.risk for guess in guesses]),
        *by_rung.values(),
    )


def _check_on_sat(layout: Layout, agent: Agent, guesses: list[Guess]) -> bool:
    """Both provers must reach the same position before each guess. False if that could not be
    followed to the end, because a count was not exact."""
    assert layout.first is not None
    steps = play(Game(layout), replace(agent, prover="sat"), layout.first)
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
