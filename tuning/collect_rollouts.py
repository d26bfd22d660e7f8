"""Play out rival guesses on the same layout, to learn which is better.

    python tuning/collect_rollouts.py runs/rollouts-1.pickle --seed 1001 --games 500000

Each record is a position and the luck-adjusted results of a few close candidates. Rivals that
are both safe often lead to the same later position, so much of the noise cancels. Records hold
no features: they serve any later set of them. The file can be used as far as it has got.
"""

import argparse
import pickle
import random
import zlib

from minesat.solver.strategy.lookahead import LOOKAHEAD

from common import training_game
from minesat import Agent, Odds, Position
from minesat.agent import Ladder
from minesat.arena import luck
from minesat.board import pack
from minesat.game import Game, Layout
from minesat.solver._kernel import Grid
from minesat.solver.knowledge import KnowledgeBase

CLOSE = 0.04  # rivals are drawn from those this near the best score
RIVALS = 3
AGENT = Agent()


class Rollouts:
    """Results on one layout, remembered by position."""

    def __init__(self, layout: Layout, chance: random.Random) -> None:
        self.layout, self.chance = layout, chance
        self.solution = Game(layout).field.symbols(True)
        self.known: dict[str, float] = {}
        self.records: list[tuple] = []

    def after_opening(self, position: Position, index: int, record: bool) -> float:
        knowledge = KnowledgeBase.of(position)
        ladder, grid, field = Ladder(AGENT, knowledge), knowledge.grid, Game(self.layout).field
        safe = pack([index])
        while True:
            knowledge.tell(field.reveal(safe))
            if not grid.undecided:
                return 1.0
            facts = grid.propagate()
            if not facts:
                found = ladder.prove()
                if isinstance(found, Odds):
                    return self.when_stuck(knowledge, found, record)
                facts = found[1]
                knowledge.learn(*facts)
            safe = facts[0]

    def of_guess(self, grid: Grid, position: Position, index: int, record: bool) -> tuple:
        """The result of a guess, and what was expected of it."""
        values, shown = luck.outcomes(grid, index) or {}, self.solution[index]
        result = 0.0 if shown == "*" else self.after_opening(position, index, record)
        expected = sum(chance * value for chance, value in values.values())
        return result - (luck.luck_of(values, shown) if values else 0.0), expected

    def when_stuck(self, knowledge: KnowledgeBase, odds: Odds, record: bool) -> float:
        position, grid = odds.position, knowledge.grid
        if position.cells in self.known:
            return self.known[position.cells]
        if not odds.exact:
            return 0.0
        guess = LOOKAHEAD(knowledge, odds, False)
        if guess.win is not None:
            return self.known.setdefault(position.cells, guess.win)
        index = position.index(guess.cell)
        result, expected = self.of_guess(grid, position, index, record)
        self.known[position.cells] = result
        if record and guess.reason == "lookahead" and (rivals := self.pick_rivals(grid)):
            results = {index: result}
            results |= {i: self.of_guess(grid, position, i, False)[0] for i in rivals}
            self.records.append((position, expected, results))
        return result

    def pick_rivals(self, grid: Grid) -> list[int]:
        best, *others = LOOKAHEAD.rank(grid)
        close = [entry for entry in others if entry.live and entry.score > best.score - CLOSE]
        close.sort(key=lambda entry: self.chance.uniform(0, CLOSE) - entry.score)
        return [entry.candidate.place for entry in close[:RIVALS]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--games", type=int, required=True)
    options = parser.parse_args()
    records = []
    with open(options.file, "xb") as file:
        for number in range(options.games):
            rules, seed = training_game(options.seed, number)
            rollouts = Rollouts(Layout.deal(rules, seed), random.Random(seed))
            blank = Position(rules.width, rules.height, "?" * rules.size, rules.mines)
            rollouts.after_opening(blank, rules.index(rules.first_click), record=True)
            records += rollouts.records
            if number % 2000 == 1999:
                pickle.dump(zlib.compress(pickle.dumps(records), 1), file)
                file.flush()
                records = []


if __name__ == "__main__":
    main()
