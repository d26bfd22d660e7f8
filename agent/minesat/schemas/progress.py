"""A person's progress, as JSON and as CSV."""

import csv
from io import StringIO
from typing import Any, TypedDict

from minesat.coach import TOPICS
from minesat.coach.progress.drill_log import TopicRecords
from minesat.coach.progress.game_stats import GameStats
from minesat.coach.progress.records import (
    METRICS,
    Games,
    GameTotals,
    LevelRecords,
    Progress,
    counts,
    day_of,
)
from minesat.messages import csv_safe

_AFTER_HELP = GameStats._fields.index("help") + 1
CSV_COLUMNS = (*GameStats._fields[:_AFTER_HELP], "counted", *GameStats._fields[_AFTER_HELP:])
GameJson = dict[str, Any]  # the fields of GameStats, and "counted"
PeriodJson = TypedDict("PeriodJson", {"from": str, "to": str, "games": int})


class MissJson(TypedDict):
    topic: str
    name: str
    times: int
    drill: str


class BestTimeJson(TypedDict):
    time: float | None
    file: str
    day: str


class TrendJson(TypedDict):
    key: str
    name: str
    overall: str
    values: list[float | None]
    labels: list[str]


class LevelJson(TypedDict):
    level: str
    variant: str
    games: int
    wins: int
    win_rate: float | None
    best_time: float | None
    bbbv_per_second: float | None
    efficiency: float | None
    mistakes_per_game: float | None
    lost_by_mistake: int
    lost_by_luck: int
    best_times: list[BestTimeJson]
    missed: list[MissJson]
    summary: list[str]
    periods: list[PeriodJson]
    trends: list[TrendJson]


class DrillJson(TypedDict):
    topic: str
    name: str
    answers: int
    earlier: dict[str, float] | None
    lately: dict[str, float]
    trend: str | None
    summary: str


class StatsJson(TypedDict):
    games: list[GameJson]
    counted: int
    helped: int
    unfinished: int
    damaged: list[str]
    levels: list[LevelJson]
    missed: list[MissJson]
    drills: list[DrillJson]
    summary: list[str]


def stats_json(progress: Progress) -> StatsJson:
    return {
        "games": list(map(_game_json, progress.games)),
        "counted": len(progress.counted),
        "helped": len(progress.helped),
        "unfinished": progress.unfinished,
        "damaged": progress.problems,
        "levels": list(map(_level_json, progress.levels)),
        "missed": _missed_json(GameTotals(progress.games)),
        "drills": list(map(_drill_json, progress.drills)),
        "summary": progress.lines(),
    }


def _drill_json(records: TopicRecords) -> DrillJson:
    return {
        "topic": records.topic,
        "name": TOPICS[records.topic],
        "answers": records.answers,
        "earlier": records.earlier._asdict() if records.earlier else None,
        "lately": records.lately._asdict(),
        "trend": records.trend,
        "summary": str(records),
    }


def _missed_json(totals: GameTotals) -> list[MissJson]:
    return [
        {"topic": topic, "name": name, "times": times, "drill": drill}
        for topic, name, times, drill in totals.most_missed()
    ]


def _game_json(game: GameStats) -> GameJson:
    played = game.when.isoformat(timespec="seconds")
    return game._asdict() | {"played": played, "counted": counts(game)}


def _level_json(records: LevelRecords) -> LevelJson:
    periods = records.periods
    figures = {key: metric.of(records.games) for key, metric in METRICS.items()}
    return {
        "level": records.level,
        "variant": records.variant,
        "games": len(records.games),
        "wins": records.wins,
        "win_rate": figures["win_rate"],
        "best_time": figures["best_time"],
        "bbbv_per_second": figures["bbbv_per_second"],
        "efficiency": figures["efficiency"],
        "mistakes_per_game": figures["mistakes_per_game"],
        "lost_by_mistake": records.lost_by["mistake"],
        "lost_by_luck": records.lost_by["luck"],
        "best_times": [{"time": g.time, "file": g.file, "day": day_of(g)} for g in records.best],
        "missed": _missed_json(records),
        "summary": records.lines(),
        "periods": [
            {"from": day_of(games[0]), "to": day_of(games[-1]), "games": len(games)}
            for games in periods
        ],
        "trends": [_trend_json(key, figures[key], periods) for key in METRICS],
    }


def _trend_json(key: str, overall: float | None, periods: list[Games]) -> TrendJson:
    metric = METRICS[key]
    values = [metric.of(games) for games in periods]
    return {
        "key": key,
        "name": metric.name,
        "overall": metric.in_words(overall),
        "values": values,
        "labels": list(map(metric.in_words, values)),
    }


def stats_csv(progress: Progress) -> str:
    """A row for each game."""
    writer = csv.DictWriter(text := StringIO(), CSV_COLUMNS, lineterminator="\n")
    writer.writeheader()
    for game in progress.games:
        missed = " ".join(f"{topic}:{times}" for topic, times in game.missed.items())
        plain = {"file": csv_safe(game.file), "missed": missed, "help": " ".join(game.help)}
        writer.writerow(_game_json(game) | plain | {"counted": int(counts(game))})
    return text.getvalue()
