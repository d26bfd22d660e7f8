"""One agent against the baseline, board by board."""

from typing import NamedTuple

from minesat.runs.results import Result
from minesat.runs.statistics import Interval, Mean, within
from minesat.runs.totals import EXAMPLES

LOOK_EVERY = 100  # games between looks at a sequential test, and at which measure is steadier
STEADIER = 0.8  # of the variance, for the other measure to take over
HARDLY_EVER = 0.01  # a win rate at which only the moves can tell two agents apart


class Difference(NamedTuple):
    difference: float
    interval: Interval
    verdict: str  # stronger, weaker or unclear


class Comparison(NamedTuple):
    pairing: "Pairing"
    wins: Difference
    moves: Difference | None  # in the excess risk of a click
    verdict: str
    basis: str  # which of those two it rests on


class Pairing:
    """The verdict rests on `judged`, which takes each game's plain or luck-adjusted difference.

    Which of them is settled before the game is played, by how much they have varied so far. Both
    have the true difference as their mean, so the choice cannot bias it.
    """

    def __init__(self, baseline: int, rival: int, adjusts: bool, may_switch: bool) -> None:
        self.baseline, self.rival = baseline, rival  # arms
        self.plain, self.adjusted, self.judged, self.excess = Mean(), Mean(), Mean(), Mean()
        self.adjusts, self.may_switch = adjusts, may_switch
        self.adjusted_games = 0
        self.won_alone = [0, 0]  # games won only by the baseline, and only by this agent
        self.both_won = 0
        self.seeds: tuple[list[int], list[int]] = ([], [])

    def add(self, baseline: Result, rival: Result) -> None:
        difference: float = rival.won - baseline.won
        self.plain.add(difference)
        if rival.adjusted is not None and baseline.adjusted is not None:
            self.adjusted.add(rival.adjusted - baseline.adjusted)
            if self.adjusts:
                difference = rival.adjusted - baseline.adjusted
                self.adjusted_games += 1
        self.judged.add(difference)
        if self.may_switch and self.adjusted.count and self.plain.count % LOOK_EVERY == 0:
            if self.plain.variance < STEADIER * self.adjusted.variance:
                self.adjusts = False
            elif self.adjusted.variance < STEADIER * self.plain.variance:
                self.adjusts = True
        if rival.clicks is not None and baseline.clicks is not None:
            self.excess.add(_excess_a_click(rival) - _excess_a_click(baseline))
        self.both_won += rival.won and baseline.won
        if rival.won != baseline.won:
            self.won_alone[rival.won] += 1
            if len(self.seeds[rival.won]) < EXAMPLES:
                self.seeds[rival.won].append(rival.game + 1 if rival.seed is None else rival.seed)

    def comparison(self, alpha: float, tightest_at: int | None) -> Comparison:
        """With `tightest_at`, the intervals are those of a sequential test."""

        def interval_of(mean: Mean) -> Interval:
            low, high = mean.interval(alpha, tightest_at)
            return within(low, -1.0, 1.0), within(high, -1.0, 1.0)

        low, high = interval_of(self.judged)
        wins = Difference(within(self.judged.value, -1.0, 1.0), (low, high), _verdict(low, high))
        moves = None
        if self.excess.count:
            least, most = interval_of(self.excess)
            verdict = _verdict(-most, -least)  # less is better
            moves = Difference(self.excess.value, (least, most), verdict)
        seldom = self.both_won + max(self.won_alone) <= HARDLY_EVER * self.plain.count
        if moves and wins.verdict == "unclear" and seldom:
            return Comparison(self, wins, moves, moves.verdict, "moves")
        return Comparison(self, wins, moves, wins.verdict, "wins")


def _excess_a_click(result: Result) -> float:
    """A forfeit counts as one more click, and the worst there is."""
    forfeits = result.forfeit is not None
    return (result.excess_risk + forfeits) / max((result.clicks or 0) + forfeits, 1)


def _verdict(low: float, high: float) -> str:
    return "stronger" if low > 0 else "weaker" if high < 0 else "unclear"
