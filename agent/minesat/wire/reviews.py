"""Reviews as JSON."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from minesat.board import Cell, cell_json, click_json
from minesat.coach.pace import pace_of
from minesat.game import PLAYER
from minesat.solver.step import written_as
from minesat.wire.reasoning import Json, cells_json

if TYPE_CHECKING:
    from minesat.coach.economy import CostlyPlace, Economy
    from minesat.coach.judge import Verdict
    from minesat.coach.last_click import LastClick
    from minesat.coach.recap import Recap, Season


def reviews_json(recaps: "Sequence[tuple[str, Recap]]", season: "Season") -> Json:
    each = [{"file": name} | review_json(recap) for name, recap in recaps]
    return {"games": each, "summary": _season_json(season)}


def review_json(recap: "Recap") -> Json:
    scores, rules, actions = recap.scores, recap.game.setup.rules, recap.game.record.actions
    return {
        "result": recap.result,
        "time": scores.time,
        "bbbv": scores.bbbv,
        "bbbv_solved": scores.solved,
        "bbbv_per_second": scores.speed,
        "clicks": scores.clicks,
        "efficiency": scores.efficiency,
        "width": rules.width,
        "height": rules.height,
        "mines": rules.mines,
        "lost_by": recap.lost_by,
        "wrong_flags": cells_json(recap.fatal_flags),
        "summary": recap.lines(),
        "pauses": [
            {
                "move": number + 1,
                "seconds": seconds,
                "waiting": lesson.topic if lesson else "guess",
                "safe": lesson and cell_json(lesson.cell),
            }
            for number, seconds, lesson in recap.pauses
        ],
        "moves": [_move_json(recap, n) for n, action in enumerate(actions) if action.open],
        "pace": [each._asdict() | {"move": each.move + 1} for each in pace_of(recap.game)],
    } | _economy_json(recap.economy)


def _economy_json(economy: "Economy") -> Json:
    agents = economy.agents
    return {
        "fewest_clicks": economy.fewest.clicks,
        "fewest_proved": economy.fewest.proved,
        "agent_clicks": agents and agents.clicks,
        "agent_spared": agents and agents.spared,
        "wasted_clicks": economy.by_kind.total(),
        "wasted_by_kind": dict(economy.by_kind),
        "hindsight_clicks": economy.hindsight,
        "costliest_places": list(map(_place_json, economy.places)),
    }


def _place_json(place: "CostlyPlace") -> Json:
    wastes = [
        {"kind": kind, "move": move + 1, "clicks": clicks, "cells": cells_json(cells)}
        | {"instead": list(map(click_json, instead))}
        for kind, move, clicks, cells, instead in place.wastes
    ]
    return {
        "moves": [place.moves.start + 1, place.moves.stop],
        "cell": cell_json(place.cell),
        "clicks": place.clicks,
        "known_then": place.known,
        "wastes": wastes,
        "hindsight": place.hindsight,
        "shortest": place.way and list(map(click_json, place.way)),
    }


def last_click_json(click: "LastClick") -> Json:
    """With the keys of any other review, as far as a picture tells."""
    verdict, position, lesson = click.verdict, click.position, click.lesson
    better = verdict.best.cell if verdict.best else lesson and lesson.cell
    move = _verdict_json(verdict, better, click.wrong_flags) | {
        "missed": (lesson.topic if lesson else "guess") if verdict.is_mistake else None,
        **dict.fromkeys(("move", "time", "note")),
        "chord": False,
        "open": [cell_json(verdict.cell)],
        "by": PLAYER,
    }
    return {
        "result": "lost",
        **dict.fromkeys(("time", "bbbv", "bbbv_solved", "bbbv_per_second", "clicks", "efficiency")),
        "width": position.width,
        "height": position.height,
        "mines": position.mines,
        "lost_by": click.lost_by,
        "wrong_flags": cells_json(click.wrong_flags),
        "summary": click.lines(),
        **dict.fromkeys(("fewest_clicks", "fewest_proved", "agent_clicks", "agent_spared")),
        **dict.fromkeys(("wasted_clicks", "wasted_by_kind", "hindsight_clicks")),
        **{key: [] for key in ("pauses", "pace", "costliest_places")},
        "moves": [move],
    }


def _verdict_json(verdict: "Verdict", better: Cell | None, wrong_flags: list[Cell]) -> Json:
    return {
        "cell": cell_json(verdict.cell),
        "verdict": verdict.kind,
        "risk": verdict.odds.rounded(verdict.risk) if verdict.odds else 0,
        "cost": verdict.cost,
        "basis": verdict.basis,
        "mistake": verdict.is_mistake,
        "best": better and cell_json(better),
        "chance": verdict.standing and verdict.standing.value,
        "wrong_flags": cells_json(wrong_flags),
    }


def _move_json(recap: "Recap", number: int) -> Json:
    action, review = recap.game.record.actions[number], recap.review
    verdict, wrong = review.verdict(number), review.provably_wrong_flags(number)
    return _verdict_json(verdict, review.best_cell(number), wrong) | {
        "cell": cell_json(action.chorded or verdict.cell),
        "missed": recap.topics.get(number),
        "move": number + 1,
        "time": action.time,
        "chord": action.chorded is not None or (action.by == PLAYER and len(action.open) > 1),
        "open": cells_json(action.open),
        "by": written_as(action.by),
        "note": action.note,
    }


def _season_json(season: "Season") -> Json:
    return {
        "games": season.games,
        **{result: season.results[result] for result in ("won", "lost", "unfinished")},
        "lost_by_mistake": season.lost_by["mistake"],
        "lost_by_luck": season.lost_by["luck"],
        **{kind: season.counts[kind] for kind in ("proved", "forced", "needless")},
        "bad_guesses": season.bad_guesses,
        "missed": dict(season.missed.most_common()),
        "bbbv_per_second": season.speed,
    }
