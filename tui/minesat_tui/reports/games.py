"""A run as CSV, with a row for each game of each agent."""

import csv
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from minesat.explanations.words import csv_safe
from minesat.formats import atomic_write
from minesat.runs import (
    SAT_COLUMNS,
    USAGE_COLUMNS,
    ArmReport,
    ArmSettings,
    Result,
    Summary,
    sat_work_in,
    usage_in,
)

BOARD_COLUMNS = ("width", "height", "mines", "cells", "first_row", "first_column")
COLUMNS = (
    *("game", "seed", "won", "guesses", "opened", "cpu_ms", "adjusted", "agent"),
    *BOARD_COLUMNS,
    *("forfeit", "wall_ms", "clicks", "needless_guesses", "mine_clicks", "excess_risk"),
    *("mouse_clicks", "bbbv", *SAT_COLUMNS, "needed_sat", "needed_total", *USAGE_COLUMNS, "replay"),
)


def board_cells(arm: ArmReport | ArmSettings) -> list[int | None]:
    """For BOARD_COLUMNS."""
    cells = arm.width * arm.height if arm.width and arm.height else None
    return [arm.width, arm.height, arm.mines, cells, *(arm.first or (None, None))]


@contextmanager
def games_csv(name: str, summary: Summary) -> Iterator[Callable[[list[Result]], None]]:
    abouts, settings = [], summary.settings
    for arm in settings.arms:
        abouts.append([csv_safe(arm.name), *board_cells(settings.sized(arm))])

    def row_of(r: Result) -> list[object]:
        played = r.game + 1, r.seed, r.won, r.guesses, round(r.opened, 4), round(r.cpu_ms, 3)
        wall, excess = r.wall_ms and round(r.wall_ms, 3), r.excess_risk and round(r.excess_risk, 6)
        grades = r.forfeit, wall, r.clicks, r.needless, r.mine_clicks, excess
        return [
            *played,
            r.adjusted,
            *abouts[r.arm],
            *grades,
            r.mouse_clicks,
            r.bbbv,
            *sat_work_in(r),
            r.needed_sat,
            r.needed_total,
            *usage_in(r),
            summary.replay_of(r),
        ]

    with atomic_write(name) as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(COLUMNS)
        yield lambda results: writer.writerows(map(row_of, results))
