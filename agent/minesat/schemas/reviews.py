"""Reviews as JSON."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NotRequired, TypedDict

from minesat.board import ClickJson, cell_json, click_json
from minesat.coach.pace import pace_of
from minesat.game import PLAYER
from minesat.schemas.reasoning import CellJson, Cells, cells_json

if TYPE_CHECKING:
    from minesat.coach.click_report import CostlyPlace
    from minesat.coach.judged_click import JudgedClick
    from minesat.coach.last_click import LastClick
    from minesat.coach.progress import GameTotals
    from minesat.coach.recap import Recap


class MoveJson(TypedDict):
    cell: CellJson
    verdict: str
    risk: float
    cost: float
    basis: str
    mistake: bool
    best: CellJson | None
    chance: float | None
    wrong_flags: Cells
    missed: str | None
    move: int | None
    time: float | None
    chord: bool
    open: Cells
    by: str
    note: str | None


class PauseJson(TypedDict):
    move: int
    seconds: float
    waiting: str
    safe: CellJson | None


class StretchJson(TypedDict):
    start: float
    end: float
    move: int
    speed: float
    slow: bool


class WasteJson(TypedDict):
    kind: str
    move: int
    clicks: int
    cells: Cells
    instead: list[ClickJson]


class PlaceJson(TypedDict):
    moves: list[int]
    cell: CellJson
    clicks: int
    known_then: int
    wastes: list[WasteJson]
    hindsight: int
    shortest: list[ClickJson] | None


class ReviewJson(TypedDict):
    """A picture of a lost game has null for what it cannot tell."""

    file: NotRequired[str]
    result: str
    time: float | None
    bbbv: int | None
    bbbv_solved: int | None
    bbbv_per_second: float | None
    clicks: int | None
    efficiency: float | None
    width: int
    height: int
    mines: int | None
    lost_by: str | None
    wrong_flags: Cells
    summary: list[str]
    pauses: list[PauseJson]
    moves: list[MoveJson]
    pace: list[StretchJson]
    fewest_clicks: int | None
    fewest_proved: bool | None
    agent_clicks: int | None
    agent_spared: int | None
    wasted_clicks: int | None
    wasted_by_kind: dict[str, int] | None
    hindsight_clicks: int | None
    costliest_places: list[PlaceJson]


class TotalsJson(TypedDict):
    games: int
    won: int
    lost: int
    unfinished: int
    lost_by_mistake: int
    lost_by_luck: int
    proved: int
    forced: int
    needless: int
    bad_guesses: int
    missed: dict[str, int]
    bbbv_per_second: float | None


class ReviewsJson(TypedDict):
    games: list[ReviewJson]
    summary: TotalsJson


def reviews_json(recaps: "Sequence[tuple[str, Recap]]", totals: "GameTotals") -> ReviewsJson:
    summary: TotalsJson = {
        "games": len(totals.games),
        "won": totals.results["won"],
        "lost": totals.results["lost"],
        "unfinished": totals.results["unfinished"],
        "lost_by_mistake": totals.lost_by["mistake"],
        "lost_by_luck": totals.lost_by["luck"],
        "proved": totals.moves["proved"],
        "forced": totals.moves["forced"],
        "needless": totals.moves["needless"],
        "bad_guesses": totals.bad_guesses,
        "missed": dict(totals.missed.most_common()),
        "bbbv_per_second": totals.speed,
    }
    return {
        "games": [review_json(recap) | {"file": name} for name, recap in recaps],
        "summary": summary,
    }


def review_json(recap: "Recap") -> ReviewJson:
    scores, rules, actions = recap.scores, recap.game.setup.rules, recap.game.record.actions
    report = recap.click_report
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
                "safe": cell_json(lesson.cell) if lesson else None,
            }
            for number, seconds, lesson in recap.pauses
        ],
        "moves": [_move_json(recap, n) for n, action in enumerate(actions) if action.open],
        "pace": [
            {"start": start, "end": end, "move": move + 1, "speed": speed, "slow": slow}
            for start, end, move, speed, slow in pace_of(recap.game)
        ],
        "fewest_clicks": report.fewest.clicks,
        "fewest_proved": report.fewest.proved,
        "agent_clicks": report.agents.clicks if report.agents else None,
        "agent_spared": report.agents.spared if report.agents else None,
        "wasted_clicks": report.by_kind.total(),
        "wasted_by_kind": {str(kind): clicks for kind, clicks in report.by_kind.items()},
        "hindsight_clicks": report.hindsight,
        "costliest_places": list(map(_place_json, report.places)),
    }


def _place_json(place: "CostlyPlace") -> PlaceJson:
    return {
        "moves": [place.moves.start + 1, place.moves.stop],
        "cell": cell_json(place.cell),
        "clicks": place.clicks,
        "known_then": place.known,
        "wastes": [
            {
                "kind": kind,
                "move": move + 1,
                "clicks": clicks,
                "cells": cells_json(cells),
                "instead": list(map(click_json, instead)),
            }
            for kind, move, clicks, cells, instead in place.wastes
        ],
        "hindsight": place.hindsight,
        "shortest": None if place.way is None else list(map(click_json, place.way)),
    }


def last_click_json(click: "LastClick") -> ReviewJson:
    position, wrong_flags = click.position, cells_json(click.misplaced_flags)
    unknown: Any = dict.fromkeys(key for key in ReviewJson.__annotations__ if key != "file")
    record: ReviewJson = unknown | {"pauses": [], "pace": [], "costliest_places": []}
    return record | {
        "result": "lost",
        "width": position.width,
        "height": position.height,
        "mines": position.mines,
        "lost_by": click.lost_by,
        "wrong_flags": wrong_flags,
        "summary": click.lines(),
        "moves": [_click_json(click) | {"wrong_flags": wrong_flags}],
    }


def _click_json(click: "JudgedClick") -> MoveJson:
    verdict = click.verdict
    return {
        "cell": cell_json(verdict.cell),
        "verdict": verdict.kind,
        "risk": verdict.odds.rounded(verdict.risk) if verdict.odds else 0,
        "cost": verdict.cost,
        "basis": verdict.basis,
        "mistake": verdict.is_mistake,
        "best": cell_json(click.best_cell) if click.best_cell else None,
        "chance": verdict.best_chance.value if verdict.best_chance else None,
        "wrong_flags": cells_json(click.wrong_flags),
        "missed": click.missed,
        "move": None,
        "time": None,
        "chord": False,
        "open": [cell_json(verdict.cell)],
        "by": PLAYER,
        "note": None,
    }


def _move_json(recap: "Recap", number: int) -> MoveJson:
    action, record = recap.game.record.actions[number], _click_json(recap.review.click(number))
    return record | {
        "cell": cell_json(action.chorded) if action.chorded else record["cell"],
        "best": None if recap.review.best_guess_exploded(number) else record["best"],
        "missed": recap.topics.get(number),
        "move": number + 1,
        "time": action.time,
        "chord": action.chorded is not None or (action.by == PLAYER and len(action.open) > 1),
        "open": cells_json(action.open),
        "by": action.by,
        "note": action.note,
    }
