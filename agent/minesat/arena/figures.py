"""The figures of one agent on one kind of board, gathered game by game."""

import math
import struct
from collections import Counter
from operator import add
from typing import cast

from minesat.arena.grading import MISSABLE
from minesat.arena.plan import Json
from minesat.arena.results import STEPS, Result
from minesat.arena.statistics import Mean, Quantiles, anytime_rate, wilson, within
from minesat.solver.step import RUNGS

RISK_BINS = 20
EXAMPLES = 5  # games kept to show


class GradeTotals:
    """Over the games that were graded, which those of format 1 were not."""

    def __init__(self) -> None:
        self.games = self.guesses = self.clicks = self.needless = self.mine_clicks = 0
        self.excess_risk = self.wall_ms = 0.0
        self.missed = [0] * len(MISSABLE)

    def add(self, result: Result) -> None:
        if result.clicks is None:
            return
        self.games += 1
        self.guesses += result.guesses
        self.clicks += result.clicks
        self.excess_risk += result.excess_risk
        self.wall_ms += result.wall_ms or 0.0
        if result.needless or result.mine_clicks:
            self.needless += result.needless
            self.mine_clicks += result.mine_clicks
            missed = result.missed_clue, result.missed_sat, result.missed_total
            self.missed = list(map(add, self.missed, missed))

    def figures(self) -> Json:
        missed = dict(zip(MISSABLE, self.missed, strict=True))
        figures = {
            "clicks": self.clicks,
            "needless_guesses": self.needless,
            "mine_clicks": self.mine_clicks,
            "excess_risk": self.excess_risk / max(self.guesses, 1),
            "excess_risk_per_click": self.excess_risk / max(self.clicks, 1),
            "missed": missed,
            "hardest_missed": next((need for need in reversed(missed) if missed[need]), None),
            "wall_ms_per_game": self.wall_ms / max(self.games, 1),
        }
        return {"graded_games": self.games} | (figures if self.games else dict.fromkeys(figures))


class ArmSummary:
    def __init__(self) -> None:
        self.games = self.wins = self.unguessed_wins = self.checked = self.estimated = 0
        self.cpu_ms, self.times, self.adjusted = 0.0, Quantiles(), Mean()
        self.steps = [0] * len(RUNGS)
        self.games_by_guesses: Counter[int] = Counter()
        self.losses_by_tenth = [0] * 10
        self.opened_when_lost = 0.0
        self.losses_at: Counter[tuple[int | None, int | None]] = Counter()
        self.first_losses: list[Result] = []
        self.guesses_at, self.losses_at_risk = [0] * RISK_BINS, [0] * RISK_BINS
        self.stated, self.stated_variance = [0.0] * RISK_BINS, 0.0
        self.convergence: list[tuple[int, int]] = []
        self.next_point = 10
        self.grades, self.forfeits = GradeTotals(), Counter[str]()
        self.first_forfeits: list[Result] = []

    def add(self, result: Result) -> None:
        self.games += 1
        self.wins += result.won
        self.checked += result.checked
        self.estimated += result.estimated
        self.cpu_ms += result.cpu_ms
        self.times.add(result.cpu_ms)
        self.steps = list(map(add, self.steps, cast(tuple[int, ...], result[STEPS])))
        self.games_by_guesses[result.guesses] += 1
        if result.adjusted is not None:
            self.adjusted.add(result.adjusted)
        for (risk,) in struct.iter_unpack("<d", result.risks):
            level = min(int(risk * RISK_BINS + 1e-9), RISK_BINS - 1)
            self.guesses_at[level] += 1
            self.stated[level] += risk
            self.stated_variance += risk * (1 - risk)
        self.grades.add(result)
        if result.forfeit:
            self.forfeits[result.forfeit] += 1
            if len(self.first_forfeits) < EXAMPLES:
                self.first_forfeits.append(result)
        if result.won:
            self.unguessed_wins += not result.guesses
        else:
            if result.guesses and not result.forfeit:
                self.losses_at_risk[level] += 1
            self.losses_by_tenth[min(int(10 * result.opened), 9)] += 1
            self.opened_when_lost += result.opened
            if result.lost_row:
                self.losses_at[result.lost_row, result.lost_column] += 1
            if len(self.first_losses) < EXAMPLES:
                self.first_losses.append(result)
        if self.games == self.next_point:
            self.convergence.append((self.games, self.wins))
            self.next_point = math.ceil(self.games * 1.15)

    def figures(self, tightest_at: int | None) -> Json:
        """With `tightest_at`, the intervals hold wherever a sequential test has stopped."""
        games, guesses = max(self.games, 1), sum(self.guesses_at)
        points = dict([*self.convergence, (self.games, self.wins)])
        return {
            "games": self.games,
            "wins": self.wins,
            "win_rate": self.wins / games,
            "interval": (anytime_rate if tightest_at else wilson)(self.wins, self.games),
            "interval_method": "sequential" if tightest_at else "wilson",
            "adjusted": self._adjusted(tightest_at),
            "won_without_guess": self.unguessed_wins,
            "guesses_per_game": guesses / games,
            "guesses_on_estimates": self.estimated,
            "games_by_guesses": sorted(self.games_by_guesses.items()),
            "steps_per_game": {
                r: steps / games for r, steps in zip(RUNGS, self.steps, strict=True)
            },
            "opened_when_lost": self.opened_when_lost / max(self.games - self.wins, 1),
            "losses_by_tenth_opened": self.losses_by_tenth,
            "losses_by_cell": sorted([*cell, count] for cell, count in self.losses_at.items()),
            "expected_losses": sum(self.stated),
            "expected_losses_deviation": math.sqrt(self.stated_variance),
            "calibration": [
                {
                    "guesses": count,
                    "stated": stated / count,
                    "observed": losses / count,
                    "interval": wilson(losses, count),
                }
                for count, stated, losses in zip(
                    self.guesses_at, self.stated, self.losses_at_risk, strict=True
                )
                if count
            ],
            "convergence": [[n, wins / n, *wilson(wins, n)] for n, wins in points.items() if n],
            "cpu_ms_per_game": self.cpu_ms / games,
            "cpu_ms": {
                "median": self.times.at(0.5),
                "p99": self.times.at(0.99),
                "max": self.times.most,
            },
            "checked_on_sat": self.checked,
            "illegal": self.forfeits["illegal"] + self.forfeits["crash"],
            "crashes": self.forfeits["crash"],
            "timeouts": self.forfeits["timeout"],
        } | self.grades.figures()

    def _adjusted(self, tightest_at: int | None) -> Json | None:
        if not self.adjusted.count:
            return None
        mean = self.adjusted
        ends = mean.interval(tightest_at=tightest_at)
        return {
            "win_rate": within(mean.value, 0.0, 1.0),  # near 0, the adjustment can overshoot
            "interval": [within(end, 0.0, 1.0) for end in ends],
            "variance": self.adjusted.variance,
        }
