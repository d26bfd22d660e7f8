"""A person's games by level and over time. Only those played with no help count."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from minesat.board import LEVELS
from minesat.coach.recap import MISSED
from minesat.progress.ledger import FileFigures, GameFigures
from minesat.terms import joined
from minesat.words.wording import plural, sentence

BEST_TIMES, MOST_MISSED = 3, 5
MOST_PERIODS, FEWEST_IN_A_PERIOD = 12, 2
HELP_NAMES = {"hint": "hints", "undo": "undo", "agent": "the agent's moves"}
DRILLS = {"flag": "all-mines"}  # for what has no drill of its own name

Games = Sequence[GameFigures]


def _over_wins(
    field: str, combine: Callable[[list[float]], float]
) -> Callable[[Games], float | None]:
    def measure(games: Games) -> float | None:
        values = [getattr(game, field) for game in games if game.result == "won"]
        known = [value for value in values if value is not None]
        return combine(known) if known else None

    return measure


def _share(field: str, value: str) -> Callable[[Games], float]:
    return lambda games: fmean(getattr(game, field) == value for game in games)


class Yardstick(NamedTuple):
    name: str
    form: str
    of: Callable[[Games], float | None]  # some finished games

    def in_words(self, value: float | None) -> str:
        return "-" if value is None else self.form.format(value)


YARDSTICKS = {
    "win_rate": Yardstick("Won", "{:.0%}", _share("result", "won")),
    "best_time": Yardstick("Best time", "{:.2f} s", _over_wins("time", min)),
    "bbbv_per_second": Yardstick("3BV/s", "{:.2f}", _over_wins("bbbv_per_second", fmean)),
    "efficiency": Yardstick("Efficiency", "{:.0%}", _over_wins("efficiency", fmean)),
    "mistakes_per_game": Yardstick(
        "Mistakes a game", "{:.1f}", lambda gs: fmean(g.mistakes for g in gs)
    ),
    "lost_by_mistake": Yardstick("Lost by a mistake", "{:.0%}", _share("lost_by", "mistake")),
    "lost_by_luck": Yardstick("Lost by luck", "{:.0%}", _share("lost_by", "luck")),
}


class Miss(NamedTuple):
    topic: str
    name: str
    times: int
    drill: str


class LevelRecords:
    """Of the finished games on one kind of board, of which there is at least one."""

    def __init__(self, level: str, games: Games) -> None:
        self.level, self.games = level, games
        self.wins = sum(game.result == "won" for game in games)
        self.lost_by = Counter(game.lost_by for game in games)
        timed = [game for game in games if game.result == "won" and game.time is not None]
        self.best = sorted(timed, key=lambda game: game.time or 0)[:BEST_TIMES]

    @property
    def periods(self) -> list[Games]:
        """The games in the order played, in runs of about equal length."""
        size = len(self.games)
        count = max(min(size // FEWEST_IN_A_PERIOD, MOST_PERIODS), 1)
        return [self.games[n * size // count : (n + 1) * size // count] for n in range(count)]

    def lines(self) -> list[str]:
        lost = f"{self.lost_by['mistake']:,} by a mistake and {self.lost_by['luck']:,} by luck"
        lines = [f"{plural(len(self.games), 'game')}. You won {self.wins:,}, and lost {lost}."]
        if self.best:
            times = [f"{game.time:.2f} s on {day_of(game)}" for game in self.best]
            lines.append(f"Best {'times' if times[1:] else 'time'}: {joined(times)}.")
        return lines


def day_of(game: GameFigures) -> str:
    return game.when.date().isoformat()


class Progress:
    def __init__(self, entries: Iterable[FileFigures]) -> None:
        entries = list(entries)
        self.problems = sorted(problem for entry in entries for problem in entry.problems)
        games = (game for entry in entries for game in entry.games)
        self.games = sorted(games, key=lambda game: (game.when, game.file, game.line))
        self.helped = [game for game in self.games if game.help]
        self.counted = [game for game in self.games if counts(game)]
        sizes = Counter(game.level for game in self.counted)
        names = [
            *filter(sizes.get, LEVELS),
            *(n for n, _ in sizes.most_common() if n not in LEVELS),
        ]
        self.levels = [LevelRecords(n, [g for g in self.counted if g.level == n]) for n in names]

    @property
    def unfinished(self) -> int:
        return len(self.games) - len(self.helped) - len(self.counted)

    def lines(self) -> list[str]:
        said = f"Your records rest on {len(self.counted):,} of {plural(len(self.games), 'game')}."
        kinds = Counter(kind for game in self.helped for kind in game.help)
        helps = joined([f"{HELP_NAMES[kind]} in {n:,}" for kind, n in kinds.most_common()] or [""])
        left = [f"{len(self.helped):,} that had help ({helps})"] if self.helped else []
        left += [f"{self.unfinished:,} unfinished"] if self.unfinished else []
        lines = [f"{said} They leave out {joined(left)}." if left else said]
        if self.problems:
            lines.append(sentence(f"{plural(len(self.problems), 'other')} could not be read."))
        return lines


def counts(game: GameFigures) -> bool:
    return game.result != "unfinished" and not game.help


def most_missed(games: Games) -> list[Miss]:
    missed = sum((Counter(game.missed) for game in games), Counter[str]())
    return [
        Miss(topic, MISSED[topic], times, DRILLS.get(topic, topic))
        for topic, times in missed.most_common(MOST_MISSED)
    ]
