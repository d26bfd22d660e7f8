"""Positions out of the agent's own games, picked by the reasoning that they need."""

from collections.abc import Callable, Iterator
from itertools import count
from random import Random
from typing import NamedTuple

from minesat.agent import Agent
from minesat.board import HIDDEN, MINE, Position
from minesat.errors import OutOfBudget
from minesat.game import Game, Setup, child_seed
from minesat.limits import checkpoint
from minesat.players import play
from minesat.solver.difficulty import Need, need_in

MOST_FRUITLESS_CELLS = 1_000_000  # in a row of games that give nothing, before the search ends
MOST_LOOKED_AT = 60  # positions of one game

Wanted = Callable[[Position, Need], bool]


class Sample(NamedTuple):
    position: Position  # as a person sees it, with no mine marked
    need: Need
    seed: int  # of its game


def samples_of(run: Setup, wanted: Wanted) -> Iterator[Sample]:
    """From the games of a run with that seed: one a game at most, and never the same twice."""
    seen, fruitless = set(), 0
    for number in count():
        checkpoint()
        setup = run._replace(seed=child_seed(run.seed, number))
        fresh = (found for found in _shuffled(setup) if hash(found.position) not in seen)
        if sample := next((s for s in fresh if wanted(s.position, s.need)), None):
            seen.add(hash(sample.position))
            fruitless = 0
            yield sample
        elif (fruitless := fruitless + 1) * max(run.rules.size, 200) > MOST_FRUITLESS_CELLS:
            found = f", after the first {len(seen):,}" if seen else ""
            raise OutOfBudget(f"no new position of that kind came up in {fruitless:,} games{found}")


def _shuffled(setup: Setup) -> Iterator[Sample]:
    """Each position that the agent met, after a move that opened something."""
    game = Game.of(setup)
    moves = [n + 1 for n, step in enumerate(play(game, Agent())) if step.to_open and not game.over]
    dice = Random(setup.seed)  # of its methods, only random() is the same in every Python
    for move in sorted(moves, key=lambda _: dice.random())[:MOST_LOOKED_AT]:
        position = game.record.position(move).swapped(MINE, HIDDEN)
        yield Sample(position, need_in(position), setup.seed)
