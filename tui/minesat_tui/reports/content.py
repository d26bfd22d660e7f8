"""What a report says in words and tables, made from its record."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from minesat.explanations.words import plural, printable, sentence
from minesat.runs import ArmReport, ComparisonReport, DifferenceReport, Rate, Report
from minesat.solver import SAT_MEASURES

MOST_DETAILED = 4  # arms; past that, a report keeps to the table and the chart of their rates
FAULTS = ("stop the run", "lose the game")
REASONING = {"clue": "one clue", "sat": "clues together", "total": "the total"}
STAGES_NEEDED = {"sat": "SAT", "total": "the total", "guess": "a guess"}
SWEPT_COLUMNS = {"mines": "Mines", "size": "Cells", "density": "Density"}


class Table(NamedTuple):
    title: str
    rows: list[list[str]]
    header: list[str] | None = None


def as_text(report: Report) -> Report:
    """The report with no name or label that could drive a terminal or fail to be written."""

    def escaped(value: Any) -> Any:
        if isinstance(value, dict):
            return {printable(key): escaped(part) for key, part in value.items()}
        if isinstance(value, list | tuple):
            return list(map(escaped, value))
        return printable(value) if isinstance(value, str) else value

    return msgspec.convert(escaped(msgspec.to_builtins(report)), Report)


def sweep_of(report: Report) -> str | None:
    """What is swept."""
    swept = report.arms[0].swept
    return swept.what if swept else None


def agents_of(report: Report) -> list[list[ArmReport]]:
    """The arms of each agent."""
    arms = report.arms
    if report.kind != "compare":
        return [arms]
    count = sum((arm.swept, arm.also_swept) == (arms[0].swept, arms[0].also_swept) for arm in arms)
    return [arms[place::count] for place in range(count)]


def detailed_arms(report: Report) -> list[ArmReport]:
    few = not sweep_of(report) and len(report.arms) <= MOST_DETAILED
    return report.arms if few and report.games else []


def rate_in_words(rate: float, interval: tuple[float, float]) -> str:
    return f"{rate:.2%} ({interval[0]:.2%} to {interval[1]:.2%})"


def _rate(figures: ArmReport | Rate | None) -> str:
    if figures is None or (isinstance(figures, ArmReport) and not figures.games):
        return "-"
    return rate_in_words(figures.win_rate, figures.interval)


def _efficiency(arm: ArmReport) -> str:
    ends = arm.efficiency_interval
    return f"{arm.efficiency:.1%}" + (f" ({ends[0]:.1%} to {ends[1]:.1%})" if ends else "")


def _shared(arms: list[ArmReport], key: str, form: str = "{}") -> str:
    values = [getattr(arm, key) for arm in arms]
    if any(value != values[0] for value in values):
        return "varies"
    return "from the file" if values[0] is None else form.format(values[0])


def _settings(report: Report) -> Table:
    arms, layouts = report.arms, report.layouts
    sizes = {(arm.width, arm.height) for arm in arms}
    size = "{}x{}".format(*sizes.pop()) if arms[0].width and len(sizes) == 1 else "various sizes"
    rows = [
        ["Board", f"{size}, mines: {_shared(arms, 'mines')}"],
        [
            "Rule",
            f"{_shared(arms, 'rule')}; first click: {_shared(arms, 'first', '{0[0]},{0[1]}')}",
        ],
        ["Layouts", layouts.file] if layouts else ["Seed", str(report.seed)],
    ]
    for arm, *_ in agents_of(report):
        given = {key: value for key, value in arm.agent.items() if value is not None}
        rows.append(["Agent", ", ".join(f"{k.replace('_', ' ')} {v}" for k, v in given.items())])
    if report.on_illegal == "lose" or report.move_timeout:
        limit = f"; {report.move_timeout:g} s a move" if report.move_timeout else ""
        rows.append(["Faults", f"{FAULTS[report.on_illegal == 'lose']}{limit}"])
    if report.kind != "eval" and 0 < report.resumed < report.games:
        stored = f"{report.resumed:,} of the {report.games:,} games were stored"
        rows.append(["Resumed", stored + (", on each board" if arms[0].swept else "")])
    rows.append(["Version", f"minesat {report.version}, play signature {report.signature}"])
    return Table("Run", rows)


def _method(arm: ArmReport) -> str:
    if not arm.interval_valid:
        return "not a valid 95% interval, since the run stopped early"
    return "95% Wilson" if arm.interval_method == "wilson" else "95% wherever the run stops"


def _grade_rows(arm: ArmReport) -> list[list[str]]:
    if not arm.graded_games:
        return []
    rows = [
        ["Needless guesses", f"{arm.needless_guesses:,} in {arm.clicks:,} clicks"],
        ["Provable mines hit", f"{arm.mine_clicks:,}"],
        [
            "Excess risk",
            f"{100 * (arm.excess_risk or 0):.2f} points a guess, above the least on offer",
        ],
    ]
    if arm.missed and arm.hardest_missed:
        missed = ", ".join(f"{REASONING[need]} {n:,}" for need, n in arm.missed.items() if n)
        rows.append(["Reasoning missed", f"{missed}; hardest: {REASONING[arm.hardest_missed]}"])
    if arm.graded_games < arm.games:
        rows.append(["Graded", f"the last {arm.graded_games:,} games"])
    return rows


def measured(value: float | None) -> str:
    return "not told" if value is None else f"{value:,.{0 if value >= 100 else 1}f}"


def _sat_work(report: Report) -> Iterator[Table]:
    work = {
        n: arm.sat
        for n, arm in enumerate(report.arms)
        if arm.sat and arm.sat["queries"] is not None
    }
    if rows := [[report.arms[n].label, *map(measured, sat.values())] for n, sat in work.items()]:
        yield Table("The SAT solver's work, a game", rows, ["", *map(str.title, SAT_MEASURES)])


def _forfeits(report: Report) -> Iterator[Table]:
    for arm in (arm for arm in report.arms if arm.forfeits):
        counts = f"{arm.illegal - arm.crashes:,} illegal, {arm.crashes:,} crashed"
        rows = [["Counted as lost", f"{counts}, {arm.timeouts:,} timed out"]]
        rows += [[f"Game {lost.game:,}", str(lost.reason)] for lost in arm.forfeits[:3]]
        rows += _replay_rows(arm, [arm.forfeits[0].replay], "the first")
        yield Table(f"Faults of {arm.label}", rows)


def _grades(report: Report) -> Table:
    header = ["", "Needless", "Mines hit", "Excess risk", "Hardest missed", "Faults"]
    rows = [
        [
            arm.label,
            f"{(arm.needless_guesses or 0) / arm.clicks:.1%} of clicks"
            if arm.clicks
            else "no clicks",
            f"{arm.mine_clicks:,}",
            f"{100 * (arm.excess_risk or 0):.2f} points",
            REASONING.get(arm.hardest_missed or "", "none"),
            f"{arm.illegal + arm.timeouts:,}",
        ]
        for arm in report.arms
    ]
    return Table("Moves", rows, header)


def _needed(arm: ArmReport) -> str:
    """An external agent's stages are not known, so it is credited with none."""
    if "name" in arm.agent:
        return ""
    shares = ((name, arm.needed[key]) for key, name in STAGES_NEEDED.items())
    return ", ".join(f"{name} {share:.1%}" for name, share in shares if share is not None)


def _stages_needed(report: Report) -> Iterator[Table]:
    if rows := [[arm.label, needed] for arm in report.arms if (needed := _needed(arm))]:
        yield Table("Games that needed each stage", rows)


def _usage(report: Report) -> Iterator[Table]:
    rows = [
        [
            arm.label,
            *(
                "not told" if n is None else f"{n:,}"
                for n in (arm.input_tokens, arm.output_tokens, arm.retries)
            ),
        ]
        for arm in report.arms
        if arm.retries or arm.input_tokens is not None
    ]
    if rows:
        yield Table(
            "Usage, in the games played", rows, ["", "Input tokens", "Output tokens", "Retries"]
        )


def _details(arm: ArmReport) -> Table:
    games, cpu = arm.games, arm.cpu_ms
    resumed = f", {arm.resumed:,} of them stored" if 0 < arm.resumed < games else ""
    rows = [
        ["Games", f"{games:,}{resumed}"],
        ["Won", f"{arm.wins:,}: {_rate(arm)}, {_method(arm)}"],
    ]
    if arm.adjusted:
        rows.append(["Luck-adjusted", _rate(arm.adjusted)])
    if arm.efficiency:
        rows.append(["Efficiency", f"{_efficiency(arm)}: 3BV over clicks, in the games won"])
    estimates = f"; {arm.guesses_on_estimates:,} in all on estimated odds"
    opened = f"opened {arm.opened_when_lost:.1%} of the safe cells"
    observed = round(sum(level.observed * level.guesses for level in arm.calibration))
    stated = f"{arm.expected_losses:,.1f} ± {1.96 * arm.expected_losses_deviation:,.1f}"
    times = ", ".join(f"{name} {cpu[name]:.2f}" for name in ("median", "p99", "max"))
    rows += [
        [
            "Won with no guess",
            f"{arm.won_without_guess:,}: {arm.won_without_guess / games:.2%}",
        ],
        [
            "Guesses a game",
            f"{arm.guesses_per_game:.2f}{estimates if arm.guesses_on_estimates else ''}",
        ],
        *([["Games that needed", needed]] if (needed := _needed(arm)) else []),
        *([["Lost games", f"{opened}, on average"]] if arm.wins < games else []),
        ["Losses on guesses", f"{observed:,}, where the stated risks add up to {stated}"],
        *_grade_rows(arm),
        ["CPU ms a game", f"mean {arm.cpu_ms_per_game:.2f}, {times}"],
    ]
    if arm.graded_games:
        rows.append(["Wall ms a game", f"mean {arm.wall_ms_per_game:.2f}"])
    if arm.checked_on_sat:
        rows.append(["Checked on SAT", f"{plural(arm.checked_on_sat, 'game')}, with no mismatch"])
    return Table(
        arm.label, rows + ([] if arm.record else _replay_rows(arm, arm.replay_losses, "a loss"))
    )


def _replay_rows(arm: ArmReport, commands: list[str], which: str) -> list[list[str]]:
    if arm.replays_exact or not commands:
        return [[f"Replay {which}", command] for command in commands[:1]]
    caveat = "The agent may play that board differently. --record keeps the moves of a run."
    return [[f"Board of {which}", commands[0]], ["", caveat]]


def _example_losses(report: Report) -> Iterator[Table]:
    for arm in [arm for arm in report.arms if arm.telling_losses][:MOST_DETAILED]:
        rows = [[loss.review, loss.why] for loss in arm.telling_losses]
        yield Table(f"Losses of {arm.label} to look at", rows)


def _outages(report: Report) -> Iterator[Table]:
    arms = report.arms
    if not (unplayed := arms[0].unplayed):
        return
    everyone = ", for every agent" if len(arms) > 1 else ""
    rows = [
        ["Unplayed", f"{plural(unplayed, 'game')}{everyone}. Resuming a stored run plays them."]
    ]
    for arm in (arm for arm in arms if arm.outages):
        low, high = arm.win_rate_bounds
        (first, *_), whose = arm.outage_reasons, f"{arm.label}: " if len(arms) > 1 else ""
        bias = (
            f"{whose}long games meet more outages, and wins tend to be long, so the rate may be "
            f"too low. With those games it would be from {low:.2%} to {high:.2%}."
        )
        rows += [
            [f"Game {first.game:,}", whose + first.reason],
            ["Bias", bias if whose else sentence(bias)],
        ]
    yield Table("Outages", rows)


def _swept_columns(report: Report) -> dict[str, list[str]]:
    name = SWEPT_COLUMNS.get(sweep_of(report) or "")
    columns = {name: [str(arm.swept.value) for arm in report.arms if arm.swept]} if name else {}
    if name == "Density":  # the mines are rounded, so two densities can be one board
        columns["Mines"] = [f"{arm.mines:,}" for arm in report.arms]
    return columns


def _rates(report: Report) -> Table:
    arms = report.arms
    columns = {"": [arm.label for arm in arms], **_swept_columns(report)}
    columns["Games"] = [f"{arm.games:,}" for arm in arms]
    columns["Won (95% interval)"] = [_rate(arm) for arm in arms]
    if report.adjust and report.games:
        columns["Luck-adjusted"] = [_rate(arm.adjusted) for arm in arms]
    if any(arm.efficiency for arm in arms):
        columns["Efficiency"] = [_efficiency(arm) if arm.efficiency else "" for arm in arms]
    columns["CPU ms"] = [f"{arm.cpu_ms_per_game:.2f}" for arm in arms]
    if arms[0].graded_games:
        columns["Wall ms"] = [f"{arm.wall_ms_per_game:.2f}" for arm in arms]
    title = f"Win rates ({_method(arms[0])})" if report.sequential else "Win rates"
    return Table(title, [list(row) for row in zip(*columns.values(), strict=True)], list(columns))


def verdict_of(pair: ComparisonReport) -> str:
    agent, baseline = pair.agent, pair.baseline
    if pair.verdict == "unclear":
        return f"These games do not tell {agent} and {baseline} apart."
    moves = ", by its moves: neither wins more than one game in 100" if _by_moves(pair) else ""
    return f"{agent} is {pair.verdict} than {baseline}{moves}."


def _points(figures: DifferenceReport) -> str:
    low, high = (100 * end for end in figures.interval)
    return f"{100 * figures.difference:+.3f} points (95%: {low:+.3f} to {high:+.3f})"


def _comparison(pair: ComparisonReport, report: Report) -> Table:
    agent, baseline, method = pair.agent, pair.baseline, ["paired"]
    if pair.luck_adjusted:
        partly = pair.adjusted_games < report.games
        method.append("luck-adjusted" + (f" in {pair.adjusted_games:,} games" if partly else ""))
    if report.sequential:
        method.append("sequential")
    if len(report.comparisons) > 1:
        method.append("widened for several comparisons")
    stopped = f" The test stopped after {report.games:,} games." if report.stopped_early else ""
    rows = [
        ["Verdict", verdict_of(pair) + stopped],
        ["Difference", f"{_points(pair)}; {', '.join(method)}"],
    ]
    if pair.basis == "moves" and pair.excess_risk:
        rows.append(["Excess risk a click", f"{_points(pair.excess_risk)}; less is better"])
    for name, games, seeds in (
        (agent, pair.only_agent_won, pair.seeds_only_agent_won),
        (baseline, pair.only_baseline_won, pair.seeds_only_baseline_won),
    ):
        which = (
            f", such as {'lines' if report.layouts else 'seeds'} {' '.join(map(str, seeds[:3]))}"
        )
        rows.append([f"Only {name} won", f"{games:,} games{which if games else ''}"])
    return Table(f"{agent} against {baseline}", rows)


def _comparisons_in_brief(report: Report) -> Table:
    """A line each, since there are many."""
    rows = [
        [pair.agent, pair.verdict + (", by moves" if _by_moves(pair) else ""), _points(pair)]
        for pair in report.comparisons
    ]
    against = (
        "Each stage against the one before" if report.stages else f"Against {report.arms[0].name}"
    )
    title = f"{against}, paired, and widened for {len(rows)} comparisons"
    return Table(title, rows, ["", "Verdict", "Gain" if report.stages else "Difference in wins"])


def _by_moves(pair: ComparisonReport) -> bool:
    return pair.basis == "moves" and pair.verdict != "unclear"


def tables(report: Report, in_full: bool) -> Iterator[Table]:
    yield _settings(report)
    if in_full or report.kind == "eval":
        yield from map(_details, detailed_arms(report))
    if report.kind != "eval" or not report.games:
        yield _rates(report)
    if report.kind != "eval" and any(arm.needless_guesses for arm in report.arms):
        yield _grades(report)
    if report.kind != "eval":
        yield from _stages_needed(report)
    yield from _sat_work(report)
    yield from _usage(report)
    yield from _forfeits(report)
    yield from _outages(report)
    yield from _example_losses(report)
    if not (sweep_of(report) or report.stages):
        yield from (_comparison(pair, report) for pair in report.comparisons)
    elif report.comparisons:
        yield _comparisons_in_brief(report)


def headline(report: Report) -> list[str]:
    """The result, in a sentence or a few."""
    if report.kind == "eval":
        return [f"{report.arms[0].name} won {_rate(report.arms[0])} of {report.games:,} games."]
    return [] if sweep_of(report) or report.stages else list(map(verdict_of, report.comparisons))
