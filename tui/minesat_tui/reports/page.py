"""A report as one HTML page that needs nothing else: no scripts, and its charts inline."""

from html import escape
from itertools import cycle
from typing import Any

import pygal
from pygal.style import Style

from minesat.runs import ArmReport, Report
from minesat_tui.reports import charts, content

BLUE, GREY, RED = "#2563eb", "#9ca3af", "#dc2626"
AGENT_COLOURS = (BLUE, "#d97706", "#059669", RED, "#7c3aed", "#0891b2", "#4b5563", "#db2777")
STYLE_SHEET = """
body { font: 15px/1.5 system-ui, sans-serif; color: #111827; background: white;
       max-width: 1150px; margin: 2em auto; padding: 0 1em }
h2 { font-size: 1.15em; margin: 1.4em 0 .3em; border-bottom: 1px solid #e5e7eb }
td, th { padding: .1em 1.5em .1em 0; text-align: left; vertical-align: top }
td:first-child { color: #4b5563; white-space: nowrap }
.charts { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(440px, 100%), 1fr)) }
.wide { max-width: 850px }
.wide .series .line { stroke-width: 2 !important }
.result { font-size: 1.2em; margin: .2em 0 }
"""


def page(report: Report) -> str:
    report = content.as_text(report)
    parts = ["<h1>minesat report</h1>"]
    parts += [f'<p class="result">{escape(said)}</p>' for said in content.headline(report)]
    parts += [f'<div class="wide">{drawn}</div>' for drawn in _headline_charts(report).values()]
    parts += map(_table, content.tables(report, in_full=True))
    for arm in content.detailed_arms(report):
        drawn = "".join(f"<div>{_chart(chart)}</div>" for chart in charts.charts(arm))
        parts.append(f'<h2>Charts: {escape(arm.label)}</h2><div class="charts">{drawn}</div>')
        parts.append(f'<div class="wide">{_loss_map(arm)}</div>')
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width"><title>minesat report</title>'
        f"<style>{STYLE_SHEET}</style></head><body>\n" + "\n".join(parts) + "\n</body></html>\n"
    )


def _headline_charts(report: Report) -> dict[str, str]:
    if not report.games or report.kind == "eval":
        return {}
    draw = _sweep if content.sweep_of(report) else _ranking
    found = {"win-rate": charts.result_curves(report), "excess-risk": charts.mistake_curves(report)}
    gains = {"stage-gains": _ranking(charts.stage_gains(report))} if report.stages else {}
    return gains | {name: draw(curves) for name, curves in found.items() if curves}


def svg_files(report: Report) -> dict[str, str]:
    """The page's charts, each by the name of a file."""
    report = content.as_text(report)
    drawn, arms = _headline_charts(report), content.detailed_arms(report)
    for number, arm in enumerate(arms, 1):
        own = {chart.name: _chart(chart) for chart in charts.charts(arm)} | {
            "losses": _loss_map(arm)
        }
        drawn |= {
            f"agent-{number}-{name}" if len(arms) > 1 else name: svg for name, svg in own.items()
        }
    return {f"{name}.svg": svg for name, svg in drawn.items() if svg}


def _table(table: content.Table) -> str:
    rows = [("th", table.header)] if table.header else []
    rows += [("td", row) for row in table.rows]
    body = "".join(
        f"<tr>{''.join(f'<{tag}>{escape(text)}</{tag}>' for text in row)}</tr>" for tag, row in rows
    )
    return f"<h2>{escape(table.title)}</h2><table>{body}</table>"


def chart_options(title: str, *colours: str) -> dict[str, Any]:
    style = Style(
        background="white",
        plot_background="white",
        colors=colours,
        font_family="system-ui, sans-serif",
        opacity=0.9,
        label_font_size=12,
        major_label_font_size=12,
        title_font_size=14,
        guide_stroke_color="#e5e7eb",
        major_guide_stroke_color="#e5e7eb",
    )
    size = {"width": 600, "height": 360, "max_scale": 8, "truncate_label": -1}
    return {"title": title, "style": style, "show_legend": False, "js": []} | size


def as_svg(chart: Any) -> str:
    return str(chart.render(is_unicode=True, disable_xml_declaration=True))


def _chart(chart: charts.Chart) -> str:
    titles = {"x_title": chart.x_label, "y_title": chart.y_label}
    if chart.kind == "bars":
        drawn = pygal.Bar(**chart_options(chart.title, BLUE), **titles, x_labels=chart.names)
        drawn.add("", [point[1] for point in chart.points])
        return as_svg(drawn)
    drawn = pygal.XY(**chart_options(chart.title, BLUE, *[GREY] * 30), **titles)
    points = chart.points
    drawn.add("", [point[:2] for point in points], stroke=chart.kind == "band")
    if chart.kind == "calibration":
        top = max(point[0] for point in points)
        drawn.add("", [(0, 0), (top, top)], show_dots=False)
        for x, _, low, high in points:
            drawn.add("", [(x, low), (x, high)], show_dots=False)
        return as_svg(drawn)
    for end in (2, 3):
        drawn.add("", [(point[0], point[end]) for point in points], show_dots=False)
    return as_svg(drawn)


def _sweep(chart: charts.Curves) -> str:
    """A curve for each agent, with a whisker for the interval at each value."""
    colours = [colour for colour, _ in zip(cycle(AGENT_COLOURS), chart.curves)]
    options = chart_options(f"{chart.title}, with 95% intervals", *colours, *colours)
    options |= {"width": 850, "height": 440, "x_title": chart.x_label, "y_title": chart.y_label}
    options |= {"show_legend": True, "legend_at_bottom": True, "truncate_legend": 40}
    drawn = pygal.XY(**options, allow_interruptions=True)
    for name, points in chart.curves:
        drawn.add(name, [point[:2] for point in points])
    for _, points in chart.curves:
        whiskers = [end for x, _, low, high in points for end in ((x, low), (x, high), (x, None))]
        drawn.add(None, whiskers, show_dots=False)
    labels = [{"value": x, "label": name} for x, name in chart.ticks.items()]
    drawn.x_labels = labels[:: len(labels) // 25 + 1]
    if sum(len(name) for name in chart.ticks.values()) > 40:
        drawn.x_label_rotation = 45
    return as_svg(drawn)


def _ranking(chart: charts.Curves) -> str:
    """A line for each agent: a dot on its interval."""
    rows = dict(enumerate(reversed(chart.curves), 1))  # from 1, since 0 is drawn as an axis
    spread = any(low < high for _, [(_, _, low, high)] in rows.values())
    options = chart_options(chart.title + (", with 95% intervals" if spread else ""), *[BLUE] * 2)
    options |= {"width": 850, "height": 130 + 40 * len(rows), "x_title": chart.y_label}
    drawn = pygal.XY(**options, allow_interruptions=True, range=(0.5, len(rows) + 0.5))
    dots, whiskers = [], []
    for y, (_, [(_, value, low, high)]) in rows.items():
        dots.append((value, y))
        whiskers += [(low, y), (high, y), (high, None)]
    drawn.add("", dots, stroke=False, dots_size=5)
    drawn.add("", whiskers, show_dots=False)
    if not spread:
        drawn.xrange = 0, max(value for value, _ in dots)
    drawn.y_labels = [
        {"value": y, "label": f"{name if len(name) < 37 else name[:35] + '…'}: {value:.2f}"}
        for y, (name, [(_, value, _, _)]) in rows.items()
    ]
    return as_svg(drawn)


def _loss_map(arm: ArmReport) -> str:
    side, blocks = charts.loss_map(arm)
    most = max(map(max, blocks))
    if not most:
        return ""
    options = chart_options(
        f"Where games were lost (the largest dot is {most:,})", *[RED] * len(blocks)
    )
    options |= {"width": 850, "height": 100 + 750 * len(blocks) // max(len(blocks[0]), 30)}
    drawn = pygal.Dot(**options, x_title="column", y_title="row")
    drawn.x_labels = [str(1 + side * column) for column in range(len(blocks[0]))]
    for number, row in enumerate(blocks):
        # A dot's radius follows its value, and it is the area that the eye reads.
        dots = [{"value": n**0.5, "formatter": lambda _, n=n: str(n)} if n else None for n in row]
        drawn.add(str(1 + side * number), dots)
    return as_svg(drawn)
