"""A person's games by level and over time. Only those played with no help count."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from statistics import fmean
from typing import NamedTuple

from minesat.board import LEVELS
from minesat.coach.progress.drill_log import TopicRecords
from minesat.coach.progress.game_stats import FileStats, GameStats
from minesat.coach.recap import COUNTED, MISSED, missed_in_words, moves_in_words
from minesat.explanations.words.wording import plural, sentence
from minesat.messages import joined

BEST_TIMES, MOST_MISSED = 3, 5
MOST_PERIODS, FEWEST_IN_A_PERIOD = 12, 2
HELP_NAMES = {
    "hint": "hints",
    "undo": "undo",
    "agent": "the agent's moves",
    "seen": "mines seen before",
}
DRILLS = {"flag": "all-mines"}  # for what has no drill of its own name

Games = Sequence[GameStats]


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


class Metric(NamedTuple):
    name: str
    form: str
    of: Callable[[Games], float | None]  # some finished games

    def in_words(self, value: float | None) -> str:
        return "-" if value is None else self.form.format(value)


METRICS = {
    "win_rate": Metric("Won", "{:.0%}", _share("result", "won")),
    "best_time": Metric("Best time", "{:.2f} s", _over_wins("time", min)),
    "bbbv_per_second": Metric("3BV/s", "{:.2f}", _over_wins("bbbv_per_second", fmean)),
    "efficiency": Metric("Efficiency", "{:.0%}", _over_wins("efficiency", fmean)),
    "mistakes_per_game": Metric(
        "Mistakes a game", "{:.1f}", lambda gs: fmean(g.mistakes for g in gs)
    ),
    "lost_by_mistake": Metric("Lost by a mistake", "{:.0%}", _share("lost_by", "mistake")),
    "lost_by_luck": Metric("Lost by luck", "{:.0%}", _share("lost_by", "luck")),
}


class Miss(NamedTuple):
    topic: str
    name: str
    times: int
    drill: str


class GameTotals:
    """Several games together."""

    def __init__(self, games: Games) -> None:
        self.games = games
        self.results = Counter(game.result for game in games)
        self.lost_by = Counter(game.lost_by for game in games)
        self.moves = Counter({kind: sum(getattr(game, kind) for game in games) for kind in COUNTED})
        self.bad_guesses = sum(game.bad_guesses for game in games)
        self.missed = sum((Counter(game.missed) for game in games), Counter[str]())
        self.speed = METRICS["bbbv_per_second"].of(games)

    def most_missed(self) -> list[Miss]:
        return [
            Miss(topic, MISSED[topic], times, DRILLS.get(topic, topic))
            for topic, times in self.missed.most_common(MOST_MISSED)
        ]

    def review_lines(self) -> list[str]:
        results = joined([f"{number:,} {result}" for result, number in self.results.most_common()])
        helped = sum("agent" in game.help for game in self.games)
        lines = [f"{plural(len(self.games), 'game')}: {results}."]
        lines[0] += f" The agent made moves in {helped:,}." if helped else ""
        if self.results["lost"]:
            by = self.lost_by
            lines.append(f"Lost by a mistake: {by['mistake']:,}. By bad luck: {by['luck']:,}.")
        lines.append(moves_in_words(self.moves, self.bad_guesses))
        if self.missed:
            lines.append(missed_in_words(self.missed))
        if self.speed:
            lines.append(f"Mean 3BV/s in the games won: {self.speed:.2f}.")
        return lines


class LevelRecords(GameTotals):
    """The finished games on one kind of board, of which there is at least one."""

    def __init__(self, games: Games) -> None:
        super().__init__(games)
        self.level, self.variant, self.wins = games[0].level, games[0].variant, self.results["won"]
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
            lines.append(f"Best {'times' if len(times) > 1 else 'time'}: {joined(times)}.")
        return lines


def day_of(game: GameStats) -> str:
    return game.when.date().isoformat()


class Progress:
    def __init__(self, entries: Iterable[FileStats], drills: Sequence[TopicRecords] = ()) -> None:
        entries, self.drills = list(entries), drills
        self.problems = sorted(problem for entry in entries for problem in entry.problems)
        games = (game for entry in entries for game in entry.games)
        self.games = _without_copies(sorted(games, key=_order))
        self.helped = [game for game in self.games if game.help]
        self.counted = [game for game in self.games if counts(game)]
        kinds: dict[tuple[str, str], list[GameStats]] = {}
        for game in self.counted:
            kinds.setdefault((game.level, game.variant), []).append(game)
        self.levels = sorted((LevelRecords(games) for games in kinds.values()), key=_shown_first)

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


def _shown_first(records: LevelRecords) -> tuple[int, bool, int]:
    place = [*LEVELS, records.level].index(records.level)
    return place, bool(records.variant), -len(records.games)


def _order(game: GameStats) -> tuple[datetime, str, int]:
    return game.when, game.file, game.line


def _without_copies(games: Games) -> list[GameStats]:
    """Of a game's copies, the first that was finished stands for it, or else the latest."""
    chosen: dict[str, GameStats] = {}
    for game in games:
        if game.id not in chosen or chosen[game.id].result == "unfinished":
            chosen[game.id] = game
    return sorted(chosen.values(), key=_order)


def counts(game: GameStats) -> bool:
    return game.result != "unfinished" and not game.help
