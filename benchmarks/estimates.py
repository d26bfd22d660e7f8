"""How far estimated risks are from the truth, on positions that a long count can settle.

python benchmarks/estimates.py [FIRST_SEED] [PUZZLES]

The count budget is set so low that no puzzle is counted exactly. Where the whole board fits one
window the estimate has no error, so only the other puzzles are scored.
"""

import sys
import time
from collections.abc import Iterator
from itertools import count, islice
from statistics import fmean

from common import row, scattered, table
from minesat import Agent, Odds, Position
from minesat.board import HIDDEN, SAFE
from minesat.limits import WINDOW_BUDGET
from minesat.solver.analysis import analyze, odds_of
from minesat.solver.counting.counter import exact_odds
from minesat.solver.knowledge import KnowledgeBase

FIRST_SEED, PUZZLES = 5_000, 30
LOW_BUDGET, LONG_COUNT = 200, 60_000_000
# The side, the mines, and one in how many cells is a clue.
KINDS = [(30, 270, 4), (40, 480, 3), (40, 480, 4), (50, 750, 3)]


def hard_puzzles(side: int, mines: int, one_in: int, first: int) -> Iterator[Odds]:
    """Their true odds, with the proved cells marked."""
    for seed in count(first):
        proved = odds_of(scattered(side, mines, seed, one_in), Agent(count_budget=LOW_BUDGET))
        if KnowledgeBase.of(proved.position, WINDOW_BUDGET).count() is None:
            patient = KnowledgeBase.of(proved.position, LONG_COUNT)
            patient.share_budget()
            if truth := exact_odds(patient):
                yield truth


def stuck(truth: Odds) -> Position:
    """With walls for its safe cells, so that a guess is due and the risks are the same."""
    return truth.position.changed(dict.fromkeys(truth.safe, "/"))


def report(first: int, puzzles: int) -> None:
    table(
        *("Puzzles", "Cells", "Mean error", "99th percentile", "Largest", "Rough cells"),
        *(
            "Largest at a guess",
            "Guesses with no figure",
            "Largest error in log10 count",
            "Slowest, s",
        ),
    )
    for side, mines, one_in in KINDS:
        errors, at_guesses, counts, times, rough = [], [], [], [], 0
        for truth in islice(hard_puzzles(side, mines, one_in, first), puzzles):
            started = time.process_time()
            found = analyze(stuck(truth), Agent(count_budget=LOW_BUDGET))
            times.append(time.process_time() - started)
            cells = [
                cell for cell in truth.position.find(HIDDEN + SAFE) if 0 < truth.risk(cell) < 1
            ]
            errors += [abs(found.odds.risk(cell) - truth.risk(cell)) for cell in cells]
            counts.append(abs(found.odds.log10_layouts - truth.log10_layouts))
            rough += len(found.odds.rough)
            if (stated := found.guess.stated_risk) is not None:
                at_guesses.append(abs(stated - truth.risk(found.guess.cell)))
        errors.sort()
        row(
            f"{side}x{side}/{mines}, 1 in {one_in} a clue",
            f"{len(errors):,}",
            *(
                f"{each:.4f}"
                for each in (fmean(errors), errors[len(errors) * 99 // 100], errors[-1])
            ),
            f"{rough / len(errors):.1%}",
            f"{max(at_guesses):.3f}",
            f"{puzzles - len(at_guesses)} of {puzzles}",
            max(counts),
            max(times),
        )


if __name__ == "__main__":
    given = list(map(int, sys.argv[1:]))
    report(*given, *(FIRST_SEED, PUZZLES)[len(given) :])
