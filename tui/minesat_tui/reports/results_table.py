"""Several runs as one table of agents by boards: Markdown, LaTeX or CSV."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from minesat.board import Rules
from minesat.explanations.words import csv_safe, printable
from minesat.runs import ArmReport, ComparisonReport, Rate, Report
from minesat.solver import SAT_MEASURES
from minesat_tui.reports.content import SWEPT_COLUMNS, as_text
from minesat_tui.reports.games import BOARD_COLUMNS, board_cells

FORMS = ("md", "csv", "latex")
GRADES = ("illegal", "timeouts", "needless_guesses", "mine_clicks", "excess_risk")
TIMES = ("cpu_ms_per_game", "wall_ms_per_game")
LATEX = {symbol: f"\\{symbol}" for symbol in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "*": "{*}",
}
GAINS = ("gain", "gain_low", "gain_high")


class Entry(NamedTuple):
    run: str
    agent: str
    board: str
    arm: ArmReport
    gain: ComparisonReport | None  # over the stage before, or else the first agent


def results_table(reports: Mapping[str, Report], form: str, paired: bool = False) -> str:
    """With `paired`, or for the stages, it has the gain of each comparison."""
    entries = _entries({printable(run): as_text(each) for run, each in reports.items()}, paired)
    if form == "csv":
        return _csv(entries)
    rows, note = _grid(entries), _note(entries)
    return _latex(rows, note) if form == "latex" else _markdown(rows, note)


def _entries(reports: Mapping[str, Report], paired: bool) -> list[Entry]:
    """Runs are never pooled, since they may share games. A repeated name is given its run."""
    entries: dict[tuple[str, str], Entry] = {}
    agents: dict[str, object] = {}
    for run, report in reports.items():
        placed = [(arm.name, board, arm) for arm, board in _with_board_names(report.arms)]
        clashing = {
            name
            for name, board, arm in placed
            if agents.setdefault(name, arm.agent) != arm.agent or (name, board) in entries
        }
        for name, board, arm in placed:
            name = f"{name} ({run})" if name in clashing else name
            while (name, board) in entries:
                name += "'"
            gains = (
                pair
                for pair in report.comparisons
                if (paired or report.stages) and pair.agent == arm.label
            )
            entries[name, board] = Entry(run, name, board, arm, next(gains, None))
    return list(entries.values())


def _with_board_names(arms: list[ArmReport]) -> Iterator[tuple[ArmReport, str]]:
    """Two densities can come to one number of mines, and the later is then named by its own."""
    first_values: dict[str, object] = {}
    for arm in arms:
        name = _board_name(arm)
        if arm.swept and first_values.setdefault(name, arm.swept) != arm.swept:
            name += f", {arm.swept.label}"
        yield arm, name


def _board_name(arm: ArmReport) -> str:
    if arm.layouts:
        return arm.layouts.file
    assert arm.width and arm.height and arm.mines is not None and arm.rule and arm.first
    rules = Rules(arm.width, arm.height, arm.mines, arm.rule)
    row, column = arm.first
    first = "" if (row - 1, column - 1) == rules.first_click else f", first {row},{column}"
    return f"{(rules.level_name or '').title()} {rules}, {rules.rule}{first}".strip()


def _cells(entries: list[Entry]) -> dict[str, dict[str, str]]:
    """By the row's name, and then by board."""
    cells: dict[str, dict[str, str]] = {}
    for _, agent, board, arm, gain in entries:
        caveat = "" if arm.interval_valid else " (stopped early)"
        if faults := arm.illegal + arm.timeouts:
            caveat += f", {faults:,} lost to faults"
        if arm.unplayed:
            caveat += f", {arm.unplayed:,} unplayed"
        cells.setdefault(agent, {})[board] = _rate(arm) + caveat if arm.games else ""
        if arm.adjusted:
            cells.setdefault(f"{agent}, luck-adjusted", {})[board] = _rate(arm.adjusted) + caveat
        if gain:
            figures = (100 * each for each in (gain.difference, *gain.interval))
            cells.setdefault(f"{agent}, gain", {})[board] = "{:+.2f} ({:+.2f} to {:+.2f})".format(
                *figures
            )
    return cells


def _grid(entries: list[Entry]) -> list[list[str]]:
    """With its header. A sweep is turned on its side, with a row for each value."""
    cells = _cells(entries)
    sweeps = {entry.board: entry.arm.swept for entry in entries}
    by_board = [[board, *(row.get(board, "") for row in cells.values())] for board in sweeps]
    kinds = {swept.what if swept else None for swept in sweeps.values()}
    if kinds in ({"mines"}, {"size"}, {"density"}) and not any(entry.gain for entry in entries):
        values = [str(swept.value) for swept in sweeps.values() if swept]
        header = [SWEPT_COLUMNS[str(*kinds)], "Board", *cells]
        return [header, *([value, *row] for value, row in zip(values, by_board, strict=True))]
    rows = [["Agent", *cells], *by_board]
    if kinds == {"first"}:
        return [["Board", *cells], *by_board]
    return [list(column) for column in zip(*rows, strict=True)]


def _rate(figures: ArmReport | Rate) -> str:
    low, high = figures.interval
    return f"{100 * figures.win_rate:.2f} ({100 * low:.2f} to {100 * high:.2f})"


def _note(entries: list[Entry]) -> str:
    fewest, most = (end(entry.arm.games for entry in entries) for end in (min, max))
    games = f"{fewest:,}" if fewest == most else f"{fewest:,} to {most:,}"
    note = f"Games won, in percent, with 95% intervals; {games} games each."
    if any(entry.arm.interval_method == "sequential" for entry in entries):
        note += " A sequential run's intervals are confidence sequences."
    if gains := [entry.gain for entry in entries if entry.gain]:
        over = "stage before" if entries[0].arm.stages else "first agent"
        adjusted = " and luck-adjusted" if any(gain.luck_adjusted for gain in gains) else ""
        note += f" A gain is over the {over}, in points, paired{adjusted}."
    if not all(entry.arm.interval_valid for entry in entries):
        note += " Those marked as stopped early are not valid 95% intervals."
    return note


def _markdown(rows: list[list[str]], note: str) -> str:
    header, *body = ([re.sub(r"[\\`*_|<>\[\]&~$]", r"\\\g<0>", c) for c in row] for row in rows)
    lines = [f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *body)]
    return "\n".join([*lines, "", note])


def _latex(rows: list[list[str]], note: str) -> str:
    escapes = str.maketrans(LATEX)
    header, *body = (" & ".join(c.translate(escapes) for c in row) + r" \\" for row in rows)
    opening = rf"\begin{{tabular}}{{l{'r' * (len(rows[0]) - 1)}}}"
    lines = [f"% {note}", opening, r"\hline", header, r"\hline", *body, r"\hline", r"\end{tabular}"]
    return "\n".join(lines)


def _csv(entries: list[Entry]) -> str:
    """A row for each agent on each board, so that every figure has a numeric column."""
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    rates = ("win_rate", "low", "high", "interval_valid", "adjusted", "adjusted_low")
    columns = (*BOARD_COLUMNS, "games", "wins", *rates, "adjusted_high", *GRADES, *TIMES)
    writer.writerow(
        (
            "agent",
            "board",
            *columns,
            "run",
            "unplayed",
            *(f"sat_{name}" for name in SAT_MEASURES),
            *GAINS,
        )
    )
    for run, agent, board, arm, gain in entries:
        adjusted = (arm.adjusted.win_rate, *arm.adjusted.interval) if arm.adjusted else (None,) * 3
        figures: list[float | None] = [arm.games, arm.wins, arm.win_rate, *arm.interval]
        figures += [int(arm.interval_valid), *adjusted]
        figures += [getattr(arm, key) for key in (*GRADES, *TIMES)]
        rounded = [figure and round(figure, 6) for figure in figures]
        gains = [round(x, 6) for x in (gain.difference, *gain.interval)] if gain else [None] * 3
        ends = csv_safe(run), arm.unplayed, *map((arm.sat or {}).get, SAT_MEASURES)
        writer.writerow(
            (csv_safe(agent), csv_safe(board), *board_cells(arm), *rounded, *ends, *gains)
        )
    return text.getvalue().removesuffix("\n")
