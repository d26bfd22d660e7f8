"""A race of encodings and solvers, as tables and as curves."""

from collections.abc import Iterator, Sequence
from math import floor, log10
from typing import cast

from minesat.explanations.words import printable
from minesat.schemas import RaceRow
from minesat_tui.reports.content import Table, measured
from minesat_tui.reports.terminal import print_tables

TITLES = {"cpu_ms": "CPU ms"}


def _figure(row: RaceRow, measure: str) -> float | None:
    return cast(float | None, row.get(measure))


def print_race(rows: list[RaceRow], family: str | None, measures: Sequence[str]) -> None:
    if family != "scatter":  # which has no total
        rows = [
            row | {"encoding": f"{row['encoding']} *"} if row["stand_in"] else row for row in rows
        ]
    print_tables(table for measure in measures for table in _tables(rows, family, measure))
    if family != "scatter" and any(row["stand_in"] for row in rows):
        print("\n* grows too fast for the total, so there the totalizer stands in for it.")
    if any(row["gave_up"] for row in rows):
        print("\n> marks where the solver gave up on a query, so that the true figure is higher.")


def _tables(rows: list[RaceRow], family: str | None, measure: str) -> Iterator[Table]:
    """Encodings go down. Solvers go across, or for a family, its scales."""
    title = f"{TITLES.get(measure, measure.title())}, a {'position' if family else 'game'}"
    if not family:
        yield _table(title, rows, "solver", measure)
    for solver in dict.fromkeys(row["solver"] for row in rows if family):
        own = [row for row in rows if row["solver"] == solver]
        yield _table(f"{title} of {family}, by scale: {printable(solver)}", own, "scale", measure)


def _table(title: str, rows: list[RaceRow], across: str, measure: str) -> Table:
    columns, cells = dict.fromkeys(row.get(across) for row in rows), dict[str, dict[object, str]]()
    for row in rows:
        at_least = ">" if row["gave_up"] and _figure(row, measure) is not None else ""
        cells.setdefault(row["encoding"], {})[row.get(across)] = at_least + measured(
            _figure(row, measure)
        )
    body = [[printable(name), *(own.get(c, "-") for c in columns)] for name, own in cells.items()]
    return Table(title, body, ["", *(printable(str(column)) for column in columns)])


def curves_svg(rows: list[RaceRow], family: str, measure: str) -> str:
    import pygal  # these two are slow to import

    from minesat_tui.reports.page import AGENT_COLOURS, as_svg, chart_options

    solver, name = rows[0]["solver"], TITLES.get(measure, measure)
    options = chart_options(f"The {family} family, with {printable(solver)}", *AGENT_COLOURS)
    options |= {"show_legend": True, "legend_at_bottom": True, "truncate_legend": 40}
    options |= {"legend_at_bottom_columns": 2, "width": 750}
    drawn = pygal.Line(**options, logarithmic=True, x_title="scale", y_title=f"{name} a position")
    drawn.x_labels = [str(scale) for scale in dict.fromkeys(row["scale"] for row in rows)]
    curves: dict[str, list[float | None]] = {}
    for row in (row for row in rows if row["solver"] == solver):
        # A zero has no place on that axis, and one that was given up on has no height.
        height = None if row["gave_up"] else _figure(row, measure) or None
        aside = " + totalizer" if row["stand_in"] and family != "scatter" else ""
        curves.setdefault(row["encoding"] + aside, []).append(height)
    for encoding, values in curves.items():
        drawn.add(printable(encoding), values)
    powers = [log10(height) for values in curves.values() for height in values if height] or [0]
    drawn.y_labels = [10**power for power in range(floor(min(powers)), floor(max(powers)) + 2)]
    return as_svg(drawn)
