"""A run's figures, gathered game by game, and given as the JSON that every report is made from."""

import math
import struct
from collections import Counter
from operator import add

from minesat.arena.games import Result
from minesat.arena.plan import Json
from minesat.arena.statistics import ALPHA, Mean, Quantiles, wilson
from minesat.board import Rules
from minesat.game import Setup, replay_command
from minesat.players import replay_settings
from minesat.solver.step import RUNGS
from minesat.terms import Setting

RISK_BINS = 20
EXAMPLES = 5  # seeds kept to show
LOOK_EVERY = 100  # games between looks at a sequential test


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

    def add(self, result: Result) -> None:
        self.games += 1
        self.wins += result.won
        self.checked += result.checked
        self.estimated += result.estimated
        self.cpu_ms += result.cpu_ms
        self.times.add(result.cpu_ms)
        self.steps = list(map(add, self.steps, result[-len(RUNGS) :]))
        self.games_by_guesses[result.guesses] += 1
        if result.adjusted is not None:
            self.adjusted.add(result.adjusted)
        for (risk,) in struct.iter_unpack("<d", result.risks):
            level = min(int(risk * RISK_BINS + 1e-9), RISK_BINS - 1)
            self.guesses_at[level] += 1
            self.stated[level] += risk
            self.stated_variance += risk * (1 - risk)
        if result.won:
            self.unguessed_wins += not result.guesses
        else:
            if result.guesses:
                self.losses_at_risk[level] += 1
            self.losses_by_tenth[min(int(10 * result.opened), 9)] += 1
            self.opened_when_lost += result.opened
            self.losses_at[result.lost_row, result.lost_column] += 1
            if len(self.first_losses) < EXAMPLES:
                self.first_losses.append(result)
        if self.games == self.next_point:
            self.convergence.append((self.games, self.wins))
            self.next_point = math.ceil(self.games * 1.15)

    def figures(self) -> Json:
        games, guesses = max(self.games, 1), sum(self.guesses_at)
        points = dict([*self.convergence, (self.games, self.wins)])
        return {
            "games": self.games,
            "wins": self.wins,
            "win_rate": self.wins / games,
            "interval": wilson(self.wins, self.games),
            "adjusted": self._adjusted(),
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
        }

    def _adjusted(self) -> Json | None:
        if not self.adjusted.count:
            return None
        low, high = self.adjusted.interval()
        return {
            "win_rate": self.adjusted.value,
            "interval": [max(low, 0.0), min(high, 1.0)],
            "variance": self.adjusted.variance,
        }


class Pairing:
    """One agent against the first, board by board."""

    def __init__(self) -> None:
        self.plain, self.adjusted = Mean(), Mean()
        self.parted = [0, 0]  # games won only by the first agent, and only by this one
        self.seeds: tuple[list[int], list[int]] = ([], [])

    def add(self, baseline: Result, rival: Result) -> None:
        self.plain.add(rival.won - baseline.won)
        if rival.adjusted is not None and baseline.adjusted is not None:
            self.adjusted.add(rival.adjusted - baseline.adjusted)
        if rival.won != baseline.won:
            self.parted[rival.won] += 1
            if len(self.seeds[rival.won]) < EXAMPLES:
                self.seeds[rival.won].append(rival.game + 1 if rival.seed is None else rival.seed)

    def figures(self, alpha: float, sequential: bool) -> Json:
        judged = self.adjusted if self.adjusted.count else self.plain
        interval = Mean.anytime_interval if sequential else Mean.interval
        low, high = interval(judged, alpha)
        return {
            "difference": judged.value,
            "interval": [max(low, -1.0), min(high, 1.0)],
            "luck_adjusted": judged is self.adjusted,
            "plain_difference": self.plain.value,
            "verdict": "stronger" if low > 0 else "weaker" if high < 0 else "unclear",
            "only_baseline_won": self.parted[0],
            "only_agent_won": self.parted[1],
            "seeds_only_baseline_won": self.seeds[0],
            "seeds_only_agent_won": self.seeds[1],
        }


class Summary:
    def __init__(self, settings: Json) -> None:
        self.settings = settings
        self.arms = [ArmSummary() for _ in settings["arms"]]
        self.pairings = [Pairing() for _ in self.arms[1:] if settings["kind"] == "compare"]
        self.games = self.resumed = 0
        self.settled = False  # a sequential test has its answer

    def add(self, results: list[Result]) -> None:
        self.games += 1
        for arm, result in zip(self.arms, results, strict=True):
            arm.add(result)
        for pairing, result in zip(self.pairings, results[1:], strict=False):
            pairing.add(results[0], result)
        if self.settings["sequential"] and self.games % LOOK_EVERY == 0:
            self.settled = all(pair["verdict"] != "unclear" for pair in self._comparisons())

    def _comparisons(self) -> list[Json]:
        alpha, arms = ALPHA / max(len(self.pairings), 1), self.settings["arms"]
        return [
            {"agent": arm["label"], "baseline": arms[0]["label"]}
            | pairing.figures(alpha, self.settings["sequential"])
            for arm, pairing in zip(arms[1:], self.pairings, strict=False)
        ]

    def report(self) -> Json:
        run = {key: value for key, value in self.settings.items() if key != "arms"}
        run["resumed"] = self.resumed
        arms: list[Json] = []
        for settings, arm in zip(self.settings["arms"], self.arms, strict=True):
            replays = [_replay(settings, run, loss) for loss in arm.first_losses]
            size = {k: v for k, v in (run["layouts"] or {}).items() if k in settings}
            arms.append(arm.figures() | settings | size | run | {"replay_losses": replays})
        if run["kind"] == "eval":
            return arms[0]
        return run | {
            "games": self.games,
            "arms": arms,
            "comparisons": self._comparisons(),
            "stopped_early": self.settled,
        }


def _replay(arm: Json, run: Json, loss: Result) -> str:
    """The command that shows a game again."""
    player = replay_settings(arm["agent"])
    first = (arm["first"][0] - 1, arm["first"][1] - 1) if arm["first"] else None
    if loss.seed is not None:
        rules = Rules(arm["width"], arm["height"], arm["mines"], arm["rule"])
        return Setup(rules, loss.seed, first).command(player)
    layouts = run["layouts"]
    source = [Setting("layout", layouts["file"]), Setting("line", loss.game + 1)]
    source += [Setting(*setting) for setting in layouts.get("reading", [])]
    return replay_command(source, first, player)
