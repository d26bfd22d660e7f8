"""What a report says, made from the run's JSON."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from minesat.arena import Json
from minesat.terms import printable

MOST_DETAILED = 4  # arms; past that, a report keeps to the table and the chart of their rates


class Table(NamedTuple):
    title: str
    rows: list[list[str]]
    header: list[str] | None = None


class Chart(NamedTuple):
    kind: Literal["band", "calibration", "bars"]
    title: str
    x_label: str
    y_label: str
    points: list[tuple[float, ...]]  # x, y and, but for bars, y's interval
    names: list[str] | None = None  # for the x values
    logarithmic: bool = False


def as_text(value: Any) -> Any:
    """A report in which no name or label can drive a terminal or fail to be written."""
    if isinstance(value, dict):
        return {printable(key): as_text(part) for key, part in value.items()}
    if isinstance(value, list):
        return list(map(as_text, value))
    return printable(value) if isinstance(value, str) else value


def arms_of(report: Json) -> list[Json]:
    arms: list[Json] = report.get("arms", [report])
    return arms


def detailed_arms(report: Json) -> list[Json]:
    few = report["kind"] != "sweep" and len(arms_of(report)) <= MOST_DETAILED
    return arms_of(report) if few and report["games"] else []


def _rate(figures: Json) -> str:
    low, high = figures["interval"]
    return f"{figures['win_rate']:.2%} ({low:.2%} to {high:.2%})"


def _shared(arms: list[Json], key: str, form: str = "{}") -> str:
    values = [arm[key] for arm in arms]
    if any(value != values[0] for value in values):
        return "varies"
    return "from the file" if values[0] is None else form.format(values[0])


def _settings(report: Json) -> Table:
    arms, layouts = arms_of(report), report["layouts"]
    size = f"{arms[0]['width']}x{arms[0]['height']}" if arms[0]["width"] else "various sizes"
    rows = [
        ["Board", f"{size}, mines: {_shared(arms, 'mines')}"],
        [
            "Rule",
            f"{_shared(arms, 'rule')}; first click: {_shared(arms, 'first', '{0[0]},{0[1]}')}",
        ],
        ["Layouts", layouts["file"]] if layouts else ["Seed", str(report["seed"])],
    ]
    for arm in arms if report["kind"] == "compare" else arms[:1]:
        given = {key: value for key, value in arm["agent"].items() if value is not None}
        rows.append(["Agent", ", ".join(f"{k.replace('_', ' ')} {v}" for k, v in given.items())])
    rows.append(["Version", f"minesat {report['version']}, play signature {report['signature']}"])
    return Table("Run", rows)


def _details(arm: Json) -> Table:
    games, cpu = arm["games"], arm["cpu_ms"]
    resumed = f", {arm['resumed']:,} of them stored" * (0 < arm["resumed"] < games)
    rows = [["Games", f"{games:,}{resumed}"], ["Won", f"{arm['wins']:,}: {_rate(arm)}, 95% Wilson"]]
    if arm["adjusted"]:
        rows.append(["Luck-adjusted", _rate(arm["adjusted"])])
    estimates = f"; {arm['guesses_on_estimates']:,} in all on estimated odds"
    observed = round(sum(level["observed"] * level["guesses"] for level in arm["calibration"]))
    stated = f"{arm['expected_losses']:,.1f} ± {1.96 * arm['expected_losses_deviation']:,.1f}"
    times = ", ".join(f"{name} {cpu[name]:.2f}" for name in ("median", "p99", "max"))
    rows += [
        [
            "Won with no guess",
            f"{arm['won_without_guess']:,}: {arm['won_without_guess'] / games:.2%}",
        ],
        [
            "Guesses a game",
            f"{arm['guesses_per_game']:.2f}" + estimates * bool(arm["guesses_on_estimates"]),
        ],
        ["Steps a game", ", ".join(f"{r} {n:.1f}" for r, n in arm["steps_per_game"].items() if n)],
        ["Lost games", f"opened {arm['opened_when_lost']:.1%} of the safe cells, on average"],
        ["Losses on guesses", f"{observed:,}, where the stated risks add up to {stated}"],
        ["CPU ms a game", f"mean {arm['cpu_ms_per_game']:.2f}, {times}"],
    ]
    if arm["checked_on_sat"]:
        rows.append(["Checked on SAT", f"{arm['checked_on_sat']:,} games, with no mismatch"])
    return Table(arm["label"], rows + [["Replay a loss", c] for c in arm["replay_losses"][:1]])


def _rates(report: Json) -> Table:
    adjusted = report["adjust"] and report["games"]
    header = ["", "Games", "Won (95% interval)", *["Luck-adjusted"] * bool(adjusted), "CPU ms"]
    rows = [
        [arm["label"], f"{arm['games']:,}", _rate(arm)]
        + ([_rate(arm["adjusted"])] if adjusted else [])
        + [f"{arm['cpu_ms_per_game']:.2f}"]
        for arm in arms_of(report)
    ]
    return Table("Win rates", rows, header)


def _comparison(pair: Json, report: Json) -> Table:
    agent, baseline = pair["agent"], pair["baseline"]
    low, high = (100 * end for end in pair["interval"])
    verdict = f"{agent} is {pair['verdict']} than {baseline}."
    if pair["verdict"] == "unclear":
        verdict = f"These games do not tell {agent} and {baseline} apart."
    method = ["paired", *["luck-adjusted"] * pair["luck_adjusted"]]
    method += ["sequential"] * report["sequential"]
    method += ["widened for several comparisons"] * (len(report["comparisons"]) > 1)
    difference = f"{100 * pair['difference']:+.3f} points (95%: {low:+.3f} to {high:+.3f})"
    stopped = f" The test stopped after {report['games']:,} games." * report["stopped_early"]
    rows = [["Verdict", verdict + stopped], ["Difference", f"{difference}; {', '.join(method)}"]]
    for name, key in ((agent, "only_agent_won"), (baseline, "only_baseline_won")):
        which = "lines" if report["layouts"] else "seeds"
        seeds = f", such as {which} {' '.join(map(str, pair[f'seeds_{key}'][:3]))}"
        rows.append([f"Only {name} won", f"{pair[key]:,} games" + seeds * bool(pair[key])])
    return Table(f"{agent} against {baseline}", rows)


def tables(report: Json, in_full: bool) -> Iterator[Table]:
    yield _settings(report)
    if in_full or report["kind"] == "eval":
        yield from map(_details, detailed_arms(report))
    if report["kind"] != "eval" or not report["games"]:
        yield _rates(report)
    yield from (_comparison(pair, report) for pair in report.get("comparisons", []))


def _percents(*fractions: float) -> tuple[float, ...]:
    return tuple(100 * fraction for fraction in fractions)


def sweep_chart(report: Json) -> Chart | None:
    if report["kind"] != "sweep" or not report["games"]:
        return None
    arms = arms_of(report)
    by_mines = len({arm["mines"] for arm in arms}) > 1
    points = [
        (arm["mines"] if by_mines else place, *_percents(arm["win_rate"], *arm["interval"]))
        for place, arm in enumerate(arms)
    ]
    names = None if by_mines else ["{},{}".format(*arm["first"]) for arm in arms]
    what = "mines" if by_mines else "first click"
    return Chart("band", f"Win rate by {what}", what, "won, %", sorted(points), names)


def charts(arm: Json) -> Iterator[Chart]:
    running = [(n, *_percents(*rate)) for n, *rate in arm["convergence"] if 100 * n >= arm["games"]]
    yield Chart(
        "band", "Convergence, with its 95% interval", "games", "won, %", running, None, True
    )
    levels = [_percents(x["stated"], x["observed"], *x["interval"]) for x in arm["calibration"]]
    if levels:
        yield Chart(
            "calibration", "Stated risk against observed losses", "stated, %", "lost, %", levels
        )
    by_guesses = dict(map(tuple, arm["games_by_guesses"]))
    most = min(max(by_guesses), 15)
    bars = [(n, by_guesses.get(n, 0)) for n in range(most)]
    bars.append((most, sum(games for n, games in by_guesses.items() if n >= most)))
    names = [f"{n}{'+' * (n == most < max(by_guesses))}" for n in range(most + 1)]
    yield Chart("bars", "Guesses a game", "guesses", "games", list(bars), names)
    tenths, names = (
        list(enumerate(arm["losses_by_tenth_opened"])),
        [f"{n}0".lstrip("0") or "0" for n in range(10)],
    )
    yield Chart(
        "bars", "How far lost games got", "safe cells opened, from %", "games", list(tenths), names
    )


def loss_map(arm: Json, most_columns: int = 32) -> tuple[int, list[list[int]]]:
    """Losses by where the fatal click fell, in square blocks; and a block's side."""
    cells = arm["losses_by_cell"]
    height = arm["height"] or max((row for row, _, _ in cells), default=1)
    width = arm["width"] or max((column for _, column, _ in cells), default=1)
    side = -(-max(width, height) // most_columns)
    blocks = [[0] * -(-width // side) for _ in range(-(-height // side))]
    for row, column, losses in cells:
        blocks[(row - 1) // side][(column - 1) // side] += losses
    return side, blocks
