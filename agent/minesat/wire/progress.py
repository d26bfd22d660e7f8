"""A person's progress, as JSON and as CSV."""

import csv
from io import StringIO

from minesat.progress.ledger import GameFigures
from minesat.progress.records import (
    YARDSTICKS,
    Games,
    LevelRecords,
    Progress,
    counts,
    day_of,
    most_missed,
)
from minesat.terms import as_cell
from minesat.wire.reasoning import Json


def progress_json(progress: Progress) -> Json:
    return {
        "games": list(map(_game_json, progress.games)),
        "counted": len(progress.counted),
        "helped": len(progress.helped),
        "unfinished": progress.unfinished,
        "damaged": progress.problems,
        "levels": list(map(_level_json, progress.levels)),
        "missed": [miss._asdict() for miss in most_missed(progress.counted)],
        "summary": progress.lines(),
    }


def _game_json(game: GameFigures) -> Json:
    played = game.when.isoformat(timespec="seconds")
    return game._asdict() | {"played": played, "counted": counts(game)}


def _level_json(records: LevelRecords) -> Json:
    periods = records.periods
    figures = {key: yardstick.of(records.games) for key, yardstick in YARDSTICKS.items()}
    return {
        "level": records.level,
        "games": len(records.games),
        "wins": records.wins,
        **figures,
        "lost_by_mistake": records.lost_by["mistake"],
        "lost_by_luck": records.lost_by["luck"],
        "best_times": [{"time": g.time, "file": g.file, "day": day_of(g)} for g in records.best],
        "missed": [miss._asdict() for miss in most_missed(records.games)],
        "summary": records.lines(),
        "periods": [
            {"from": day_of(games[0]), "to": day_of(games[-1]), "games": len(games)}
            for games in periods
        ],
        "trends": [_trend_json(key, figures[key], periods) for key in YARDSTICKS],
    }


def _trend_json(key: str, overall: float | None, periods: list[Games]) -> Json:
    yardstick = YARDSTICKS[key]
    values = [yardstick.of(games) for games in periods]
    return {
        "key": key,
        "name": yardstick.name,
        "overall": yardstick.in_words(overall),
        "values": values,
        "labels": list(map(yardstick.in_words, values)),
    }


def progress_csv(progress: Progress) -> str:
    """A row for each game."""
    writer = csv.DictWriter(
        text := StringIO(), [*GameFigures._fields, "counted"], lineterminator="\n"
    )
    writer.writeheader()
    for game in progress.games:
        missed = " ".join(f"{topic}:{times}" for topic, times in game.missed.items())
        plain = {"file": as_cell(game.file), "missed": missed, "help": " ".join(game.help)}
        writer.writerow(_game_json(game) | plain | {"counted": int(counts(game))})
    return text.getvalue()
