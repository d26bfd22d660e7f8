"""Fit the network by which the efficient style chooses its clicks, by playing.

python tuning/fit_clicks.py [ROUNDS] [--onto] [--without FEATURE,...] [--out FILE]

Each board is played several times, with clicks drawn by their scores. A click is credited with the
clicks that its game saved round that cell, against the other games on the board. Far cells would
only add noise. The weights then take a few clipped steps up that gradient, as in PPO.
"""

import argparse
import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path

import numpy as np

from common import training_game
from minesat import Agent
from minesat.game import Game, Setup, bbbv_of
from minesat.players import play
from minesat.solver import efficiency
from minesat.solver._kernel.efficiency import FEATURES, Ways
from minesat.solver.ladder import Ladder
from minesat.solver.step import Step

SEED, UNITS = 2601, 40
BOARDS, GAMES_A_BOARD = 24, 4  # in a round
STEPS, RATE, CLIP = 8, 0.008, 0.2
NEARNESS = 4.0  # cells, beyond which a click soon stops counting
START = {"worth": 4.0, "flags": -3.0, "chord": -0.5, "opening": 4.0, "cells that tell": 1.0}

Weights = dict[str, np.ndarray]


def scored(weights: Weights, features: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    hidden = np.maximum(features @ weights["inner"] + weights["biases"], 0)
    return hidden @ weights["outer"] + features @ weights["direct"], hidden


@dataclass
class Choice:
    features: np.ndarray
    way: int
    cell: int
    credit: float = 0.0


class Learner:
    count_budget = Agent().count_budget

    def __init__(self, weights: Weights, dice: np.random.Generator) -> None:
        self.weights, self.dice, self.choices = weights, dice, list[Choice]()

    def think(self, knowledge, explain: bool) -> Iterator[Step]:
        return efficiency.efficient_steps(Ladder(knowledge, Agent()), explain, self.choose)

    def choose(self, ways: Ways) -> int:
        if len(ways.cells) == 1:
            return 0
        features = np.frombuffer(ways.features).reshape(-1, len(FEATURES)).astype("f")
        way = int(
            np.argmax(scored(self.weights, features)[0] + self.dice.gumbel(size=len(features)))
        )
        self.choices.append(Choice(features, way, ways.cells[way]))
        return way


def won_boards(seed: int) -> Iterator[Setup]:
    """Both styles win the same games, and the plain one finds them sooner."""
    for number in count():
        game = Game.of(setup := Setup(*training_game(seed, number)))
        if all(play(game, Agent())) and game.won:
            yield setup


def credited(setup: Setup, weights: Weights, dice) -> tuple[list[Choice], float]:
    rules, learners = setup.rules, [Learner(weights, dice) for _ in range(GAMES_A_BOARD)]
    clicks = np.zeros((GAMES_A_BOARD, rules.size))
    for counts, learner in zip(clicks, learners, strict=True):
        for step in play(game := Game.of(setup), learner):
            for click in step.clicks:
                counts[rules.index(click.cell)] += 1
    rows, columns = (np.arange(side) for side in (rules.height, rules.width))
    down, across = (np.exp(-(((at[:, None] - at) / NEARNESS) ** 4)) for at in (rows, columns))
    saved = down @ (clicks.mean(0) - clicks).reshape(-1, rules.height, rules.width) @ across
    for near, learner in zip(saved, learners, strict=True):
        for choice in learner.choices:
            choice.credit = near.flat[choice.cell]
    efficiency = np.mean(bbbv_of(game.layout) / clicks.sum(1))
    return [choice for learner in learners for choice in learner.choices], efficiency


def gradients(weights: Weights, choices: list[Choice]) -> Iterator[Weights]:
    """One for each step, at the weights as they then stand. Each is from half of the choices."""
    halves = []
    for half in (choices[::2], choices[1::2]):
        sizes = np.array([len(choice.features) for choice in half])
        starts = np.cumsum(sizes) - sizes
        features = np.concatenate([choice.features for choice in half])
        taken = starts + [choice.way for choice in half]
        before = _chances(scored(weights, features)[0], starts, sizes)[taken]
        credit = np.array([choice.credit for choice in half], "f")
        halves.append((features, starts, sizes, taken, before, credit))
    for step in range(STEPS):
        features, starts, sizes, taken, before, credit = halves[step % 2]
        scores, hidden = scored(weights, features)
        chances = _chances(scores, starts, sizes)
        ratio = chances[taken] / before
        pull = credit * ratio * (np.sign(credit) * (ratio - 1) < CLIP) / len(credit)
        slope = -chances * np.repeat(pull, sizes)
        slope[taken] += pull
        inside = np.outer(slope, weights["outer"]) * (hidden > 0)
        yield {
            "inner": features.T @ inside,
            "biases": inside.sum(0),
            "outer": slope @ hidden,
            "direct": slope @ features,
        }


def _chances(scores: np.ndarray, starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
    return odds / np.repeat(np.add.reduceat(odds, starts), sizes)


def first_weights(dice: np.random.Generator) -> Weights:
    return {
        "inner": dice.normal(0, 0.2, (len(FEATURES), UNITS)).astype("f"),
        "biases": np.zeros(UNITS, "f"),
        "outer": dice.normal(0, 0.1, UNITS).astype("f"),
        "direct": np.array([START.get(name, 0) for name in FEATURES], "f"),
    }


def read(path: Path) -> Weights:
    found = json.loads(path.read_text())
    found |= {part: [found[part][name] for name in FEATURES] for part in ("inner", "direct")}
    return {part: np.array(values, "f") for part, values in found.items()}


def write(weights: Weights, path: Path) -> None:
    parts = {part: values.astype(float).round(3).tolist() for part, values in weights.items()}
    parts |= {part: dict(zip(FEATURES, parts[part], strict=True)) for part in ("inner", "direct")}
    path.write_text(json.dumps(parts).replace('], "', '],\n"').replace('}, "', '},\n"') + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rounds", type=int, nargs="?", default=240)
    parser.add_argument("--onto", action="store_true", help="go on from the weights in --out")
    parser.add_argument("--without", default="", help="features to leave out, with commas between")
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--out", type=Path, default=efficiency.FILE)
    options = parser.parse_args()
    dice, boards = np.random.default_rng(options.seed), won_boards(options.seed)
    weights = read(options.out) if options.onto else first_weights(dice)
    unused = [FEATURES.index(name) for name in options.without.split(",") if name]
    pace, spread = ({part: np.zeros_like(w) for part, w in weights.items()} for _ in range(2))
    steps, lately = 0, []
    for done in range(options.rounds):
        weights["inner"][unused] = weights["direct"][unused] = 0
        played = [credited(setup, weights, dice) for setup in islice(boards, BOARDS)]
        lately += [efficiency for _, efficiency in played]
        rate = RATE * min(2 * (1 - done / options.rounds), 1)
        for gradient in gradients(weights, [c for choices, _ in played for c in choices]):
            steps += 1
            for part, slope in gradient.items():  # Adam
                pace[part] += 0.1 * (slope - pace[part])
                spread[part] += max(0.01, 1 / steps) * (slope**2 - spread[part])
                weights[part] += rate * pace[part] / (np.sqrt(spread[part]) + 1e-8)
        if done % 10 == 9 or done + 1 == options.rounds:
            print(f"round {done + 1}: efficiency {np.mean(lately):.1%}", flush=True)
            weights["inner"][unused] = weights["direct"][unused] = 0
            write(weights, options.out)
            lately.clear()


if __name__ == "__main__":
    main()
