"""A run's report as JSON."""

import math

from minesat.arena.figures import ArmSummary, GradeTotals, Telling
from minesat.arena.pairing import Comparison
from minesat.arena.results import Result
from minesat.arena.settings import SIZE_KEYS
from minesat.arena.statistics import anytime_rate, wilson, within
from minesat.arena.summary import Summary
from minesat.coach.judge import MISSABLE
from minesat.players import repeats
from minesat.solver.logic.work import SAT_MEASURES
from minesat.solver.step import RUNGS
from minesat.wire.reasoning import Json
from minesat.words import plural

TELLING: tuple[Telling, ...] = ("mine", "needless", "risk")


def run_json(summary: Summary) -> Json:
    settings = summary.settings
    run = settings.stored() | {"resumed": summary.resumed}
    del run["arms"]
    tightest_at = settings.tightest_at if settings.sequential else None
    arms = []
    for about, arm in zip(settings.arms, summary.arms, strict=True):
        games: Json = {
            "replay_losses": [summary.replay_of(loss) for loss in arm.first_losses],
            "replays_exact": settings.record or repeats(about.agent),
            "telling_losses": [
                _telling_json(summary, kind, arm) for kind in TELLING if kind in arm.telling
            ],
            "outages": arm.outages,
            "outage_reasons": [{"game": o.game + 1, "reason": o.reason} for o in arm.first_outages],
            "unplayed": summary.unplayed,
            "win_rate_bounds": _bounds(arm, summary.unplayed),
            "forfeits": [_forfeit_json(summary, lost) for lost in arm.first_forfeits],
            "interval_valid": bool(tightest_at) or not summary.settled,
        }
        size = dict(zip(SIZE_KEYS, settings.size_of(about), strict=False))
        if about.agent.get("prover") in ("sat", "z3"):
            games["sat"] = {
                name: total / arm.sat_games if arm.sat_games and total is not None else None
                for name, total in zip(SAT_MEASURES, arm.sat_work, strict=True)
            }
        if about.agent.get("style") == "efficient":
            known = arm.efficiency.count > 1
            games["efficiency"] = arm.efficiency.value if arm.efficiency.count else None
            games["efficiency_interval"] = arm.efficiency.interval() if known else None
        arms.append(_figures_json(arm, tightest_at) | about.stored() | size | run | games)
    if settings.kind == "eval":
        return arms[0]
    return run | {
        "games": summary.games,
        "outages": summary.unplayed,
        "arms": arms,
        "comparisons": [_comparison_json(each, arms) for each in summary.comparisons()],
        "stopped_early": summary.settled,
    }


def _bounds(arm: ArmSummary, unplayed: int) -> list[float]:
    """If every unplayed game were lost, and if every one were won."""
    games = max(arm.games + unplayed, 1)
    return [arm.wins / games, (arm.wins + unplayed) / games]


def _telling_json(summary: Summary, kind: Telling, arm: ArmSummary) -> Json:
    _, loss = arm.telling[kind]
    whys = {
        "mine": "it clicked a provable mine",
        "needless": f"it made {plural(loss.needless, 'guess', 'guesses')} while a cell was safe",
        "risk": f"it had to guess, and took {100 * loss.excess_risk:.0f} points of extra risk",
    }
    if loss.excess_risk < 0.005:
        whys["risk"] = "it had to guess, took the least risk on offer, and was unlucky"
    return {
        "game": loss.game + 1,
        "kind": kind,
        "why": whys[kind],
        "review": summary.replay_of(loss),
    }


def _forfeit_json(summary: Summary, lost: Result) -> Json:
    how = {"kind": lost.forfeit, "reason": lost.reason, "replay": summary.replay_of(lost)}
    return {"game": lost.game + 1, "seed": lost.seed} | how


def _comparison_json(comparison: Comparison, arms: list[Json]) -> Json:
    pairing, wins, moves, verdict, basis = comparison
    return {
        "agent": arms[pairing.rival]["label"],
        "baseline": arms[pairing.baseline]["label"],
        "swept": arms[pairing.rival]["swept"],
        "difference": wins.difference,
        "interval": wins.interval,
        "luck_adjusted": pairing.adjusted_games > 0,
        "adjusted_games": pairing.adjusted_games,
        "plain_difference": pairing.plain.value,
        "excess_risk": moves and moves._asdict(),
        "verdict": verdict,
        "basis": basis,
        "only_baseline_won": pairing.parted[0],
        "only_agent_won": pairing.parted[1],
        "seeds_only_baseline_won": pairing.seeds[0],
        "seeds_only_agent_won": pairing.seeds[1],
    }


def _figures_json(arm: ArmSummary, tightest_at: int | None) -> Json:
    """With `tightest_at`, the intervals hold wherever a sequential test has stopped."""
    games, guesses = max(arm.games, 1), sum(arm.guesses_at)
    points = dict([*arm.convergence, (arm.games, arm.wins)])
    return {
        "games": arm.games,
        "wins": arm.wins,
        "win_rate": arm.wins / games,
        "interval": (anytime_rate if tightest_at else wilson)(arm.wins, arm.games),
        "interval_method": "sequential" if tightest_at else "wilson",
        "adjusted": _adjusted_json(arm, tightest_at),
        "won_without_guess": arm.unguessed_wins,
        "guesses_per_game": guesses / games,
        "guesses_on_estimates": arm.estimated,
        "games_by_guesses": sorted(arm.games_by_guesses.items()),
        "steps_per_game": {r: steps / games for r, steps in zip(RUNGS, arm.steps, strict=True)},
        "opened_when_lost": arm.opened_when_lost / max(arm.games - arm.wins, 1),
        "losses_by_tenth_opened": arm.losses_by_tenth,
        "losses_by_cell": sorted([*cell, count] for cell, count in arm.losses_at.items()),
        "expected_losses": sum(arm.stated),
        "expected_losses_deviation": math.sqrt(arm.stated_variance),
        "calibration": [
            {
                "guesses": count,
                "stated": stated / count,
                "observed": losses / count,
                "interval": wilson(losses, count),
            }
            for count, stated, losses in zip(
                arm.guesses_at, arm.stated, arm.losses_at_risk, strict=True
            )
            if count
        ],
        "convergence": [[n, wins / n, *wilson(wins, n)] for n, wins in points.items() if n],
        "cpu_ms_per_game": arm.cpu_ms / games,
        "cpu_ms": {"median": arm.times.at(0.5), "p99": arm.times.at(0.99), "max": arm.times.most},
        "checked_on_sat": arm.checked,
        "illegal": arm.forfeits["illegal"] + arm.forfeits["crash"],
        "crashes": arm.forfeits["crash"],
        "timeouts": arm.forfeits["timeout"],
    } | _grades_json(arm.grades)


def _adjusted_json(arm: ArmSummary, tightest_at: int | None) -> Json | None:
    if not arm.adjusted.count:
        return None
    mean = arm.adjusted
    ends = mean.interval(tightest_at=tightest_at)
    return {
        "win_rate": within(mean.value, 0.0, 1.0),  # near 0, the adjustment can overshoot
        "interval": [within(end, 0.0, 1.0) for end in ends],
        "variance": arm.adjusted.variance,
    }


def _grades_json(grades: GradeTotals) -> Json:
    missed = dict(zip(MISSABLE, grades.missed, strict=True))
    figures = {
        "clicks": grades.clicks,
        "needless_guesses": grades.needless,
        "mine_clicks": grades.mine_clicks,
        "excess_risk": grades.excess_risk / max(grades.guesses, 1),
        "excess_risk_per_click": grades.excess_risk / max(grades.clicks, 1),
        "missed": missed,
        "hardest_missed": next((need for need in reversed(missed) if missed[need]), None),
        "wall_ms_per_game": grades.wall_ms / max(grades.games, 1),
    }
    return {"graded_games": grades.games} | (figures if grades.games else dict.fromkeys(figures))
