"""A drill: which question comes next, and the score."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from functools import partial
from random import Random
from statistics import median

from minesat.board import DIGITS, FLAG, HIDDEN, Cell, Position
from minesat.coach.judge import JUDGE
from minesat.coach.lessons import PATTERNS, TOPICS, lesson_in, with_plain_mines
from minesat.coach.questions import Question
from minesat.coach.recap import Recap
from minesat.game import Game, Setup, child_seed
from minesat.players import play
from minesat.players.reasoner import Reasoner
from minesat.puzzles.sampling import samples_of
from minesat.solver.analysis import analyze
from minesat.solver.needs import Need
from minesat.terms import joined
from minesat.words.lines import BASIC_PATTERNS

OWN_GAMES = 30  # the latest on the shelf, whose mistakes are asked about
USUAL_TOPICS = ("clue", "1-1", "1-2", "1-2-1", "1-2-2-1", "sat", "total", "guess")
BACK_AFTER = 2  # questions, for a topic that was missed
MOST_TO_FINISH = 10  # safe cells
CLEAR_LEAD = 0.02  # of the best guess, over the worst of its rivals


class Drill:
    """The same seed and the same answers give the same questions."""

    def __init__(self, run: Setup, topics: Sequence[str], own: Sequence[Question] = ()) -> None:
        """`own` questions come first. The rest are from the games of `run`."""
        self._run, self._topics, self._dice = run, topics, Random(run.seed)
        self._own = deque(sorted(own, key=lambda _: self._dice.random()))
        self._round: deque[str] = deque()
        self._streams: dict[str, Iterator[Question]] = {}
        self._due: deque[tuple[int, str]] = deque()  # the question's number, and the topic
        self.answers: list[tuple[str, bool, float]] = []  # the topic, if right, and the seconds

    def next_question(self) -> Question:
        if self._own:
            return self._own.popleft()
        if self._due and self._due[0][0] <= len(self.answers):
            return self._fresh(self._due.popleft()[1])
        self._round = self._round or deque(sorted(self._topics, key=lambda _: self._dice.random()))
        return self._fresh(self._round.popleft())

    def record(self, question: Question, right: bool, seconds: float) -> None:
        self.answers.append((question.topic, right, seconds))
        if not right:
            self._due.append((len(self.answers) + BACK_AFTER, question.topic))

    def _fresh(self, topic: str) -> Question:
        seed = child_seed(self._run.seed, list(TOPICS).index(topic))
        stream = self._streams.pop(topic, None) or _questions(self._run._replace(seed=seed), topic)
        question = next(stream)
        self._streams[topic] = stream  # not if that raised, which ends it
        return question

    @property
    def right(self) -> int:
        return sum(right for _, right, _ in self.answers)

    def summary(self) -> list[str]:
        if not self.answers:
            return []
        times = [seconds for *_, seconds in self.answers]
        pace = f"in {sum(times):.0f} s, with a median of {median(times):.1f} s"
        lines = [f"Score: {self.right} of {len(self.answers)}, {pace}."]
        asked = Counter(topic for topic, _, _ in self.answers)
        missed = Counter(topic for topic, right, _ in self.answers if not right)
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
