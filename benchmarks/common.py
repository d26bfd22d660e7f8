"""Positions to measure on, a clock, and tables."""

import random
import time
from collections.abc import Callable, Iterable, Sequence
from itertools import count, islice
from typing import TypeVar

from minesat import Agent, Position
from minesat.board import HIDDEN, MINE, Rules
from minesat.game import Game, Layout, Setup
from minesat.players import play

T = TypeVar("T")
EXPERT = Rules.level("expert")


def stuck_positions(rules: Rules, wanted: int) -> list[Position]:
    """Mid-game: a guess is due and 20 to 80% of the safe cells are open. No mine is marked."""

    def found() -> Iterable[Position]:
        for seed in count():
            for step in play(Game.of(Setup(rules, seed)), Agent(strategy="safest")):
                if step.guess:
                    position = step.guess.odds.position.swapped(MINE, HIDDEN)
                    opened = rules.size - position.cells.count(HIDDEN)
                    if 0.2 <= opened / (rules.size - rules.mines) <= 0.8:
                        yield position
                        break

    return list(islice(found(), wanted))


def half_open_positions(rules: Rules, wanted: int) -> list[Position]:
    """For large boards, on which a game that is under way always has a safe cell somewhere."""

    def found() -> Iterable[Position]:
        for seed in count():
            game = Game.of(Setup(rules, seed))
            for _ in play(game, Agent(strategy="safest")):
                if 2 * game.safe_left < rules.size - rules.mines:
                    yield game.position.swapped(MINE, HIDDEN)
                    break

    return list(islice(found(), wanted))


def scattered(side: int, mines: int, seed: int, one_in: int = 3) -> Position:
    """A puzzle with one in so many of its cells given as clues."""
    numbers = Layout.deal(Rules(side, side, mines), seed).numbers
    safe = [index for index, symbol in enumerate(numbers) if symbol != MINE]
    clues = set(random.Random(seed).sample(safe, side * side // one_in))
    cells = "".join(symbol if index in clues else HIDDEN for index, symbol in enumerate(numbers))
    return Position(side, side, cells, mines)


def play_out(rules: Rules, seed: int, agent: Agent, explain: bool = False) -> Game:
    game = Game.of(Setup(rules, seed))
    for _ in play(game, agent, explain):
        pass
    return game


def mean_ms(work: Callable[[T], object], cases: Sequence[T]) -> float:
    """CPU time for one case."""
    started = time.process_time()
    for case in cases:
        work(case)
    return 1000 * (time.process_time() - started) / len(cases)


def table(*header: str) -> None:
    print()
    row(*header)
    row(*["---"] * len(header))


def row(*cells: object) -> None:
    print(
        "|",
        " | ".join(f"{c:.3g}" if isinstance(c, float) else str(c) for c in cells),
        "|",
        flush=True,
    )
