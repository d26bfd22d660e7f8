"""Play out rival guesses on the same layout, to learn which is better.

    python tuning/collect_rollouts.py runs/rollouts-1.pickle --seed 1001 --games 500000

Each record is a position and the luck-adjusted results of a few close candidates. Rivals that
are both safe often lead to the same later position, so much of the noise cancels. Records hold
no features: they serve any later set of them. The file can be used as far as it has got.
"""

import argparse
import random

from common import training_game
from minesat import Agent, Position
from minesat.board import DIGITS, MINE, pack
from minesat.game import Game, Layout, Setup
from minesat.players import play
from minesat.players.never_guesses import Reasoner
from minesat.runs.luck_adjustment import luck_of
from minesat.solver._kernel.tosses import Tosses
from minesat.solver.knowledge import Count, KnowledgeBase
from minesat.solver.ladder import Ladder
from minesat.solver.strategy.searching import LEAST_TOSS, LOOK_WORK, LOOKAHEAD, OPENING_CELLS
from minesat.solver.strategy.worth import expected, valued_outcomes
from rollouts import Rollout, write_block

CLOSE = 0.04  # rivals are drawn from those this near the best score
RIVALS = 3
BLOCK = 2_000  # games
AGENT = Agent()


class Rollouts:
    """Results on one layout, remembered by position."""

    def __init__(self, layout: Layout, chance: random.Random) -> None:
        self.setup, self.numbers, self.chance = Setup.of_layout(layout), layout.numbers, chance
        self.known: dict[str, float] = {}
        self.records: list[Rollout] = []

    def after_opening(self, position: Position, index: int, record: bool) -> float:
        game, reasoner = Game.of(self.setup), Reasoner(AGENT)
        opened = [i for i, symbol in enumerate(position.cells) if symbol in DIGITS]
        game.make("guess", pack([*opened, index]), position.batch(position.find(MINE)))
        for _ in play(game, reasoner):
            pass
        return self.when_stuck(reasoner.stuck_on, record) if reasoner.stuck_on else float(game.won)

    def of_guess(
        self, count: Count, position: Position, index: int, record: bool
    ) -> tuple[float, float]:
        """The result of a guess, and what was expected of it."""
        values, shown = valued_outcomes(count, index), self.numbers[index]
        result = 0.0 if shown == MINE else self.after_opening(position, index, record)
        return result - luck_of(values, shown), expected(values)

    def when_stuck(self, ladder: Ladder, record: bool) -> float:
        position, count = ladder.knowledge.position(), ladder.knowledge.count()
        if position.cells in self.known:
            return self.known[position.cells]
        if count is None:
            return 0.0
        guess = ladder.guess(explain=False).guess
        if guess.win is not None:
            return self.known.setdefault(position.cells, guess.win)
        index = position.index(guess.cell)
        result, hoped = self.of_guess(count, position, index, record)
        self.known[position.cells] = result
        if record and guess.reason == "lookahead" and (rivals := self.rivals(ladder.knowledge)):
            results = {index: result}
            results |= {i: self.of_guess(count, position, i, False)[0] for i in rivals}
            self.records.append(Rollout(position, hoped, results))
        return result

    def rivals(self, knowledge: KnowledgeBase) -> list[int]:
        tosses = Tosses(knowledge.count(), LEAST_TOSS, LOOK_WORK)
        ranking = LOOKAHEAD.rank(
            tosses, knowledge.geometry.size - knowledge.undecided >= OPENING_CELLS
        )
        (best, *others), score = ranking.in_order(), ranking.score
        close = [seen for seen in others if seen.live and score(seen) > score(best) - CLOSE]
        close.sort(key=lambda seen: self.chance.uniform(0, CLOSE) - score(seen))
        return [seen.place for seen in close[:RIVALS]]


def rollouts_of(run_seed: int, number: int) -> list[Rollout]:
    rules, seed = training_game(run_seed, number)
    rollouts = Rollouts(Layout.deal(rules, seed), random.Random(seed))
    blank = Position.blank(rules, rules.mines)
    rollouts.after_opening(blank, rules.index(rules.first_click), record=True)
    return rollouts.records


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--games", type=int, required=True)
    options = parser.parse_args()
    games = range(options.games)
    with open(options.file, "xb") as file:
        for start in games[::BLOCK]:
            block = games[start : start + BLOCK]
            if records := [r for number in block for r in rollouts_of(options.seed, number)]:
                write_block(file, records)


if __name__ == "__main__":
    main()
