"""A run's report. Its tables and charts are made from this, and its JSON has the same fields."""

import json
import math
from typing import Any

from msgspec import UNSET, Struct, UnsetType, to_builtins
from msgspec.structs import asdict

from minesat.coach.judge import MISSABLE
from minesat.explanations.words import plural
from minesat.players import repeats
from minesat.runs.pairing import Comparison
from minesat.runs.results import COUNTED_RUNGS, Result
from minesat.runs.settings import ArmSettings, Kind, LayoutsFile, OnIllegal, SweepValue
from minesat.runs.statistics import Interval, anytime_rate, wilson, within
from minesat.runs.summary import Summary
from minesat.runs.totals import ArmTotals, LossKind
from minesat.solver.logic.work import SAT_MEASURES

LOSS_KINDS: tuple[LossKind, ...] = ("mine", "needless", "risk")


class Rate(Struct):
    win_rate: float
    interval: Interval
    variance: float


class CalibrationBand(Struct):
    guesses: int
    stated: float
    observed: float
    interval: Interval


class ExampleLoss(Struct):
    game: int
    kind: str
    why: str
    review: str


class ForfeitReport(Struct):
    game: int
    seed: int | None
    kind: str | None
    reason: str | None
    replay: str


class OutageReport(Struct):
    game: int
    reason: str


class RunReport(Struct):
    """What a report and each of its arms both say of the run."""

    kind: Kind
    seed: int
    adjust: bool
    layouts: LayoutsFile | None
    sequential: bool
    tightest_at: int | None
    on_illegal: OnIllegal
    move_timeout: float | None
    version: str
    signature: str
    record: bool
    stages: bool
    games_asked: int | None
    resumed: int


class ArmReport(RunReport):
    """docs/json.md says what each field means."""

    label: str
    name: str
    swept: SweepValue | None
    also_swept: SweepValue | None
    width: int | None
    height: int | None
    mines: int | None
    rule: str | None
    first: tuple[int, int] | None
    agent: dict[str, Any]
    games: int
    wins: int
    win_rate: float
    interval: Interval
    interval_method: str
    interval_valid: bool
    adjusted: Rate | None
    won_without_guess: int
    guesses_per_game: float
    guesses_on_estimates: int
    games_by_guesses: list[tuple[int, int]]
    steps_per_game: dict[str, float]
    needed: dict[str, float | None]
    retries: int | None
    input_tokens: int | None
    output_tokens: int | None
    opened_when_lost: float
    losses_by_tenth_opened: list[int]
    losses_by_cell: list[tuple[int, int, int]]
    expected_losses: float
    expected_losses_deviation: float
    calibration: list[CalibrationBand]
    convergence: list[tuple[int, float, float, float]]
    cpu_ms_per_game: float
    cpu_ms: dict[str, float]
    checked_on_sat: int
    illegal: int
    crashes: int
    timeouts: int
    forfeits: list[ForfeitReport]
    replay_losses: list[str]
    replays_exact: bool
    telling_losses: list[ExampleLoss]
    outages: int
    outage_reasons: list[OutageReport]
    unplayed: int
    win_rate_bounds: Interval  # if every unplayed game were lost, and if every one were won
    graded_games: int
    clicks: int | None = None  # this and the next seven are None with no graded games
    needless_guesses: int | None = None
    mine_clicks: int | None = None
    excess_risk: float | None = None
    excess_risk_per_click: float | None = None
    missed: dict[str, int] | None = None
    hardest_missed: str | None = None
    wall_ms_per_game: float | None = None
    sat: dict[str, float | None] | UnsetType = UNSET  # only for a SAT prover
    efficiency: float | UnsetType | None = UNSET  # these two are only for the efficient style
    efficiency_interval: Interval | UnsetType | None = UNSET


class DifferenceReport(Struct):
    difference: float
    interval: Interval
    verdict: str


class ComparisonReport(DifferenceReport):
    agent: str
    baseline: str
    swept: SweepValue | None
    also_swept: SweepValue | None
    luck_adjusted: bool
    adjusted_games: int
    plain_difference: float
    excess_risk: DifferenceReport | None
    basis: str
    only_baseline_won: int
    only_agent_won: int
    seeds_only_baseline_won: list[int]
    seeds_only_agent_won: list[int]


class Report(RunReport):
    games: int
    outages: int
    arms: list[ArmReport]
    comparisons: list[ComparisonReport]
    stopped_early: bool

    def as_json(self) -> dict[str, Any]:
        """An `eval` is given as its one arm."""
        text = json.dumps(to_builtins(self.arms[0] if self.kind == "eval" else self))
        record: dict[str, Any] = json.loads(text)  # so that it has lists, and no tuples
        return record


def report_of(summary: Summary) -> Report:
    run: dict[str, Any] = asdict(summary.settings) | {"resumed": summary.resumed}
    arms = [
        _arm_report(summary, run | {"record": number in summary.reviews}, about, totals)
        for number, (about, totals) in enumerate(zip(run.pop("arms"), summary.arms, strict=True))
    ]
    comparisons = [_comparison_report(each, arms) for each in summary.comparisons()]
    return Report(
        **run,
        games=summary.games,
        outages=summary.unplayed,
        arms=arms,
        comparisons=comparisons,
        stopped_early=summary.settled,
    )


def _arm_report(
    summary: Summary, run: dict[str, Any], about: ArmSettings, arm: ArmTotals
) -> ArmReport:
    """A sequential test's intervals hold wherever it has stopped."""
    settings, games, with_unplayed = (
        summary.settings,
        max(arm.games, 1),
        max(arm.games + summary.unplayed, 1),
    )
    tightest_at = settings.tightest_at if settings.sequential else None
    points = dict([*arm.convergence, (arm.games, arm.wins)])
    report = ArmReport(
        **run,
        **asdict(settings.sized(about)),
        games=arm.games,
        wins=arm.wins,
        win_rate=arm.wins / games,
        interval=(anytime_rate if tightest_at else wilson)(arm.wins, arm.games),
        interval_method="sequential" if tightest_at else "wilson",
        interval_valid=bool(tightest_at) or not summary.settled,
        adjusted=_adjusted_rate(arm, tightest_at),
        won_without_guess=arm.unguessed_wins,
        guesses_per_game=sum(arm.guesses_at) / games,
        guesses_on_estimates=arm.estimated,
        games_by_guesses=sorted(arm.games_by_guesses.items()),
        steps_per_game={
            r: steps / games for r, steps in zip(COUNTED_RUNGS, arm.steps, strict=True)
        },
        needed=_stages_needed(arm),
        retries=arm.usage.get("retries"),
        input_tokens=arm.usage.get("input_tokens"),
        output_tokens=arm.usage.get("output_tokens"),
        opened_when_lost=arm.opened_when_lost / max(arm.games - arm.wins, 1),
        losses_by_tenth_opened=arm.losses_by_tenth,
        losses_by_cell=sorted((*cell, count) for cell, count in arm.losses_at.items()),
        expected_losses=sum(arm.stated),
        expected_losses_deviation=math.sqrt(arm.stated_variance),
        calibration=_calibration(arm),
        convergence=[(n, wins / n, *wilson(wins, n)) for n, wins in points.items() if n],
        cpu_ms_per_game=arm.cpu_ms / games,
        cpu_ms={"median": arm.times.at(0.5), "p99": arm.times.at(0.99), "max": arm.times.most},
        checked_on_sat=arm.checked,
        illegal=arm.forfeits["illegal"] + arm.forfeits["crash"],
        crashes=arm.forfeits["crash"],
        timeouts=arm.forfeits["timeout"],
        forfeits=[_forfeit_report(summary, lost) for lost in arm.first_forfeits],
        replay_losses=list(map(summary.replay_of, arm.first_losses)),
        replays_exact=run["record"] or repeats(about.agent),
        telling_losses=[
            _example_loss(summary, kind, arm) for kind in LOSS_KINDS if kind in arm.example_losses
        ],
        outages=arm.outages,
        outage_reasons=[OutageReport(each.game + 1, each.reason) for each in arm.first_outages],
        unplayed=summary.unplayed,
        win_rate_bounds=(arm.wins / with_unplayed, (arm.wins + summary.unplayed) / with_unplayed),
        graded_games=arm.grades.games,
    )
    _add_grades(report, arm)
    _add_work(report, arm)
    return report


def _stages_needed(arm: ArmTotals) -> dict[str, float | None]:
    """Shares of the games. Only our plain style's stages are known, and not in an older run."""
    staged = arm.staged_games
    return {
        "sat": arm.needed_sat / staged if staged else None,
        "total": arm.needed_total / staged if staged else None,
        "guess": 1 - arm.games_by_guesses[0] / arm.games if arm.games else None,
    }


def _add_grades(report: ArmReport, arm: ArmTotals) -> None:
    if not (grades := arm.grades).games:
        return
    report.clicks, report.needless_guesses = grades.clicks, grades.needless
    report.mine_clicks = grades.mine_clicks
    report.excess_risk = grades.excess_risk / max(grades.guesses, 1)
    report.excess_risk_per_click = grades.excess_risk / max(grades.clicks, 1)
    missed: dict[str, int] = dict(zip(MISSABLE, grades.missed, strict=True))
    report.missed = missed
    report.hardest_missed = next((need for need in reversed(missed) if missed[need]), None)
    report.wall_ms_per_game = grades.wall_ms / grades.games


def _add_work(report: ArmReport, arm: ArmTotals) -> None:
    """The solver's work, and the efficient style's clicks."""
    if report.agent.get("prover") in ("sat", "z3"):
        report.sat = {
            name: total / arm.sat_games if arm.sat_games and total is not None else None
            for name, total in zip(SAT_MEASURES, arm.sat_work, strict=True)
        }
    if report.agent.get("style") == "efficient":
        report.efficiency = arm.efficiency.value if arm.efficiency.count else None
        report.efficiency_interval = arm.efficiency.interval() if arm.efficiency.count > 1 else None


def _calibration(arm: ArmTotals) -> list[CalibrationBand]:
    bands = zip(arm.guesses_at, arm.stated, arm.losses_at_risk, strict=True)
    return [
        CalibrationBand(n, stated / n, losses / n, wilson(losses, n))
        for n, stated, losses in bands
        if n
    ]


def _adjusted_rate(arm: ArmTotals, tightest_at: int | None) -> Rate | None:
    """Near a rate of 0 the adjustment can overshoot, so it is clipped."""
    if not (mean := arm.adjusted).count:
        return None
    low, high = mean.interval(tightest_at=tightest_at)
    return Rate(
        within(mean.value, 0.0, 1.0), (within(low, 0.0, 1.0), within(high, 0.0, 1.0)), mean.variance
    )


def _example_loss(summary: Summary, kind: LossKind, arm: ArmTotals) -> ExampleLoss:
    _, loss = arm.example_losses[kind]
    whys = {
        "mine": "it clicked a provable mine",
        "needless": f"it made {plural(loss.needless, 'guess', 'guesses')} while a cell was safe",
        "risk": "it had to guess, and took "
        f"{plural(round(100 * loss.excess_risk), 'point')} of extra risk",
    }
    if loss.excess_risk < 0.005:
        whys["risk"] = "it had to guess, took the least risk on offer, and was unlucky"
    return ExampleLoss(loss.game + 1, kind, whys[kind], summary.replay_of(loss))


def _forfeit_report(summary: Summary, lost: Result) -> ForfeitReport:
    return ForfeitReport(
        lost.game + 1, lost.seed, lost.forfeit, lost.reason, summary.replay_of(lost)
    )


def _comparison_report(comparison: Comparison, arms: list[ArmReport]) -> ComparisonReport:
    pairing, wins, moves, verdict, basis = comparison
    return ComparisonReport(
        agent=arms[pairing.rival].label,
        baseline=arms[pairing.baseline].label,
        swept=arms[pairing.rival].swept,
        also_swept=arms[pairing.rival].also_swept,
        difference=wins.difference,
        interval=wins.interval,
        luck_adjusted=pairing.adjusted_games > 0,
        adjusted_games=pairing.adjusted_games,
        plain_difference=pairing.plain.value,
        excess_risk=DifferenceReport(*moves) if moves else None,
        verdict=verdict,
        basis=basis,
        only_baseline_won=pairing.won_alone[0],
        only_agent_won=pairing.won_alone[1],
        seeds_only_baseline_won=pairing.seeds[0],
        seeds_only_agent_won=pairing.seeds[1],
    )
