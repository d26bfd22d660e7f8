"""A drill: which question comes next, and the score."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import count
from random import Random
from statistics import median
from typing import NamedTuple, TypeVar
from zlib import crc32

from minesat.board import DIGITS, FLAG, HIDDEN, Cell, Position
from minesat.coach.judge import JUDGE
from minesat.coach.lessons import PATTERNS, TOPICS, lesson_in, with_plain_mines
from minesat.coach.questions import Question
from minesat.coach.recap import Recap
from minesat.explanations.words.lines import BASIC_PATTERNS
from minesat.game import Game, Setup, child_seed
from minesat.messages import joined
from minesat.players import play
from minesat.players.never_guesses import Reasoner
from minesat.puzzles.sampling import samples_of
from minesat.solver.analysis import analyze
from minesat.solver.difficulty import Need

T = TypeVar("T")
USUAL_LENGTH = 10
OWN_GAMES = 30  # the latest saved games, whose mistakes are asked about
USUAL_TOPICS = ("clue", "1-1", "1-2", "1-2-1", "1-2-2-1", "sat", "total", "guess")
BACK_AFTER = 2  # questions, for a topic that was missed
MOST_TO_FINISH = 10  # safe cells
CLEAR_LEAD = 0.02  # of the best guess, over the worst of its rivals


class Answer(NamedTuple):
    topic: str
    right: bool
    seconds: float


class Drill(NamedTuple):
    """The same seed and the same answers give the same questions."""

    run: Setup  # whose games the questions come from
    topics: tuple[str, ...]
    own: tuple[Question, ...]  # from the person's mistakes; they come first
    length: int  # the questions in a round

    @classmethod
    def of(
        cls, run: Setup, topics: Sequence[str], games: Iterable[Recap], length: int | None = None
    ) -> "Drill":
        """With no topics, it takes those of the mistakes in `games`, or else a mixture."""
        found = dict.fromkeys(question for recap in games for question in own_questions(recap))
        own = _shuffled([q for q in found if not topics or q.topic in topics], Random(run.seed))
        topics = topics or sorted({question.topic for question in own}) or USUAL_TOPICS
        usual = min(2 * len(own), USUAL_LENGTH) if own else USUAL_LENGTH
        return cls(run, tuple(topics), tuple(own), length or usual)

    def question_after(self, answers: Sequence[Answer]) -> Question:
        if len(answers) < len(self.own):
            return self.own[len(answers)]
        topic = self._topic_after(answers)
        asked = sum(answer.topic == topic for answer in answers)
        seed = child_seed(child_seed(self.run.seed, crc32(topic.encode())), asked)
        return next(_questions(self.run._replace(seed=seed), topic))

    def _topic_after(self, answers: Sequence[Answer]) -> str:
        """The topics take turns in a shuffled order, and one that was missed soon comes back."""
        random = Random(self.run.seed)
        in_turn = (topic for _ in count() for topic in _shuffled(self.topics, random))
        missed = deque((n + 1 + BACK_AFTER, a.topic) for n, a in enumerate(answers) if not a.right)
        for number in range(len(self.own), len(answers) + 1):
            topic = missed.popleft()[1] if missed and missed[0][0] <= number else next(in_turn)
        return topic


def _shuffled(items: Sequence[T], random: Random) -> list[T]:
    """Of Random's methods, only random() is the same in every Python."""
    return sorted(items, key=lambda _: random.random())


def drill_summary(answers: Sequence[Answer]) -> list[str]:
    if not answers:
        return []
    times = [answer.seconds for answer in answers]
    pace = f"in {sum(times):.0f} s, with a median of {median(times):.1f} s"
    lines = [f"Score: {sum(answer.right for answer in answers)} of {len(answers)}, {pace}."]
    asked = Counter(answer.topic for answer in answers)
    missed = Counter(answer.topic for answer in answers if not answer.right)
    named = [f"{TOPICS[topic]} ({n} of {asked[topic]})" for topic, n in missed.most_common()]
    return lines + ([f"Missed: {joined(named)}."] if named else [])


def own_questions(recap: Recap) -> list[Question]:
    """One for each mistake in a game."""
    positions = {number: recap.game.record.position(number) for number in recap.mistakes}
    return [question_in(p, recap.verdicts[number].cell) for number, p in positions.items()]


def question_in(position: Position, near: Cell) -> Question:
    lesson = lesson_in(position, near)
    return _question(lesson.topic if lesson else "guess", position)


def _question(topic: str, position: Position) -> Question:
    """The plain mines are marked, but for where finding them is all the work there is."""
    bare = position.swapped(FLAG, HIDDEN)
    return Question(topic, bare if topic in ("clue", "all-mines") else with_plain_mines(bare))


def _questions(run: Setup, topic: str) -> Iterator[Question]:
    for position, _, seed in samples_of(run, partial(_suits, topic)):
        if topic != "total":
            yield _question(topic, position)
        elif _needs_no_guess(setup := run._replace(seed=seed), position):
            yield Question(topic, with_plain_mines(position), setup.deal(setup.first_click))


def _suits(topic: str, position: Position, need: Need) -> bool:
    if topic in BASIC_PATTERNS:
        return need == "clue" and with_plain_mines(position) != position
    if need != ("sat" if topic in PATTERNS else topic):
        return False
    if topic in PATTERNS:
        return (lesson := lesson_in(position)) is not None and topic in (
            lesson.topic,
            lesson.pattern,
        )
    if topic == "total":
        return len(position.hidden()) - (position.mines or 0) <= MOST_TO_FINISH
    if topic == "guess":  # only where the answer is proved, and the choice matters
        guess = analyze(position, JUDGE).guess
        wins = [rival.win or 0.0 for rival in guess.rivals] if guess and guess.win else [0.0]
        return max(wins) - min(wins) > CLEAR_LEAD
    return True


def _needs_no_guess(setup: Setup, position: Position) -> bool:
    game = Game.of(setup)
    game.open(setup.first_click, *position.find(DIGITS))
    for _ in play(game, Reasoner(JUDGE)):
        pass
    return game.won
