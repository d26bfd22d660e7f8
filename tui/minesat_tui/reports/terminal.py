"""A report on the terminal."""

import math
import shutil
from collections.abc import Iterable, Iterator
from itertools import cycle
from typing import Any

from rich.table import Table as RichTable
from rich.text import Text

from minesat.runs import Report
from minesat_tui.console import OutputConsole
from minesat_tui.reports import charts, content

SHADES = " .:-=+*#%@"
LONGEST_BAR = 50
COLOURS = ("blue", "red", "green", "magenta", "cyan")
MARKERS = "•ox+*#"  # so that lines can be told apart with no colour


def print_report(report: Report, in_full: bool) -> None:
    """A sweep's chart and that of the stages are always drawn, and each agent's own `in_full`."""
    report = content.as_text(report)
    print_tables(content.tables(report, in_full), _plots(report, in_full) if report.games else ())


def print_tables(tables: Iterable[content.Table], plots: Iterable[Text] = ()) -> None:
    console = OutputConsole(highlight=False)
    if not console.is_terminal:
        console.width = 10_000  # so that a pipe gets each row on one line
    with console.capture() as captured:
        for table in tables:
            console.print(Text(table.title, "bold"))
            console.print(_drawn(table), "")
        for plot in plots:
            console.print(plot)
    print("\n".join(line.rstrip() for line in captured.get().rstrip().splitlines()))


def _drawn(table: content.Table) -> RichTable:
    drawn = RichTable(box=None, show_header=bool(table.header), padding=(0, 0, 0, 2))
    for place, name in enumerate(table.header or ["", ""]):
        drawn.add_column(name, style=None if place else "cyan", overflow="fold")
    for row in table.rows:
        drawn.add_row(*map(Text, row))
    return drawn


def _plots(report: Report, in_full: bool) -> Iterator[Text]:
    if content.sweep_of(report):
        yield _swept(charts.result_curves(report))
    elif report.stages:
        yield _gains(charts.stage_gains(report))
    for arm in content.detailed_arms(report) if in_full else ():
        yield Text(f"\n{arm.label}", "bold")
        for chart in charts.charts(arm):
            yield _plotted(chart)
        _, blocks = charts.loss_map(arm)
        most = max(map(max, blocks))
        yield Text(f"Where games were lost, from . for few to @ for {most:,}", "bold")
        for row in blocks if most else []:
            shades = (SHADES[math.ceil((len(SHADES) - 1) * math.sqrt(n / most))] for n in row)
            yield Text(f"  |{''.join(2 * shade for shade in shades)}|")


def _gains(chart: charts.Curves) -> Text:
    """A bar for each. A loss has none, and only its figure."""
    gains = [(name, gain) for name, [(_, gain, _, _)] in chart.curves]
    width, most = max(len(name) for name, _ in gains), max(*(gain for _, gain in gains), 1e-9)
    text = Text.assemble((f"{chart.title}, in {chart.y_label}", "bold"))
    for name, gain in gains:
        text.append(f"\n  {name:<{width}}  ", "cyan")
        text.append("█" * round(LONGEST_BAR * gain / most), "blue").append(f" {gain:+.1f}")
    return text


def _figure(chart: charts.Chart | charts.Curves) -> Any:
    import plotext

    plotext.clear_figure()
    plotext.theme("clear")
    plotext.limit_size(False, False)
    plotext.plot_size(min(shutil.get_terminal_size().columns, 100), 16)
    plotext.title(chart.title)
    plotext.xlabel(chart.x_label)
    plotext.ylabel(chart.y_label)
    return plotext


def _swept(chart: charts.Curves) -> Text:
    plotext = _figure(chart)
    rates = [rate for _, points in chart.curves for _, rate, *_ in points]
    plotext.ylim(max(min(rates) - 1, 0), min(max(rates) + 1, 100))
    key = Text()
    for (name, points), colour, marker in zip(chart.curves, cycle(COLOURS), cycle(MARKERS)):
        xs, ys, *_ = map(list, zip(*points, strict=True))
        plotext.plot(xs, ys, marker=marker, color=colour)
        key.append(f"  {marker} {name}", colour)
    every = len(chart.ticks) // 9 + 1
    plotext.xticks(list(chart.ticks)[::every], list(chart.ticks.values())[::every])
    return Text.from_ansi(plotext.build(), no_wrap=True) + Text("\n") + key


def _plotted(chart: charts.Chart) -> Text:
    plotext = _figure(chart)
    xs, ys, *interval = map(list, zip(*chart.points, strict=True))
    if chart.kind == "bars":
        plotext.bar(chart.names, ys, color="blue")
    elif chart.kind == "calibration":
        plotext.plot([0, max(xs)], [0, max(xs)], marker=".", color="gray")
        plotext.scatter(xs, ys, marker="o", color="blue")
    else:
        for ends in interval:
            plotext.plot(xs, ends, marker=".", color="gray")
        plotext.plot(xs, ys, marker="braille", color="blue")
        every = max(len(xs) // 6, 1)
        plotext.xticks(xs[::every], [f"{x:,}" for x in xs[::every]])
        if chart.logarithmic and len(xs) > 1:
            plotext.xscale("log")
    return Text.from_ansi(plotext.build(), no_wrap=True)
