"""What each idea adds to the efficient style, on the same won games.

python tuning/click_ideas.py [GAMES]

The ideas are added one by one to a simple rule, so that no fitting hides what each does.
"""

import sys
from collections.abc import Callable, Iterator
from itertools import count, islice
from statistics import fmean, stdev

from minesat import Agent
from minesat.board import DIGITS, FLAG, HIDDEN, MINE, SAFE, Position, Rules
from minesat.clicks import shortest_way
from minesat.game import Game, Layout, Setup, bbbv_of, child_seed
from minesat.players import play
from minesat.puzzles import drawn_layout
from minesat.solver._kernel.efficiency import Ways
from minesat.solver.efficiency import efficient_steps, fitted
from minesat.solver.knowledge import KnowledgeBase
from minesat.solver.ladder import Ladder
from minesat.solver.step import Step

SEED, RULES = 2602, Rules.level("intermediate")
GREEDY = {"worth": 1.0, "flags": -1.0, "chord": -0.1}
ZEROS = GREEDY | {"opening": 1.0}
FLAGS = ZEROS | {"flags' best use": 0.3}
LAYOUTS, RIVALS, REACH = 6, 3, 3  # for planning on drawn layouts


class Clicker:
    count_budget = Agent().count_budget

    def __init__(self, choose: Callable[["Clicker", Ways], int]) -> None:
        self.choose = choose

    def think(self, knowledge: KnowledgeBase, explain: bool) -> Iterator[Step]:
        self.knowledge, self.flags = knowledge, set()
        for step in efficient_steps(
            Ladder(knowledge, Agent()), False, lambda w: self.choose(self, w)
        ):
            self.flags.update(cell for do, cell in step.clicks if do == "flag")
            yield step


def score(ways: Ways, way: int, rule: dict[str, float]) -> float:
    return sum(weight * ways.feature(way, name) for name, weight in rule.items())


def by_rule(rule: dict[str, float]) -> Callable[[Clicker, Ways], int]:
    return lambda _, ways: max(range(len(ways.cells)), key=lambda way: score(ways, way, rule))


def at_once(clicker: Clicker, ways: Ways) -> int:
    """The best way to open the first safe cell, which may not wait."""
    first = clicker.knowledge.symbols().find(SAFE)
    chords = set(RULES.around(first)) & {
        cell for way, cell in enumerate(ways.cells) if ways.feature(way, "chord")
    }
    able = [way for way, cell in enumerate(ways.cells) if cell == first or cell in chords]
    return max(able, key=lambda way: score(ways, way, GREEDY))


def by_planning(clicker: Clicker, ways: Ways) -> int:
    """The rule's best few, less what each would waste on layouts that fit, with those known."""
    best = sorted(range(len(ways.cells)), key=lambda way: -score(ways, way, FLAGS))[:RIVALS]
    known = clicker.knowledge.position()
    layouts = [drawn_layout(known, seed) for seed in range(LAYOUTS if best[1:] else 0)]
    shown = known.swapped(MINE, HIDDEN).swapped(SAFE, HIDDEN)
    shown = shown.changed(dict.fromkeys(clicker.flags, FLAG))

    def value(way: int) -> float:
        wasted = [regret(layout, shown, ways.cells[way]) for layout in layouts]
        return score(ways, way, FLAGS) - fmean(wasted or [0])

    return max(best, key=value)


def regret(layout: Layout, shown: Position, index: int) -> int:
    game = Game.of(Setup.of_layout(layout))
    game.open(*shown.find(DIGITS))
    for flag in shown.find(FLAG):
        game.flag(flag)
    moves, (row, column) = len(game.record), layout.cell(index)

    def clicks_left() -> int:
        position = game.position
        near = [
            c for c in position.find(HIDDEN) if max(abs(c[0] - row), abs(c[1] - column)) <= REACH
        ]
        wanted = {layout.index(cell) for cell in near if not layout.is_mine(cell)}
        return len(shortest_way(layout, position, wanted))

    before = clicks_left()
    if not game.open((row, column)):
        for near in layout.around(index):
            if layout.mined[near] and shown.cells[near] != FLAG:
                game.flag(layout.cell(near))
        game.chord((row, column))
    return len(game.record) - moves + clicks_left() - before


IDEAS = {
    "Each safe cell at once, by a chord where that pays": at_once,
    "Safe cells wait, and the click that pays most comes first": by_rule(GREEDY),
    "A cell that may be a zero comes sooner": by_rule(ZEROS),
    "A flag is credited with its later chords": by_rule(FLAGS),
    "That, and planning on drawn layouts": by_planning,
    "The fitted network, in place of both": lambda _, ways: ways.best(fitted()),
}


def efficiency(setup: Setup, clicker: Clicker) -> float:
    game = Game.of(setup)
    clicks = sum(len(step.clicks) for step in play(game, clicker))
    return 100 * bbbv_of(game.layout) / clicks


def main(games: int = 150) -> None:
    dealt = (Game.of(Setup(RULES, child_seed(SEED, number))) for number in count())
    won = [
        game.setup for game in islice((g for g in dealt if all(play(g, Agent())) and g.won), games)
    ]
    print("| Idea | Efficiency, % | Against the row above |\n| --- | --- | --- |")
    before = None
    for name, choose in IDEAS.items():
        found = [efficiency(setup, Clicker(choose)) for setup in won]
        gains = [new - old for new, old in zip(found, before or found, strict=True)]
        gain = f"{fmean(gains):+.1f} ± {1.96 * stdev(gains) / games**0.5:.1f}" if before else ""
        print(f"| {name} | {fmean(found):.1f} | {gain} |", flush=True)
        before = found


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
