"""Thinking longer about a guess: the likely cells are played out, the promising ones most.

All the cells in a round are played on the same layouts, so each pair's difference is measured with
little noise. Between rounds, the results so far choose which cells go on. That would spoil ordinary
intervals, so these are confidence sequences, which hold after any number of games.
"""

import math
import sys
import time
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, count, islice, zip_longest
from typing import Literal

from minesat.agent import Agent
from minesat.board import HIDDEN, Cell, cell_name
from minesat.errors import BadInput
from minesat.explanations.words.figures import points
from minesat.game import child_seed
from minesat.messages import Setting
from minesat.processes.pool import open_pool
from minesat.runs.rollouts import LAYOUTS_A_JOB, LEADERS, CellResult, cells_to_try, played_out
from minesat.runs.statistics import ALPHA, Mean, within
from minesat.solver.analysis import Analysis, analyze
from minesat.solver.counting.odds import Odds
from minesat.solver.methods import Methods
from minesat.solver.step import Guess, Measured, Rival
from minesat.solver.strategy.worth import expected, kernel_count, valued_outcomes

MOST_CELLS = 12  # besides any that the user names
MOST_VALUED = 200  # of the safest cells, among which V looks for more candidates
GAMES_A_CELL = 100  # with fewer to spend, fewer cells are tried
FIRST_ROUND = 40  # layouts
CLOSE_ENOUGH = 0.002  # a cell that cannot be better than the leader by this much is out
TAKES_OVER, FALLS_BEHIND = 1.0, 1.5  # standard errors
KEEPS_UP = 4  # the agent's own choice is played beside one in so many of any cell's games
USUAL_SECONDS = 18.0  # which leaves time to start, and to finish the last job
THINK = Setting("think")

# Why it stopped: the search had the answer already; no cell can beat the leader; or a limit came.
Stopped = Literal["exact", "clear", "games", "time"]
_UNSURE = "{leader} is chosen, but another cell may still be better."
VERDICTS: dict[Stopped | None, str] = {
    None: "It is still thinking.",
    "exact": "There was no need to think: with perfect play, no cell does better than {leader}.",
    "clear": "The leader is clear: with 95% confidence, no cell that was tried beats {leader} by "
    "more than {close:g} points.",
    "games": f"The games ran out first: {_UNSURE}",
    "time": f"The time ran out first: {_UNSURE}",
}
OWN_CHOICE = "The agent's own choice"


@dataclass(frozen=True, repr=False)
class Thought:
    """How the cells stand. `stopped` is None while it goes on."""

    guess: Guess  # the leader, with the others as its rivals
    tried: list[CellResult]  # the agent's own choice first
    layouts: int
    stopped: Stopped | None

    @property
    def games(self) -> int:
        return sum(one.games for one in self.tried)

    @property
    def verdict(self) -> str:
        """How sure it is, and why it stopped."""
        leader, own = cell_name(self.guess.cell), self.tried[0].cell
        said = VERDICTS[self.stopped].format(leader=leader, close=100 * CLOSE_ENOUGH)
        overturned = own != self.guess.cell
        return f"{said} {self.describe_cell(own, OWN_CHOICE)}" if overturned else said

    def describe_cell(self, cell: Cell, whose: str) -> str:
        behind = next((rival.behind for rival in self.guess.rivals if rival.cell == cell), None)
        if cell == self.guess.cell:
            return f"{whose}, {cell_name(cell)}, is the leader."
        return f"{whose}, {cell_name(cell)}, is behind by {points(behind)}." if behind else ""

    def __str__(self) -> str:
        return f"{self.guess} {self.verdict}"

    def _repr_svg_(self) -> str:
        return self.guess._repr_svg_()

    def __repr__(self) -> str:
        return f"<Thought cell={self.guess.cell}, games={self.games}, stopped={self.stopped!r}>"


def candidates(analysis: Analysis, named: Sequence[Cell], most: int = MOST_CELLS) -> list[Cell]:
    """The agent's leaders, and by turns the best of a wider look ahead and the best by V."""
    cells, odds = cells_to_try(analysis, named, THINK), analysis.odds
    if analysis.guess is None or analysis.guess.win is not None:
        return cells
    position = odds.position
    wider = analyze(position, Methods(strategy="deep")).guess
    valued = sorted(filter(odds.is_uncertain, position.find(HIDDEN)), key=odds.risk)[:MOST_VALUED]
    if counted := kernel_count(position):
        # Cells with the very same value are nearly always twins, so one stands for them all.
        worths = {
            c: round(expected(valued_outcomes(counted, position.index(c))), 9) for c in valued
        }
        twins = {worths[cell]: cell for cell in reversed(valued)}
        valued = [twins[worth] for worth in sorted(twins, reverse=True)]
    by_turns = zip_longest([rival.cell for rival in wider.rivals] if wider else [], valued)
    more = dict.fromkeys(cell for pair in by_turns for cell in pair if cell and cell not in cells)
    return [*cells, *more][: max(most + len(named), len(cells))]


class _Race:
    """Cells are numbered by their places in the list."""

    def __init__(
        self, places: Sequence[Cell], settled: bool = False, drops_cells: bool = True
    ) -> None:
        self.places, self.settled, self.drops_cells = places, settled, drops_cells
        self.cells, self.leader = range(len(places)), 0
        self.layouts = 0
        self.chances = [Mean() for _ in self.cells]
        self._leads = {pair: Mean() for pair in combinations(self.cells, 2)}

    def add(self, running: Sequence[int], results: Sequence[float]) -> None:
        """Precondition: `running` is in order."""
        self.layouts += 1
        played = list(zip(running, results, strict=True))
        for cell, result in played:
            self.chances[cell].add(result)
        for (one, ours), (other, theirs) in combinations(played, 2):
            self._leads[one, other].add(ours - theirs)

    def lead(self, one: int, other: int, alpha: float = ALPHA) -> Measured:
        if one == other:
            return Measured(0.0, 0.0, 0.0)
        if one > other:
            return -self.lead(other, one, alpha)
        return self._estimate(self._leads[one, other], -1.0, alpha)

    def _estimate(self, mean: Mean, least: float, alpha: float = ALPHA) -> Measured:
        interval = mean.anytime_interval(alpha) if self.drops_cells else mean.interval(alpha)
        return Measured(*(within(figure, least, 1.0) for figure in (mean.value, *interval)))

    def results(self) -> list[CellResult]:
        return [
            CellResult(self.places[n], self._estimate(mean, 0.0), self.lead(n, 0), mean.count)
            for n, mean in enumerate(self.chances)
        ]

    def _optimistic_lead(self, cell: int, errors: float) -> float:
        """Its lead over the leader, with that many standard errors added."""
        mean = self._leads[min(cell, self.leader), max(cell, self.leader)]
        return self.lead(cell, self.leader).value + errors * mean.error

    @property
    def _others(self) -> list[int]:
        return [cell for cell in self.cells if cell != self.leader]

    def choose_leader(self) -> None:
        """A lead that may be noise is not enough, except for the agent's own choice."""
        hopes = {
            cell: self._optimistic_lead(cell, -TAKES_OVER if cell else 0) for cell in self._others
        }
        if not self.settled and max(hopes.values(), default=0.0) > 0:
            self.leader = max(hopes, key=hopes.__getitem__)

    def unbeaten(self) -> list[int]:
        """Those that may yet be better than the leader. They share the 5% between them."""
        alpha = ALPHA / max(len(self._others), 1)
        return [c for c in self._others if self.lead(c, self.leader, alpha).high > CLOSE_ENOUGH]

    def round_size(self, running: Sequence[int]) -> int:
        """Rounds grow, but one that has waited is looked at again before it costs much."""
        least_played = min(self.chances[cell].count for cell in running)
        return max(min(self.layouts // 8, least_played // 2), FIRST_ROUND)

    @property
    def ending(self) -> Stopped | None:
        """If there is no need to go on."""
        return "exact" if self.settled else None if self.unbeaten() else "clear"

    def next_round(self) -> list[int]:
        """Those that are behind wait, until the others are beaten and only they are in doubt."""
        unbeaten = self.unbeaten()
        hopeful = [cell for cell in unbeaten if self._optimistic_lead(cell, FALLS_BEHIND) > 0]
        nearest = sorted(self._others, key=lambda cell: -self._optimistic_lead(cell, 0))[:1]
        running = {self.leader, *(hopeful or unbeaten or nearest)}
        # Every lead is reported against the agent's own choice, so that must keep up a little.
        lags = any(KEEPS_UP * self._leads[0, c].count < self.chances[c].count for c in running if c)
        return sorted(running | {0} if lags else running)


def thoughts(
    analysis: Analysis,
    agent: Agent,
    named: Sequence[Cell] = (),
    *,
    games: int | None = None,
    seconds: float = USUAL_SECONDS,
    seed: int = 0,
    workers: int = 1,
) -> Generator[Thought, None, None]:
    """Yields how it stands from time to time. With `games` it plays that many, however long."""
    deadline, guess = math.inf if games else time.monotonic() + seconds, analysis.guess
    if guess is None:
        raise BadInput("no guess is due, so there is nothing to think about")
    most = min(max(games // GAMES_A_CELL, LEADERS), MOST_CELLS) if games else MOST_CELLS
    race = _Race(candidates(analysis, named, most), settled=guess.win is not None)
    workers = 1 if race.settled and not games else workers
    for _ in _play(race, analysis.odds, agent, games, deadline, seed, workers):
        yield _thought(guess, race, None)
    yield _thought(guess, race, race.ending or ("games" if games else "time"))


def roll_out(
    odds: Odds, cells: Sequence[Cell], agent: Agent, layouts: int, seed: int, workers: int
) -> Iterator[list[CellResult]]:
    """Thinking that drops no cell. Its size is fixed beforehand, so its intervals are narrower."""
    race, workers = _Race(cells, drops_cells=False), min(workers, -(-layouts // LAYOUTS_A_JOB))
    for _ in _play(race, odds, agent, layouts * len(cells), math.inf, seed, workers):
        yield race.results()
    yield race.results()


def _play(
    race: _Race,
    odds: Odds,
    agent: Agent,
    games: int | None,
    deadline: float,
    seed: int,
    workers: int,
) -> Iterator[None]:
    """Yields from time to time. The results do not depend on the number of workers."""
    left, running, seeds = (
        games or sys.maxsize,
        list(race.cells),
        (child_seed(seed, n) for n in count()),
    )
    with open_pool(workers) as submit:
        while running := running[:left]:
            size = left // len(running)
            size = min(race.round_size(running), size) if race.drops_cells else size
            chosen = [race.places[number] for number in running]
            for results in played_out(submit, odds, chosen, agent, islice(seeds, size)):
                race.add(running, results)
                left -= len(running)
                if race.layouts % LAYOUTS_A_JOB == 0:
                    if time.monotonic() > deadline:
                        break
                    yield
            race.choose_leader()
            if time.monotonic() > deadline or (race.ending and not games):
                break
            running = race.next_round()


def _thought(own: Guess, race: _Race, stopped: Stopped | None) -> Thought:
    odds, leader, layouts, tried = own.odds, race.leader, race.layouts, race.results()
    if race.settled:
        return Thought(own, tried, layouts, stopped)
    chance, rivals = tried[leader].chance.value, []
    for number in sorted(race.cells, key=lambda n: (n != leader, race.lead(leader, n).value)):
        (cell, *_, games), behind = tried[number], race.lead(leader, number)
        # From the difference, which is measured far better than the cell's own chance is.
        theirs = within(chance - behind.value, 0.0, 1.0)
        rivals.append(Rival(cell, odds.risk(cell), chance=theirs, games=games, behind=behind))
    cell = race.places[leader]
    guess = Guess(cell, odds.risk(cell), odds, "thought", rivals=tuple(rivals), chance=chance)
    return Thought(guess, tried, layouts, stopped)
