"""A report on the terminal."""

import math
import shutil

from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from minesat.arena import Json
from minesat_tui.reports import content

SHADES = " .:-=+*#%@"


def print_report(report: Json, plots: bool) -> None:
    console, report = Console(highlight=False), content.as_text(report)
    if not console.is_terminal:
        console.width = 10_000  # so that a pipe gets each row on one line
    with console.capture() as captured:
        for table in content.tables(report, in_full=plots):
            console.print(Text(table.title, "bold"))
            console.print(_drawn(table), "")
        if plots:
            _print_plots(console, report)
    print("\n".join(line.rstrip() for line in captured.get().rstrip().splitlines()))


def _drawn(table: content.Table) -> RichTable:
    drawn = RichTable(box=None, show_header=bool(table.header), padding=(0, 0, 0, 2))
    for place, name in enumerate(table.header or ["", ""]):
        drawn.add_column(name, style=None if place else "cyan", overflow="fold")
    for row in table.rows:
        drawn.add_row(*map(Text, row))
    return drawn


def _print_plots(console: Console, report: Json) -> None:
    if sweep := content.sweep_chart(report):
        console.print(_plotted(sweep))
    for arm in content.detailed_arms(report):
        console.print(Text(f"\n{arm['label']}", "bold"))
        for chart in content.charts(arm):
            console.print(_plotted(chart), "")
        _, blocks = content.loss_map(arm)
        most = max(map(max, blocks))
        console.print(Text(f"Where games were lost, from . for few to @ for {most:,}", "bold"))
        for row in blocks if most else []:
            shades = (SHADES[math.ceil((len(SHADES) - 1) * math.sqrt(n / most))] for n in row)
            console.print(Text(f"  |{''.join(2 * shade for shade in shades)}|"))


def _plotted(chart: content.Chart) -> Text:
    import plotext

    xs, ys, *interval = map(list, zip(*chart.points, strict=True))
    plotext.clear_figure()
    plotext.theme("clear")
    plotext.limit_size(False, False)
    plotext.plot_size(min(shutil.get_terminal_size().columns, 100), 16)
    plotext.title(chart.title)
    plotext.xlabel(chart.x_label)
    plotext.ylabel(chart.y_label)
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
        plotext.xticks(xs[::every], (chart.names or [f"{x:,}" for x in xs])[::every])
        if chart.logarithmic and len(xs) > 1:
            plotext.xscale("log")
    return Text.from_ansi(plotext.build(), no_wrap=True)
