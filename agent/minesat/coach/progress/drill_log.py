"""The answers that a person has given in drills, and whether they are getting better."""

import re
from collections.abc import Iterable, Sequence
from statistics import fmean, median
from typing import Literal, NamedTuple

from minesat.coach.drills import Answer
from minesat.coach.lessons import TOPICS
from minesat.coach.saved_games import append_to_log, read_log

LOG = "drills.txt"
HEADER = "minesat-drills 1"  # each line after it has a topic, "right" or "wrong", and the seconds
FEWEST, MOST = 5, 20  # answers in each of the two runs that are compared
CLEAR_CHANGE = 0.2  # in the share that is right, or as a share of the median time


class Run(NamedTuple):
    """Of some answers in a row."""

    answers: int
    right: float
    seconds: float  # the median

    @classmethod
    def of(cls, answers: Sequence[Answer]) -> "Run":
        right = fmean(answer.right for answer in answers)
        return cls(len(answers), right, median(answer.seconds for answer in answers))

    def __str__(self) -> str:
        return f"{self.right:.0%} right in {self.seconds:.1f} s"


class TopicRecords(NamedTuple):
    topic: str
    answers: int
    earlier: Run | None  # None while there are too few answers to compare
    lately: Run

    @property
    def trend(self) -> Literal["better", "worse", "steady"] | None:
        """Being right comes before being quick."""
        if self.earlier is None:
            return None
        gain = round(self.lately.right - self.earlier.right, 9)
        if abs(gain) < CLEAR_CHANGE:
            quicker = 1 - self.lately.seconds / (self.earlier.seconds or 1)
            gain = quicker if gain * quicker >= 0 else 0
        return "steady" if abs(gain) < CLEAR_CHANGE else "better" if gain > 0 else "worse"

    def __str__(self) -> str:
        if self.earlier is None:
            return f"{self.lately}. A trend takes {2 * FEWEST} answers, and it has {self.answers}."
        last = f"{self.lately} in the last {self.lately.answers}"
        return f"{str(self.trend).title()}: {last}, and {self.earlier} in those before."


def note_answers(answers: Iterable[Answer]) -> None:
    lines = (f"{a.topic} {'right' if a.right else 'wrong'} {a.seconds:.2f}" for a in answers)
    append_to_log(LOG, HEADER, lines)


def drill_records() -> list[TopicRecords]:
    """The topic that has been drilled most comes first."""
    by_topic: dict[str, list[Answer]] = {}
    for topic, mark, seconds in re.findall(r"(?m)^(\S+) (right|wrong) (\d+\.\d+)$", read_log(LOG)):
        by_topic.setdefault(topic, []).append(Answer(topic, mark == "right", float(seconds)))
    records = [_records_of(answers) for topic, answers in by_topic.items() if topic in TOPICS]
    return sorted(records, key=lambda each: -each.answers)


def _records_of(answers: Sequence[Answer]) -> TopicRecords:
    topic, size = answers[0].topic, min(len(answers) // 2, MOST)
    if size < FEWEST:
        return TopicRecords(topic, len(answers), None, Run.of(answers))
    earlier, lately = Run.of(answers[-2 * size : -size]), Run.of(answers[-size:])
    return TopicRecords(topic, len(answers), earlier, lately)
