"""Steps a second of the Gymnasium environment, with its resets, beside Gymnasium's own CartPole."""

import time
from random import Random
from statistics import median

import gymnasium

import minesat
from common import mean_ms, row, table

STEPS, ROUNDS = 30_000, 7
NAME = "minesat.gym:Minesweeper-v0"


def steps_a_second(env: gymnasium.Env) -> float:
    """Random moves, but never on an open cell, which would be quicker."""
    dice, actions = Random(1), int(env.action_space.n)
    _, info = env.reset(seed=1)
    started = time.process_time()
    for _ in range(STEPS):
        action = int(dice.random() * actions)
        while "action_mask" in info and not info["action_mask"][action]:
            action = int(dice.random() * actions)
        _, _, terminated, truncated, info = env.step(action)
        if terminated or truncated:
            _, info = env.reset()
    return STEPS / (time.process_time() - started)


def grading() -> None:
    """Of one hidden cell in each of some positions, none of which has been seen before."""
    table("`minesat.grade`, on a random hidden cell", "Mean ms", "Against `odds`")
    for level in ("beginner", "expert"):
        positions, dice = (
            [each.position for each in minesat.positions(level, count=100, seed=1)],
            Random(1),
        )
        cases = [(position, dice.choice(position.hidden())) for position in positions]
        grade_ms = mean_ms(lambda case: minesat.grade(*case), cases)
        row(level.title(), grade_ms, grade_ms / mean_ms(minesat.odds, positions))


if __name__ == "__main__":
    environments = {
        "CartPole": gymnasium.make("CartPole-v1"),
        "Beginner": gymnasium.make(NAME, level="beginner"),
        "Beginner, with the odds": gymnasium.make(NAME, level="beginner", odds=True),
        "Expert": gymnasium.make(NAME, level="expert"),
    }
    rounds = [[steps_a_second(env) for env in environments.values()] for _ in range(ROUNDS)]
    rates = [median(rates) for rates in zip(*rounds, strict=True)]
    table("Environment", "Steps a second", "Against CartPole")
    for name, rate in zip(environments, rates, strict=True):
        row(name, f"{round(rate, -3):,.0f}", rate / rates[0])
    grading()
