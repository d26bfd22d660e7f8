"""What a report's charts show, made from its record."""

import re
from collections.abc import Iterator
from itertools import count
from typing import Literal, NamedTuple

from minesat.runs import ArmReport, Report
from minesat_tui.reports.content import agents_of, sweep_of

SWEPT_AXES = {"mines": "mines", "size": "board", "density": "density", "first": "first click"}


class Chart(NamedTuple):
    kind: Literal["band", "calibration", "bars"]
    title: str
    x_label: str
    y_label: str
    points: list[tuple[float, ...]]  # x, y and, but for bars, y's interval
    names: list[str] | None = None  # for the x values
    logarithmic: bool = False

    @property
    def name(self) -> str:
        return self.title.partition(",")[0].lower().replace(" ", "-")


class Curves(NamedTuple):
    """Lines across the values of a sweep. Without a sweep, each has one point."""

    title: str
    x_label: str
    y_label: str
    ticks: dict[float, str]
    curves: list[tuple[str, list[tuple[float, ...]]]]  # its name; and x, y and y's interval


def _percents(*fractions: float) -> tuple[float, ...]:
    return tuple(100 * fraction for fraction in fractions)


def result_curves(report: Report) -> Curves:
    """Precondition: the run has games."""
    what, arms = sweep_of(report) or "", report.arms
    labels = {arm.swept.label: arm.swept.value for arm in arms if arm.swept}
    # Boards can have the same number of cells, and then only their order can stand for them.
    places = labels if len(set(labels.values())) == len(labels) else dict(zip(labels, count()))
    ticks: dict[float, str] = {
        x: re.sub("^(first|density) | mines$", "", name) for name, x in places.items()
    }

    def point_of(arm: ArmReport) -> tuple[float, ...]:
        rate = arm.adjusted or arm
        x = places[arm.swept.label] if arm.swept else 0
        return x, *_percents(rate.win_rate, *rate.interval)

    agents, curves = agents_of(report), []
    for agent in agents:
        for series in dict.fromkeys(arm.also_swept for arm in agent):
            name = agent[0].name
            if series:
                name = f"{name}, {series.label}" if len(agents) > 1 else series.label
            curves.append(
                (name, sorted(point_of(arm) for arm in agent if arm.also_swept == series))
            )
    rate = "Luck-adjusted win rate" if report.adjust else "Win rate"
    axis = SWEPT_AXES.get(what, what)
    title = f"{rate} by {axis}" if what else rate
    return Curves(title, axis, "won, %", dict(sorted(ticks.items())), curves)


def stage_gains(report: Report) -> Curves:
    gains = [
        (pair.agent, [_percents(0, pair.difference, *pair.interval)]) for pair in report.comparisons
    ]
    return Curves("What each stage adds", "", "points over the stage before", {}, gains)


def mistake_curves(report: Report) -> Curves | None:
    """For a comparison whose verdict rests on the moves."""
    if sweep_of(report) or all(pair.basis == "wins" for pair in report.comparisons):
        return None
    points = [(arm.name, arm.excess_risk_per_click or 0) for arm in report.arms]
    curves = [(name, [_percents(0, value, value, value)]) for name, value in points]
    return Curves("Risk taken above the least on offer", "", "points a click", {}, curves)


def charts(arm: ArmReport) -> Iterator[Chart]:
    running = [(n, *_percents(*rate)) for n, *rate in arm.convergence if 100 * n >= arm.games]
    yield Chart(
        "band", "Convergence, with its 95% interval", "games", "won, %", running, None, True
    )
    levels = [_percents(x.stated, x.observed, *x.interval) for x in arm.calibration]
    if levels:
        yield Chart(
            "calibration", "Stated risk against observed losses", "stated, %", "lost, %", levels
        )
    by_guesses = dict(arm.games_by_guesses)
    most = min(max(by_guesses), 15)
    bars = [(n, by_guesses.get(n, 0)) for n in range(most)]
    bars.append((most, sum(games for n, games in by_guesses.items() if n >= most)))
    names = [f"{n}+" if n == most < max(by_guesses) else str(n) for n in range(most + 1)]
    yield Chart("bars", "Guesses a game", "guesses", "games", list(bars), names)
    tenths = list(enumerate(arm.losses_by_tenth_opened))
    names = [f"{n}0".lstrip("0") or "0" for n in range(10)]
    yield Chart(
        "bars", "How far lost games got", "safe cells opened, from %", "games", list(tenths), names
    )


def loss_map(arm: ArmReport, most_columns: int = 32) -> tuple[int, list[list[int]]]:
    """Losses by where the fatal click fell, in square blocks; and a block's side."""
    cells = arm.losses_by_cell
    height = arm.height or max((row for row, _, _ in cells), default=1)
    width = arm.width or max((column for _, column, _ in cells), default=1)
    side = -(-max(width, height) // most_columns)
    blocks = [[0] * -(-width // side) for _ in range(-(-height // side))]
    for row, column, losses in cells:
        blocks[(row - 1) // side][(column - 1) // side] += losses
    return side, blocks
