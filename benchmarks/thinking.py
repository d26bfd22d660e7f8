"""`analyze --think` beside `--rollouts`, on known mistakes, and against the truth.

python benchmarks/thinking.py [leaders] [coverage] [mistakes=FILE]
"""

import json
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from itertools import count, islice
from pathlib import Path
from statistics import fmean
from typing import Any

from common import EXPERT, row, table
from minesat import Agent, Game, Position, analyze, think
from minesat.game import Setup
from minesat.messages import Setting
from minesat.players import play
from minesat.runs import cells_to_try, roll_out
from minesat.runs.rollouts import _simulator_for

FIRST_SEED = 950_000  # no tuning used these games
LAYOUTS = 1_500  # for --rollouts
GAMES = 1_600  # for --think, which then takes about a third of the time


def guesses(reasons: tuple[str, ...]) -> Iterator[Position]:
    """The last of each game's guesses that has one of those reasons, as a position."""
    for seed in count(FIRST_SEED):
        made = [step.guess for step in play(Game.of(Setup(EXPERT, seed)), Agent()) if step.guess]
        wanted = [g for g in made if g.reason in reasons and g.odds.position.cells.count("?") < 380]
        yield from (guess.odds.position for guess in wanted[-1:])


def timed(work: Callable[..., Any], *arguments: object, **options: object) -> tuple[Any, float]:
    _simulator_for.cache_clear()  # so that neither gains by the other's guesses
    started = time.process_time()
    return work(*arguments, **options), time.process_time() - started


def rolled_out(position: Position, cells: list, layouts: int, seed: int) -> list:
    return deque(roll_out(analyze(position).odds, cells, Agent(), layouts, seed, 1), 1)[0]


def leaders(positions: int = 30) -> None:
    """Where the two name different cells, other layouts say which of them is the better."""
    same, clear, same_if_clear, leads, seconds = 0, 0, 0, [], [0.0, 0.0]
    for position in islice(guesses(("lookahead",)), positions):
        cells = cells_to_try(analyze(position), [], Setting("rollouts"))
        tried, slow = timed(rolled_out, position, cells, LAYOUTS, 1)
        thought, quick = timed(think, position, GAMES, seed=2)
        best, *others = sorted(tried, key=lambda one: -one.lead.value)
        agree = best.cell == thought.guess.cell
        is_clear = all(one.lead.high < best.lead.low for one in others)
        same, clear, same_if_clear = (
            same + agree,
            clear + is_clear,
            same_if_clear + (agree and is_clear),
        )
        pair = [best.cell, thought.guess.cell]
        leads.append(0.0 if agree else rolled_out(position, pair, 2 * LAYOUTS, 3)[1].lead.value)
        seconds = [seconds[0] + slow, seconds[1] + quick]
    table(f"`--think {GAMES}` against `--rollouts {LAYOUTS}`", "Measured")
    row("CPU", f"{seconds[1] / seconds[0]:.2f} times")
    row("The same leader", f"{same} of {positions}")
    row("The same, where the rollouts have a clear one", f"{same_if_clear} of {clear}")
    row("Lead of its choice over theirs, on other layouts", f"{100 * fmean(leads):+.2f} points")


def coverage(positions: int = 100) -> None:
    """In an endgame every cell's chance is known exactly."""
    covered, leads_covered = [], []
    for number, position in enumerate(islice(guesses(("endgame",)), positions)):
        truth = {rival.cell: rival.win for rival in analyze(position).guess.rivals}
        first, *others = think(position, 1_000, seed=number).tried
        for cell, chance, lead, _ in (first, *others):
            covered.append(chance.low - 1e-9 <= truth[cell] <= chance.high + 1e-9)
            if cell != first.cell:
                leads_covered.append(lead.low <= truth[cell] - truth[first.cell] <= lead.high)
    table(f"95% intervals in {positions} endgames", "Cover the truth")
    row("Chances", f"{sum(covered)} of {len(covered)}")
    row("Leads", f"{sum(leads_covered)} of {len(leads_covered)}")


def mistakes(name: str) -> None:
    """Each line has `rows`, `mines`, the cell that was `chosen` and a `better` one, from 1."""
    table("The agent's guess", "Known to be better", "After thinking", "Games", "Stopped", "s")
    for known in map(json.loads, Path(name).read_text().splitlines()):
        position = Position.parse("\n".join(known["rows"]), known["mines"])
        if [place + 1 for place in analyze(position).guess.cell] == known["chosen"]:
            thought, seconds = timed(think, position)
            found = [place + 1 for place in thought.guess.cell]
            row(known["chosen"], known["better"], found, thought.games, thought.stopped, seconds)


if __name__ == "__main__":
    for part in sys.argv[1:] or ["leaders", "coverage"]:
        name, *file = part.split("=", 1)
        {"leaders": leaders, "coverage": coverage, "mistakes": mistakes}[name](*file)
