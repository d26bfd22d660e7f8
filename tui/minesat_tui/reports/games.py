"""A run as CSV, with a row for each game of each agent."""

import csv
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from minesat.arena import Result, RunSettings
from minesat.formats import atomic_write
from minesat.wire import Json
from minesat.words import as_cell

BOARD_COLUMNS = ("width", "height", "mines", "cells", "first_row", "first_column")
ADDED = 8  # a result's last fields: an efficient agent's clicks and 3BV, and a SAT solver's work
COLUMNS = (
    *("game", "seed", "won", "guesses", "opened", "cpu_ms", "adjusted", "agent"),
    *BOARD_COLUMNS,
    *("forfeit", "wall_ms", "clicks", "needless_guesses", "mine_clicks", "excess_risk"),
    *Result._fields[-ADDED:],
)


def board_cells(arm: Json) -> list[int | None]:
    """For BOARD_COLUMNS."""
    cells = arm["width"] and arm["width"] * arm["height"]
    return [arm["width"], arm["height"], arm["mines"], cells, *(arm["first"] or (None, None))]


@contextmanager
def games_csv(name: str, settings: RunSettings) -> Iterator[Callable[[list[Result]], None]]:
    abouts = []
    for arm in settings.arms:
        board = arm.stored() | dict(zip(BOARD_COLUMNS, settings.size_of(arm), strict=False))
        named = arm.name if settings.kind == "compare" else arm.label
        abouts.append([as_cell(named), *board_cells(board)])

    def row_of(r: Result) -> list[object]:
        played = r.game + 1, r.seed, r.won, r.guesses, round(r.opened, 4), round(r.cpu_ms, 3)
        wall, excess = r.wall_ms and round(r.wall_ms, 3), r.excess_risk and round(r.excess_risk, 6)
        grades = r.forfeit, wall, r.clicks, r.needless, r.mine_clicks, excess
        return [*played, r.adjusted, *abouts[r.arm], *grades, *r[-ADDED:]]

    with atomic_write(name) as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(COLUMNS)
        yield lambda results: writer.writerows(map(row_of, results))
