"""The totals of one agent on one kind of board, gathered game by game."""

import math
import struct
from collections import Counter
from operator import add
from typing import Literal

from minesat.coach.judge import MISSABLE
from minesat.runs.results import (
    COUNTED_RUNGS,
    USAGE_COLUMNS,
    Outage,
    Result,
    sat_work_in,
    steps_in,
    usage_in,
)
from minesat.runs.statistics import Mean, Quantiles
from minesat.solver.logic.work import SAT_MEASURES

RISK_BINS = 20
EXAMPLES = 5  # games kept to show
LossKind = Literal["mine", "needless", "risk"]


class GradeTotals:
    """Over the games that were graded."""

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


class ArmTotals:
    def __init__(self) -> None:
        self.games = self.wins = self.unguessed_wins = self.checked = self.estimated = 0
        self.cpu_ms, self.times, self.adjusted = 0.0, Quantiles(), Mean()
        self.efficiency = Mean()  # over the games won
        self.sat_games = 0  # whose solver's work was counted
        self.sat_work: list[int | None] = [0] * len(SAT_MEASURES)
        self.staged_games = self.needed_sat = self.needed_total = 0
        self.usage: Counter[str] = Counter()  # of what an external agent was known to use
        self.steps = [0] * len(COUNTED_RUNGS)
        self.games_by_guesses: Counter[int] = Counter()
        self.losses_by_tenth = [0] * 10
        self.opened_when_lost = 0.0
        self.losses_at: Counter[tuple[int, int]] = Counter()
        self.first_losses: list[Result] = []
        self.guesses_at, self.losses_at_risk = [0] * RISK_BINS, [0] * RISK_BINS
        self.stated, self.stated_variance = [0.0] * RISK_BINS, 0.0
        self.convergence: list[tuple[int, int]] = []
        self.next_point = 10
        self.grades, self.forfeits = GradeTotals(), Counter[str]()
        self.first_forfeits: list[Result] = []
        self.outages = 0
        self.first_outages: list[Outage] = []
        self.example_losses: dict[LossKind, tuple[float, Result]] = {}

    def _add_sat_work(self, result: Result) -> None:
        self.sat_games += 1
        pairs = zip(self.sat_work, sat_work_in(result), strict=True)
        self.sat_work = [None if so_far is None or n is None else so_far + n for so_far, n in pairs]

    def add_outage(self, outage: Outage) -> None:
        self.outages += 1
        if len(self.first_outages) < EXAMPLES:
            self.first_outages.append(outage)

    def note_example_loss(self, loss: Result) -> None:
        """Of each kind, the clearest is kept. A mine is plainest where little came before it."""
        kind: LossKind = "mine" if loss.mine_clicks else "needless" if loss.needless else "risk"
        clearness = {"mine": -(loss.clicks or 0), "needless": loss.needless}.get(
            kind, loss.excess_risk
        )
        if kind not in self.example_losses or clearness > self.example_losses[kind][0]:
            self.example_losses[kind] = clearness, loss

    def add(self, result: Result) -> None:
        self.games += 1
        self.wins += result.won
        self.checked += result.checked
        self.estimated += result.estimated
        self.cpu_ms += result.cpu_ms
        self.times.add(result.cpu_ms)
        self.steps = list(map(add, self.steps, steps_in(result)))
        self.games_by_guesses[result.guesses] += 1
        if result.adjusted is not None:
            self.adjusted.add(result.adjusted)
        for (risk,) in struct.iter_unpack("<d", result.risks):
            level = min(int(risk * RISK_BINS + 1e-9), RISK_BINS - 1)
            self.guesses_at[level] += 1
            self.stated[level] += risk
            self.stated_variance += risk * (1 - risk)
        self.grades.add(result)
        if result.sat_queries is not None:
            self._add_sat_work(result)
        if result.needed_sat is not None:
            self.staged_games += 1
            self.needed_sat += result.needed_sat
            self.needed_total += result.needed_total or 0
        if result.retries is not None:
            used = zip(USAGE_COLUMNS, usage_in(result), strict=True)
            self.usage.update({name: number for name, number in used if number is not None})
        if result.forfeit:
            self.forfeits[result.forfeit] += 1
            if len(self.first_forfeits) < EXAMPLES:
                self.first_forfeits.append(result)
        if result.won:
            self.unguessed_wins += not result.guesses
            if result.mouse_clicks:
                self.efficiency.add((result.bbbv or 0) / result.mouse_clicks)
        else:
            if result.guesses and not result.forfeit:
                self.losses_at_risk[level] += 1
            self.losses_by_tenth[min(int(10 * result.opened), 9)] += 1
            self.opened_when_lost += result.opened
            if result.lost_row and result.lost_column:
                self.losses_at[result.lost_row, result.lost_column] += 1
            if len(self.first_losses) < EXAMPLES:
                self.first_losses.append(result)
        if self.games == self.next_point:
            self.convergence.append((self.games, self.wins))
            self.next_point = math.ceil(self.games * 1.15)
