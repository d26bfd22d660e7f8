"""A summary of a game: what lost it, what was missed, and where the time went."""

from collections import Counter
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from minesat.board import DIGITS, Cell, cell_name
from minesat.coach.judge import Judged
from minesat.coach.lessons import TOPICS, Lesson, lesson_in
from minesat.coach.review import Review
from minesat.explanations.words.figures import risk_of
from minesat.explanations.words.steps import outcome
from minesat.explanations.words.wording import cell_list, count_of, sentence
from minesat.game import PLAYER, Scores, scores_of
from minesat.messages import joined
from minesat.solver.counting.odds import Odds

if TYPE_CHECKING:
    from minesat.coach.click_report import ClickReport

PAUSES_NAMED, SHORTEST_PAUSE = 3, 1.0  # seconds
MISSED = TOPICS | {"flag": "a wrong flag"}
COUNTED: tuple[Judged, ...] = ("proved", "forced", "needless")


class Pause(NamedTuple):
    number: int  # of the move that ended it
    seconds: float
    waiting: Lesson | None  # None where a guess was due

    def __str__(self) -> str:
        lesson = self.waiting
        found = lesson and f"{TOPICS[lesson.topic]} gave {cell_name(lesson.cell)}"
        return (
            f"{self.seconds:.1f} s before move {self.number + 1}, when {found or 'a guess was due'}"
        )


class Recap:
    """Of the game as it stands when this is made."""

    def __init__(self, review: Review) -> None:
        self.review, self.game, self.verdicts = review, review.game, review.verdicts()
        self.mistakes = [number for number, found in self.verdicts.items() if found.is_mistake]
        self.result = "won" if self.game.won else "lost" if self.game.over else "unfinished"
        self.lost_by = review.lost_by()
        self.counts = Counter(verdict.kind for verdict in self.verdicts.values())
        self.bad_guesses = sum(verdict.label == "bad" for verdict in self.verdicts.values())

    @cached_property
    def scores(self) -> Scores:
        game = self.game
        layout = game.layout or game.setup.deal(game.setup.first_click)
        return scores_of(layout, game.record, len(game.record))

    @cached_property
    def click_report(self) -> "ClickReport":
        from minesat.coach.click_report import ClickReport  # slow to import

        return ClickReport(self.game)

    @cached_property
    def topics(self) -> dict[int, str]:
        """What each mistake missed."""
        return {number: self.review.click(number).missed or "guess" for number in self.mistakes}

    @cached_property
    def fatal_flags(self) -> list[Cell]:
        """The flags with no mine under them, through which a chord lost the game."""
        game = self.game
        if not (game.exploded and game.layout):
            return []
        trusted = self.review.click(len(game.record) - 1).trusted
        return [cell for cell in trusted if not game.layout.is_mine(cell)]

    @cached_property
    def pauses(self) -> list[Pause]:
        """The longest first."""
        record, gaps = self.game.record, []
        for number, (last, action) in enumerate(pairwise(record.actions), 1):
            if last.time is not None and action.time is not None:
                gaps.append((round(action.time - last.time, 3), number))
        pauses = []
        for seconds, number in sorted(gaps, key=lambda gap: -gap[0])[:PAUSES_NAMED]:
            position, action = record.position(number), record.actions[number]
            if seconds >= SHORTEST_PAUSE and position.find(DIGITS):
                near = action.cell
                pauses.append(Pause(number, seconds, lesson_in(position, near)))
        return pauses

    def lines(self) -> list[str]:
        lines = [self._ending() + self._fatal_flags_in_words()]
        actions = self.game.record.actions
        if self.verdicts and (others := sum(map(self.game.record.is_agents, actions))):
            lines[0] += f" The agent made {others:,} of the {len(actions):,} moves."
        if self.verdicts:
            lines.append(moves_in_words(self.counts, self.bad_guesses))
        if self.mistakes:
            lines.append(missed_in_words(Counter(self.topics.values())))
        if self.pauses:
            lines.append(f"Longest pauses: {'; '.join(map(str, self.pauses))}.")
        return lines

    def _ending(self) -> str:
        game, last = self.game, self.verdicts.get(len(self.game.record) - 1)
        if not (game.exploded and last):
            mistakes = f" {sentence(count_of(len(self.mistakes), 'mistake'))}."
            return outcome(game, self._guess_risks()) + (mistakes if self.verdicts else "")
        lost = f"Lost at {cell_name(game.exploded)}"
        if last.odds is None:
            return f"{lost}, by bad luck: it was the first click."
        risk = risk_of(last.odds, last.risk)
        if not last.is_mistake:
            what = "an unavoidable 50/50" if last.unavoidable else f"a fair guess, at {risk}"
            return f"{lost}, by bad luck: it was {what}."
        if self.lost_by == "luck":
            return f"{lost}, by bad luck: the chord risked {risk}, but the best guess lost too."
        if last.odds.risk(game.exploded) == 1:
            return f"{lost}, by a mistake: it was provably a mine."
        if last.fair and last.safe_waiting:
            return f"{lost}, by a mistake: in a fair game, a guess loses while a cell is safe."
        if last.best:
            better = f"{cell_name(last.best.cell)} at {risk_of(last.odds, last.best.risk)}"
            return f"{lost}, by a mistake: a bad guess, at {risk}, where {better} was better."
        return f"{lost}, by a mistake: a guess at {risk}, while a cell was safe."

    def _fatal_flags_in_words(self) -> str:
        if not self.fatal_flags:
            return ""
        provable = self.review.click(len(self.game.record) - 1).wrong_flags
        cells = provable or self.fatal_flags
        flags = "wrong flags" if len(cells) > 1 else "wrong flag"
        wrong = f"provably {flags}" if provable else flags
        return f" The chord trusted the {wrong} at {cell_list(cells)}."

    def _guess_risks(self) -> list[tuple[Odds, float]]:
        actions = enumerate(self.game.record.actions)
        risked = [n for n, action in actions if action.by in ("guess", PLAYER) and action.open]
        verdicts = map(self.review.verdict, risked)
        return [(verdict.odds, verdict.risk) for verdict in verdicts if verdict.odds]


def moves_in_words(counts: Counter[Judged], bad: int) -> str:
    proved, forced, needless = (f"{counts[kind]:,} {kind}" for kind in COUNTED)
    return f"Your moves: {proved}, {forced}{f' ({bad:,} bad)' if bad else ''}, {needless}."


def missed_in_words(topics: Counter[str]) -> str:
    named = [
        MISSED[topic] + (f" ({n} times)" if n > 1 else "") for topic, n in topics.most_common()
    ]
    return f"Missed: {joined(named)}."


def scores_in_words(scores: Scores) -> list[tuple[str, str]]:
    def known(value: float | None, form: str) -> str:
        return "-" if value is None else form.format(value)

    solved = "" if scores.solved == scores.bbbv else f"{scores.solved}/"
    return [
        ("Time", known(scores.time, "{:.2f} s")),
        ("3BV", f"{solved}{scores.bbbv}" if scores.bbbv else "-"),
        ("3BV/s", known(scores.speed, "{:.2f}")),
        ("Clicks", known(scores.clicks, "{}")),
        ("Efficiency", known(scores.efficiency, "{:.0%}")),
    ]
